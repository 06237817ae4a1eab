"""A folder as rows, one for each file, and as a state that can be compared with another."""

import hashlib
import os
import re
from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path

from showonce.documents.sheet import ID, Sheet
from showonce.errors import BadInput

COLUMNS = ["Name", "Stem", "Extension", "Type", "Date in name", "Modified", "Size", "Path", ID]
MOST_FILES = 500_000
# Enough to tell a new scan.pdf from last week's, without reading a film to its end.
_SAMPLED_BYTES = 65_536
# What editors, downloads and file managers leave beside the user's files.
_PASSING = re.compile(
    r"\..*|~\$.*|.*~|#.*#|thumbs\.db|desktop\.ini|.*\.(?:tmp|swp|part|crdownload)", re.IGNORECASE | re.DOTALL
)
_EXTENSION = re.compile(r"(?<=.)(?:\.tar)?\.(?=\d*[A-Za-z])[A-Za-z0-9]{1,10}$")
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_. ]?)(\d\d)\2(\d\d)(?!\d)")
_DOTTED_DATE = re.compile(r"(?<!\d)(\d\d)\.(\d\d)\.((?:19|20)\d\d)(?!\d)")


def is_passing(name: str) -> bool:
    return _PASSING.fullmatch(name) is not None


def split_name(name: str) -> tuple[str, str]:
    """The stem, and the extension with its dot. "Minutes 1.2" has none, and "a.tar.gz" has ".tar.gz"."""
    found = _EXTENSION.search(name)
    return (name[: found.start()], found[0]) if found else (name, "")


def _date_in(name: str) -> str:
    numbers = [found.group(1, 3, 4) for found in _DATE.finditer(name)]
    for year, month, day in [*numbers, *(found.group(3, 2, 1) for found in _DOTTED_DATE.finditer(name))]:
        try:
            return date(int(year), int(month), int(day)).isoformat()
        except ValueError:
            continue
    return ""


def content_mark(path: str | Path) -> str:
    """Equal for a file and its copies, whatever their names and dates."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - a Path for each file doubles the time
        digest = hashlib.blake2b(file.read(_SAMPLED_BYTES), digest_size=8)
        size = os.fstat(file.fileno()).st_size
        if size > _SAMPLED_BYTES:
            file.seek(max(_SAMPLED_BYTES, size - _SAMPLED_BYTES))
            digest.update(file.read(_SAMPLED_BYTES))
    return f"{size}-{digest.hexdigest()}"


def file_row(path: str, status: os.stat_result, mark: str) -> tuple[str, ...]:
    name = path.rpartition(os.sep)[2]
    stem, extension = split_name(name)
    modified = datetime.fromtimestamp(status.st_mtime).isoformat(" ", "seconds")
    parts = (name, stem, extension, extension[1:].lower(), _date_in(stem))
    return (*parts, modified, str(status.st_size), path, f"{name}/{mark}")


def _checked(path: str) -> str:
    if re.search("[\ud800-\udfff]", path):
        raise BadInput(f"The name {path.encode(errors='replace').decode()} is not UTF-8. Rename the file.")
    return path


def read_files(source: Path) -> Sheet:
    """A row for each file directly in the folder, by name, if it has any; or for this one file."""
    source = source.resolve()
    try:
        if source.is_dir():
            with os.scandir(source) as found:
                files = (one for one in found if one.is_file(follow_symlinks=False))
                paths = sorted(one.path for one in files if not is_passing(one.name))
        else:
            paths = [str(source)]
        if len(paths) > MOST_FILES:
            raise BadInput(f"{source} holds more than {MOST_FILES:,} files. Split it, and run each part.")
        rows = [file_row(_checked(path), os.stat(path), content_mark(path)) for path in paths]  # noqa: PTH116
    except FileNotFoundError as error:
        raise BadInput(f"There is no file or folder {error.filename}. Check the name.") from error
    except OSError as error:
        raise BadInput(
            f"{error.filename} cannot be read ({error.strerror}). Check its permissions."
        ) from error
    return Sheet(list(COLUMNS), rows, range(1, len(rows) + 1), source, kind="folder")


def walk(root: Path, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Everything under a folder, with its path from there. Links and passing files are left out."""
    with os.scandir(root / prefix) as found:
        entries = [one for one in found if not (is_passing(one.name) or one.is_symlink())]
    for entry in entries:
        yield _checked(prefix + entry.name), entry
        if entry.is_dir():
            yield from walk(root, f"{prefix}{entry.name}/")
