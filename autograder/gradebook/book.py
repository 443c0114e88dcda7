"""Opens the gradebook, and reads and writes what concerns a whole class."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from datetime import datetime
from pathlib import Path
from typing import Any

from ..problems import Problem
from .records import Grade, Key, Student, Submission

SCHEMA = "e43177bfe90b"  # nbgrader 0.9
# nbgrader has none of these, and without them reading marks takes time quadratic in the class.
INDEXED = ("grade(notebook_id)", "comment(notebook_id)", "submitted_notebook(assignment_id)")
# What each mark was last given for, so that a manual mark is known to be out of date.
ANSWERS_TABLE = """create table if not exists holdout_answer
    (notebook_id text, cell_id text, digest text, primary key (notebook_id, cell_id))"""
EPOCH = datetime(1970, 1, 1)  # SQLAlchemy stores an interval as the time since this


class Gradebook:
    def __init__(self, path: Path) -> None:
        self.db = sqlite3.connect(path, timeout=60, isolation_level=None)
        try:
            (schema,) = self.db.execute("select version_num from alembic_version").fetchone()
        except sqlite3.DatabaseError as error:
            raise Problem(f"{path} is damaged ({error}). Restore it from a backup.") from error
        if schema != SCHEMA:
            raise Problem(f"{path} is from another nbgrader version. Run `nbgrader db upgrade`.")
        for number, columns in enumerate(INDEXED):
            self.db.execute(f"create index if not exists holdout_{number} on {columns}")
        self.db.execute(ANSWERS_TABLE)

    def __enter__(self) -> "Gradebook":
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.db.execute("begin immediate")
        with self.db:
            yield

    def assignments(self, chosen: str | None = None) -> list[str]:
        """All of their names, or just the chosen one."""
        names = [name for (name,) in self.db.execute("select name from assignment order by name")]
        if chosen is not None and chosen not in names:
            raise Problem(f"There is no assignment {chosen!r}. There are: {', '.join(names)}.")
        return names if chosen is None else [chosen]

    def students(self) -> dict[str, Student]:
        rows = self.db.execute("select id, first_name, last_name, email from student order by id")
        return {row[0]: Student(*(value or "" for value in row)) for row in rows}

    def due(self, assignment: str) -> datetime | None:
        return _time(self.one("select duedate from assignment where name = ?", assignment))

    def notebooks(self, assignment: str) -> list[str]:
        return [name for (name,) in self._of_notebooks("notebook.name", "", assignment)]

    def full_marks(self, assignment: str) -> dict[Key, float]:
        """For each cell that carries marks, in the order of release."""
        rows = self._of_notebooks(
            "notebook.name, base_cell.name, coalesce(g.max_score, t.max_score)",
            """join base_cell on base_cell.notebook_id = notebook.id
            left join grade_cells g on g.id = base_cell.id
            left join task_cells t on t.id = base_cell.id""",
            assignment,
            order="base_cell.rowid",
        )
        return {(notebook, cell): marks for notebook, cell, marks in rows if marks is not None}

    def sources(self, assignment: str) -> dict[Key, str]:
        """Each cell's text as last released, with its hidden tests."""
        rows = self._of_notebooks(
            "notebook.name, source_cell.name, source",
            "join source_cell on source_cell.notebook_id = notebook.id",
            assignment,
        )
        return {(notebook, cell): source for notebook, cell, source in rows}

    def submissions(self, assignment: str) -> dict[str, Submission]:
        """By student."""
        joined = """from submitted_assignment s
            join assignment on assignment.id = s.assignment_id and assignment.name = ?
            join submitted_notebook n on n.assignment_id = s.id
            join notebook on notebook.id = n.notebook_id"""
        found = {
            student: Submission(_time(time), (_time(more) or EPOCH) - EPOCH, penalty, {}, {})
            for student, time, more, penalty in self.db.execute(
                f"""select student_id, timestamp, extension, total(late_submission_penalty)
                {joined} group by student_id""",
                [assignment],
            )
        }

        def cells(table: str, columns: str) -> Any:
            return self.db.execute(
                f"""select student_id, notebook.name, base_cell.name, {columns} {joined}
                join {table} on {table}.notebook_id = n.id
                join base_cell on base_cell.id = {table}.cell_id""",
                [assignment],
            )

        scores = "auto_score, manual_score, coalesce(extra_credit, 0), needs_manual_grade"
        for student, notebook, cell, auto, manual, extra, flag in cells("grade", scores):
            found[student].grades[notebook, cell] = Grade(auto, manual, extra, bool(flag))
        for student, notebook, cell, text in cells("comment", "manual_comment"):
            if text:
                found[student].comments[notebook, cell] = text
        return found

    def add_student(self, student: Student) -> None:
        """Fills in what is not known yet, and keeps what is."""
        self.db.execute(
            """insert into student (id, first_name, last_name, email)
            values (?, nullif(?, ''), nullif(?, ''), nullif(?, '')) on conflict (id) do update set
            first_name = coalesce(first_name, excluded.first_name),
            last_name = coalesce(last_name, excluded.last_name),
            email = coalesce(email, excluded.email)""",
            astuple(student),
        )

    def drop_student(self, student: Student) -> None:
        """Unless they have work here, or the gradebook knows them in any other way than this."""
        self.db.execute(
            """delete from student where id = ? and coalesce(first_name, '') = ?
            and coalesce(last_name, '') = ? and coalesce(email, '') = ?
            and id not in (select student_id from submitted_assignment)""",
            astuple(student),
        )

    def set_due(self, assignment: str, due: datetime | None) -> None:
        self.db.execute(
            "update assignment set duedate = ? where name = ?", [as_stored(due), assignment]
        )

    def _of_notebooks(self, columns: str, joins: str, assignment: str, order: str = "1") -> Any:
        return self.db.execute(
            f"""select {columns} from notebook {joins}
            where notebook.assignment_id = (select id from assignment where name = ?)
            order by notebook.name, {order}""",
            [assignment],
        )

    def one(self, query: str, *values: str) -> Any:
        return self.db.execute(query, values).fetchone()[0]


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def as_stored(time: datetime | None) -> str | None:
    return time.isoformat(" ", "microseconds") if time else None
