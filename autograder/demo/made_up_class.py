"""Hand-ins from students who do not exist, to try the grader and its reports on."""

import json
import random
from datetime import datetime, timedelta
from typing import Any

from course_utils.exercises.personal import STUDENT
from course_utils.exercises.quizzing import key_to, question_for
from course_utils.loader.lesson import Lesson

from ..answers import answer_key
from ..basics.problems import Problem
from ..course.folder import Course
from ..course.receipts import write_timestamp
from ..store.gradebook import Gradebook
from ..store.records import Student
from .damage import HARMLESS

PREFIX = "made-up-"
DUE = datetime(2027, 1, 15, 23, 59, 59)
WRITE_UP = "A made-up write-up. The dev error was far above the train error, so I added dropout."


def require_made_up(course: Course) -> None:
    """A course with no students yet is a real one, waiting for its class."""
    course.require_gradebook()
    with Gradebook(course.database) as gradebook:
        known = [
            *gradebook.students(),
            *(s for n in gradebook.assignments() for s in course.students_who_handed_in(n)),
        ]
    if not known or not all(id.startswith(PREFIX) for id in known):
        raise Problem(
            f"{course.home} is a real course, and made-up students would stay in its marks. "
            "Name a new folder, and add `--from` and this one to try its lessons there."
        )


def make_class(course: Course, names: list[str], students: int, damaged: bool = True) -> None:
    with Gradebook(course.database) as gradebook, gradebook.transaction():
        for name in names:
            gradebook.set_due(gradebook.assignments(name)[0], DUE)
        for number in range(1, students + 1):
            gradebook.add_student(Student(f"{PREFIX}{number:04}", "Made-up", f"Student {number}"))
    for name in names:
        lesson = course.lessons().get(name)
        released = (course.folder("release", name) / f"{name}.ipynb").read_bytes()
        for number in range(1, students + 1):
            rng = random.Random(f"{name} {number}")
            skill = random.Random(number).betavariate(4, 1.5)
            student = f"{PREFIX}{number - (number % 17 == 0):04}"  # a few have copied a neighbour's
            notebook = _worked(json.loads(released), lesson, student, rng, skill)
            file, content = _as_handed_in(name, notebook, rng, number if damaged else 1)
            folder = course.folder("submitted", name, f"{PREFIX}{number:04}")
            folder.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(content)
            write_timestamp(folder, DUE + timedelta(hours=rng.gauss(-30, 24)))


def _worked(
    notebook: dict[str, Any], lesson: Lesson | None, student: str, rng: random.Random, skill: float
) -> dict[str, Any]:
    key = answer_key(lesson) if lesson else {}
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        flags = cell["metadata"].get("nbgrader", {})
        name = flags.get("grade_id")
        if name == STUDENT:
            cell["source"] = f"{STUDENT} = {student!r}"
        elif lesson and name in lesson.questions:
            cell["source"] = f"{name} = {_quiz_answer(lesson, name, student, rng, skill)}"
        elif name in key:
            answers = key[name].for_student(student)
            if rng.random() < skill:
                body = rng.choice([answers.body, *answers.others])
            elif answers.mistakes and rng.random() < 0.85:
                # As in a real class, a few mistakes are far the commonest.
                weights = [1 / rank**1.5 for rank in range(1, len(answers.mistakes) + 1)]
                body = rng.choices(answers.mistakes, weights)[0].body
            else:
                continue
            # No two people's capstone recipes are the same, so each has to be trained.
            body = body.replace('rate": ', f'rate": {rng.uniform(0.9, 1.1):.4f} * ')
            cell["source"] = f"{answers.source(body)}\n# Made up: {rng.random()}"
        elif flags.get("solution") and cell["cell_type"] == "markdown":
            cell["source"] = WRITE_UP
    return notebook


def _quiz_answer(lesson: Lesson, name: str, student: str, rng: random.Random, skill: float) -> str:
    question = question_for(lesson, name, student)
    key = key_to(lesson, name, question)
    guesses = [*question.choices, *question.among, *key.wrong, key.right]
    return question.typed(key.right if rng.random() < skill else rng.choice(guesses))


def _as_handed_in(
    name: str, notebook: dict[str, Any], rng: random.Random, number: int
) -> tuple[str, bytes]:
    if number % 4 == 0:
        rng.choice(list(HARMLESS.values()))(notebook["cells"])
    content = json.dumps(notebook, indent=1).encode()
    if number % 29 == 0:
        return f"{name}.ipynb", content[: len(content) // 2]
    if number % 13 == 0:
        return f"{name} (1).ipynb", b"\xef\xbb\xbf" + content
    return f"{name}.ipynb", content
