"""Show a browser job once, and get a small readable program that does the rest."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from showonce.api.programs import Program, load
    from showonce.api.reviewing import settle, unsettled
    from showonce.api.running import run
    from showonce.api.teaching import Demonstration, teach
    from showonce.documents.reading import read_rows
    from showonce.errors import BadInput, ShowonceError
    from showonce.runner.results import Result

__all__ = [
    "BadInput", "Demonstration", "Program", "Result", "ShowonceError", "load", "read_rows", "run",
    "settle", "teach", "unsettled",
]  # fmt: skip

# Imported on first use, so that `showonce --help` does not wait for a browser library.
_HOMES = {
    "api.programs": ("Program", "load"),
    "api.reviewing": ("settle", "unsettled"),
    "api.running": ("run",),
    "api.teaching": ("Demonstration", "teach"),
    "documents.reading": ("read_rows",),
    "errors": ("BadInput", "ShowonceError"),
    "runner.results": ("Result",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
