"""The files that rows take and leave."""

from collections.abc import Callable
from pathlib import Path

from showonce.runner.folder import Folder
from showonce.runner.ledger import Entry


def spool_path(folder: Folder, entry_id: int) -> Path:
    return folder.part("records") / f"{entry_id}.jsonl"


class Files:
    """One worker's, on the machine where the run was started. There, nothing has to be carried."""

    def __init__(self, folder: Folder, named: Callable[[str], list[str]]) -> None:
        self.folder = folder
        self._named = named

    async def uploads(self, cell: str) -> list[str]:
        return self._named(cell)

    async def downloaded(self, path: str) -> str:
        """Where the user finds the file."""
        return path

    async def pictured(self, path: Path) -> str | None:
        """Where the user finds the screenshot."""
        return str(path)

    async def row_begins(self, entry: Entry) -> None: ...

    async def row_ends(self, entry: Entry) -> None:
        """Comes before the ledger hears how the row ended."""
