"""Columns that are shown to match by meaning: the teacher chose what the cell only resembles."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from showonce.engine.requests.cells import items_like
from showonce.learn.moves import Move
from showonce.learn.requests.deeds import deeds_of, only_opens
from showonce.meaning.model import similarities
from showonce.page.finding import innermost
from showonce.page.options import options_of
from showonce.page.options.model import build_of
from showonce.page.options.naming import has_words
from showonce.page.options.openers import LEADS_ON
from showonce.page.snapshot import Node
from showonce.values.truth import as_yes_no

# Cosines between a cell and what was chosen: enough by itself, and enough if nothing beside it is closer.
_ALIKE, _ALIKE_IF_NEAREST = 0.55, 0.3
_LONGEST_NAME = 80
_LARGEST_CARD = 40
"""In nodes."""


class Meant(NamedTuple):
    column: str
    move: Move
    words: str
    """What the page calls it."""
    name: Node | None
    """The element with those words, if the move was a click."""
    group: str
    score: float


def _card(node: Node) -> Node:
    """A button that every item has stands for the item around it."""
    twins = [n for n in node.document.nodes if n.seen and (n.tag, n.words) == (node.tag, node.words)]
    outers = (o for o in node.lineage() if o.end - o.index <= _LARGEST_CARD and sum(map(o.holds, twins)) == 1)
    around = list(outers)
    return around[-1] if around and (len(twins) > 1 or LEADS_ON.search(node.words)) else node


def _names(move: Move) -> Iterator[tuple[str, Node | None, str, list[str]]]:
    """What the move may be said to have chosen, each with its element or its group, and its rivals."""
    if move.verb == "choose" and not move.several:
        for want in deeds_of(move):
            group = want.option.group
            yield move.value, None, group, [o.label for o in options_of(move.snapshot) if o.group == group]
    elif move.verb == "click" and not (only_opens(move) and move.element.role == "tab"):
        card = _card(move.element)
        texts = innermost([n for n in card.subtree() if n.seen and has_words(n.own_text) and n.tag != "h1"])
        for node in texts[:2] or [move.element]:
            node = move.element if node.text == move.element.words else node
            rivals = [one.label for one in items_like(build_of(node), move.snapshot)]
            is_one_of_a_list = len(rivals) > 1 or card is move.element
            if is_one_of_a_list and 0 < len(node.words) <= _LONGEST_NAME and not LEADS_ON.search(node.words):
                yield node.words, node, "", rivals


def by_meaning(cells: Mapping[str, str], moves: Sequence[Move]) -> list[Meant]:
    """`moves` are those that no cell and no request explains. Each gets one column at most."""
    found = []
    for column, cell in cells.items():
        if not has_words(cell) or as_yes_no(cell) is not None or len(cell) > _LONGEST_NAME:
            continue
        for move in moves:
            for words, name, group, rivals in _names(move):
                score, *others = similarities(cell, [words, *(one for one in rivals if one != words)])
                if score >= _ALIKE or (others and score >= max(_ALIKE_IF_NEAREST, *others)):
                    found.append(Meant(column, move, words, name, group, score))
    best: list[Meant] = []
    for one in sorted(found, key=lambda one: -one.score):
        if not any(one.column == other.column or one.move is other.move for other in best):
            best.append(one)
    return best
