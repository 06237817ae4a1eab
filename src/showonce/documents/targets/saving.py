"""Replacing a user's document in one step, and only if it is still what we read."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from showonce.errors import BadInput


def scratch_for(path: Path) -> Path:
    return path.with_name(f".showonce-{path.name[-200:]}")


def check_free(path: Path) -> None:
    """An editor that has the file open would save its own copy over ours."""
    # Word and Excel drop the first characters of a long name.
    locks = (f".~lock.{path.name}#", *(f"~${path.name[cut:]}" for cut in range(3)))
    for lock in locks:
        if path.with_name(lock).exists():
            raise BadInput(
                f"{path.name} is open in another program, so it was left as it is. "
                f"Close it there and run again. If it is closed, delete {lock} beside it."
            )
    if not os.access(path, os.W_OK) or not path.stat().st_mode & 0o222:
        raise BadInput(f"{path.name} is read-only, so it was left as it is. Allow writing, and run again.")


def write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def replace_unchanged(path: Path, old: bytes, new: bytes) -> None:
    scratch = scratch_for(path)
    try:
        scratch.unlink(missing_ok=True)
        scratch.touch(mode=0o600)
        write_durably(scratch, new)
        shutil.copymode(path, scratch)
        if hasattr(os, "chown"):
            with suppress(OSError):
                os.chown(scratch, path.stat().st_uid, path.stat().st_gid)
        check_free(path)
        if path.read_bytes() != old:
            raise BadInput(
                f"{path.name} changed while showonce was at work, so it was left as it is. Run again."
            )
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
