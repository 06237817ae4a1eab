"""Show a browser job once, and get a small readable program that does the rest."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from showonce.agent.models import Model
    from showonce.api.asking import Answer, ask
    from showonce.api.doing import do
    from showonce.api.exporting import export
    from showonce.api.importing import import_recording
    from showonce.api.learning import learn_from
    from showonce.api.programs import Program, load
    from showonce.api.reporting import report
    from showonce.api.reviewing import answer, settle, unsettled
    from showonce.api.running import run
    from showonce.api.teaching import Demonstration, teach
    from showonce.api.transferring import undo
    from showonce.documents.reading import read_rows
    from showonce.errors import BadInput, ShowonceError
    from showonce.runner.results import Result
    from showonce.runner.settings import Observer

__all__ = [
    "Answer",
    "BadInput",
    "Demonstration",
    "Model",
    "Observer",
    "Program",
    "Result",
    "ShowonceError",
    "answer",
    "ask",
    "do",
    "export",
    "import_recording",
    "learn_from",
    "load",
    "read_rows",
    "report",
    "run",
    "settle",
    "teach",
    "undo",
    "unsettled",
]

# Imported on first use, so that `showonce --help` does not wait for a browser library.
_HOMES = {
    "agent.models": ("Model",),
    "api.asking": ("Answer", "ask"),
    "api.doing": ("do",),
    "api.exporting": ("export",),
    "api.importing": ("import_recording",),
    "api.learning": ("learn_from",),
    "api.transferring": ("undo",),
    "api.programs": ("Program", "load"),
    "runner.settings": ("Observer",),
    "api.reviewing": ("answer", "settle", "unsettled"),
    "api.reporting": ("report",),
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
