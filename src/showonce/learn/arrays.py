"""Finding loops over the arrays in a row, such as the lines of an order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from showonce.learn.explanations import RESTYLED, Row
from showonce.learn.moves import ENTERING, Move
from showonce.learn.values import Explainer
from showonce.values.lists import as_array, elements_of


@dataclass
class Repeat:
    column: str
    body: list[Move]
    between: list[Move]
    cells: Mapping[str, str]
    """Those of the first element."""
    second: dict[Move, Move]
    """For each move of the body, the same move for the second element."""
    covers: list[Move]


def _same_click(first: Move, second: Move) -> bool:
    return (
        first.verb == second.verb
        and first.node is not None
        and second.node is not None
        and first.element.words == second.element.words
    )


def _repeat(column: str, cell: str, moves: Sequence[Move], explainer: Explainer) -> Repeat | None:
    elements = elements_of(column, cell)
    groups: list[list[Move]] = [[]]

    def explained(move: Move, number: int) -> bool:
        return number < len(elements) and any(
            way.cost <= RESTYLED for way in explainer.ways(move, Row(elements[number]))
        )

    for move in moves:
        if move.verb in ENTERING and not move.several:
            again = any(one.element.words == move.element.words for one in groups[-1])
            if (
                groups[-1]
                and (again or not explained(move, len(groups) - 1))
                and explained(move, len(groups))
            ):
                groups.append([move])
            elif not again and explained(move, len(groups) - 1):
                groups[-1].append(move)
    if not groups[0]:
        return None
    # A cell of the row can equal one of the first element by chance; the line's own fields repeat.
    if len(groups) > 1:
        later = {move.element.words for group in groups[1:] for move in group}
        start = next((move for move in groups[0] if move.element.words in later), groups[0][0])
        groups[0] = groups[0][groups[0].index(start) :]
    start_at, end_at = moves.index(groups[0][0]), moves.index(groups[0][-1]) + 1
    last_at = moves.index(groups[-1][-1]) + 1
    between = list(moves[end_at : moves.index(groups[1][0])]) if len(groups) > 1 else []
    count = len(between)
    leading, trailing = moves[max(start_at - count, 0) : start_at], moves[last_at : last_at + count]
    if count and len(trailing) == count and all(map(_same_click, between, trailing)):
        end_at, last_at, between = end_at + count, last_at + count, []
    elif count and len(leading) == count and all(map(_same_click, between, leading)):
        start_at, between = start_at - count, []
    seconds = {move.element.words: move for group in groups[1:2] for move in group}
    second = {move: seconds[move.element.words] for move in groups[0] if move.element.words in seconds}
    return Repeat(
        column, list(moves[start_at:end_at]), between, elements[0], second, list(moves[start_at:last_at])
    )


def find_repeats(moves: Sequence[Move], cells: Mapping[str, str], explainer: Explainer) -> list[Repeat]:
    arrays = ((column, cell) for column, cell in cells.items() if as_array(cell))
    return [repeat for column, cell in arrays if (repeat := _repeat(column, cell, moves, explainer))]
