"""One look for every figure.

Figures are white cards, which read the same in a light and a dark theme. The colours are Okabe
and Ito's, safe for colour-blind readers, and each comes with its own line or marker.
"""

from typing import Any

BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PINK, SKY, INK, GREY, PALE = "#CC79A7", "#56B4E9", "#222222", "#777777", "#DDDDDD"

TRAIN: dict[str, Any] = {"color": GREEN, "linestyle": "--", "label": "train"}
DEV: dict[str, Any] = {"color": VERMILION, "linestyle": "-", "label": "dev"}
TRAIN_DEV: dict[str, Any] = {"color": PINK, "linestyle": "-.", "label": "train-dev"}
REFERENCE: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 1.3}
CLASSES: list[dict[str, Any]] = [{"color": BLUE, "marker": "o"}, {"color": ORANGE, "marker": "^"}]
REGIONS = "#DCECF6", "#FCEFD2"

WIDTH = 880  # pixels: fits a 1366-pixel screen with the file browser open

RC: Any = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.facecolor": "white",
    "figure.facecolor": "white",
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "text.color": INK,
    "axes.labelcolor": INK,
    "lines.linewidth": 1.8,
    "legend.frameon": False,
    "image.interpolation": "nearest",
}
