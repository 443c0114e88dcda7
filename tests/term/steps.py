"""The steps of a term, as commands."""

import csv
import html
import re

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


def mark_by_hand(course, student, score, cell="test_l2_penalty", lesson="03_l2"):
    """As Formgrader does."""
    with gradebook(course) as book:
        grade = book.find_grade(cell, lesson, lesson, student)
        grade.manual_score, grade.needs_manual_grade = score, False
        book.db.commit()


def comment_on(course, student, text, cell="l2_penalty", lesson="03_l2"):
    with gradebook(course) as book:
        book.find_comment(cell, lesson, lesson, student).manual_comment = text
        book.db.commit()


def text_of(page):
    """What a reader sees of it."""
    body = page.read_text(encoding="utf-8").partition("</style>")[2]
    return " ".join(html.unescape(re.sub("<.*?>", "", body)).split())


def feedback(course, student, lesson="03_l2"):
    autograder("feedback", course)
    return text_of(course / "feedback" / student / lesson / f"{lesson}.html")


def report(course):
    autograder("report", course)
    return text_of(course / "report.html")


def new_sheet(course, name="sheet.csv", *options):
    path = course.parent / name
    path.unlink(missing_ok=True)
    autograder("sheet", course, "-o", path, *options)
    return path


def filled_in(path, only=None, **entered):
    """Gives every row of a marking sheet, or one question's or student's, this mark and comment."""
    rows = read_csv(path)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(
            row | entered if only in (None, row["question"], row["student"]) else row
            for row in rows
        )
    return path


def fill_sheet(course, **entered):
    """Marks all that needs a person alike. Returns the sheet's rows as they came."""
    rows = read_csv(path := new_sheet(course, "marking.csv"))
    autograder("sheet", course, "--read", filled_in(path, **entered))
    return rows
