"""A program together with what is remembered about it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from showonce.documents.atomic import write_atomically
from showonce.errors import BadInput
from showonce.program import english, file
from showonce.program.model import Program as Definition
from showonce.program.requests import Requests
from showonce.program.steps import Entering
from showonce.runner.folder import Folder

_SUFFIXES = (".yaml", ".yml")


def check_program_path(path: str | Path) -> Path:
    """Raise `BadInput` now if a program could not be saved there later."""
    path = Path(path).expanduser().resolve()
    if path.suffix.lower() not in _SUFFIXES:
        raise BadInput(f"A program's name ends in .yaml, and {path.name} does not.")
    if not path.parent.is_dir() or path.is_dir():
        raise BadInput(f"{path} cannot be written. Name a file in a folder that exists.")
    return path


class Program:
    """A taught job. `teach` makes one, `load` reads one, and `run` carries it out."""

    def __init__(self, definition: Definition, folder: Folder, *, text: str | None = None) -> None:
        self.definition = definition
        self.folder = folder
        self._text = text

    def __repr__(self) -> str:
        return f"<Program {self.path or '(unsaved)'}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """What a notebook shows."""
        printer.text(f"{self!r}\n{self.explain()}")

    @property
    def path(self) -> Path | None:
        return self.folder.program

    @property
    def text(self) -> str:
        """The program as YAML. One that was loaded keeps its comments."""
        return self._text or file.dumps(self.definition)

    def explain(self) -> str:
        """The program in plain English."""
        return english.explain(self.definition)

    def save(self, path: str | Path) -> None:
        """Write the program file, and beside it the folder that knows which rows are done.

        >>> program.save("people.yaml")  # and people.showonce/
        """
        folder = Folder(check_program_path(path))
        assert folder.program is not None
        try:
            # The ledger first: a program without it would send the shown row again.
            self.folder.copy_to(folder)
            write_atomically(folder.program, self.text.encode(), mode=0o644)
        except OSError as error:
            raise BadInput(
                f"The program cannot be saved as {path}: {error.strerror}. Choose another place."
            ) from None
        self.folder = folder

    def amend(self, index: int, step: Entering) -> Definition:
        """Keep an answer about one of the row's steps."""
        self._rewrite(file.amend(self.text, ("steps", index), step))
        return self.definition

    def keep(self, requests: Requests) -> None:
        """Replace what the program knows about requests, in its file too."""
        self._rewrite(file.with_part(self.text, "requests", requests))

    def allow_memo(self) -> None:
        """Let every request that fits no option go into the page's memo box, instead of parking its row."""
        self.keep(self.definition.requests.model_copy(update={"memo": True}))

    def _rewrite(self, text: str) -> None:
        self.definition, self._text = file.loads(text), text
        if self.path:
            write_atomically(self.path, text.encode(), mode=self.path.stat().st_mode & 0o777)


def load(path: str | Path) -> Program:
    """Read a program file. Raises `BadInput`, with the line, if it is broken or too new.

    >>> program = showonce.load("people.yaml")
    """
    path = Path(path).expanduser()
    try:
        if path.stat().st_size > file.LARGEST_BYTES:
            raise BadInput(
                f"{path} is over {file.LARGEST_BYTES // 10**6} MB, so it is no showonce program. "
                "Check the name."
            )
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}. Check the name.") from None
    except UnicodeDecodeError:
        raise BadInput(
            f"{path} is not UTF-8 text. If it is a showonce program, save it again as UTF-8."
        ) from None
    return Program(file.loads(text, name=str(path)), Folder(path.resolve()), text=text)


def as_program(program: Program | str | Path) -> Program:
    return program if isinstance(program, Program) else load(program)


Programs = Program | str | Path | Iterable[Program | str | Path]
"""A program, its file, a folder of them, or several of these."""


def _load(path: Path) -> Program:
    try:
        found = path.stat()
    except OSError:
        return load(path)
    return _load_version(path, (found.st_dev, found.st_ino, found.st_ctime_ns, found.st_size))


@lru_cache(maxsize=256)
def _load_version(path: Path, version: tuple[int, ...]) -> Program:
    """Reading YAML takes longer than answering, so a file is read again only when it has changed."""
    return load(path)


def gather(programs: Programs, *, broken: Callable[[BadInput], object] | None = None) -> list[Program]:
    """Each program once. With `broken`, a folder's file that does not load is reported and passed over."""
    found: list[Program] = []
    for one in [programs] if isinstance(programs, Program | str | Path) else programs:
        if isinstance(one, Program):
            found.append(one)
        elif (path := Path(one).expanduser()).is_dir():
            for inner in sorted(inner for inner in path.iterdir() if inner.suffix.lower() in _SUFFIXES):
                try:
                    found.append(_load(inner))
                except BadInput as error:
                    if broken is None:
                        raise
                    broken(error)
        else:
            found.append(_load(path))
    return list(dict.fromkeys(found))
