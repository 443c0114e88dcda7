"""Writes one student's rows for one assignment."""

from collections.abc import Collection, Mapping
from datetime import datetime
from uuid import uuid4

from .book import Gradebook, as_stored
from .records import ByHand


class Entry:
    """The rows are added if they are not there. The caller holds a transaction."""

    def __init__(self, gradebook: Gradebook, assignment: str, student: str) -> None:
        self.db, self.one = gradebook.db, gradebook.one
        self.assignment = self.one("select id from assignment where name = ?", assignment)
        self.db.execute("insert or ignore into student (id) values (?)", [student])
        self.id = self._row(
            "submitted_assignment", assignment_id=self.assignment, student_id=student
        )

    def set_time(self, time: datetime | None) -> None:
        change = "update submitted_assignment set timestamp = ? where id = ?"
        self.db.execute(change, [as_stored(time), self.id])

    def set_auto_scores(
        self,
        notebook: str,
        scores: Mapping[str, float | None],
        blank: Collection[str],
        digests: Mapping[str, str],
    ) -> None:
        """Manual marks and comments stay. A mark is flagged if its answer's digest has changed."""
        row, cells = self._notebook(notebook)
        query = "select cell_id, digest from holdout_answer where notebook_id = ?"
        before = dict(self.db.execute(query, [row]).fetchall())
        now = {cell: digests[name] for cell, name, _ in cells if name in digests}
        self.db.executemany(
            "replace into holdout_answer values (?, ?, ?)", [(row, *pair) for pair in now.items()]
        )
        changed = {cell for cell in before.keys() & now.keys() if before[cell] != now[cell]}
        self.db.executemany(
            """insert into grade (id, notebook_id, cell_id, auto_score, needs_manual_grade)
            values (?1, ?2, ?3, ?4, ?4 is null) on conflict (cell_id, notebook_id) do update set
            auto_score = ?4, needs_manual_grade =
                case when manual_score is null then ?4 is null else needs_manual_grade or ?5 end""",
            [
                (uuid4().hex, row, cell, scores.get(name), cell in changed)
                for cell, name, kind in cells
                if kind != "SolutionCell"
            ],
        )
        self.db.executemany(
            """insert into comment (id, notebook_id, cell_id, auto_comment) values (?1, ?2, ?3, ?4)
            on conflict (cell_id, notebook_id) do update set auto_comment = ?4""",
            [
                (uuid4().hex, row, cell, "No response." if name in blank else None)
                for cell, name, kind in cells
                if kind != "GradeCell"
            ],
        )

    def set_manual(self, given: ByHand) -> None:
        """As Formgrader does. What is not given stays as it is."""
        row, cells = self._notebook(given.notebook)
        changes = {
            "update grade set manual_score = ?, needs_manual_grade = 0": given.score,
            "update grade set extra_credit = ?": given.extra or None,
            "update comment set manual_comment = ?": given.comment or None,
        }
        ids = [id for id, name, _ in cells if name == given.cell]
        for change, value in changes.items():
            if value is not None:
                where = "where notebook_id = ? and cell_id = ?"
                self.db.executemany(f"{change} {where}", [(value, row, id) for id in ids])

    def delete(self) -> None:
        notebooks = "select id from submitted_notebook where assignment_id = ?"
        for table in ("grade", "comment", "holdout_answer"):
            self.db.execute(f"delete from {table} where notebook_id in ({notebooks})", [self.id])
        self.db.execute("delete from submitted_notebook where assignment_id = ?", [self.id])
        self.db.execute("delete from submitted_assignment where id = ?", [self.id])

    def _notebook(self, name: str) -> tuple[str, list[tuple[str, str, str]]]:
        """The id of the student's notebook, and the id, name and type of each of its cells."""
        query = "select id from notebook where assignment_id = ? and name = ?"
        notebook = self.one(query, self.assignment, name)
        row = self._row("submitted_notebook", assignment_id=self.id, notebook_id=notebook)
        flag = "update submitted_notebook set flagged = 0 where id = ? and flagged is null"
        self.db.execute(flag, [row])
        cells = "select id, name, type from base_cell where notebook_id = ?"
        return row, self.db.execute(cells, [notebook]).fetchall()

    def _row(self, table: str, **values: str) -> str:
        """The id of the row with these two values, which is added if need be."""
        first, second = values
        self.db.execute(
            f"insert or ignore into {table} (id, {first}, {second}) values (?, ?, ?)",
            [uuid4().hex, *values.values()],
        )
        query = f"select id from {table} where {first} = ? and {second} = ?"
        return self.one(query, *values.values())
