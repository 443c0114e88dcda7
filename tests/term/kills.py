"""Stops a command dead just before one of its writes, as a kill would."""

import os
import sqlite3
from contextlib import contextmanager
from itertools import count

import pytest

WRITES = "replace", "insert", "update", "delete", "begin"


class Killed(BaseException):
    pass


@contextmanager
def killed_at(point):
    """From the `point`th write on, nothing reaches the gradebook, and nothing is renamed."""
    writes = count(1)

    def step():
        if next(writes) >= point:
            raise Killed

    class Connection(sqlite3.Connection):
        def execute(self, sql, *values):
            if sql.lstrip().startswith(WRITES):
                step()
            return super().execute(sql, *values)

        def __exit__(self, *error):
            try:
                step()
            except Killed:
                self.rollback()
                raise
            return super().__exit__(*error)

    def guarded(function):
        def call(*args, **options):
            step()
            return function(*args, **options)

        return call

    connect = sqlite3.connect
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Connection))
        for name in ("rename", "replace"):
            patch.setattr(os, name, guarded(getattr(os, name)))
        yield
