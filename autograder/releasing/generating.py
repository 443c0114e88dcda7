"""`nbgrader generate_assignment`, in this process."""

import json
import logging
import re
import sqlite3
from contextlib import closing
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from nbgrader import api, utils
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import NbGraderPreprocessor, SaveCells
from traitlets.utils.importstring import import_item

from ..basics.problems import Problem
from ..course.folder import Course
from ..store.gradebook import SCHEMA, Gradebook
from . import release_checks


def generate(
    course: Course, name: str, into: Path, database: Path, strays: set[str], is_sound: bool = False
) -> Path:
    """Returns the folder that it made. A lesson just as Holdout built it `is_sound`."""
    config = deepcopy(course.config)
    config.GenerateAssignment.pop("exporter_class", None)  # which would lead back here
    config.CourseDirectory.update(
        root=str(course.root),
        assignment_id=name,
        notebook_id="*",
        release_directory=str(into.relative_to(course.root)),
        db_url=f"sqlite:///{database}",
    )
    if is_sound:  # validating takes longer than all the rest
        config.CheckCellMetadata.enabled = False
        config.Exporter.optimistic_validation = True
    errors: list[str] = []
    log: Any = logging.Logger("nbgrader", logging.ERROR)
    log.handle = lambda record: errors.append(record.getMessage())
    directory = CourseDirectory(config=config)
    if not database.exists():
        new_gradebook(database, directory.course_id)
    with Gradebook(database) as gradebook:
        is_new = name not in gradebook.assignments()
    try:
        for notebook in strays:
            with api.Gradebook(directory.db_url, directory.course_id) as theirs:
                theirs.remove_notebook(notebook, name)
        converter = GenerateAssignment(coursedir=directory, config=config, log=log, force=True)
        if is_sound and is_new:
            steps = [import_item(s) if isinstance(s, str) else s for s in converter.preprocessors]
            converter.preprocessors = [SaveNewCells if s is SaveCells else s for s in steps]
            converter.no_database = SaveCells in steps
        converter.start()
    except Exception as error:
        causes = re.findall(r"^[\w.]+(?:Error|Exception): (.*)", "\n".join(errors), re.MULTILINE)
        cause = causes[-1] if causes else str(error)
        if "there are submissions" in cause:
            cause = release_checks.changed_cells(course, name)
        raise Problem(f"{name} was not released, and nothing has changed: {cause}") from error
    return Path(directory.format_path(directory.release_directory, ".", name))


def new_gradebook(path: Path, course_id: str) -> None:
    """Given an empty file, nbgrader would start a second Python to ask for its schema's name."""
    with TemporaryDirectory(dir=path.parent, prefix=".") as beside:
        draft = Path(beside, path.name)
        with closing(sqlite3.connect(draft)) as db, db:
            db.execute("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)")
            db.execute("insert into alembic_version values (?)", [SCHEMA])
        api.Gradebook(f"sqlite:///{draft}", course_id).close()
        draft.rename(path)


class SaveNewCells(NbGraderPreprocessor):  # type: ignore[misc]
    """The rows of SaveCells for a new assignment, in one transaction and not one for each."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        where, course_id = resources["nbgrader"], self.config.CourseDirectory.get("course_id", "")
        with (
            Gradebook(Path(where["db_url"].removeprefix("sqlite:///"))) as book,
            book.transaction(),
        ):

            def add(table: str, **values: Any) -> str:
                row = {"id": uuid4().hex, **values}
                places = ", ".join("?" * len(row))
                insert = f"insert into {table} ({', '.join(row)}) values ({places}) returning id"
                return book.one(insert, *row.values())

            book.db.execute("insert or ignore into course values (?)", [course_id])
            ours = add("assignment", name=where["assignment"], course_id=course_id)
            kernel = json.dumps(nb.metadata.get("kernelspec", {}))
            notebook = add(
                "notebook", name=where["notebook"], assignment_id=ours, kernelspec=kernel
            )
            for cell in nb.cells:
                flags, is_locked = cell.metadata.get("nbgrader", {}), utils.is_locked(cell)
                key = {"name": flags.get("grade_id"), "notebook_id": notebook}
                marks = {"max_score": flags.get("points"), "cell_type": cell.cell_type}
                kinds = [kind for kind in ("grade", "solution", "task") if flags.get(kind)]
                for kind in kinds:
                    id = add("base_cell", **key, type=f"{kind.title()}Cell")
                    add(f"{kind}_cells", id=id, **({} if kind == "solution" else marks))
                if kinds or is_locked:
                    text = {"source": cell.source, "checksum": flags.get("checksum")}
                    add("source_cell", **key, **text, cell_type=cell.cell_type, locked=is_locked)
        return nb, resources
