"""The file of collected steps, which grows by whole episodes and so survives a kill."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from showonce.agent.examples import DONE, Example
from showonce.errors import BadInput
from showonce.system import alone
from showonce.train.data import Lines

_OPENING = b'{"instruction": '


def _open(path: Path) -> BinaryIO:
    """It holds text from the user's pages, so only the user may read it."""
    return open(path, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600))


def _append(file: BinaryIO, text: str) -> None:
    try:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    except OSError as error:
        raise BadInput(f"{file.name} cannot be written: {error.strerror}. Make room, then go on.") from None


def _mark(instruction: str) -> str:
    return hashlib.sha256(instruction.encode()).hexdigest()


def _is_cut_off(line: bytes) -> bool:
    if line.endswith(b"\n") or not _OPENING.startswith(line[: len(_OPENING)]):
        return False
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return True
    return False


class Output:
    def __init__(self, path: Path, file: BinaryIO, *, page_tokens: int) -> None:
        self._file = file
        self._begun_path = path.with_name(f"{path.name}.begun")
        self._begun = set(self._begun_path.read_text().split()) if self._begun_path.exists() else set()
        file.seek(0)
        lines = file.readlines()
        if lines and _is_cut_off(lines[-1]):
            lines.pop()
            file.truncate(sum(map(len, lines)))
        examples = list(Lines([path], Example, made_by="collect")) if any(map(bytes.strip, lines)) else []
        if other := next((one.page_tokens for one in examples if one.page_tokens != page_tokens), None):
            raise BadInput(f"{path} was collected with --page-tokens {other}. Give that, or another file.")
        # A kill can leave the first steps of one episode.
        unfinished = examples[-1].instruction if examples else ""
        while examples and examples[-1].next != DONE and examples[-1].instruction == unfinished:
            if lines.pop().strip():
                examples.pop()
        file.truncate(sum(map(len, lines)))
        if lines and not lines[-1].endswith(b"\n"):
            _append(file, "\n")
        self.kept = {example.instruction for example in examples}

    def was_begun(self, instruction: str) -> bool:
        return _mark(instruction) in self._begun

    def begin(self, instruction: str) -> None:
        """An episode that may commit is never begun twice, whatever came of it."""
        with _open(self._begun_path) as file:
            _append(file, f"\n{_mark(instruction)}")

    def keep(self, examples: Sequence[Example]) -> None:
        _append(self._file, "".join(example.line() for example in examples))


@contextmanager
def output(path: Path, *, page_tokens: int) -> Iterator[Output]:
    with ExitStack() as stack:
        try:
            file = stack.enter_context(_open(path))
            stack.enter_context(
                alone(
                    path.with_name(f".{path.name}.lock"),
                    busy=f"Another collection is writing {path}. Wait for it, or name another file with -o.",
                )
            )
            opened = Output(path, file, page_tokens=page_tokens)
        except OSError as error:
            raise BadInput(f"{path} cannot be written: {error.strerror}. Name another file.") from None
        yield opened
