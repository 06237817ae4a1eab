"""Moving and copying files so that none is ever overwritten, and a kill at any moment loses none."""

import errno
import filecmp
import os
import re
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from showonce.engine.stops import Parked

SCRATCH = ".showonce-part"
_LONGEST_NAME = 255
# On Windows, names such as CON and COM1.txt are devices.
_UNUSABLE_ON_WINDOWS = r'[\x00-\x1f\\<>:"|?*]|[. ]$|(?i:^(con|prn|aux|nul|com\d|lpt\d) *(\.|$))'
_UNUSABLE = re.compile(_UNUSABLE_ON_WINDOWS if os.name == "nt" else r"[\x00-\x1f]")

# Paths are strings here: `pathlib` would take most of the time of a large run.
# ruff: noqa: PTH103, PTH104, PTH108, PTH112, PTH113, PTH114, PTH118, PTH120, PTH123


class Deed(NamedTuple):
    verb: Literal["folder", "copy", "move"]
    path: str


def same_content(one: str, other: str) -> bool:
    """A link is never taken for the file."""
    if not all(os.path.isfile(path) and not os.path.islink(path) for path in (one, other)):
        return False
    filecmp.clear_cache()
    return filecmp.cmp(one, other, shallow=False)


def _rename(source: str, path: str) -> None:
    """Raises FileExistsError rather than replace anything."""
    try:
        os.link(source, path)
    except OSError as error:
        if error.errno in (errno.EEXIST, errno.EXDEV, errno.ENOENT):
            raise
        # The disk has no hard links.
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, "File exists", path) from None
        os.rename(source, path)
        return
    try:
        os.unlink(source)
    except OSError:
        os.unlink(path)
        raise


def copy(source: str, path: str, *, flush: bool = False) -> None:
    """The copy gets its name only once it is whole."""
    scratch = os.path.join(os.path.dirname(path), SCRATCH)
    # One that a kill left may be another name of a finished copy, which writing to it would change.
    remove_scratch([path])
    try:
        shutil.copy2(source, scratch)
        if flush:
            # Windows flushes only a file that is open for writing. Elsewhere a read-only copy must do too.
            with suppress(OSError), open(scratch, "r+b" if os.name == "nt" else "rb") as file:
                os.fsync(file.fileno())
        _rename(scratch, path)
    except BaseException:
        remove_scratch([path])
        raise


def move(source: str, path: str) -> None:
    try:
        _rename(source, path)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        copy(source, path, flush=True)
        try:
            os.unlink(source)
        except OSError:
            os.unlink(path)
            raise


def remove_scratch(beside: Iterable[str]) -> None:
    for folder in {os.path.dirname(path) for path in beside}:
        with suppress(FileNotFoundError, NotADirectoryError):
            os.unlink(os.path.join(folder, SCRATCH))


class Filer:
    """Works out what each file's steps come to, without touching anything."""

    def __init__(self, root: Path) -> None:
        self.root = str(root.resolve())
        self._inside = os.path.join(self.root, "")
        self._folders: set[str] = {self.root}
        self._taken: set[str] = set()

    def relative(self, path: str) -> str:
        """From the target, with slashes. A path outside it stays whole."""
        return path.removeprefix(self._inside).replace(os.sep, "/")

    def _path(self, source: str, text: str, *, beside: bool) -> str:
        for name in text.split("/"):
            too_long = len(os.fsencode(name)) > _LONGEST_NAME
            if name.strip() in ("", ".", "..", SCRATCH) or _UNUSABLE.search(name) or too_long:
                raise Parked(f'"{text}" is not a usable path inside the folder. Rename the file.')
        path = os.path.join(os.path.dirname(source) if beside else self.root, *text.split("/"))
        if not path.startswith(self._inside):
            raise Parked(
                f"{path} would be outside {self.root}. Name a folder that holds the file, with --into."
            )
        return path

    def _missing_folders(self, folder: str) -> list[str]:
        if folder in self._folders:
            return []
        missing = self._missing_folders(os.path.dirname(folder))
        if not os.path.lexists(folder) and folder not in self._taken:
            return [*missing, folder]
        if not os.path.isdir(folder):
            raise Parked(f"{self.relative(folder)} is a file, where a folder is needed. Rename one of them.")
        if not os.path.join(os.path.realpath(folder), "").startswith(self._inside):
            raise Parked(f"{self.relative(folder)} is a link that leads out of the target folder.")
        self._folders.add(folder)
        return []

    def plan(self, source: str, steps: Iterable[tuple[Deed, bool]], *, made: Collection[str]) -> list[Deed]:
        """What is left to do for one file, the move last. `made` are paths that hold it by an earlier run."""
        deeds: list[Deed] = []
        is_outside = not source.startswith(self._inside)
        for (verb, text), beside in sorted(steps, key=lambda step: step[0].verb == "move"):
            path = self._path(source, text, beside=beside)
            folders = self._missing_folders(path if verb == "folder" else os.path.dirname(path))
            deeds += [Deed("folder", folder) for folder in folders if Deed("folder", folder) not in deeds]
            if verb == "folder" or (verb == "move" and path == source):
                continue
            if path in self._taken or path in self._folders or any(deed.path == path for deed in deeds):
                raise Parked(
                    f"Another file of this run gets the name {self.relative(path)}. Rename one of them."
                )
            if not os.path.lexists(path):
                deeds.append(Deed(verb, path))
            elif not (
                (verb == "copy" or (is_outside and self.relative(path) in made))
                and same_content(source, path)
            ):
                raise Parked(
                    f"{self.relative(path)} exists already, and was left as it is. Rename one of them."
                )
        if sum(deed.verb == "move" for deed in deeds) > 1:
            raise Parked("The program moves the file twice. Make one of those steps a copy.")
        for verb, path in deeds:
            (self._folders if verb == "folder" else self._taken).add(path)
        return deeds


def carry_out(source: str, deeds: Iterable[Deed]) -> None:
    """All of them or, as far as files go, none."""
    copies = []
    try:
        for verb, path in deeds:
            if verb == "folder":
                os.makedirs(path, exist_ok=True)
            elif verb == "move":
                move(source, path)
            else:
                copy(source, path)
                copies.append(path)
    except OSError:
        for path in copies:
            os.unlink(path)
        raise


def take_back(source: str, deeds: Iterable[Deed]) -> list[str]:
    """Undo one file's moves and copies, and say what had to stay. It is safe to repeat."""
    left = []
    for verb, path in reversed(list(deeds)):
        if verb == "folder" or (not os.path.lexists(path) and os.path.lexists(source)):
            continue
        if same_content(source, path):
            os.unlink(path)
        elif not os.path.lexists(path):
            left += [f"{path} is gone, so it was not moved back."] * (verb == "move")
        elif verb == "copy":
            left.append(f"{path} is no longer the same as {source}, so it stays.")
        elif os.path.lexists(source):
            left.append(f"{path} stays, because another file has taken its old name, {source}.")
        else:
            os.makedirs(os.path.dirname(source), exist_ok=True)
            move(path, source)
    return left
