"""A basket that rows fill for one checkout. It is kept, with its session, until that is done."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from showonce.browser.storage import restore_storage, storage_of
from showonce.documents.atomic import write_atomically
from showonce.engine.inputs import Inputs
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.runner.folder import Folder
from showonce.runner.ledger import Entry, Ledger

if TYPE_CHECKING:
    from playwright.async_api import BrowserContext


def item_of(program: Program, inputs: Inputs) -> str:
    """What the basket is to show for a row. Empty if the program does not check its basket."""
    checks = (step for step in program.after if isinstance(step, s.VerifyBasket))
    return next((inputs.render(check.verify_basket) for check in checks), "")


class Basket:
    """A run that parks a row ends before the checkout, and the next must find the same basket."""

    def __init__(self, program: Program, folder: Folder, ids: Sequence[int], *, own_session: bool) -> None:
        self._program = program
        self._path = folder.path / "basket.json"
        self._own_session = own_session
        kept: dict[str, Any] = json.loads(self._path.read_bytes()) if self._path.exists() else {}
        batch = set(ids)
        self._items = {int(id): item for id, item in kept.get("items", {}).items() if int(id) in batch}
        self._storage = kept.get("storage") if self._items else None

    async def resume(self, context: "BrowserContext") -> None:
        if self._storage and self._own_session:
            await restore_storage(context, self._storage)

    async def add(self, entry: Entry, inputs: Inputs, context: "BrowserContext") -> None:
        """Note a row that is in the basket, or may be."""
        self._items[entry.id] = item_of(self._program, inputs)
        if self._own_session:
            self._storage = await storage_of(context) or self._storage
        write_atomically(self._path, json.dumps({"items": self._items, "storage": self._storage}).encode())

    def items(self, ledger: Ledger) -> list[str]:
        done = (entry.id for entry in ledger.entries(self._items) if entry.state == "done")
        return list(filter(None, (self._items[id] for id in done)))

    def checked_out(self) -> None:
        self._items, self._storage = {}, None
        self._path.unlink(missing_ok=True)
