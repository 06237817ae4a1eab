"""Files between the office and a worker on another machine.

What a row leaves is at the office before the ledger hears that the row has ended, so a worker that dies
takes nothing with it that the ledger speaks of.
"""

import shutil
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from showonce.browser.downloads import reserve
from showonce.engine.stops import Failed
from showonce.runner.files import Files, spool_path
from showonce.runner.folder import Folder
from showonce.runner.ledger import Entry
from showonce.runner.spool import spool_files
from showonce.runner.spread.line import Line, LineCut
from showonce.runner.spread.office import Office

if TYPE_CHECKING:
    from showonce.runner.run import Run

# Each piece passes through the scheduler's memory.
PIECE_BYTES = 4 * 2**20


class Depot(Office):
    """An office that also hands out and takes in files."""

    def __init__(self, run: "Run", *, is_alone: bool) -> None:
        super().__init__(run, is_local=False, is_alone=is_alone)
        self._on_offer: dict[str, Path] = {}
        self._incoming = Path(tempfile.mkdtemp(prefix="incoming-", dir=run.folder.path))

    async def dismiss(self) -> None:
        await super().dismiss()
        shutil.rmtree(self._incoming, ignore_errors=True)

    def _offer(self, path: Path) -> tuple[str, str]:
        self._on_offer[ticket := uuid.uuid4().hex] = path
        return ticket, path.name

    def offer_uploads(self, cell: str) -> list[tuple[str, str]]:
        return [self._offer(Path(path)) for path in self.named_files(cell)]

    def offer_records(self, entry_id: int) -> list[tuple[str, str]]:
        return [self._offer(path) for path in spool_files(self._run.spool_path(entry_id)) if path.exists()]

    def read_piece(self, ticket: str, offset: int) -> bytes:
        path = self._on_offer[ticket]
        try:
            with path.open("rb") as file:
                file.seek(offset)
                piece = file.read(PIECE_BYTES)
        except OSError as error:
            raise Failed(f"{path} cannot be read: {error.strerror}.") from None
        if len(piece) < PIECE_BYTES:
            del self._on_offer[ticket]
        return piece

    def _parcel(self, ticket: str) -> Path:
        return self._incoming / uuid.UUID(ticket).hex

    def write_piece(self, ticket: str, piece: bytes) -> None:
        with self._parcel(ticket).open("ab") as file:
            file.write(piece)

    def keep_download(self, ticket: str, name: str) -> str:
        named = PurePosixPath(name)
        return str(
            shutil.move(self._parcel(ticket), reserve(self._run.folder.downloads, named.stem, named.suffix))
        )

    def keep_screenshot(self, ticket: str, name: str) -> str:
        return str(self._parcel(ticket).replace(self._run.folder.part("screenshots") / Path(name).name))

    def keep_records(self, entry_id: int, tickets: list[str | None]) -> None:
        for path, ticket in zip(spool_files(self._run.spool_path(entry_id)), tickets, strict=True):
            if ticket:
                self._parcel(ticket).replace(path)
            else:
                path.unlink(missing_ok=True)


class Courier(Files):
    """One worker's files, in a folder of its own that holds only those of the row at hand."""

    def __init__(self, line: Line, scratch: Path) -> None:
        place = Path(tempfile.mkdtemp(dir=scratch))
        super().__init__(Folder(place / "job.yaml"), named=lambda cell: [])
        self._line = line
        self._uploads = place / "uploads"
        self._has_records = False

    async def _fetch(self, ticket: str, path: Path) -> str:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            while file.write(await self._line.call("read_piece", ticket, file.tell())) == PIECE_BYTES:
                pass
        return str(path)

    async def _send(self, path: Path) -> str:
        ticket, size = uuid.uuid4().hex, PIECE_BYTES
        with path.open("rb") as file:
            while size == PIECE_BYTES:
                size = len(piece := file.read(PIECE_BYTES))
                await self._line.call("write_piece", ticket, piece)
        path.unlink()
        return ticket

    async def uploads(self, cell: str) -> list[str]:
        offers = await self._line.call("offer_uploads", cell)
        return [await self._fetch(ticket, self._uploads / ticket / name) for ticket, name in offers]

    async def downloaded(self, path: str) -> str:
        return str(await self._line.call("keep_download", await self._send(Path(path)), Path(path).name))

    async def pictured(self, path: Path) -> str | None:
        with suppress(LineCut, OSError):
            return str(await self._line.call("keep_screenshot", await self._send(path), path.name))
        return None

    async def row_begins(self, entry: Entry) -> None:
        for folder in (self._uploads, self.folder.part("records")):
            shutil.rmtree(folder, ignore_errors=True)
        offers = await self._line.call("offer_records", entry.id) if entry.attempt > 1 else []
        for ticket, name in offers:
            await self._fetch(ticket, self.folder.part("records") / name)
        self._has_records = bool(offers)

    async def row_ends(self, entry: Entry) -> None:
        paths = spool_files(spool_path(self.folder, entry.id))
        if self._has_records or any(path.exists() for path in paths):
            tickets = [await self._send(path) if path.exists() else None for path in paths]
            await self._line.call("keep_records", entry.id, tickets)
