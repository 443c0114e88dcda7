"""The steps of a term, as commands."""

from ..helpers import autograder, exported, gradebook, read_csv
from .downloads import zipped


def take_in(course, files, *options, **more):
    download = zipped(course.parent / "download.zip", files)
    return autograder("grade", course, download, "--timezone", "UTC", *options, **more)


def fill(course, sheet, *options, encoding="utf-8", **more):
    """What is printed, and the filled worksheet."""
    blank, filled = course.parent / "sheet.csv", course.parent / "filled.csv"
    blank.write_bytes(sheet.encode(encoding, "replace"))
    filled.write_bytes(b"")
    printed = autograder("export", course, "--into", blank, "-o", filled, *options, **more)
    return printed, filled.read_bytes().decode(encoding)


def totals(course):
    return {student: row["total"] for student, row in exported(course).items()}


def lesson_totals(course, lesson):
    autograder("export", course, "--assignment", lesson, "-o", course / "one.csv")
    return {row["student"]: row["total"] for row in read_csv(course / "one.csv") if row["total"]}


def mark_by_hand(course, student, score):
    with gradebook(course) as book:
        book.find_grade("test_l2_penalty", "03_l2", "03_l2", student).manual_score = score
        book.db.commit()
