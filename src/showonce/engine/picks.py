"""Reading picked values from a page."""

from collections.abc import Sequence

from showonce.engine.finder import Finder
from showonce.engine.findings import Unsure
from showonce.engine.items import Item
from showonce.engine.named import Naming
from showonce.engine.patience import CALM_S, STILL_S, Patience
from showonce.engine.punctuality import Punctuality
from showonce.engine.stops import Failed
from showonce.page.records import find_field, find_value, read
from showonce.page.snapshot import Node, Snapshot
from showonce.page.states import is_busy, says_nothing_found
from showonce.page.wording import says_busy
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.targets import Target


class _Reading:
    """What some picks give on one snapshot."""

    def __init__(
        self,
        picks: Sequence[s.Pick],
        targets: Sequence[Target],
        snapshot: Snapshot,
        item: Item | None,
        naming: Naming | None,
    ) -> None:
        self.snapshot = snapshot
        in_item = item and not all(target.anywhere for target in targets)
        # The steps may have left the list, and with it the item, behind.
        self._record = (item(snapshot) or item.record) if item and in_item else None
        self._naming = naming
        self.unsure: Unsure | None = None
        """A parameter names no field of this page, so far."""
        found = [self._read(pick, target) for pick, target in zip(picks, targets, strict=True)]
        self._nodes = [node for node, _ in found]
        self.values = {pick.pick: text for pick, (_, text) in zip(picks, found, strict=True)}
        self._by_name = naming is not None and any(pick.field for pick in picks)
        on_page = [at for at, target in enumerate(targets) if target.anywhere] or range(len(targets))
        self._awaited = [(self._nodes[at], self.values[picks[at].pick]) for at in on_page]
        self.is_blank = not any(value for _, value in self._awaited)

    def _read(self, pick: s.Pick, target: Target) -> tuple[Node | None, str]:
        if self._naming and pick.field:
            try:
                node, text = self._naming.read(pick.field, target, self.snapshot, self._record)
            except Unsure as unsure:
                self.unsure = unsure
                return None, ""
            return node, read(node, pick.attribute) if node and pick.attribute else text
        node = self._node(target)
        return node, read(node, pick.attribute) if node else ""

    def taken(self) -> dict[str, str]:
        if self.unsure:
            raise self.unsure
        if self._naming:
            self._naming.note(self.snapshot, list(filter(None, self._nodes)))
        return self.values

    def _node(self, target: Target) -> Node | None:
        path = target.path
        assert path is not None
        if target.anywhere:
            return self.snapshot.remember(path, lambda: find_value(self.snapshot, path))
        return find_field(self._record, path) if self._record else None

    def lacks_only(self, punctuality: Punctuality) -> bool:
        """Whether all that is missing is the text of elements which are known not to get any later."""
        pairs = zip(self.values.items(), self._nodes, strict=True)
        empty = {name: node for (name, value), node in pairs if not value or says_busy(value)}
        is_there = all(node and not self.values[name] for name, node in empty.items())
        return is_there and punctuality.stay_empty(empty, blank=self.is_blank) and not is_busy(self.snapshot)

    def is_final(self, patience: Patience, *, in_item: bool) -> bool:
        """The fewer values there are, the longer the page gets to draw the others."""
        filled = [bool(value) and not says_busy(value) for _, value in self._awaited]
        if all(filled):
            return True
        if is_busy(self.snapshot) and not patience.over:
            return False
        if any(filled) or in_item:
            return patience.quiet_for(CALM_S)
        return (self._by_name or any(node for node, _ in self._awaited)) and patience.quiet_for(STILL_S)


async def read_picks(
    program: Program,
    finder: Finder,
    picks: Sequence[s.Pick],
    view: Snapshot | None,
    item: Item | None,
    naming: Naming | None = None,
) -> tuple[dict[str, str], Snapshot]:
    """A value that the page lacks is empty. A page that lacks them all is not the page that was shown."""
    targets = [program.target_of(pick) for pick in picks]
    in_item = not any(target.anywhere for target in targets)
    if view and item and (in_item or view is item.snapshot):
        return _Reading(picks, targets, view, item, naming).taken(), view
    # A pane or a dialog shows the last item's values until it has those of this one.
    stale = _Reading(picks, targets, item.snapshot, item, naming).values if item and not in_item else None
    patience, punctuality = finder.patience(), finder.punctuality[id(picks[0])]
    first: dict[str, str] | None = None
    while True:
        there = finder.surface.use_window(targets[-1].window)
        snapshot, view = view or await finder.look(), None
        reading = _Reading(picks, targets, snapshot, item, naming)
        unchanged = reading.values == stale and item and snapshot.is_same_load(item.snapshot)
        first = first or reading.values
        asked = finder.surface.requests
        came_whole = bool(asked) and all(request.loads_page for request in asked)
        if (
            there
            and (patience.quiet_for(STILL_S) or not unchanged)
            and (
                reading.is_final(patience, in_item=in_item)
                or (came_whole and reading.lacks_only(punctuality))
            )
        ):
            punctuality.note(first, reading.values, blank=reading.is_blank)
            return reading.taken(), snapshot
        finder.check_sign_in(snapshot, quiet=patience.quiet_for(CALM_S))
        if not await patience.wait() or (patience.quiet_for(STILL_S) and _gives_up(reading)):
            raise Failed(f"The page does not show {', '.join(reading.values)}.")


def _gives_up(reading: _Reading) -> bool:
    return not any(reading.values.values()) and says_nothing_found(reading.snapshot)
