"""The moves that use a parameter by themselves: typing it, choosing it, or clicking what it names."""

from urllib.parse import unquote_plus

from showonce.engine.named import is_heading, kin_of
from showonce.learn.moves import Move
from showonce.meaning.names import Names
from showonce.page.records.calling import Called, heading_names
from showonce.page.roles import is_navigation
from showonce.page.snapshot import Node
from showonce.trace.asked import Asked
from showonce.values.text import fold

# Shorter values turn up inside other texts by chance.
_SHORTEST_PART = 3


def is_control(node: Node) -> bool:
    """A tab, a menu's link or a column's heading, as against a part of a record."""
    return is_heading(node) or is_navigation(node)


def is_sort(move: Move) -> bool:
    return move.verb == "click" and is_heading(move.element)


def parameter_of(move: Move, question: Asked) -> str | None:
    for name, value in question.example.items():
        if move.verb in ("fill", "go"):
            said = fold(unquote_plus(move.value) if move.verb == "go" else move.value)
            if fold(value) == said or (len(value) >= _SHORTEST_PART and fold(value) in said):
                return name
        elif move.verb in ("click", "choose"):
            names = heading_names(move.element) if move.verb == "click" else (move.value,)
            if names and Names([names], headings=is_sort(move)).find(value, paraphrase=False).indices:
                return name
    return None


def offered_with(move: Move) -> list[Called]:
    """What could have been clicked or chosen instead."""
    if move.verb == "click":
        return [names for node in kin_of([move.element]) if (names := heading_names(node))]
    return [(option.label,) for option in move.element.options] if move.verb == "choose" else []
