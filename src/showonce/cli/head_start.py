"""Getting a run under way. Importing and reading the program take as long as starting the browser."""

import asyncio
import gc
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from showonce.api.programs import Program

_NEEDED = ("showonce.api.running", "showonce.api.sources", "showonce.cli.progress")
_PEEK_BYTES = 100_000


def _has_an_address(program: Path) -> bool:
    """A guess before the file is parsed. A wrong one costs only time."""
    if not program.is_file():
        return False
    with program.open("rb") as file:
        return re.search(rb"^start:", file.read(_PEEK_BYTES), re.MULTILINE) is not None


def _load(program: Path) -> "Program":
    from showonce.api.programs import load

    for module in _NEEDED:
        import_module(module)
    return load(program)


@contextmanager
def _making_what_lasts() -> Iterator[None]:
    """Imports leave next to no garbage, so looking for it then, or among their objects later, is wasted."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def head_start(program: Path, *, headless_here: bool) -> Iterator[tuple[asyncio.Runner, "Program"]]:
    """The loaded program, and the runner in which its run will find the browser started."""
    with asyncio.Runner() as runner, ExitStack() as stack:
        with _making_what_lasts():
            if headless_here and _has_an_address(program):
                from showonce.browser.early import early_browser

                stack.enter_context(early_browser(runner))
            loaded = runner.run(asyncio.to_thread(_load, program))
        yield runner, loaded
