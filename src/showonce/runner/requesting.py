"""A worker's side of requests: whom to ask, what was chosen, and what a stopped row left on the site."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from showonce.engine.inputs import Inputs
from showonce.engine.requests.fulfilling import Fulfilling
from showonce.engine.requests.leftovers import Leftovers
from showonce.engine.requests.talk import Chosen, Unsure
from showonce.engine.stops import Stop
from showonce.runner.basket import item_of
from showonce.runner.ledger import Entry, State
from showonce.runner.traits import fills_a_basket
from showonce.runner.workshop import Workshop

if TYPE_CHECKING:
    from playwright.async_api import BrowserContext


class Requesting:
    def __init__(self, shop: Workshop) -> None:
        program = shop.terms.program
        self._shop = shop
        self._leftovers = Leftovers()
        needs_its_session = fills_a_basket(program) or program.after or shop.terms.settings.dry_run
        self._may_leave = shop.sessions.can_restart and not needs_its_session
        self._chosen: dict[int, list[Chosen]] = {}
        self.is_spoilt = False
        """The session may hold a draft of a row that stopped, so the next row gets a new one."""
        self._requests: Fulfilling
        self._context: BrowserContext

    async def session_begins(self, requests: Fulfilling, context: "BrowserContext") -> None:
        self._requests, self._context, self.is_spoilt = requests, context, False
        requests.leftovers = self._leftovers
        if self._shop.basket:
            await self._shop.basket.resume(context)

    def row_begins(self, entry: Entry) -> None:
        self._requests.begin_row(self._shop.answers.talk(entry))

    def row_is_entered(self, entry: Entry) -> None:
        self._chosen[entry.id] = self._requests.chosen

    async def row_ends(self, entry: Entry, inputs: Inputs, stop: Stop | None) -> None:
        if self._shop.basket and (stop is None or entry.state == "committing"):
            await self._shop.basket.add(entry, inputs, self._context)
        self.is_spoilt = self._requests.give_up() and self._may_leave
        self.row_is_entered(entry)

    def values(
        self, entry: Entry, state: State, stop: Stop | None, clean: Callable[[str], str]
    ) -> dict[str, object]:
        """What the ledger keeps about the row's requests."""
        values: dict[str, object] = {}
        if (chosen := self._chosen.pop(entry.id, None)) and state != "parked":
            values["requests"] = [[clean(one.request), list(map(clean, one.names))] for one in chosen]
        if isinstance(stop, Unsure):
            values["doubts"] = [
                [clean(one.request), clean(one.reason), [clean(c.name) for c in one.candidates], one.memo]
                for one in stop.doubts
            ]
        return values

    def expect_gathered(self, rows: Iterable[Inputs]) -> None:
        program = self._shop.terms.program
        self._requests.basket = [item for inputs in rows if (item := item_of(program, inputs))]

    def expect_basket(self) -> None:
        basket = self._shop.basket
        self._requests.basket = basket.items(self._shop.shared.ledger) if basket else None

    def checked_out(self) -> None:
        if self._shop.basket:
            self._shop.basket.checked_out()
