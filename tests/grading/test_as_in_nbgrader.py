"""An instructor's own course gets the marks that plain nbgrader gives it, or is refused by name."""

import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..helpers import autograder, exported, gradebook, hand_in, run, scores
from ..own_assignments import (
    RIGHT,
    answer,
    answered,
    checked,
    configure,
    doubling,
    free_answer,
    given,
    set_assignment,
    write_up,
)

SETTINGS = (
    'c.Autograde.exclude_overwriting = {"lab": ["shapes.py"]}',
    "c.ExecutePreprocessor.timeout = 6",
    "c.IgnorePattern.enabled = True",
    'c.IgnorePattern.pattern = "^progress"',
    "c.LimitOutput.max_lines = 50",
    'c.LateSubmissionPlugin.penalty_method = "zero"',
    'c.CourseDirectory.ignore = [".ipynb_checkpoints", "__pycache__", "private*"]',
    'c.CourseDirectory.student_id_exclude = "tutor"',
)
FILES = {
    "shapes.py": "def area(r):\n    return r * r",
    "units.py": "METRE = 100",
    "data/heights.csv": "1\n2\n3",
    "private_notes.txt": "not for students",
    "rfc3987_syntax.py": "raise ImportError",  # as in tests/left_out, which no hand-in can read
}
SQLITE = """import sqlite3
db = sqlite3.connect("marks.db")
db.execute("create table t (x)"); db.execute("insert into t values (?)", [square(3)]); db.commit()
assert sqlite3.connect("marks.db").execute("select x from t").fetchall() == [(9,)]"""
COPYING = """import shutil
shutil.copy("units.py", "u.py"); shutil.copy2("u.py", "v.py"); shutil.copytree("data", "more")
assert open("more/heights.csv").read()[0] == "1\""""
MOCK = """from unittest.mock import patch
with patch("__main__.square", return_value=1) as fake:
    assert sum_of_squares([5, 5]) == 2 and fake.call_count == 2"""
SKIPPED = new_code_cell("square = None", metadata={"tags": ["skip-execution"]})
LAB = [
    new_markdown_cell("# A lab"),
    given("set_up", "%matplotlib inline\n%env MODE=lab\nimport os, sys\nfrom units import METRE"),
    answer("square", "def square(x):", "return x * x"),
    checked("history", 'assert "**" not in In[-2] and "def square" in _i and len(In) == 4'),
    SKIPPED,
    checked("square_test", "assert square(2) == 4", "assert square(-3) == 9"),
    checked("partial", "sum(square(x) == x * x for x in (-1, 0, 2)) / 2", points=1.5),
    checked("quiet", "square(0);"),
    checked("sqlite", SQLITE),
    checked("copying", COPYING),
    answer("total", "def sum_of_squares(xs):", "return sum(map(square, xs))"),
    checked("mock", MOCK),
    checked("timed", "%%time\nassert sum_of_squares([1, 2]) == 5"),
    checked("captured", "%%capture\nassert sum_of_squares([1, 2]) == 5"),
    free_answer("mean", "### BEGIN SOLUTION\nmean = 2\n### END SOLUTION"),
    checked("mean_test", "mean\n", "assert mean == 2 and METRE == 100"),
    checked("last_value", "assert _ == 1.5 and os.environ['MODE'] == 'lab'"),
    answer("noisy", "def noisy():", "return 1"),
    checked("stderr", "assert noisy() == 1"),
    checked("user", "import getpass; getpass.getuser();"),
    checked("cleared", "import IPython; print(1, file=sys.stderr); IPython.display.clear_output()"),
    checked("written", "open('result.txt', 'w').write(str(square(-2)));"),
    checked("own_file", "import shapes\nassert shapes.area(3) == 9"),
    checked("private", "assert not os.path.exists('private_notes.txt')"),
    answer("later", "async def later():", "return 1"),
    checked("awaited", "assert await later() == 1"),
    write_up("why", "Because."),
]
OTHERS = {
    "a_tools": [new_markdown_cell("Tools"), new_code_cell("def half(x):\n    return x / 2")],
    "second": [
        new_markdown_cell("Part two"),
        given("tools", "%run a_tools.ipynb"),
        answer("twice", "def twice(x):", "return 2 * x"),
        checked("twice_test", "assert half(twice(4)) == 4"),
        answer("area", "def area(r):", "return r * r"),
        checked("area_test", "assert area(3) == 9"),
        checked("read", "assert open('result.txt').read() == '4'"),
    ],
}
GOOD = {
    "square": "def square(x):\n    return x * x",
    "total": "def sum_of_squares(xs):\n    return sum(square(x) for x in xs)",
    "mean": "import numpy as np\nmean = np.loadtxt('data/heights.csv').mean()",
    "noisy": "def noisy():\n    print('progress 1', file=sys.stderr)\n    return 1",
    "later": "async def later():\n    return 1",
    "twice": "def twice(x):\n    return x + x",
    "area": "def twice(r):\n    return r * r\n\ndef area(r):\n    return twice(r)",
    "why": "It is so.",
}
THREADS = """def area(r):
    from concurrent.futures import ThreadPoolExecutor
    with ThreadPoolExecutor(20) as pool:
        return sum(pool.map(lambda _: r, range(r)))"""
CLASS = {
    "good": GOOD,
    "late": GOOD
    | {
        "area": THREADS,
        "noisy": "def noisy():\n    print('\\n' * 60)\n    return sys.stderr.write('x')",
    },
    "careless": GOOD
    | {
        "square": "def square(x):\n    return abs(x) * x ** 1",
        "total": "def sum_of_squares(xs):\n    return sum(x * x for x in xs)",
        "mean": "mean = 3",
        "noisy": "def noisy():\n    print('oops', file=sys.stderr)\n    return 1",
        "twice": "def twice(x):\n    import time; time.sleep(20)\n    return 2 * x",
    },
    "untouched": {},
    "tutor": GOOD,
}


