"""Which released notebook a file is a version of, by its content and whatever it is called."""

from collections.abc import Mapping
from typing import TypeVar

from .assembling import assemble
from .assembly import Assembly
from .notebook_file import Notebook

K = TypeVar("K")


def best_fits(
    released: Mapping[K, Notebook], hand_in: Notebook, hints: Mapping[K, int]
) -> dict[K, Assembly]:
    """Each put together with the hand-in. There are several where nothing tells them apart.

    `hints` is what else speaks for each, such as the file's name: the higher, the stronger.
    """
    claimed = [key for key in released if hand_in.lesson and released[key].lesson == hand_in.lesson]
    fits = {key: assemble(released[key], hand_in) for key in claimed}
    # A student may have pasted one lesson's cells over another's, so the label alone is no proof.
    if not any(fit.recognised > 0.5 for fit in fits.values()):
        fits = {key: fits.get(key) or assemble(released[key], hand_in) for key in released}
    texts = _texts(hand_in)
    # Cell ids such as q1 recur from week to week, so they count only after the notebook's text.
    evidence = {
        key: (
            len(texts & _texts(released[key])),
            fit.answers_named,
            fit.recognised,
            hints.get(key, 0),
        )
        for key, fit in fits.items()
        if _belongs(released[key], hand_in, fit) or (fit.recognised > 0.5 and hints.get(key))
    }
    if strong := {key: each for key, each in evidence.items() if fits[key].recognised > 0.5}:
        evidence = strong
    return {key: fits[key] for key in evidence if evidence[key] == max(evidence.values())}


def _texts(notebook: Notebook) -> set[str]:
    """Of the cells that students have no reason to change."""
    return {cell.source.strip() for cell in notebook.cells if not cell.is_answer} - {""}


def _belongs(released: Notebook, hand_in: Notebook, assembly: Assembly) -> bool:
    ours = _texts(released)
    shared = len(ours & _texts(hand_in))
    if not any(cell.is_answer or cell.is_test for cell in released.cells):
        has_questions = any(cell.is_answer or cell.is_test for cell in hand_in.cells)
        return 2 * shared > len(ours) and not has_questions
    if assembly.recognised > 0.5 and (shared or assembly.answers_named or not ours):
        return True
    if released.lesson and hand_in.lesson:
        return released.lesson == hand_in.lesson
    if 2 * shared > len(ours) > 2:
        return True
    # A notebook with little but answers in it needs most of them: `normalize` is a common name.
    return 2 * assembly.answers_named > sum(cell.is_answer for cell in released.cells)
