"""A picked heading that divides a list, as the days do in a calendar, belongs to each item under it.

Such a pick lies in no record, so it is set aside while loops are folded, and then put into its loop.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby, permutations

from showonce.learn.loops.model import Part, flat, loops_in, picks_every
from showonce.learn.loops.proposing import proposals
from showonce.learn.moves import Move
from showonce.page.records import Record, find_field
from showonce.page.records.marks import classes_of, is_stable
from showonce.page.records.paths import Step
from showonce.page.snapshot import common_ancestor
from showonce.program.lists import FieldPath

_HEADINGS = ("th", "dt", "h2", "h3", "h4", "h5", "h6")


def _path(pick: Move, lead: Move, item: Record) -> FieldPath | None:
    node = lead.snapshot.get(pick.element.id)
    classes = tuple(filter(is_stable, classes_of(node)))[:1] if node else ()
    if node is None or not (classes or node.tag in _HEADINGS):
        return None
    path = FieldPath(above=str(Step(node.tag, classes=classes)))
    if find_field(item, path) is not node:
        return None
    # One heading over the whole list is read once. Sections that wrap their items are a list of their own.
    others = {find_field(record, path) for record in item.listing.records} - {node, None}
    around = common_ancestor(node, item.nodes[0])
    is_flat = around is not None and any(other and around.holds(other) for other in others)
    return path if is_flat or (others and not picks_every(pick)) else None


def dividing_headings(moves: Sequence[Move]) -> dict[Move, Move]:
    """Each such pick, with the pick of `every` item that it goes with. Its `path` is set."""
    found = {}
    for _, picks in (run for run in groupby(moves, key=lambda move: move.verb == "pick") if run[0]):
        for pick, lead in permutations(picks, 2):
            if picks_every(lead) and pick not in found and lead not in found:
                records = (record for best in proposals(lead)[:1] for record in best.records)
                item = next((record for record in records if record.holds(lead.element)), None)
                if item and (path := _path(pick, lead, item)):
                    found[pick], pick.path = lead, path
    return found


def with_headings(parts: list[Part], headings: Mapping[Move, Move]) -> list[Part]:
    for pick, lead in headings.items():
        body = next((loop.body for loop in loops_in(parts) if lead in loop.body), None)
        if body is None:
            body, pick.path = parts, None
        body.insert(sum(next(flat([part])).id < pick.id for part in body), pick)
    return parts
