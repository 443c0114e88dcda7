"""From the answer to a quiz's question to its verdict."""

import textwrap
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from ..loader.lesson import Lesson
from . import causes
from .calling import Outcome, Trial
from .exercise import Case
from .plain_data import as_plain_data
from .questions import Key, Question, drawn
from .showing import as_text
from .verdict import Finding, Verdict

NOT_TOLD = "Whether it is right comes with your feedback."


def trial_of(answer: Any) -> Trial:
    is_blank = answer is ... or answer is None or (isinstance(answer, str) and not answer.strip())
    return Trial() if is_blank else Trial([Outcome(as_plain_data(answer))])


def question_for(lesson: Lesson, name: str, student: str) -> Question:
    return drawn(lesson.questions[name], student)


def key_to(lesson: Lesson, name: str, question: Question) -> Key:
    return getattr(lesson.module("private.quiz"), name)(**question.given)


def worked(question: Question, key: Key) -> str:
    return _wrapped(f"The answer is {question.said(key.right).rstrip('.')}. {key.why}")


@dataclass(frozen=True)
class QuizTest:
    lesson: Lesson
    name: str
    has_key: bool  # which a bundle has not
    is_final: bool = False  # so that the right answer may be told

    cases: ClassVar[list[Case]] = [Case({})]

    def judge(self, trial: Trial) -> Verdict:
        if not trial.outcomes:
            verdict = self._refused(causes.NOT_ATTEMPTED)
        elif not trial.student:
            verdict = self._refused(causes.NO_STUDENT)
        else:
            question = question_for(self.lesson, self.name, trial.student)
            verdict = self._judged(question, trial.outcomes[0].result)
            verdict = replace(verdict, student=trial.student)
        return replace(verdict, is_marked=self.has_key)

    def run(self, answer: Any, student: str | None = None) -> Verdict:
        return self.judge(replace(trial_of(answer), student=student))

    def _judged(self, question: Question, value: Any) -> Verdict:
        answer = question.read(value)
        if answer is None:
            cause, yours = causes.ILL_FORMED, f"It has to be {question.form}, not {as_text(value)}."
        else:
            cause, yours = "", f"Your answer is {question.said(answer).rstrip('.')}."
        if not self.has_key:
            well_formed = Verdict(self.name, 0, (), f"well formed. {yours} {NOT_TOLD}")
            return self._refused(cause, yours) if cause else well_formed
        key = key_to(self.lesson, self.name, question)
        if answer is not None and key.matches(answer, key.right):
            return Verdict(self.name, 1, (), f"correct. {key.why}")
        told = [_wrapped(str(question)), "", yours, worked(question, key)]
        evidence = "\n".join(told) if self.is_final else yours
        return self._refused(cause if answer is None else key.why_not(answer), evidence)

    def _refused(self, cause: str, evidence: str = "") -> Verdict:
        return Verdict(self.name, 0, (Finding(cause, evidence),))


def _wrapped(text: str) -> str:
    return "\n".join(textwrap.fill(line, 90, break_on_hyphens=False) for line in text.splitlines())
