"""A page sends only what differs from the state that it sent last; see `reuse.js`. This restores the rest.

A snapshot's `pieces` are whole nodes, and runs of earlier ones. A run is eight numbers: where it starts, how
many nodes it has, and what is added to their ids, to the index of a parent before the run, and to the four
numbers of their boxes. A glance's `same_lines` are how many lines at its start and its end are as before.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from showonce.page.glance import Glance
from showonce.page.snapshot import RawDocument, Snapshot

# Only the pages that are open can be referred to, and those are the newest.
_MOST_KEPT = 50
_RUN = 8

_RawNode = Sequence[Any]


class _State(NamedTuple):
    nodes: Sequence[_RawNode] = ()
    lines: Sequence[str] = ()


def _moved(earlier: Sequence[_RawNode], run: Sequence[int], at: int) -> Sequence[_RawNode]:
    start, count, id_shift, outer_shift, dx, dy, dw, dh = run
    nodes, shift = earlier[start : start + count], at - start
    if not shift and not any(run[2:]):
        return nodes
    # The garbage collector soon stops looking at tuples of plain values, and a demonstration has millions.
    return [
        (
            node_id + id_shift,
            parent + (outer_shift if parent < start else shift),
            tag,
            attributes,
            lead,
            tail,
            flags,
            box and (box[0] + dx, box[1] + dy, box[2] + dw, box[3] + dh),
            control,
        )
        for node_id, parent, tag, attributes, lead, tail, flags, box, control in nodes
    ]


def _nodes(pieces: Sequence[Sequence[Any]], earlier: Sequence[_RawNode]) -> list[_RawNode]:
    nodes: list[_RawNode] = []
    for piece in pieces if earlier else ():
        nodes += _moved(earlier, piece, len(nodes)) if len(piece) == _RUN else [piece]
    return nodes


class States:
    def __init__(self) -> None:
        self._last: dict[int, _State] = {}

    def restored(
        self, document: RawDocument | None, seen: dict[str, Any] | None
    ) -> tuple[Snapshot | None, Glance | None]:
        """The whole of what came with an event. A snapshot never comes without a glance."""
        if seen is None:
            return None, None
        last = self._last.get(seen["document"], _State())
        head, tail = seen.pop("same_lines", (0, 0))
        lines = [*last.lines[:head], *seen["lines"], *last.lines[len(last.lines) - tail :]]
        glance = Glance(**{**seen, "lines": lines})
        if document is None:
            return None, glance
        if (pieces := document.pop("pieces", None)) is not None:
            document["nodes"] = _nodes(pieces, last.nodes)
        self._last.pop(glance.document, None)
        self._last[glance.document] = _State(document["nodes"], tuple(lines))
        if len(self._last) > _MOST_KEPT:
            del self._last[next(iter(self._last))]
        return Snapshot([document]), glance
