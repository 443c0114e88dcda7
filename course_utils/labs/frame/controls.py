"""A lab's controls. Each passes its value to `frames` under its name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
from traitlets import Int

LABEL = {"description_width": "initial"}
SPACED = {"width": "auto", "margin": "2px 24px 2px 2px"}


@dataclass(frozen=True)
class _OneOf:
    name: str
    label: str
    values: Sequence[Any]
    start: Any

    def _options(self, value: Any) -> dict[str, Any]:
        options = [(value_text(each), each) for each in self.values]
        return {"description": self.label, "options": options, "value": value}

    def value_at(self, place: int) -> Any:
        return self.values[place]

    def said(self, place: int) -> str:
        return f"{self.label}: {value_text(self.values[place])}"


def value_text(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


class Slider(_OneOf):
    """Steps through the given values, so a scale can be logarithmic and still include 0."""

    def widget(self, value: Any) -> Any:
        layout = {"width": f"{min(290 + 7 * len(self.label), 425)}px", "max_width": "100%"}
        return widgets.SelectionSlider(**self._options(value), style=LABEL, layout=layout)


class Choice(_OneOf):
    """A row of buttons, of which one is down."""

    def widget(self, value: Any) -> Any:
        style = LABEL | {"button_width": "auto"}
        layout = SPACED | {"display": "flex"}
        return widgets.ToggleButtons(**self._options(value), style=style, layout=layout)


@dataclass(frozen=True)
class Button:
    """Its value is the number of presses, which makes a handy seed."""

    name: str
    label: str
    start: int = 0

    def value_at(self, place: int) -> int:
        return place

    def said(self, place: int) -> str:
        return f"{self.label}: pressed {place}×" if place else ""

    def widget(self, value: int) -> Any:
        button = _CountingButton(description=self.label, index=value, layout=SPACED)
        button.on_click(_CountingButton.count)
        return button


class _CountingButton(widgets.Button):  # type: ignore[misc]
    index = Int()

    def count(self) -> None:
        self.index += 1


Control = Slider | Choice | Button


def values_at(controls: Sequence[Control], places: Sequence[int]) -> dict[str, Any]:
    return {each.name: each.value_at(at) for each, at in zip(controls, places, strict=True)}


def setting_text(controls: Sequence[Control], places: Sequence[int]) -> str:
    said = (each.said(at) for each, at in zip(controls, places, strict=True))
    return " · ".join(filter(None, said))
