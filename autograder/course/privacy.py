"""Keeps the machine's other users out of a folder."""

import stat
from contextlib import suppress
from pathlib import Path

# No umask gives a folder both of these, so its owner has shared it on purpose.
SHARED = stat.S_ISGID | stat.S_IWGRP


def make_private(folder: Path) -> bool:
    """Whether that changed anything. A group that it was shared with keeps its rights."""
    before = folder.stat().st_mode
    outsiders = stat.S_IRWXO if before & SHARED == SHARED else stat.S_IRWXO | stat.S_IRWXG
    if before & outsiders and not before & stat.S_ISVTX:  # a folder such as /tmp is everyone's
        with suppress(OSError):  # it is a colleague's, or on a disk that has no permissions
            folder.chmod(stat.S_IMODE(before) & ~outsiders)
    return folder.stat().st_mode != before
