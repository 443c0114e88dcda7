"""`python -m autograder.building [LESSON...]` remakes notebooks/ and the recorded facts."""

import click
import nbformat

from course_utils.exercises import recording
from course_utils.exercises.cases import catalogue
from course_utils.resources import NOTEBOOKS

from .masters import lessons, source_notebook
from .recordings import record
from .release_steps import released_notebook


@click.command()
@click.argument("chosen", nargs=-1, type=click.Choice(lessons()))
def build(chosen: tuple[str, ...]) -> None:
    """Build these lessons, or all of them."""
    for lesson in chosen or lessons():
        notebook = released_notebook(source_notebook(lesson))
        nbformat.write(notebook, NOTEBOOKS / f"{lesson}.ipynb")
        names = [cell.id for cell in notebook.cells if cell.id in catalogue()]
        for name in names:
            path = recording.FOLDER / f"{name}.json"
            path.write_text(record(name).to_json(), encoding="utf-8", newline="\n")
        click.echo(f"{lesson}: {len(names)} exercises")


if __name__ == "__main__":
    build()
