"""Writing a file safely, and noticing when files change."""

import hashlib
import io
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path

from .problems import Problem


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Whenever we are stopped, the file is either as it was or complete."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.touch(mode)
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}.") from error


def fingerprint(paths: list[Path], text: str = "") -> str:
    digest = hashlib.sha256(text.encode(errors="replace"))
    for path in paths:
        status = path.stat()
        digest.update(f"\0{path.name!a} {status.st_size}\0".encode())
        large = status.st_size > 2**26
        digest.update(str(status.st_mtime_ns).encode() if large else path.read_bytes())
    return digest.hexdigest()


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in sorted(files.items()):
            info = zipfile.ZipInfo(name)
            info.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            packed = name.endswith(".npz")
            archive.writestr(info, data, zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED)
    write_atomically(path, content.getvalue())
