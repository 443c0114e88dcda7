"""One open lab: what it draws for the controls as they stand, keeps, and makes ahead."""

import inspect
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import matplotlib

from ...endless_loops import Endless
from ...engine import DivergedError
from . import ahead
from .ahead import Key
from .canvas import SHARP, Canvas
from .controls import setting_text, values_at
from .explaining import NEEDS_STUDENT, note_on, why_not_run, why_stopped
from .functions import StudentFunctions
from .lab import Lab
from .reach import Reach
from .review import Fault, faults_in
from .screen import Screen, as_address
from .style import RC
from .worker import WORKER, Job, Need

KEPT = 48  # pictures for each lab: about 6 MB in the browser, and 2 MB here
DRAWING = threading.RLock()  # matplotlib is not safe on two threads at once


@dataclass(frozen=True)
class Picture:
    caption: str
    jpeg: bytes
    trouble: str = ""  # a CSS class


@dataclass(frozen=True)
class Edition:
    """The student's code as it stood at one time, and the pictures that it has given."""

    number: int
    code: StudentFunctions
    faults: list[Fault]
    reach: Reach
    kept: OrderedDict[Key, Picture]  # which the browser has too, but sharp


def laid_out(kind: type[Lab]) -> tuple[Lab, Canvas]:
    with DRAWING, matplotlib.rc_context(RC):
        canvas = Canvas(kind.height)
        lab = kind(canvas)
        for scale in (1, SHARP):  # now, since a background takes too long for one step
            canvas.render(scale, empty=True)
    return lab, canvas


