"""Runs a hand-in's notebooks in the sandbox, and scores them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from course_utils.running.assembling import assemble
from course_utils.running.assembly import Assembly
from course_utils.running.marking import Marked, mark
from course_utils.running.notebook_file import notebook_bytes
from course_utils.running.planning import Test
from course_utils.running.supervisor import RunnerFailed

from ..answer_key import answer_key
from ..hidden import hidden_test_for
from ..store.records import Item
from .assignment import Assignment
from .hand_in import HandIn, Version
from .items import scored
from .sandbox import Sandbox

MAX_VERSIONS = 4  # of one notebook that are run


@dataclass(frozen=True)
class Examiner:
    assignment: Assignment
    sandbox: Sandbox
    secret: str

    def grade(self, hand_in: HandIn, name: str) -> tuple[list[Item], list[str], Marked]:
        """One of the assignment's notebooks: its items, notes on its repair, and its run."""
        items, versions = hand_in.items(name), hand_in.versions(name)
        idle = Marked(hand_in.assembly(name))
        if not items or items[0].doubt:
            return items, [], idle
        if not versions:  # as in nbgrader, a part that was simply left out gets zero
            items = [replace(item, score=0, is_blank=True) for item in items]
            return items, [f"{name} was not handed in."], idle
        try:
            runs = [self._score(hand_in, name, each, items) for each in versions[:MAX_VERSIONS]]
        except (RunnerFailed, MemoryError):
            raise
        except Exception as error:  # no hand-in may stop the others
            doubt = f"The grader failed on {name}: {error!r}."
            return [replace(item, doubt=doubt, remedy="see to that") for item in items], [], idle

        (items, marked), best = runs[0], versions[0].path.name
        files = " and ".join(str(each.path.relative_to(hand_in.folder)) for each in versions)
        for index, item in enumerate(items):
            rivals = [item, *(theirs[index] for theirs, _ in runs if not theirs[index].is_blank)]
            outcomes = {each.answer if each.score is None else each.score for each in rivals}
            if len(outcomes) > 1 or len(versions) > MAX_VERSIONS:
                doubt = f"{files} differ, and nothing says which is later."
                items[index] = replace(item, doubt=doubt, remedy="leave just one in submitted/")
            elif hand_in.left_out and item.score != item.out_of:
                items[index] = replace(item, doubt=hand_in.left_out)
        notes = [] if best == f"{name}.ipynb" else [f"{best} was taken as {name}.ipynb."]
        return items, [*notes, *marked.assembly.repairs, *marked.stops], marked

    def models(self) -> dict[str, Assembly]:
        """Each notebook, with the instructor's own answers."""
        sources = self.assignment.sources
        return {
            n: assemble(each, sources.get(n, each)) for n, each in self.assignment.released.items()
        }

    def run(
        self, name: str, notebooks: Mapping[str, Assembly], files: Mapping[Path, Path]
    ) -> Marked:
        def test_for(exercise: str) -> Test:
            hidden = hidden_test_for(exercise, self.secret)
            return Test(hidden.cases, hidden.judge)

        whole = {each: self.assignment.with_tests(each, notebooks[each]) for each in notebooks}
        code = "\n".join(placed.cell.source for placed in whole[name].cells)
        beside: dict[Path, Path | bytes] = {
            Path(f"{each}.ipynb"): notebook_bytes(placed.cell for placed in whole[each].cells)
            for each in whole
            if each != name and each in code  # for `%run`
        }
        start = partial(self.sandbox.start, {**files, **beside}, "matplotlib" in code)
        rules = self.assignment.rules
        return mark(whole[name], start, test_for, rules, lambda name: answer_key()[name].source())

    def _score(
        self, hand_in: HandIn, name: str, version: Version, items: list[Item]
    ) -> tuple[list[Item], Marked]:
        notebooks = {each: hand_in.assembly(each) for each in self.assignment.released}
        marked = self.run(name, notebooks | {name: version.assembly}, hand_in.files_for(version))
        broken = self.assignment.broken_tests
        if marked.failed_tests and name not in broken:
            models = self.models()
            source = (
                self.run(name, models, self.assignment.files)
                if models[name].answers_written
                else None
            )
            broken[name] = source.failed_tests if source else set()
        visible = {cell.grade_id: cell.source for cell in self.assignment.released[name].cells}
        return [scored(item, marked, visible, broken.get(name, set())) for item in items], marked
