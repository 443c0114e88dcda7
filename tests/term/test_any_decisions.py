"""Whatever an instructor decides, in any order, marks stay with the work that they were for."""

import contextlib
import random
import re

import pytest

from autograder.course import Course
from autograder.downloads import settling
from autograder.downloads.intake import take_in
from autograder.downloads.ledger import Ledger
from autograder.gradebook import ByHand, Entry, Gradebook
from autograder.problems import Problem

from ..helpers import as_bytes, worked
from .downloads import zipped

LESSON, SENDERS, IDS = "03_l2", "123", ["1", "2", "3", "ann", "bo"]
FILES = {
    f"made-up_{sender}_{version}{sender}_x.ipynb": as_bytes(
        worked(l2_penalty=f"    return 'sender {sender}, version {version}'")
    )
    for sender in SENDERS
    for version in "12"
}


def work_in_place(course):
    """The sender and the version of what each student has in submitted/."""
    folders = {
        s: course.folder("submitted", LESSON, s) for s in course.students_who_handed_in(LESSON)
    }
    texts = {s: (folder / "x.ipynb").read_text(encoding="utf-8") for s, folder in folders.items()}
    return {s: re.search(r"sender (\d), version (\d)", text).groups() for s, text in texts.items()}


def comments(course):
    with Gradebook(course.database) as gradebook:
        submissions = gradebook.submissions(LESSON).items()
        return {s: text for s, each in submissions for text in each.comments.values()}


def comment_on_all(course):
    with Gradebook(course.database) as gradebook, gradebook.transaction():
        for student, (sender, _) in work_in_place(course).items():
            entry = Entry(gradebook, LESSON, student)
            entry.set_auto_scores(LESSON, {}, (), {})
            entry.set_manual(ByHand(LESSON, "l2_penalty", comment=sender))


@pytest.mark.parametrize("seed", range(8))
def test_no_comment_is_lost_or_shown_beside_anothers_work(course, seed):
    rng, course, commented = random.Random(seed), Course.open(course), set()

    def download():
        files = dict(rng.sample(sorted(FILES.items()), 1))
        take_in(course, zipped(course.home / "d.zip", files), None, None)

    def assign():
        settling.assign(
            course, rng.choice(list(FILES)), rng.sample(IDS, rng.choice([1, 1, 2])), None
        )

    def comment():
        comment_on_all(course)
        commented.update(work_in_place(course).values())

    def discard():
        settling.discard(course, rng.choice(list(FILES)))

    def take_back():
        settling.take_back_last_download(course)

    for step in rng.choices([download, assign, comment, discard, take_back], [4, 6, 2, 1, 1], k=30):
        with contextlib.suppress(Problem):  # such as a file that has not come in yet
            step()
        work, said = work_in_place(course), comments(course)
        counted = Ledger.load(course).counted(LESSON)
        assert {s: "".join(work[s][::-1]) for s in work} == {
            s: str(attempt.serial) for s, attempt in counted.items()
        }
        assert all(work[s][0] == sender for s, sender in said.items())
        assert all(s in said for s in work if work[s] in commented)