class LabView:
    def __init__(self, kind: type[Lab], namespace: Mapping[str, Any], start: dict[str, Any]):
        self.kind, self.namespace, self.lock = kind, namespace, threading.RLock()
        self.controls = {each.name: each.widget(start[each.name]) for each in kind.controls}
        self.lab, self.canvas = laid_out(kind)
        controls = list(self.controls.values())
        self.screen = Screen(controls, inspect.getdoc(kind) or "", kind.height)
        row = widgets.HBox(controls).add_class("holdout-controls")
        self.box = widgets.VBox([row, self.screen]).add_class("holdout-lab")

        self.edition = self._new_edition(0)
        self.key: Key = tuple(control.index for control in controls)
        self.last_move = 0, 1  # which control, and in which direction
        self.is_seen = False  # in a browser; until then, nothing is made ahead
        self.last_shown: dict[str, Any] = {}  # the message with the latest finished picture
        self.save: Callable[[dict[str, str]], None] = lambda output: None
        self.saved: Picture | None = None
        for control in controls:
            control.observe(self._moved, "index")
        self.screen.on_msg(self._heard)

    @property
    def picture(self) -> Picture:
        """The finished one, for the controls as they stand."""
        WORKER.wait(self)
        return self.edition.kept[self.key]

    def start(self) -> dict[str, str]:
        """Draws the first setting to its end, and returns the output to save."""
        self._show(Need.AWAITED)
        WORKER.wait(self)
        with self.lock:
            self.screen.first = self.last_shown
            self.saved = self.edition.kept.get(self.key) or Picture("", b"")
        return self.screen.saved(self.saved.jpeg, self.saved.caption)

    def follow_code(self) -> None:
        """After each cell."""
        if self._reach(StudentFunctions(self.kind.uses, self.namespace)) == self.edition.reach:
            return
        edition = self._new_edition(self.edition.number + 1)
        with self.lock:
            self.edition, self.screen.first, self.last_shown = edition, {}, {}
            self._show(Need.OUTDATED)

    def close(self) -> None:
        WORKER.give(self, None)
        for widget in [*self.controls.values(), *self.box.children, self.box]:
            for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
                if part is not None:
                    part.close()

    def _new_edition(self, number: int) -> Edition:
        code = StudentFunctions(self.kind.uses, self.namespace)
        faults = faults_in(code.written, self.namespace)
        return Edition(number, code, faults, self._reach(code), OrderedDict())

    def _reach(self, code: StudentFunctions) -> Reach:
        return Reach([code.written, self.kind.is_personal and code.student])

    def _moved(self, change: Any) -> None:
        with self.lock:
            controls = list(self.controls.values())
            self.key = tuple(control.index for control in controls)
            self.last_move = controls.index(change.owner), 1 if change.new > change.old else -1
            self._show(Need.AWAITED)

    def _heard(self, screen: Screen, word: str, buffers: object) -> None:
        with self.lock:
            kept = self.edition.kept
            if word == "replay":
                kept.pop(self.key, None)
            elif word == "hello":
                present = kept.get(self.key)
                kept.clear()
                if present and self.last_shown.get("key") == self.key:
                    kept[self.key] = present
                    self.screen.send(self.last_shown)
            self.is_seen |= word == "seen"
            if word == "replay" or not WORKER.is_drawing(self):
                self._show(Need.AWAITED)

    def _show(self, need: Need) -> None:
        edition, key = self.edition, self.key
        is_kept = key in edition.kept
        if is_kept:
            edition.kept.move_to_end(key)
        if is_kept or need > Need.AWAITED:  # otherwise the first picture will say all this
            self.screen.send(self._message(edition) | {"isKept": is_kept})
        job = Job(
            self._steps(edition, key, None if is_kept else need), Need.AHEAD if is_kept else need
        )
        WORKER.give(self, job)

    def _message(self, edition: Edition) -> dict[str, Any]:
        note = note_on(edition.code, edition.faults)
        return {"edition": edition.number, "key": self.key, "note": note}

    def _steps(self, edition: Edition, key: Key, need: Need | None) -> Iterator[Need]:
        if need is not None:
            yield from self._work_out(edition, key, need)
            yield Need.AHEAD
        if (present := edition.kept.get(key)) and present is not self.saved:
            self.saved = present
            self.save(self.screen.saved(present.jpeg, present.caption))
        if not self.is_seen or not present or present.trouble == "holdout-error":
            return
        until = time.thread_time() + ahead.SECONDS
        for other in ahead.neighbours(self.kind.controls, key, *self.last_move):
            for need in (
                self._work_out(edition, other, Need.AHEAD) if other not in edition.kept else ()
            ):
                yield need
                if time.thread_time() > until:
                    return

    def _work_out(self, edition: Edition, key: Key, need: Need) -> Iterator[Need]:
        caption, trouble, small = why_not_run(edition.faults), "holdout-error", b""
        if self.kind.is_personal and edition.code.student == "":
            caption, trouble = NEEDS_STUDENT, "holdout-diverged"
        values = values_at(self.kind.controls, key)
        try:
            frames = () if caption else self.lab.frames(edition.code, **values)
            for caption in frames:
                trouble = ""
                if need < Need.AHEAD and WORKER.is_current(self):
                    small = self._jpeg()
                    self._send(edition, key, Picture(caption, small))
                yield need
        except (Exception, SystemExit, Endless) as error:
            caption, small = why_stopped(error, edition.code, edition.faults), b""
            is_ours = isinstance(error, DivergedError) and not edition.faults
            trouble = "holdout-diverged" if is_ours else "holdout-error"
        picture = Picture(caption, small or self._jpeg(empty=bool(trouble)), trouble)
        yield need
        self._send(edition, key, picture, sharp=self._jpeg(SHARP, empty=bool(trouble)))

    def _jpeg(self, scale: int = 1, empty: bool = False) -> bytes:
        with DRAWING:
            return self.canvas.jpeg(scale, empty)

    def _send(self, edition: Edition, key: Key, picture: Picture, sharp: bytes = b"") -> None:
        """With its `sharp` version it is finished, and is kept on both sides."""
        about = {"key": key, "caption": picture.caption, "trouble": picture.trouble}
        about |= {
            "setting": setting_text(self.kind.controls, key),
            "source": as_address(sharp or picture.jpeg),
        }
        with self.lock:
            if edition is not self.edition:
                return
            message = self._message(edition) | {"picture": about | {"finished": bool(sharp)}}
            if sharp:
                edition.kept[key] = picture
                excess = range(len(edition.kept) - KEPT)
                message["forget"] = [edition.kept.popitem(last=False)[0] for _ in excess]
                self.last_shown = message if key == self.key else self.last_shown
            self.screen.send(message)
