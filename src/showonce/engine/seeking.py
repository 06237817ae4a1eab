"""Looking for what an instruction names in the closed parts of a page."""

from typing import TYPE_CHECKING

from showonce.engine.patience import CALM_S, Patience
from showonce.engine.stops import Parked
from showonce.engine.surface import Op, Surface
from showonce.page.finding import Query, find
from showonce.page.openers import Opener, closed_part, openers, unopened
from showonce.page.pager import find_pager
from showonce.page.seeking import is_built_like
from showonce.page.snapshot import Node, Snapshot

if TYPE_CHECKING:
    from showonce.engine.finder import Finder

# Menus wait for up to half a second before they open under the pointer.
_OPENS_WITHIN_S = 0.8


async def approach(surface: Surface, icon: Node) -> None:
    """An icon may change its picture under the pointer, and miss a click that comes with it."""
    if not icon.words and (aimed := (await surface.operate([Op("aim", icon.id)]))[0]).point:
        await surface.hover(aimed)
        await surface.changed(CALM_S)


class Seeker:
    """One search. Each call takes one step, and says whether the page is worth another look."""

    def __init__(self, finder: "Finder", query: Query) -> None:
        self._finder = finder
        self._query = query
        self._tried: set[tuple[int, bool]] = set()
        self._pages: set[str] = set()

    async def _work(self, opener: Opener) -> bool:
        if opener.hover:
            if not await self._finder.hover(opener.node):
                return False
        else:
            await approach(self._finder.surface, opener.node)
            if not await self._finder.click_node(opener.node):
                return False
        self._tried.add((opener.node.id, opener.hover))
        return True

    async def _shows(self, part: Node) -> None:
        patience = Patience(self._finder.surface, _OPENS_WITHIN_S)
        while part.id not in (await self._finder.look()).seen_ids and await patience.wait():
            pass

    async def towards(self, snapshot: Snapshot, patience: Patience) -> bool:
        target = self._query.target
        if not (target.sought or target.paged or "reveal" in target.parts):
            return False
        return await self._uncover(snapshot) or await self._look_further(snapshot, patience)

    async def _uncover(self, snapshot: Snapshot) -> bool:
        """Open the tab, section, branch or menu in which the page has it."""
        for hidden in find(snapshot, self._query, hidden=True)[:1]:
            for opener in openers(hidden, self._query.target.parts.get("reveal")):
                if (opener.node.id, opener.hover) not in self._tried:
                    if not await self._work(opener):
                        return False
                    await self._shows(closed_part(hidden))
                    return True
        return False

    async def _look_further(self, snapshot: Snapshot, patience: Patience) -> bool:
        """Go on as the teacher did: to a part that brings its content when it is opened, or the next page."""
        target = self._query.target
        if not patience.quiet_for(CALM_S) or find(snapshot, self._query, hidden=True):
            return False
        for node in unopened(snapshot, target.parts["reveal"]) if "reveal" in target.parts else ():
            if (node.id, False) not in self._tried:
                return await self._work(Opener(node))
        ticked = (node for node in snapshot.nodes if node.checked and is_built_like(node, target))
        if target.paged and target.listed and any(ticked) and find_pager(snapshot):
            raise Parked(
                f'"{self._query.section}" is not on the page of those that are ticked, and turning it would '
                "lose them. Give an instruction for each page."
            )
        return target.paged and await self._finder.turn_page(snapshot, self._pages)
