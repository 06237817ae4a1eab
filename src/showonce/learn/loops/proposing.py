"""Which lists a move may belong to, given the moves around it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from showonce.learn.loops.model import Loop, name_of, picks_every, records_in
from showonce.learn.moves import Move
from showonce.page.records import Proposal, Record, propose_lists
from showonce.page.records.likeness import sample
from showonce.page.records.proposing import is_marked_as_item
from showonce.page.records.tables import is_cell
from showonce.page.snapshot import Node
from showonce.program.lists import ListShape

# A list that a further pick widens may lose a few odd records, but not this share of them.
_KEPT_RECORDS = 0.8
_RECORDS_COMPARED = 12


def proposals(
    move: Move, outer: Loop | None = None, *, beside: Sequence[Node] = (), filtered: bool = False
) -> list[Proposal]:
    """The lists of which one record holds the move's element, and those `beside` it. Best first."""
    picking, snapshot = move.last.event.picking, move.snapshot
    scope = outer.record_of(move) if outer else None
    include, exclude = (tuple(picking.include), tuple(picking.exclude)) if picking else ((), ())

    def propose() -> list[Proposal]:
        return propose_lists(
            snapshot,
            [move.element, *beside],
            scope=scope.nodes if scope else None,
            include=list(filter(None, map(snapshot.get, include))),
            exclude=list(filter(None, map(snapshot.get, exclude))),
            filtered=filtered,
        )

    key = "proposals", move.element.id, scope and scope.nodes[0].id, tuple(beside), include, exclude, filtered
    return snapshot.remember(key, propose)


def picked_together(moves: Sequence[Move]) -> list[Move]:
    """The picks at the start, up to the first that repeats a name and so belongs to another item."""
    picks: dict[str, Move] = {}
    for move in takewhile(lambda move: move.verb == "pick", moves):
        if picks.setdefault(name_of(move), move) is not move:
            break
    return list(picks.values())


def lists_of(lead: Move, picks: Sequence[Move], outer: Loop | None, *, filtered: bool) -> list[Proposal]:
    """The lists for one move. Picks made with it widen the record, as a `dd` does that of its `dt`."""
    best = proposals(lead, outer, filtered=filtered)
    picking = lead.last.event.picking
    if picking and picking.proposal:
        return best[picking.proposal : picking.proposal + 1]
    beside: list[Node] = []
    for pick in picks:
        node = lead.snapshot.get(pick.element.id)
        if node is None or (best and _own_record(best[0], lead).holds(node)):
            continue
        wider = proposals(lead, outer, beside=[*beside, node], filtered=filtered)
        if wider and (not best or _is_wider(wider[0], best[0], lead, pick)):
            best = wider
            beside.append(node)
    return best


def _own_record(proposal: Proposal, move: Move) -> Record:
    return next((one for one in proposal.records if one.holds(move.element)), proposal.records[0])


def _is_wider(wider: Proposal, narrow: Proposal, lead: Move, pick: Move) -> bool:
    """Not so for the heading above a list, which would make one record of the whole list."""
    if len(wider.records) >= _KEPT_RECORDS * len(narrow.records):
        return True
    asked_again = picks_every(pick) or not picks_every(lead)
    return asked_again and len(wider.records) > 1 and pick.id > lead.id


def inner_list(pick: Move, outer: Loop, fields: Sequence[Move]) -> ListShape | None:
    """The list inside the item that `every` on a later pick means. None if it means the outer list again.

    `fields` are the item's picks under other names.
    """
    own = outer.record_of(pick)
    assert own is not None
    others = sample(own.listing.records, _RECORDS_COMPARED)
    for shape in _inner_shapes(pick, outer, others):
        lists = [records_in(pick.snapshot, shape, one) for one in (own, *others)]
        counts = {len(records) for records in lists} - {0}
        picked = next((record for record in lists[0] if record.holds(pick.element)), None)
        if picked is None or max(counts) < 2 or _are_fields(lists, picked, pick, fields):
            continue
        is_a_list = len(counts) > 1 or is_marked_as_item(picked.nodes[0]) or not _proposes(pick, own)
        return shape if is_a_list else None
    return None


def _are_fields(lists: Sequence[list[Record]], picked: Record, pick: Move, fields: Sequence[Move]) -> bool:
    """True of cells, of an old price beside a new one, and of look-alikes picked under several names."""
    classes = [set(record.nodes[0].classes) for records in lists for record in records]
    if is_cell(picked.nodes[0]) or (any(classes) and not set.intersection(*classes)):
        return True
    for field in fields:
        node = pick.snapshot.get(field.element.id)
        holder = next((record for record in lists[0] if node and record.holds(node)), None)
        if holder and (holder != picked or field.id < pick.id):
            return True
    return False


def _inner_shapes(pick: Move, outer: Loop, others: Sequence[Record]) -> Iterator[ListShape]:
    """Where the shown item has only one of them, another item shows what their list looks like."""
    yield from (proposal.shape for proposal in proposals(pick, outer))
    kind = pick.element.tag, pick.element.classes
    for other in others:
        alike = [node for root in other.nodes for node in root.subtree() if (node.tag, node.classes) == kind]
        if len(alike) > 1 and pick.element.classes:
            yield from (one.shape for one in propose_lists(pick.snapshot, alike[:1], scope=other.nodes)[:1])
            return


def _proposes(pick: Move, record: Record) -> bool:
    """Whether the pick by itself leads to this record."""
    alone = proposals(pick)
    return bool(alone) and _own_record(alone[0], pick).holds(record.nodes[0])
