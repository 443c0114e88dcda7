"""Records what each answer does on the public cases, so that `check` needs no answer."""

from course_utils.exercises import causes
from course_utils.exercises.calling import attempt
from course_utils.exercises.cases import catalogue
from course_utils.exercises.observing import facts_of
from course_utils.exercises.recording import Recording
from course_utils.exercises.scoring import Scored

from ..answer_key import answer_key


def record(name: str) -> Recording:
    exercise, answers = catalogue()[name], answer_key()[name]
    cases = exercise.draw_cases()
    mistakes = [
        (mistake.message, facts_of(exercise, answers.compile(mistake.body), cases))
        for mistake in answers.mistakes
        if mistake.message not in vars(causes).values()
    ]
    if answers.starter is not None:
        outcomes = attempt(exercise, answers.compile(answers.starter), cases).outcomes
        mistakes.append((causes.NOT_ATTEMPTED, [{"result": each.result} for each in outcomes]))
    if isinstance(exercise, Scored):  # compared with its bands, and not with a right answer
        return Recording([], mistakes)
    return Recording(facts_of(exercise, answers.function, cases), mistakes)
