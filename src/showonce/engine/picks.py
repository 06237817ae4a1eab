"""Reading picked values from a page."""

from collections.abc import Sequence

from showonce.engine.finder import Finder
from showonce.engine.paging import Scope
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.stops import Failed
from showonce.page import wording
from showonce.page.records import Record, find_field, find_value, read
from showonce.page.snapshot import Node, Snapshot
from showonce.page.states import is_busy
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.targets import Target


def _picked(snapshot: Snapshot, record: Record | None, target: Target) -> Node | None:
    assert target.path is not None
    if target.anywhere:
        return find_value(snapshot, target.path)
    return find_field(record, target.path) if record else None


async def read_picks(
    program: Program, finder: Finder, picks: Sequence[s.Pick], view: Snapshot | None, item: Scope | None
) -> tuple[dict[str, str], Snapshot]:
    """A value that the page lacks is empty. A page that lacks them all is not the page that was shown."""
    targets = [program.target_of(pick) for pick in picks]
    on_page = any(target.anywhere for target in targets)
    patience = finder.patience()
    while True:
        there = finder.surface.use_window(targets[-1].window)
        snapshot, view = view or await finder.look(), None
        record = item(snapshot) if item and not all(target.anywhere for target in targets) else None
        nodes = [_picked(snapshot, record, target) for target in targets]
        values = {
            pick.pick: read(node, pick.attribute) if node else ""
            for pick, node in zip(picks, nodes, strict=True)
        }
        if record and not on_page:
            return values, snapshot
        if (there and not is_busy(snapshot)) or patience.over:
            enough = all(values.values()) or (any(values.values()) and patience.quiet_for(CALM_S))
            if enough or (any(nodes) and patience.quiet_for(STILL_S)):
                return values, snapshot
        finder.check_sign_in(snapshot, quiet=patience.quiet_for(CALM_S))
        says_none = any(wording.NOTHING_FOUND.search(node.own_text) for node in snapshot.nodes if node.seen)
        if not await patience.wait() or (says_none and patience.quiet_for(STILL_S)):
            raise Failed(f"The page does not show {', '.join(values)}.")
