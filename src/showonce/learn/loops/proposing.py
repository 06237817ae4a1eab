"""Which lists a move may belong to, given the moves around it."""

from collections.abc import Sequence
from itertools import takewhile

from showonce.learn.loops.model import Loop, name_of, picks_every, records_in
from showonce.learn.moves import Move
from showonce.page.records import Proposal, Record, propose_lists
from showonce.page.records.likeness import sample
from showonce.page.records.tables import is_cell
from showonce.page.snapshot import Node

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


def is_inner_list(pick: Move, outer: Loop) -> bool:
    """Whether `every` on a later pick means a list inside the item, rather than the same list again."""
    inner = proposals(pick, outer)
    if not inner or is_cell(inner[0].records[0].nodes[0]):
        return False
    shape = inner[0].shape
    others = sample(outer.siblings, _RECORDS_COMPARED)
    counts = {len(inner[0].records), *(len(records_in(outer.first.snapshot, shape, one)) for one in others)}
    if max(counts) < 2 or _holds_a_field(inner[0], pick, outer):
        return False
    alone = proposals(pick)
    same_again = bool(alone) and _own_record(alone[0], pick).nodes[0].holds(
        (outer.record_of(pick) or outer.item).nodes[0]
    )
    return not same_again or len(counts - {0}) > 1


def _holds_a_field(inner: Proposal, pick: Move, outer: Loop) -> bool:
    """Look-alikes of which one was picked under another name are fields."""
    first = pick.snapshot.get(outer.first.element.id)
    return first is not None and any(record.holds(first) for record in inner.records)
