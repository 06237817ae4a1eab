"""Finding loops over the arrays in a row, such as the lines of an order.

1. The moves that an element explains are grouped by element.
2. Of the moves between the first two groups, those that also follow the last group end each pass, those
   that also precede the first begin each pass, and the rest are done only between passes.
3. The pass with most moves becomes the body, since an element may leave a field empty.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from showonce.learn.explanations import RESTYLED, Row
from showonce.learn.moves import ENTERING, Move
from showonce.learn.values import Explainer
from showonce.values.lists import as_array, elements_of
from showonce.values.text import fold

Cells = Mapping[str, str]


@dataclass
class Repeat:
    column: str
    body: list[Move]
    between: list[Move]
    cells: Cells
    """Those of the body's element."""
    number: int
    """Which element that is, from 0."""
    others: dict[Move, tuple[int, Move]]
    """For a move of the body, another element's number and the same move for it."""
    covers: list[Move]


def _label(move: Move) -> str:
    """What a field is called in every line."""
    return re.sub(r"\d+", "", move.element.words) if move.verb in ENTERING else move.verb


def naming_cell(move: Move, cells: Cells) -> str | None:
    """The element's cell that names what was clicked, or the record that it lies in."""
    record = next((up for up in move.element.lineage() if up.tag in ("tr", "li", "article")), move.element)
    texts = {fold(node.own_text) for node in record.subtree()} | {fold(move.element.words)}
    return next(
        (name for name, cell in cells.items() if fold(cell) in texts and re.search(r"\D", cell)), None
    )


class _Array:
    def __init__(self, column: str, cell: str, moves: Sequence[Move], explainer: Explainer) -> None:
        self._column = column
        self._elements = elements_of(column, cell)
        self._moves = moves
        self._explainer = explainer

    def _explains(self, number: int, move: Move) -> bool:
        if number >= len(self._elements) or move.node is None:
            return False
        if move.verb == "click":
            return naming_cell(move, self._elements[number]) is not None
        enters_one = move.verb in ENTERING and not move.several
        ways = self._explainer.ways(move, Row(self._elements[number])) if enters_one else []
        return any(way.cost <= RESTYLED for way in ways)

    def _groups(self) -> list[list[Move]]:
        groups: list[list[Move]] = [[]]
        for move in self._moves:
            fits = self._explains(len(groups) - 1, move) and _label(move) not in map(_label, groups[-1])
            if fits:
                groups[-1].append(move)
            elif groups[-1] and self._explains(len(groups), move):
                groups.append([move])
        if len(groups) > 1:
            # A cell of the row can equal one of the first element by chance; the line's own fields repeat.
            later = {_label(move) for group in groups[1:] for move in group}
            start = next((at for at, move in enumerate(groups[0]) if _label(move) in later), 0)
            groups[0] = groups[0][start:]
        return groups

    def _is_same_step(self, first: Move, second: Move) -> bool:
        if first.verb != second.verb or first.node is None or second.node is None:
            return first.verb == second.verb and first.node is second.node
        if first.verb in ENTERING:
            return _label(first) == _label(second)
        return first.element.words == second.element.words

    def _shared(self, first: Sequence[Move], second: Sequence[Move]) -> int:
        """How many steps two runs of moves begin with alike."""
        alike = [*map(self._is_same_step, first, second), False]
        return alike.index(False)

    def _margins(self, spans: Sequence[range]) -> tuple[int, int, list[Move]]:
        """How many moves before and after its group belong to a pass, and those that only lie between."""
        moves = self._moves
        before, after = moves[: spans[0].start], moves[spans[-1].stop :]
        if len(spans) == 1:
            line = moves[spans[0].start : spans[0].stop]
            return (
                bool(before) and _adds_line(before[-1], line),
                len(after) > 1 and _takes_line(after[0], line),
                [],
            )
        between = moves[spans[0].stop : spans[1].start]
        tail = self._shared(between, after)
        head = self._shared(between[tail:][::-1], before[::-1])
        return head, tail, list(between[tail : len(between) - head])

    def repeat(self) -> Repeat | None:
        groups = self._groups()
        if not groups[0] or (len(groups) < min(len(self._elements), 2) and groups[0][0].verb == "click"):
            return None
        moves = self._moves
        spans = [range(moves.index(group[0]), moves.index(group[-1]) + 1) for group in groups]
        head, tail, between = self._margins(spans)
        number = max(range(len(groups)), key=lambda at: len(groups[at]))
        body = list(moves[spans[number].start - head : spans[number].stop + tail])
        covers = list(moves[spans[0].start - head : spans[-1].stop + tail])
        elsewhere = {
            _label(move): (at, move)
            for at, span in reversed(list(enumerate(spans)))
            for move in moves[span.start - head : span.stop + tail]
            if at != number and move.verb in ENTERING
        }
        others = {move: elsewhere[_label(move)] for move in body if _label(move) in elsewhere}
        # Without its loop, a save that is made again later looks like a step on the way to that one.
        for move in (move for move in body if move.last.writes):
            move.commits = any(one.commits and self._is_same_step(move, one) for one in covers)
        return Repeat(self._column, body, between, self._elements[number], number, others, covers)


def _adds_line(click: Move, line: Sequence[Move]) -> bool:
    """Whether the click brought the line's fields into a form that was already there."""
    after = click.last.after
    if click.verb != "click" or after is None or click.element.id not in after.seen_ids:
        return False
    return all(move.element.id not in click.snapshot.seen_ids for move in line if move.verb in ENTERING)


def _takes_line(click: Move, line: Sequence[Move]) -> bool:
    """Whether the click took the line's values away, and left its fields for the next."""
    fields = [click.last.later(move.element) for move in line if move.verb == "fill"]
    return click.verb in ("click", "press") and any(field and not field.value for field in fields)


def find_repeats(moves: Sequence[Move], cells: Cells, explainer: Explainer) -> list[Repeat]:
    arrays = (_Array(column, cell, moves, explainer) for column, cell in cells.items() if as_array(cell))
    return list(filter(None, (array.repeat() for array in arrays)))
