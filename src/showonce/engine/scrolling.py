"""Going through a list that draws only the entries in view."""

from showonce.engine.surface import Op, Surface
from showonce.page.labels import is_like
from showonce.page.snapshot import Node, Snapshot
from showonce.program.targets import Target

# A list draws the entries that came into view on the next frame.
_REDRAW_S = 0.05


class Scroller:
    """One pass over a list, from its top."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.begun = False

    async def advance(self, box: Node) -> bool:
        """Bring the next entries into view. False at the end of the list."""
        for way in ("",) if self.begun else ("top", ""):
            self.begun = True
            (report,) = await self._surface.operate([Op("scroll", box.id, way)])
            if report.detail:
                await self._surface.changed(_REDRAW_S)
                await self._surface.settle()
                return True
        return False

    async def towards(self, snapshot: Snapshot, target: Target) -> bool:
        """Advance the list in which the target was shown, if it was in one."""
        part = target.parts.get("scroller")
        boxes = [node for node in snapshot.nodes if node.scrolls and is_like(node, part)] if part else []
        return len(boxes) == 1 and await self.advance(boxes[0])
