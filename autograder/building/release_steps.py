"""From a source notebook to the released one, by nbgrader's own steps."""

import copy
from typing import Any

from nbformat import NotebookNode
from nbgrader import preprocessors

from .exercise_cells import IDLE


class DropIdleStubs(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    """Tidies a cell with starter code, after ClearSolutions. The cell works without this too."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[Any, Any]:
        cell.source = cell.source.partition(IDLE)[0]
        return cell, resources


RELEASE_STEPS = (
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    DropIdleStubs,
    preprocessors.ClearHiddenTests,
    preprocessors.ClearMarkScheme,
    preprocessors.ComputeChecksums,
)


def released_notebook(source: NotebookNode) -> NotebookNode:
    """What `nbgrader generate_assignment` makes of it, without needing a course."""
    notebook = copy.deepcopy(source)
    for step in RELEASE_STEPS:
        notebook, _ = step().preprocess(notebook, {})
    return notebook
