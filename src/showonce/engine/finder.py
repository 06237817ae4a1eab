"""Getting from a step's words to one element of the live page.

1. Let the page evaluate the target's locator. Nearly every step ends here.
2. Otherwise take a snapshot and `find` it, for as long as the timeout allows.
3. While it is missing: open the menu that hides it, dismiss what is in the way, notice a sign-in page.
4. Once the page is still, heal: take a clear winner among the elements like it, and say so.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from showonce.engine.healer import Healer
from showonce.engine.not_found import not_found
from showonce.engine.obstacles import Obstacles
from showonce.engine.patience import CALM_S, STILL_S, Patience
from showonce.engine.punctuality import Punctuality
from showonce.engine.scrolling import Scroller
from showonce.engine.seeking import Seeker, approach
from showonce.engine.stops import Failed, Parked, Rejected, SignedOut
from showonce.engine.surface import Op, Report, Surface
from showonce.page import wording
from showonce.page.finding import Locator, Query, find, find_group, locator, locator_like
from showonce.page.glance import Glance, complaints
from showonce.page.pager import find_pager
from showonce.page.records import Record, find_field
from showonce.page.seeking import are_interchangeable
from showonce.page.selecting import selectors_of
from showonce.page.snapshot import Node, Snapshot
from showonce.program.model import Program
from showonce.program.steps import Aimed, Entering, Secret, any_commit
from showonce.program.targets import Target

_MOST_PAGES = 50


def _is_in_navigation(node: Node) -> bool:
    return any(
        outer.tag == "nav" or "pag" in outer.attrs.get("class", "").lower()
        for outer in list(node.lineage())[:4]
    )


def part_query(part: Target) -> Query:
    return Query("click", part.name or "", None, part)


class Finder:
    def __init__(self, program: Program, surface: Surface, timeout_s: float) -> None:
        self.surface = surface
        surface.selectors = selectors_of(program.targets.values())
        self.timeout_s = timeout_s
        self.notes: list[str] = []
        """What was healed in this row."""
        self.signing_in = False
        self.before_click: Glance | None = None
        """What the page said before a click that should have led on from a form."""
        self.item: Callable[[Snapshot], Record | None] = lambda snapshot: None
        """Finds the current item of the innermost loop."""
        self.snapshot = Snapshot([])
        """The last one taken."""
        self.pinned: tuple[Query, int] | None = None
        """Which of the elements that fit a query is meant for now."""
        self.opens_by_typing: dict[int, bool] = {}
        """By the id of its target, whether a list that is searched in its own field needs no click."""
        self.punctuality: defaultdict[int, Punctuality] = defaultdict(Punctuality)
        """By the id of the first of the picks that are read together."""
        self.obstacles = Obstacles(self, program.dismiss)
        self._program = program
        self._quicker: dict[tuple[int, str], Locator] = {}
        self._healer = Healer(program, self.notes)

    def patience(self) -> Patience:
        return Patience(self.surface, self.timeout_s)

    def fixed_query(self, step: Aimed) -> Query:
        return Query(step.verb, step.words, step.section, self._program.target_of(step))

    async def look(self, *, or_last: bool = False) -> Snapshot:
        self.snapshot = await self.surface.snapshot(or_last=or_last)
        return self.snapshot

    def quick(self, query: Query) -> Locator | None:
        if not self.surface.use_window(query.target.window) or self.pinned:
            return None
        query = self._healer.current(query)
        return self._quicker.get((id(query.target), query.words)) or locator(query)

    def matches(self, snapshot: Snapshot, query: Query) -> list[Node]:
        if self.pinned and self.pinned[0] == query:
            return list(filter(None, [snapshot.get(self.pinned[1])]))
        if query.target.path is not None:
            record = self.item(snapshot)
            node = find_field(record, query.target.path) if record else None
            return [node] if node else []
        groups = query.target.widget in ("radios", "boxes")
        found = [] if groups else find(snapshot, self._healer.current(query))
        if groups or (
            query.verb == "choose" and not query.target.tag and all(n.tag == "fieldset" for n in found)
        ):
            return [group[0] for group in find_group(snapshot, query)]
        return found

    def wants_sign_in(self, snapshot: Snapshot, *, quiet: bool) -> bool:
        steps = [step for step in self._program.sign_in if isinstance(step, Aimed)]
        secret = [step for step in steps if isinstance(step, Entering) and isinstance(step.value, Secret)]
        if any(self.matches(snapshot, self.fixed_query(step)) for step in [*secret, *steps[: int(quiet)]]):
            return True
        if not (quiet and self._program.login):
            return False
        shown = [node for node in snapshot.nodes if node.seen]
        controls = (node for node in shown if node.role in ("button", "link"))
        return any(node.secret for node in shown) or any(
            wording.SIGN_IN.search(node.words) for node in controls
        )

    def check_sign_in(self, snapshot: Snapshot, *, quiet: bool) -> None:
        if not self.signing_in and self.wants_sign_in(snapshot, quiet=quiet):
            raise SignedOut("The site asks for a sign-in again.")

    async def node(self, query: Query, *, from_row: bool = False, strict: bool = False) -> Node:
        """The one element that fits. A target `from_row` is never healed; a `strict` one only when sure."""
        patience = self.patience()
        hovered: set[int] = set()
        scroller = Scroller(self.surface)
        seeker = Seeker(self, query)
        pages: set[str] = set()
        tried_healing = False
        while True:
            there = self.surface.use_window(query.target.window)
            snapshot = await self.look(or_last=True)
            found = self.matches(snapshot, query) if there else []
            if query.target.sought and there and not self.pinned:
                found = self._among_namesakes(snapshot, query, found, strict=strict)
            if len(found) == 1:
                self._remember(query, found[0], from_row=from_row)
                return found[0]
            if not found:
                self.check_sign_in(snapshot, quiet=patience.quiet_for(CALM_S))
                if await scroller.towards(snapshot, query.target) or await seeker.towards(snapshot, patience):
                    patience = self.patience()
                    continue
                has_hovered = await self._hover_towards(snapshot, query, hovered)
                if (has_hovered or await self.obstacles.dismiss(snapshot)) and not patience.over:
                    continue
            if patience.quiet_for(STILL_S) and (patience.over or not tried_healing):
                await self._raise_complaints()
                sought = (
                    from_row and there and not found and query.target.path is None and not query.target.stride
                )
                if sought and await self.turn_page(snapshot, pages):
                    patience = self.patience()
                    continue
                tried_healing = True
                if (
                    not found
                    and not from_row
                    and there
                    and (winner := self._healer.heal(snapshot, query, strict=strict))
                ):
                    return winner
                if patience.over or found or (from_row and there):
                    raise not_found(snapshot, query, found, from_row=from_row)
            await patience.wait()

    def _among_namesakes(
        self, snapshot: Snapshot, query: Query, found: list[Node], *, strict: bool
    ) -> list[Node]:
        """A commit must be sure of the closed parts too. Only a job that saves nothing may take any."""
        if query.target.widget:
            return found
        if strict:
            return found and found + find(snapshot, query, hidden=True)
        saves = any_commit([*self._program.steps, *self._program.after])
        if len(found) > 1 and not saves and (query.target.any or are_interchangeable(found)):
            self.notes.append(f'{len(found)} things are called "{query.words}", and the first was taken.')
            return found[:1]
        return found

    async def turn_page(self, snapshot: Snapshot, seen: set[str]) -> bool:
        """Go on to the next page of a list in which a record is sought. False after the last."""
        text = snapshot.nodes[0].text if snapshot.nodes else ""
        pager = None if text in seen else find_pager(snapshot)
        seen.add(text)
        # A button called "Next" may as well lead on through a form.
        if pager is None or (
            pager.kind == "next" and pager.node.role == "button" and not _is_in_navigation(pager.node)
        ):
            return False
        if len(seen) > _MOST_PAGES:
            raise Parked(
                f"The record is not on the first {_MOST_PAGES} pages of the list. Search for it more exactly."
            )
        self.surface.forget()
        if not await self.click_node(pager.node):
            raise Failed("The next page of the list could not be opened.")
        return True

    def _remember(self, query: Query, node: Node, *, from_row: bool) -> None:
        query = self._healer.current(query)
        changes = query.target.pattern is not None or query.target.also
        if not (from_row or changes or query.target.widget) and (quicker := locator_like(node, query)):
            self._quicker[id(query.target), query.words] = quicker

    async def _raise_complaints(self) -> None:
        if self.before_click and (
            said := complaints(self.before_click, await self.surface.glance(thorough=True))
        ):
            raise Rejected(f"The site says: {said}")

    async def _hover_towards(self, snapshot: Snapshot, query: Query, hovered: set[int]) -> bool:
        opener = query.target.parts.get("hover")
        over = find(snapshot, part_query(opener))[:2] if opener else []
        if len(over) != 1 or over[0].id in hovered:
            hidden = find(snapshot, query, hidden=True) if query.verb == "click" else []
            over = [outer for node in hidden[:1] for outer in node.ancestors() if outer.seen][:1]
        if not over or over[0].id in hovered or over[0].tag in ("body", "html"):
            return False
        hovered.add(over[0].id)
        return await self.hover(over[0])

    async def work(self, query: Query, op: Op, *, from_row: bool = False, strict: bool = False) -> Report:
        """Do the op to the query's element as soon as that is there, enabled and uncovered."""
        patience = self.patience()
        at: Locator | int | None = self.quick(query)
        covered, has_cleared, has_hovered = 0, False, False
        while True:
            if at is None:
                node = await self.node(query, from_row=from_row, strict=strict)
                at = node.id
                if op.do == "aim" and (query.target.sought or query.target.pattern == ""):
                    await approach(self.surface, node)
            (report,) = await self.surface.operate([replace(op, at=at)])
            if report.status in ("ok", "options"):
                return report
            if report.status in ("missing", "several"):
                at = None
                if not patience.over:
                    continue
            if report.status == "covered" and op.do == "aim" and not (report.detail or has_hovered):
                has_hovered = True
                if await self.obstacles.hover_around(report.id):
                    continue
            # Clearing looks at the page, so a wait right after it would miss a cover that went meanwhile.
            if has_cleared := report.status == "covered" and not has_cleared:
                covered += 1
                await self.obstacles.clear(covered)
                continue
            # A notice can switch the form off for as long as it is up.
            if report.status == "disabled" and self._program.dismiss:
                await self.obstacles.dismiss(await self.look())
            if report.status == "disabled" and patience.quiet_for(STILL_S):
                await self._raise_complaints()
            if not await patience.wait():
                by = f' by "{report.detail}"' if report.detail else ""
                how = {"disabled": "disabled", "covered": f"covered{by}"}.get(report.status, "out of reach")
                raise Failed(f'"{query.words}" stayed {how} for {self.timeout_s:g} s.')

    async def click(self, query: Query, *, from_row: bool = False, loose: bool = False) -> None:
        patience = self.patience()
        while not await self.surface.click(
            [await self.work(query, Op("aim", 0, loose=loose), from_row=from_row)]
        ):
            if patience.over:
                raise Failed(f'"{query.words}" kept moving away from the pointer.')
        await self.surface.settle()

    async def click_node(self, node: Node, *, loose: bool = False) -> bool:
        """One try at an element of a snapshot. False if it has gone, is covered or has moved."""
        (aimed,) = await self.surface.operate([Op("aim", node.id, loose=loose)])
        if aimed.point is None or not await self.surface.click([aimed]):
            return False
        await self.surface.settle()
        return True

    async def hover(self, node: Node) -> bool:
        """False if it has gone or is covered."""
        (aimed,) = await self.surface.operate([Op("aim", node.id)])
        if aimed.point:
            await self.surface.hover(aimed)
        return aimed.point is not None
