"""A lesson's tests are imported by the loader, and so share its modules with everything else."""

import os

import pytest

from course_utils.loader.finding import installed

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as tests/ does, for when these run alone


class LessonsTests(pytest.Module):
    def _getobj(self):
        return installed()[self.path.parents[1].name].module(f"private.{self.path.stem}")


def pytest_pycollect_makemodule(module_path, parent):
    return LessonsTests.from_parent(parent, path=module_path)
