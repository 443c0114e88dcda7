"""Which released notebook a file is a version of, by its content and whatever it is called."""

from collections.abc import Mapping
from typing import TypeVar

from .assembling import assemble
from .assembly import Assembly
from .notebook_file import Notebook

K = TypeVar("K")


def best_fit(
    released: Mapping[K, Notebook], hand_in: Notebook, preferred: K | None = None
) -> tuple[K, Assembly] | None:
    """Its key in `released`, and the two put together. `preferred` settles a tie."""
    claimed = [key for key in released if hand_in.lesson and released[key].lesson == hand_in.lesson]
    fits = {key: assemble(released[key], hand_in) for key in claimed}
    # A student may have pasted one lesson's cells over another's, so the label alone is no proof.
    if not any(fit.recognised > 0.5 for fit in fits.values()):
        fits = {key: fits.get(key) or assemble(released[key], hand_in) for key in released}
    return max(
        ((key, fit) for key, fit in fits.items() if _belongs(released[key], hand_in, fit)),
        key=lambda pair: (pair[1].recognised, pair[0] == preferred),
        default=None,
    )


def _belongs(released: Notebook, hand_in: Notebook, assembly: Assembly) -> bool:
    if assembly.recognised > 0.5:
        return True
    if released.lesson and hand_in.lesson:
        return released.lesson == hand_in.lesson
    # A notebook with little but answers in it needs most of them: `normalize` is a common name.
    return 2 * assembly.answers_named > sum(cell.is_answer for cell in released.cells)
