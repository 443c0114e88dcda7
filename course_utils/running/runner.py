"""The process in which a notebook's code runs. It takes pickled requests and sends plain data.

Nothing that it says is trusted, and no mark is worked out here.
"""

import base64
import contextlib
import io
import marshal
import os
import pickle
import random
import re
import sys
import warnings
from collections.abc import Callable
from typing import Any, BinaryIO

import numpy as np
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ..exercises import plain_data
from ..exercises.calling import try_cases
from ..exercises.personal import student_in
from ..exercises.quizzing import trial_of
from ..loader.finding import in_use, installed
from ..student_code import describe_error, their_lines
from .replies import NO_SHELL

MAX_TEXT = 10_000  # characters of each kind, per cell
MAX_PICTURES = 2_000_000
MAY_HAVE_MAGIC = re.compile(r"(^|=)[^\S\n]*[%!,;/]|\?")


class _Outputs:
    """A cell's outputs as [kind, text], capped as they are made."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.items: list[list[str]] = []
        self.sizes: dict[str, int] = {}
        self.is_outdated = False  # the next output replaces these

    def add(self, kind: str, text: str) -> None:
        if self.is_outdated:
            self.clear()
        size, limit = self.sizes.get(kind, 0), MAX_PICTURES if kind == "png" else MAX_TEXT
        if size > limit:
            return
        self.sizes[kind] = size + max(len(text), 1)
        if self.sizes[kind] > limit:
            kind, text = ("stdout", "") if kind == "png" else (kind, text[: limit - size])
            text += "\n[further output cut]\n"
        if kind.startswith("std") and self.items and self.items[-1][0] == kind:
            self.items[-1][1] += text
        else:
            self.items.append([kind, text])

    def add_display(self, kind: str, data: dict[str, Any]) -> None:
        png = data.get("image/png")
        if png is None or kind == "result":
            self.add(kind, str(data.get("text/plain", "")))
        if png is not None:
            self.add("png", png if isinstance(png, str) else base64.b64encode(png).decode())


_outputs = _Outputs()


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def fileno(self) -> int:
        return 1 if self.kind == "stdout" else 2

    def write(self, text: str) -> int:
        _outputs.add(self.kind, text)
        return len(text)


class _Hook(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        _outputs.add_display("result", format_dict)

    def finish_displayhook(self) -> None:
        self._is_active = False


class _Publisher(DisplayPublisher):
    def publish(self, data: Any, *args: Any, **options: Any) -> None:
        _outputs.add_display("display", data)

    def clear_output(self, wait: bool = False) -> None:
        _outputs.is_outdated = True
        if not wait:
            _outputs.clear()


class _Transformer(TransformerManager):
    def do_token_transforms(self, lines: list[str]) -> list[str]:
        """The search for magics takes longer than most cells do to run."""
        return (
            super().do_token_transforms(lines) if any(map(MAY_HAVE_MAGIC.search, lines)) else lines
        )


class _Shell(InteractiveShell):
    input_transformer_manager = _Transformer()
    shown_error: BaseException | None = None

    def should_run_async(self, raw_cell: str, **options: Any) -> bool:
        """Which IPython finds out by compiling the cell once more."""
        may_wait = "await" in raw_cell or "async" in raw_cell
        return may_wait and super().should_run_async(raw_cell, **options)

    def system(self, command: str) -> int:
        print(NO_SHELL)
        return 1

    def getoutput(self, *args: Any, **options: Any) -> None:
        raise PermissionError(NO_SHELL)

    def showtraceback(self, *args: Any, **options: Any) -> None:
        """Some magics show an error and carry on. `run` reports it, from the student's frames."""
        self.shown_error = self.shown_error or sys.exception()

    showsyntaxerror = showindentationerror = show_usage_error = showtraceback

    # IPython would also keep each traceback, coloured, and all that is printed, for `%notebook`.
    def _format_exception_for_storage(self, *args: Any, **options: Any) -> dict[str, Any]:
        return {}

    def _tee(self, channel: str) -> Any:
        return contextlib.nullcontext()

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def ask_exit(self) -> None:
        pass


