"""Finds the student or the exercise that an instructor has typed."""

from collections.abc import Mapping

from course_utils.running.grade_ids import id_of_test, title_of

from .gradebook import Student
from .problems import Problem
from .text import folded

CANVAS_PREFIX = "canvas-"  # and their Canvas number make a student's id


def students_called(text: str, students: Mapping[str, Student]) -> list[str]:
    """The ids of those with this id, name, email address or Canvas number."""
    if text in students:
        return [text]
    return [
        id
        for id, student in students.items()
        if folded(text)
        in map(folded, (id.removeprefix(CANVAS_PREFIX), student.name, student.email))
    ]


def student_named(text: str, students: Mapping[str, Student]) -> str:
    """Their id; or the text itself, if nobody is called that."""
    found = students_called(text, students)
    if len(found) > 1:
        raise Problem(f"{text!r} could be {' or '.join(found)}. Give one of those.")
    return found[0] if found else text


def exercise_named(text: str, grade_ids: list[str]) -> str:
    for grade_id in (id_of_test(text), text):
        if grade_id in grade_ids:
            return grade_id
    names = ", ".join(title_of(grade_id) for grade_id in grade_ids)
    raise Problem(f"There is no exercise {text!r}. There are: {names}.")