def test_a_course_of_many_kinds_gets_the_same_marks_from_both(plain, tmp_path):
    configure(plain, *SETTINGS)
    for name, text in FILES.items():
        (plain / "source/lab" / name).parent.mkdir(parents=True, exist_ok=True)
        (plain / "source/lab" / name).write_text(text, encoding="utf-8")
    set_assignment(plain, "lab", LAB, **OTHERS)
    with gradebook(plain) as book:
        book.update_or_create_assignment("lab", duedate="2027-03-02 17:00:00 UTC")
    for student, answers in CLASS.items():
        folder = shutil.copytree(plain / "release/lab", plain / "submitted" / student / "lab")
        for name in ("lab", *OTHERS):
            hand_in(plain, student, answered(plain, "lab", name, **answers), "lab", f"{name}.ipynb")
        day = 3 if student == "late" else 1
        (folder / "timestamp.txt").write_text(f"2027-03-0{day} 10:00:00 UTC", encoding="utf-8")
        (folder / "units.py").write_text("METRE = 1", encoding="utf-8")
    (plain / "submitted/careless/lab/shapes.py").write_text("area = abs", encoding="utf-8")
    (plain / "submitted/untouched/lab/second.ipynb").unlink()
    (plain / "submitted/untouched/lab/a_tools.ipynb").unlink()
    theirs = shutil.copytree(plain, tmp_path / "theirs")

    run("nbgrader", "autograde", "lab", cwd=theirs)
    autograder("grade", plain)
    wanted = scores(theirs, "lab")
    assert scores(plain, "lab") == wanted
    assert {student: sum(filter(None, marks.values())) for student, marks in wanted.items()} == {
        "good": 41.5,
        "late": 41.5,
        "careless": 23,
        "untouched": 12,
    }
    for student in wanted:
        autograder("mark", plain, "lab", student, "why", 0, "--reason", "No.")
    with gradebook(theirs) as book:
        totals = {
            each.student_id: each.score
            - sum(n.late_submission_penalty or 0 for n in each.notebooks)
            for each in book.assignment_submissions("lab")
        }
    assert {id: float(row["total"]) for id, row in exported(plain).items()} == totals
    assert totals["late"] == 0


def test_a_longer_timeout_is_honoured(plain, monkeypatch):
    monkeypatch.setattr("course_utils.running.planning.ASSIGNMENT_SECONDS", 0.3)
    configure(plain, "c.Execute.timeout = 300")
    set_assignment(plain, "hw", doubling(hidden=""))
    slow = "def double(x):\n    import time; time.sleep(1)\n    return 2 * x"
    hand_in(plain, "a", answered(plain, "hw", q1=slow), "hw")
    autograder("grade", plain)
    assert exported(plain)["a"]["total"] == "2"


def test_what_confinement_forbids_is_pending_and_a_missing_library_is_tried_again(plain):
    set_assignment(plain, "hw", doubling())
    for student, line in {
        "processes": "import multiprocessing; multiprocessing.Pool(2)",
        "threads": "import multiprocessing.pool; multiprocessing.pool.ThreadPool(2)",
        "executor": "import concurrent.futures as f; f.ProcessPoolExecutor().submit(abs, 1)",
        "caught": "import subprocess\n    try: subprocess.run('true')\n    except OSError: x = 0",
        "memory": "bytearray(3 * 2**30)",
        "library": "import not_installed_yet",
    }.items():
        source = f"def double(x):\n    {line}\n    return 2 * x"
        hand_in(plain, student, answered(plain, "hw", q1=source), "hw")
    autograder("grade", plain)
    why = {id: row["pending because"] for id, row in exported(plain).items()}
    assert all("where the answer q1" in cause for cause in why.values()), why
    assert "not_installed_yet" in why["library"] and "Graded 1 " in autograder("grade", plain)


@pytest.mark.parametrize(
    "setting",
    [
        'Execute.extra_arguments = ["--IPKernelApp.exec_lines=x=1"]',
        'Execute.kernel_name = "ir"',
        'Autograde.autograde_preprocessors = ["mine.Step"]',
        'Autograde.post_convert_hook = "mine.hook"',
    ],
)
def test_a_setting_that_cannot_be_honoured_is_refused_by_name(plain, setting):
    set_assignment(plain, "hw", doubling())
    hand_in(plain, "a", answered(plain, "hw", q1=RIGHT), "hw")
    configure(plain, f"c.{setting}")
    name = setting.split()[0]
    assert name in autograder("grade", plain, fails=True)
    assert name in exported(plain)["a"]["pending because"]


def test_a_courses_own_late_plugin_and_a_users_settings_count(plain, tmp_path, monkeypatch):
    (plain / "hourly.py").write_text(
        "from nbgrader.plugins import BasePlugin\n"
        "class Hourly(BasePlugin):\n"
        "    def late_submission_penalty(self, student, score, seconds): return seconds / 7200",
        encoding="utf-8",
    )
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    configure(tmp_path, 'c.AssignLatePenalties.plugin_class = "hourly.Hourly"')
    set_assignment(plain, "hw", doubling())
    folder = hand_in(plain, "a", answered(plain, "hw", q1=RIGHT), "hw")
    (folder / "timestamp.txt").write_text("2027-03-02 18:00:00 UTC", encoding="utf-8")
    autograder("adjust", plain, "hw", "--due", "2027-03-02 17:00", "--timezone", "UTC")
    autograder("grade", plain)
    assert exported(plain)["a"]["total"] == "1.5"
