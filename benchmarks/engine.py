"""`train` beside a textbook loop, scikit-learn and PyTorch, from the same data and settings."""

from dataclasses import replace
from functools import partial
from statistics import geometric_mean

import numpy as np

from course_utils import Settings, datasets, train, train_many
from course_utils.datasets import Examples

from . import peers
from .timing import fastest, header, row

REGULARIZERS = {"L2": {"lambd": 0.7}, "dropout": {"keep_prob": 0.8}}


def compare(data: Examples, settings: Settings, name: str) -> float:
    start = train(*data, replace(settings, steps=0)).params
    rivals = [peers.textbook, peers.scikit_learn, peers.pytorch]
    rivals = [r for r in rivals if r is not peers.scikit_learn or settings.keep_prob == 1]
    contenders = [lambda: train(*data, settings).last.train_error]
    contenders += [partial(rival, *data, settings, start) for rival in rivals]
    errors, times = [work() for work in contenders], fastest(contenders)
    cells = [
        f"{1e6 * t / settings.steps:.0f} µs ({e:.1%})" for t, e in zip(times, errors, strict=True)
    ]
    cells[2:2] = ["none"] * (len(cells) == 3)
    sizes = "-".join(map(str, [len(data.X), *settings.hidden, len(start[f"b{len(start) // 2}"])]))
    ratio = min(times[1:]) / times[0]
    batch = f"{settings.batch_size or 'all'} of {len(data.y)}"
    row(sizes, batch, name, *cells, f"{ratio:.1f}×")
    return ratio


def run() -> None:
    def digits(name: str, side: int | None, m: int) -> Examples:
        return datasets.image_set(name, side).take(slice(m))

    def table(*jobs: tuple[Examples, Settings]) -> list[float]:
        header("Network", "Batch", "With", "Holdout", "Textbook", "scikit-learn", "PyTorch", "Lead")
        return [
            compare(data, replace(settings, **change), name)  # type: ignore[arg-type]
            for data, settings in jobs
            for name, change in REGULARIZERS.items()
        ]

    moons, base = datasets.moons(300), Settings(steps=960, learning_rate=0.2)
    ratios = table(
        (moons, replace(base, hidden=(20, 3))),
        (moons, replace(base, hidden=(32, 32))),
        (digits("uci_digits", None, 300), replace(base, hidden=(64, 32))),
        (digits("mnist", 14, 1000), replace(base, hidden=(128,), batch_size=64)),
    )
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}×, least {min(ratios):.1f}×.")
    large = replace(base, hidden=(256, 128), steps=320, batch_size=64)
    table(
        (digits("mnist", None, 2000), large),
        (digits("mnist", None, 2000), replace(large, steps=30, batch_size=None)),
        (datasets.spirals(40), replace(base, hidden=(7, 7, 7, 7, 7))),
        (digits("fashion", 10, 6000), replace(base, hidden=(50,), batch_size=500)),
    )

    header("Sweep of 16 λ", "Holdout", "Textbook, 16 times", "Lead")
    for hidden, m in (((20, 3), 300), ((32, 32), 150)):
        data = datasets.moons(m)
        models = [replace(base, hidden=hidden, lambd=x) for x in np.geomspace(0.01, 10, 16)]
        start = train(*data, replace(models[0], steps=0)).params

        def one_by_one() -> list[float]:
            return [peers.textbook(*data, model, start) for model in models]  # noqa: B023

        ours, theirs = fastest([partial(train_many, *data, models), one_by_one], 3)
        row(f"{hidden}, {m} points", f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}×")
