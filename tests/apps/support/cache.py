"""Slow builds, kept under .cache/ and keyed by their inputs."""

import hashlib
import shutil
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).resolve().parents[3]
CACHE = ROOT / ".cache" / "apps"


def cached(name, build, *, files=(), packages=()):
    """Return a folder that `build(folder)` filled, building again when a file or package changes."""
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.name.encode() + b"\0" + file.read_bytes())
    for package in packages:
        digest.update(f"{package}=={version(package)}".encode())
    folder = CACHE / f"{name}-{digest.hexdigest()[:12]}"
    finished = folder.with_suffix(".finished")

    CACHE.mkdir(parents=True, exist_ok=True)
    # Test workers are separate processes: one builds while the others wait.
    with FileLock(folder.with_suffix(".lock")):
        if not (finished.exists() and folder.is_dir()):
            finished.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder)
            finished.touch()
    return folder
