"""An instructor's commands on 200 and on 2,000 students."""

import shutil
import sys
import time
from pathlib import Path
from subprocess import DEVNULL

import psutil

from .classes import new_course, with_class
from .timing import command, header, row


def peak_megabytes(course: Path) -> float:
    """Of the grader and all its processes, with shared pages counted once."""
    line = [sys.executable, "-m", "autograder", "grade", str(course), "--force"]
    grader, peak = psutil.Popen(line, stdout=DEVNULL, stderr=DEVNULL), 0
    while grader.poll() is None:
        try:
            family = [grader, *grader.children(recursive=True)]
            peak = max(peak, sum(process.memory_full_info().pss for process in family))
        except psutil.Error:
            continue
        time.sleep(0.1)
    return peak / 2**20


def times(new: Path, students: int) -> tuple[dict[str, float], float]:
    course = with_class(new, "03_l2", students)
    found = {"grade": command("autograder", "grade", course)}
    found["grade, nothing changed"] = command("autograder", "grade", course)

    download, sheet = course / "download", ["Student,ID,Section,L2 (1)", "Points Possible,,,20"]
    download.mkdir()
    for number, path in enumerate(course.glob("submitted/*/03_l2/*.ipynb"), start=1):
        shutil.copy(path, download / f"madeup_{number}_{number}_03_l2.ipynb")
        sheet.append(f"Made-up Student,{number},A,")
    (course / "sheet.csv").write_text("\n".join(sheet), encoding="utf-8")
    canvas = shutil.copytree(new, course / "canvas")
    zipped = shutil.make_archive(str(download), "zip", download)
    found["grade a Canvas zip"] = command("autograder", "grade", canvas, zipped)
    found["export"] = command("autograder", "export", canvas, "-o", course / "marks.csv")
    found["export --into"] = command(
        "autograder", "export", canvas, "--into", course / "sheet.csv", "-o", course / "filled.csv"
    )
    found |= {name: command("autograder", name, canvas) for name in ("feedback", "report")}
    return found, peak_megabytes(course)


def run() -> None:
    with new_course() as new:
        (small, small_peak), (large, large_peak) = times(new, 200), times(new, 2000)
    header("03_l2", "200 students", "2,000 students", "Ratio")
    for name in small:
        row(
            name, f"{small[name]:.2f} s", f"{large[name]:.1f} s", f"{large[name] / small[name]:.1f}"
        )
    row(
        "peak memory of grade",
        f"{small_peak:.0f} MB",
        f"{large_peak:.0f} MB",
        f"{large_peak / small_peak:.1f}",
    )
