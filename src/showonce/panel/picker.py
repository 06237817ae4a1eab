"""Picking a value, and settling which list it belongs to."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Literal

from showonce.api.demonstration import Demonstration
from showonce.errors import BadInput
from showonce.learn.learning import Learned
from showonce.learn.loops import Loop, Part, proposals
from showonce.learn.moves import Move
from showonce.panel.scene import Json
from showonce.trace.events import Event, Picking

Purpose = Literal["value", "add", "remove"]

_REQUESTS: dict[Purpose, str] = {
    "value": "Click the {name} in the page.",
    "add": "Click an item that the list lacks.",
    "remove": "Click the item to leave out.",
}
_NO_SUCH_LIST = "Nothing in the page sets that item apart, so the list is as it was."
# More than fill a screen several times; each outline costs the page an animation.
_MOST_OUTLINED = 500


def _placed(parts: Sequence[Part], loop: Loop | None = None) -> Iterator[tuple[Move, Loop | None]]:
    """Each move, with the innermost loop that holds it."""
    for part in parts:
        yield from _placed(part.body, part) if isinstance(part, Loop) else [(part, loop)]


class Picker:
    def __init__(self, demo: Demonstration) -> None:
        self._demo = demo
        self.clicks = 0
        """How many clicks in the page have been heard."""
        self._awaited: Purpose | None = None
        """What the person's next click in the page is for."""
        self._picking: Picking | None = None
        """The pick that is under way, until its list is settled."""
        self._is_new = False
        self._before_pointing: Picking | None = None
        """How the list stood before an item was added or removed, until that has been learned."""
        self._proposals = 0
        self._remark = ""

    async def start(self, name: str, attribute: str | None) -> None:
        name = name.strip()
        if not name:
            raise BadInput("Give the value a name, which becomes its column in the results.")
        if attribute is not None and not attribute.strip():
            raise BadInput("Name the attribute to read, such as title or data-id.")
        self._picking = Picking(name, attribute and attribute.strip())
        await self.await_click("value")

    async def await_click(self, purpose: Purpose) -> None:
        if self._picking:
            self._awaited, self._remark = purpose, ""
            await self._demo.recorder.start_picking(self._picking if purpose == "value" else Picking(""))

    async def stop_waiting(self) -> None:
        """Clicks in the page are ordinary clicks again, in every frame."""
        if self._awaited == "value":
            self._picking = None
        self._awaited = None
        await self._demo.recorder.start_picking(None)

    def heard(self, event: Event) -> None:
        """A pick has just been added to the trace."""
        self.clicks += 1
        purpose, self._awaited = self._awaited, None
        if purpose == "value":
            self._is_new = True
            return
        # A click that only points at an item is no step.
        self._demo.trace.corrections.undone.add(len(self._demo.trace.events) - 1)
        if purpose and self._picking:
            self._before_pointing = deepcopy(self._picking)
            wanted, opposite = self._picking.include, self._picking.exclude
            if purpose == "remove":
                wanted, opposite = opposite, wanted
            opposite[:] = [node for node in opposite if node != event.node]
            wanted.append(event.node)
            self._picking.proposal = 0

    def _place(self, learned: Learned) -> tuple[Move, Loop | None] | None:
        placed = _placed(learned.lessons[-1].parts) if self._picking else ()
        return next((one for one in placed if one[0].last.event.picking is self._picking), None)

    def reconsider(self, learned: Learned) -> bool:
        """Judge the latest click in the page, now that it has been learned. True if the pick was changed."""
        place, picking = self._place(learned), self._picking
        if place is None or picking is None:
            return False
        move, loop = place
        is_new, before = self._is_new, self._before_pointing
        self._is_new, self._before_pointing = False, None
        # A question has one answer, unless the person says that it is a list.
        if is_new and loop is None and self._demo.trace.question is None:
            picking.every = any(len(best.records) > 1 for best in proposals(move)[:1])
            return picking.every
        if before and len(self._items(learned)) < 2:
            picking.include, picking.exclude, picking.proposal = (
                before.include,
                before.exclude,
                before.proposal,
            )
            self._remark = _NO_SUCH_LIST
            return True
        return False

    def set_every(self, every: bool) -> None:
        if self._picking:
            self._picking.every = every

    def take_another(self) -> None:
        if self._picking and self._proposals:
            self._picking.proposal = (self._picking.proposal + 1) % self._proposals

    async def accept(self) -> None:
        await self.stop_waiting()
        self._picking = None

    def _reads_every(self) -> bool:
        return self._picking is not None and self._picking.every

    def _items(self, learned: Learned) -> list[list[int]]:
        move, loop = self._place(learned) or (None, None)
        if move is None:
            return []
        if loop is None or not loop.record_of(move) or (loop.choice and not self._reads_every()):
            return [[move.element.id]]
        self._proposals = len(proposals(move, loop.outer))
        return [[node.id for node in record.nodes] for record in loop.records(move.snapshot, move.node)]

    def outlines(self, learned: Learned) -> list[list[int]]:
        return self._items(learned)[:_MOST_OUTLINED]

    def view(self, learned: Learned) -> Json | None:
        if self._picking is None:
            return None
        if self._awaited:
            return {"request": _REQUESTS[self._awaited].format(name=self._picking.name)}
        place = self._place(learned)
        return place and {
            "name": self._picking.name,
            "every": self._picking.every,
            "items": len(self._items(learned)),
            "proposal": self._picking.proposal + 1,
            "proposals": self._proposals,
            "remark": self._remark,
        }