class Runner:
    def __init__(self) -> None:
        config = Config({"HistoryManager": {"enabled": False}})
        config.DisplayFormatter.active_types = ["text/plain", "image/png"]
        self.shell: Any = _Shell.instance(
            config=config, displayhook_class=_Hook, display_pub_class=_Publisher
        )
        self.names = self.shell.user_ns
        installed()  # which cannot be listed in confinement

    def serve(self, requests: BinaryIO, replies: BinaryIO) -> None:
        sys.stdout, sys.stderr = _Stream("stdout"), _Stream("stderr")
        # nbgrader gives zero for anything on stderr, which a mere warning does not deserve.
        warnings.showwarning = lambda message, kind, *_, **__: print(f"{kind.__name__}: {message}")
        load_lessons()
        os.system = self.shell.system
        sys.path.insert(0, "")
        np.random.seed(0)
        random.seed(0)
        replies.write(b"%d\n" % os.getpid())
        replies.flush()
        with contextlib.suppress(EOFError):
            while True:
                action, *args = pickle.load(requests)
                plain_data.send(getattr(self, action)(*args), replies)

    def run(self, source: str, protected: list[str], is_plain: bool = False) -> list[list[str]]:
        """Run a cell. It cannot take the protected names away from the answers that own them."""
        before = {name: self.names[name] for name in protected if name in self.names}
        _outputs.clear()
        self.shell.shown_error = None
        raised = (self._in_python if is_plain else self._in_ipython)(source)
        self.names.update(before)
        if error := raised or self.shell.shown_error:
            text = f"{describe_error(error)}\n{their_lines(error)}".strip()
            # A shown error's line is not this cell's, and could pass a hidden line off as visible.
            line = _line_in_cell(raised) if raised else 0
            _outputs.items += [["error", text], ["line", str(line)]]
        return _outputs.items

    def _in_ipython(self, source: str) -> Any:
        result = self.shell.run_cell(source, store_history=True)
        return result.error_before_exec or result.error_in_exec

    def _in_python(self, source: str) -> Any:
        """Several times quicker, for a cell that has no value to show."""
        try:
            code = self.shell.compile(source, self.shell.compile.cache(source), "exec")
        except Exception:  # it may have a magic or an `await`
            return self._in_ipython(source)
        try:
            exec(code, self.names)
        except BaseException as error:
            return error
        finally:
            self.shell.events.trigger("post_execute")  # which shows pyplot's figures
        return None

    def define(self, compiled: bytes) -> list[list[str]]:
        """Run code that comes without its text."""
        exec(marshal.loads(compiled), self.names)
        return []

    def declare(self, statements: list[str]) -> list[list[str]]:
        """Give a meaning to names that have none yet."""
        before = dict(self.names)
        for statement in statements:
            with contextlib.suppress(Exception, SystemExit):
                exec(statement, self.names)
        for name in self.names.keys() & vars(sys.modules["builtins"]).keys() - before.keys():
            del self.names[name]
        self.names.update(before)
        return []

    def try_cases(self, lesson: str, name: str, cases: bytes) -> dict[str, Any] | None:
        exercise, answer = in_use()[lesson].exercises.get(name), self.names.get(name)
        if not (callable(answer) if exercise else name in self.names):
            return None
        tried = try_cases(exercise, answer, pickle.loads(cases)) if exercise else trial_of(answer)
        tried.student = student_in(self.names)
        return vars(tried) | {"outcomes": [vars(outcome) for outcome in tried.outcomes]}


def load_lessons() -> None:
    """Before any request is read, since a case may hold an object of its lesson's own class."""
    for lesson in in_use().values():
        lesson.exercises  # noqa: B018


def _line_in_cell(error: BaseException) -> int:
    """The first frame is IPython's own. 0 if the cell did not get as far as running."""
    inner = error.__traceback__ and error.__traceback__.tb_next
    return inner.tb_lineno if inner and inner.tb_frame.f_code.co_name == "<module>" else 0


def main(confine: Callable[[], None] = lambda: None) -> None:
    """Serve on standard input and output, which the notebook's own code then cannot use."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    runner = Runner()
    silence_standard_streams()
    confine()
    runner.serve(requests, replies)


def silence_standard_streams() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.close(nowhere)


if __name__ == "__main__":
    main()
