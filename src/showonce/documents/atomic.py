"""Writing a small file so that a crash leaves the old one or the new one."""

import os
import tempfile
from pathlib import Path

from showonce.errors import BadInput


def write_atomically(path: Path, content: bytes, *, mode: int = 0o600) -> None:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".showonce-")
    scratch = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
        scratch.chmod(mode)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def cannot_write(what: str, path: Path, error: OSError) -> BadInput:
    return BadInput(
        f"{what} cannot be written to {path} ({error.strerror}). "
        "Close the file if another program has it open, or choose another place."
    )
