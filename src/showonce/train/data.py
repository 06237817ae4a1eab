"""JSON Lines files, checked whole before any model loads, and then read a line at a time."""

import hashlib
from array import array
from bisect import bisect_right
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from showonce.errors import BadInput

Record = TypeVar("Record")

LONGEST_LINE_MB = 16
_LONGEST_LINE = LONGEST_LINE_MB << 20


def check_is_file(path: Path) -> None:
    """A pipe will not do, as it cannot be read again after a kill."""
    if not path.is_file():
        cause = "is not an ordinary file" if path.exists() else "does not exist"
        raise BadInput(f"{path} {cause}. Name the files themselves.")


def _fault(line: bytes, error: ValidationError) -> str:
    first = error.errors()[0]
    key = ".".join(map(str, first["loc"]))
    if first["type"] == "json_invalid":
        if b"\0" in line or line.decode(errors="ignore").encode() != line:
            return "it is not UTF-8 text"
        return f"it is not JSON ({first['msg'].removeprefix('Invalid JSON: ').replace('line 1 ', '')})"
    if first["type"] in ("model_type", "dataclass_type"):
        return "it is not a JSON object"
    if first["type"] == "missing":
        return f'it has no "{key}"'
    if first["type"] == "string_pattern_mismatch":
        return f'"{key}" is {"malformed" if first["input"].strip() else "empty"}'
    return f'"{key}" cannot be used ({first["msg"]})'


class Lines(Generic[Record]):
    """The records of some files. Only where each one lies is kept in memory."""

    def __init__(self, paths: Sequence[Path], kind: type[Record], *, made_by: str) -> None:
        self._paths = list(paths)
        self._parse = TypeAdapter(kind).validate_json
        self._starts = array("q")
        self._count_after: list[int] = []
        self.sizes = array("q")
        """The bytes of each record."""
        advice = f'Each line must be one JSON object, as "showonce train {made_by}" writes them.'
        if not paths:
            raise BadInput(f"No data file was named. {advice}")
        digest = hashlib.sha256()
        for path in paths:
            earlier = len(self)
            for line in self._index(path, advice):
                digest.update(line)
            if len(self) == earlier:
                raise BadInput(f"{path} is empty: it holds no examples. {advice}")
            self._count_after.append(len(self))
        self.digest = digest.hexdigest()

    def _index(self, path: Path, advice: str) -> Iterator[bytes]:
        check_is_file(path)
        with path.open("rb") as file:
            if file.read(len(BOM_UTF8)) != BOM_UTF8:
                file.seek(0)
            for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE + 1), b""), 1):
                if len(line) > _LONGEST_LINE:
                    raise BadInput(f"{path}, line {number}: it is longer than {LONGEST_LINE_MB} MB. {advice}")
                if not (record := line.strip()):
                    continue
                try:
                    self._parse(record)
                except ValidationError as error:
                    raise BadInput(f"{path}, line {number}: {_fault(record, error)}. {advice}") from None
                self._starts.append(file.tell() - len(line.lstrip()))
                self.sizes.append(len(record))
                yield record

    def __len__(self) -> int:
        return len(self.sizes)

    def __iter__(self) -> Iterator[Record]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int) -> Record:
        path = self._paths[bisect_right(self._count_after, index)]
        with path.open("rb") as file:
            file.seek(self._starts[index])
            try:
                return self._parse(file.read(self.sizes[index]))
            except ValidationError:
                raise BadInput(f"{path} was changed during the training. Put it back to resume.") from None
