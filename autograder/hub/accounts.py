"""Root acts as another user, to do their work or to see what they can reach."""

import os
import pwd
import subprocess
from pathlib import Path

from course_utils.resources import LESSONS

from ..basics.problems import Problem


def run_as(user: str, *command: str | Path) -> "subprocess.CompletedProcess[str]":
    account = pwd.getpwnam(user)
    return subprocess.run(
        command,
        user=account.pw_uid,
        group=account.pw_gid,
        extra_groups=os.getgrouplist(user, account.pw_gid),
        env={"HOME": account.pw_dir, "PATH": os.defpath},
        cwd="/",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def can_enter(user: str, folder: Path) -> bool:
    return run_as(user, "test", "-x", folder).returncode == 0


def require_no_answers(student: str, course: Path) -> None:
    for folder in (LESSONS, course):
        if can_enter(student, folder):
            raise Problem(
                f"The user {student} can read the answers in {folder}. The course and the "
                "instructor's environment must be closed to students."
            )
