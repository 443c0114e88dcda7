"""Shuts a process in, for good. docs/confinement.md says what that does and does not prevent."""

import errno
import os
import resource
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from course_utils.loader.finding import in_use, installed
from course_utils.resources import DATA, LESSONS, PACKAGE
from course_utils.running.rules import MEMORY_LIMIT

# We keep no audit log, and that module's pydantic would slow the start and every fork.
sys.modules.setdefault("nono_py.audit", ModuleType("nono_py.audit"))
import nono_py  # noqa: E402

FILE_SIZE_LIMIT = 20 * 2**20
CPU_SECONDS = 6 * 3600  # only for a runner whose supervisor has died; cells are stopped much sooner
SYSTEM = (
    "/lib /lib64 /usr/lib /usr/lib64 /usr/share/fonts /usr/share/zoneinfo /etc/ld.so.cache "
    "/etc/localtime /dev/urandom /System/Library /Library/Fonts"
)
# All others fail. That leaves out sockets, new processes, signals, and chmod and its kin, which
# Landlock does not cover; and all that the root user could otherwise do.
SYSTEM_CALLS = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 sendfile
    copy_file_range
    open openat stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask flock fsync fdatasync
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate
    brk mmap munmap mremap mprotect madvise mbind membarrier
    futex set_robust_list rseq gettid sched_yield sched_getaffinity getcpu exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    recvfrom sendto getsockname getsockopt
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid getppid getuid geteuid getgid getegid getrlimit getrandom uname sysinfo
"""


class Confinement:
    """Prepared once, in the fork server; `enter` is called in each of its forks."""

    def __init__(self, hidden: Sequence[Path]) -> None:
        paths = sysconfig.get_paths()
        libraries = [paths["stdlib"], paths["platstdlib"], *site.getsitepackages()]
        libraries += [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
        readable = [
            *map(Path, libraries + SYSTEM.split()),
            PACKAGE,
            DATA,
            *(lesson.public for lesson in installed().values()),
            Path(sys.base_prefix, "lib"),
        ]
        secret = [path.resolve() for path in (Path(__file__).parent.parent, LESSONS, *hidden)]
        self.rights = nono_py.CapabilitySet()
        self.rights.block_network()
        self.rights.allow_file(os.devnull, nono_py.AccessMode.READ_WRITE)
        for root in {path.resolve() for path in readable}:
            for path in _all_but(root, secret):
                allow = self.rights.allow_path if path.is_dir() else self.rights.allow_file
                allow(str(path), nono_py.AccessMode.READ)
        self.filter = _system_call_filter() if sys.platform == "linux" else None

    def enter(self, scratch: Path) -> None:
        os.chdir(scratch)
        os.environ["HOME"] = os.environ["TMPDIR"] = str(scratch)
        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: CPU_SECONDS,
            resource.RLIMIT_FSIZE: FILE_SIZE_LIMIT,
            resource.RLIMIT_NOFILE: 256,
        }
        self.rights.allow_path(str(scratch), nono_py.AccessMode.READ_WRITE)
        for lesson in in_use().values():
            self.rights.allow_path(str(lesson.public), nono_py.AccessMode.READ)
        nono_py.apply(self.rights)
        if self.filter:
            limits[resource.RLIMIT_AS] = 2 * MEMORY_LIMIT
        else:
            limits[resource.RLIMIT_NPROC] = 0
        for kind, wanted in limits.items():
            most = resource.getrlimit(kind)[1]
            limit = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            resource.setrlimit(kind, (limit, limit))
        if self.filter:
            self.filter.load()
        os.chmod, os.utime = (_idle_within(scratch, change) for change in (os.chmod, os.utime))


def _idle_within(scratch: Path, change: Callable[..., None]) -> Any:
    """`shutil.copy` and its kin end by setting modes and times, which no hand-in may do."""

    def instead(path: Any, *args: Any, **options: Any) -> None:
        if not Path(os.fsdecode(path)).resolve().is_relative_to(scratch.resolve()):
            change(path, *args, **options)

    return instead


def _all_but(root: Path, secret: list[Path]) -> Iterator[Path]:
    """Rights are given to whole trees, and site-packages may hold the answers."""
    if not root.exists() or root in secret:
        return
    if not any(path.is_relative_to(root) for path in secret):
        yield root
        return
    for child in root.iterdir():
        if not child.is_symlink():
            yield from _all_but(child, secret)


def _system_call_filter() -> Any:
    import fcntl
    import socket
    import termios

    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in SYSTEM_CALLS.split():
        rules.add_rule(seccomp.ALLOW, name)
    new_thread = 0x10000
    rules.add_rule(
        seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, new_thread, new_thread)
    )
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # the C library then falls back on clone
    rules.add_rule(seccomp.ERRNO(errno.ENOTSUP), "listxattr")  # `shutil.copy2` then goes on
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # reading only
    # asyncio needs a connected pair, which can reach nothing else.
    stream = seccomp.Arg(1, seccomp.MASKED_EQ, 0xF, socket.SOCK_STREAM)
    rules.add_rule(seccomp.ALLOW, "socketpair", stream)
    # Not F_SETOWN and the like, with which a file can be made to signal another process.
    for command in (
        fcntl.F_DUPFD_CLOEXEC,
        fcntl.F_GETFD,
        fcntl.F_SETFD,
        fcntl.F_GETFL,
        fcntl.F_SETFL,
        fcntl.F_GETLK,  # SQLite locks its files
        fcntl.F_SETLK,
    ):
        rules.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        rules.add_rule(seccomp.ALLOW, "ioctl", seccomp.Arg(1, seccomp.EQ, command))
    return rules
