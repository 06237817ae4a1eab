"""The steps that only look at the page: checks, conditions and waits."""

import re
from urllib.parse import unquote

from showonce.engine.entries import Entry
from showonce.engine.finder import Finder
from showonce.engine.inputs import Inputs
from showonce.engine.messages import Message
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.stops import Failed, Parked
from showonce.page.finding import Query
from showonce.page.request import address_of, same_site
from showonce.page.snapshot import Snapshot
from showonce.page.states import is_busy, says_nothing_found
from showonce.program import english
from showonce.program import steps as s
from showonce.program.model import NO_TARGET, Program
from showonce.program.template import slots
from showonce.values.text import fold

_NOT_FOUND = 404


class Lookups:
    def __init__(self, program: Program, finder: Finder) -> None:
        self._program = program
        self._finder = finder
        self._surface = finder.surface

    def query(self, step: s.Aimed, inputs: Inputs) -> tuple[Query, bool]:
        """The step's target for this row, and whether a cell decides which element that is."""
        return self._query(step.verb, step.words, step.section, step.key, inputs)

    def _query(
        self, verb: str, words: str, section: str | None, key: str, inputs: Inputs
    ) -> tuple[Query, bool]:
        for template in filter(None, (words, section)):
            if inputs.is_blank(template):
                raise Parked(f"{english.value(template)} is empty, so nothing says what to {verb}.")
        target = self._program.targets.get(key, NO_TARGET)
        if target.nth and target.stride:
            target = target.model_copy(update={"nth": target.nth + target.stride * inputs.element})
        from_row = bool(slots(words) or slots(section or "") or target.path or target.stride)
        return Query(verb, inputs.render(words), section and inputs.render(section), target), from_row

    async def expect(self, step: s.Expect, inputs: Inputs) -> None:
        """An expectation that follows no commit is something to wait for."""
        patience = self._finder.patience()
        while True:
            now = await self._surface.glance()
            if isinstance(step.expect, str):
                if Message(step.expect, inputs).among([*now.lines, *self._surface.dialogs]):
                    return
            elif watched := step.expect.watched:
                query, _ = self._query("click", watched, None, watched, inputs)
                self._surface.use_window(query.target.window)
                if bool(self._finder.matches(await self._finder.look(), query)) == bool(step.expect.shows):
                    return
            elif Message(step.expect.address or "*", inputs).is_whole(address_of(now.url)):
                return
            if not await patience.wait():
                raise Failed(f"The page does not show {english.expectation(step.expect)}.")

    async def verify(self, step: s.Verify, inputs: Inputs) -> None:
        if inputs.is_blank(step.verify):
            return
        wanted = inputs.render(step.verify)
        patience = self._finder.patience()
        while True:
            if step.field:
                query, _ = self._query("verify", step.field, None, step.field, inputs)
                found = [(await self._finder.node(query)).value or ""]
                if fold(found[0]) == fold(wanted):
                    return
            else:
                found = (await self._surface.glance()).lines
                if any(map(Message(step.verify, inputs).is_whole, found)):
                    return
                self._finder.check_sign_in(await self._finder.look(), quiet=patience.quiet_for(CALM_S))
            if patience.quiet_for(STILL_S):
                instead = f': {step.field} is "{found[0]}"' if step.field else ""
                raise Parked(f'The record that opened is not "{wanted}"{instead}.')
            await patience.wait()

    async def holds(self, test: s.Condition, inputs: Inputs, *, after_load: bool) -> bool:
        """`after_load` says that the step before was one that may have loaded a page."""
        if test.shows is None:
            return inputs.meets(test)
        query, _ = self.query(test.probe(), inputs)
        patience = self._finder.patience()
        pages: set[str] = set()
        while True:
            snapshot = await self._finder.look()
            if self._finder.matches(snapshot, query):
                return True
            self._finder.check_sign_in(snapshot, quiet=patience.quiet_for(CALM_S))
            # Deciding too early that a record is missing would create it a second time.
            complete = (after_load or bool(pages)) and self._is_servers_answer(snapshot, query)
            if patience.quiet_for(CALM_S if complete else STILL_S) and not is_busy(snapshot):
                self._check_search_was_answered()
                if not await self._finder.turn_page(snapshot, pages):
                    return False
                patience = self._finder.patience()
            elif not await patience.wait():
                raise Failed(f"The page was still loading after {self._finder.timeout_s:g} s.")

    def _is_servers_answer(self, snapshot: Snapshot, query: Query) -> bool:
        """A page that draws itself may not have begun to search. One that came with its answer has."""
        requests = self._surface.requests
        if not requests or not all(request.loads_page for request in requests):
            return False
        key = fold(query.section or query.words)
        near_misses = any(
            node.seen and node.tag in ("a", "td") and key in fold(node.own_text) for node in snapshot.nodes
        )
        return near_misses or requests[-1].status == _NOT_FOUND or says_nothing_found(snapshot)

    def _check_search_was_answered(self) -> None:
        ours = (request for request in self._surface.requests if same_site(request.url, self._surface.url))
        if failed := next((one for one in ours if not one.accepted and one.status != _NOT_FOUND), None):
            raise Failed(
                f"The site did not answer the search ({failed.status or failed.failure or 'no reply'})."
            )

    async def download(self, name: str) -> str:
        patience = self._finder.patience()
        while (path := await self._surface.download(name)) is None:
            if not await patience.wait():
                raise Failed("No file came.")
        return path

    async def wait_for_write(self, entry: Entry) -> None:
        """A page that saves as one types holds its request back for a moment, and skips it for no change."""
        patience = self._finder.patience()
        while entry.before != entry.value and not any(request.writes for request in self._surface.requests):
            if not await patience.wait():
                raise Failed(f"The page did not save {entry.query.words}.")

    async def window_closed(self, depth: int) -> None:
        patience = self._finder.patience()
        while self._surface.window > depth and not patience.quiet_for(STILL_S):
            await patience.wait()

    def address_is_its_own(self, inputs: Inputs) -> bool:
        """Whether this address leads back to this row's record, rather than to a page that all rows share."""
        address = unquote(address_of(self._surface.url))
        ids = re.findall(r"(?<!step)(?<!page)[/=]([\w-]*\d[\w-]*)", address)
        parts = set(re.split(r"[/=&?#]", address))
        return any(
            not re.fullmatch(r"(step|page|v)[-_]?\d|\d", one) or "/" + one + "/" in address for one in ids
        ) or bool(parts & set(filter(None, inputs.values.values())))
