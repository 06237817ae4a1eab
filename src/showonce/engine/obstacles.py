"""Getting at a target that is on the page, but that the pointer cannot reach."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from showonce.page.finding import find
from showonce.page.snapshot import Snapshot
from showonce.page.widgets import blank_spots
from showonce.program.steps import Aimed

if TYPE_CHECKING:
    from showonce.engine.finder import Finder

# A taller one holds its open list, so a click on it could fall on an option.
_TALLEST_CONTROL_PX = 60
_HOVER_REACH = 5


class Obstacles:
    def __init__(self, finder: "Finder", dismissals: Sequence[Aimed]) -> None:
        self._finder = finder
        self._dismissals = dismissals

    async def hover_around(self, node_id: int) -> bool:
        """A row's controls may lie off the page, or let the pointer through, until it is over the row."""
        node = (await self._finder.look()).get(node_id)
        for outer in list(node.ancestors())[:_HOVER_REACH] if node else ():
            if outer.seen and outer.tag not in ("body", "html") and await self._finder.hover(outer):
                return True
        return False

    async def dismiss(self, snapshot: Snapshot) -> bool:
        for step in self._dismissals:
            found = find(snapshot, self._finder.fixed_query(step))
            if len(found) == 1 and await self._finder.click_node(found[0]):
                return True
        return False

    async def clear(self, attempt: int) -> None:
        """A menu or a calendar that a step opened can lie over the next target. Each attempt does more."""
        finder = self._finder
        snapshot = await finder.look()
        if await self.dismiss(snapshot):
            return
        if attempt == 1:
            await finder.surface.operate([], leave=True)
        elif attempt == 2:
            for spot in blank_spots(snapshot):
                if await finder.click_node(spot):
                    break
        elif attempt in (4, 6):
            lists = [
                n for n in snapshot.nodes if n.attrs.get("aria-expanded") == "true" and n.role == "combobox"
            ]
            if lists and attempt == 4:
                await finder.surface.press("Escape")
            elif len(lists) == 1 and lists[0].box and lists[0].box.height <= _TALLEST_CONTROL_PX:
                await finder.click_node(lists[0])
