"""Columns that are shown to match by meaning: the teacher chose what the cell only resembles."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from showonce.engine.requests.cells import items_like
from showonce.learn.moves import Move
from showonce.learn.requests.deeds import LARGEST_CARD, deeds_of, only_opens, pressed_by
from showonce.meaning.model import similarities
from showonce.page import wording
from showonce.page.finding import innermost
from showonce.page.options import options_of
from showonce.page.options.model import build_of
from showonce.page.options.naming import has_words
from showonce.page.options.openers import LEADS_ON
from showonce.page.snapshot import Node
from showonce.values.truth import as_yes_no

# Cosines between a cell and what was chosen: enough by itself, and enough if nothing beside it is closer.
_ALIKE, _ALIKE_IF_NEAREST = 0.45, 0.25
# What is clicked after a search for the cell is one of its results, however little it is like the cell.
_ALIKE_IF_SEARCHED = 0.15
_TAKES_AN_ITEM = re.compile(r"\W*(?:add|select|choose|view|open|order|buy|book|details)\b", re.IGNORECASE)
_LONGEST_NAME = 80


class Meant(NamedTuple):
    column: str
    move: Move
    words: str
    """What the page calls it."""
    name: Node | None
    """The element with those words, if the move was a click."""
    group: str
    score: float


def is_a_search(move: Move) -> bool:
    field = move.element
    said = f"{field.words} {field.attrs.get('placeholder', '')}"
    return field.role == "searchbox" or bool(wording.LOOKS.search(said))


def _card(node: Node) -> Node:
    """A button that every item has stands for the item around it."""
    twins = [n for n in node.document.nodes if n.seen and (n.tag, n.words) == (node.tag, node.words)]
    outers = (o for o in node.lineage() if o.end - o.index <= LARGEST_CARD and sum(map(o.holds, twins)) == 1)
    around = list(outers)
    takes_it = len(twins) > 1 or _TAKES_AN_ITEM.match(node.words)
    return around[-1] if around and takes_it and not wording.ONWARD.search(node.words) else node


def _is_a_command(node: Node) -> bool:
    return bool(LEADS_ON.search(node.words) or wording.LOOKS.fullmatch(node.words))


def _names(move: Move) -> Iterator[tuple[str, Node | None, str, list[str]]]:
    """What the move may be said to have chosen, each with its element or its group, and its rivals."""
    if move.verb == "choose" and not move.several:
        for want in deeds_of(move):
            group = want.option.group
            yield move.value, None, group, [o.label for o in options_of(move.snapshot) if o.group == group]
    elif move.verb == "click" and not (only_opens(move) and move.element.role == "tab"):
        pressed = pressed_by(move.element)
        card = _card(pressed)
        texts = innermost([n for n in card.subtree() if n.seen and has_words(n.own_text) and n.tag != "h1"])
        for node in texts[:2] or [move.element]:
            node = move.element if node.text == move.element.words else node
            rivals = [one.label for one in items_like(build_of(node), move.snapshot)]
            is_one_of_a_list = len(rivals) > 1 or card is pressed
            if is_one_of_a_list and 0 < len(node.words) <= _LONGEST_NAME and not _is_a_command(node):
                yield node.words, node, "", rivals


def by_meaning(cells: Mapping[str, str], moves: Sequence[Move], typed: Mapping[str, int]) -> list[Meant]:
    """`moves` are those that no cell and no request explains. Each gets one column at most.

    `typed` has the columns that were typed into a search, each with the id of that move.
    """
    found = []
    for column, cell in cells.items():
        if not has_words(cell) or as_yes_no(cell) is not None or len(cell) > _LONGEST_NAME:
            continue
        for move in moves:
            for words, name, group, rivals in _names(move):
                score, *others = similarities(cell, [words, *(one for one in rivals if one != words)])
                enough = _ALIKE_IF_SEARCHED if name and typed.get(column, move.id) < move.id else _ALIKE
                if score >= enough or (others and score >= max(_ALIKE_IF_NEAREST, *others)):
                    found.append(Meant(column, move, words, name, group, score))
    best: list[Meant] = []
    for one in sorted(found, key=lambda one: -one.score):
        if not any(one.column == other.column or one.move is other.move for other in best):
            best.append(one)
    return best
