"""A move as something that a request may have asked for: an option, and the state it was put in."""

import re
from dataclasses import replace
from itertools import takewhile

from showonce.engine.requests.wants import Want
from showonce.learn.moves import Move
from showonce.page.calendars import pickers
from showonce.page.labels import labels_before
from showonce.page.options import NOTHING_KNOWN, Known, Option, options_of
from showonce.page.options.dropdowns import label_of_list
from showonce.page.options.model import build_of, is_marked
from showonce.page.options.naming import pieces
from showonce.page.options.openers import is_opener
from showonce.page.snapshot import Node
from showonce.page.widgets import counterpart
from showonce.values.dates import date_readings
from showonce.values.numbers import parse_number

LARGEST_CARD = 40
"""In nodes."""


def is_in_a_calendar(move: Move) -> bool:
    snapshot = move.snapshot
    return any(one.holds(move.element) for one in snapshot.remember(pickers, lambda: pickers(snapshot)))


def _at(node: Node, options: list[Option]) -> list[Option]:
    return [option for option in options if option.node and option.node.holds(node)]


def pressed_by(node: Node) -> Node:
    """All that a click on this node is a click on, such as a card, though it fell on the price."""
    hands = list(takewhile(lambda one: one.clickable and one.end - one.index <= LARGEST_CARD, node.lineage()))
    return node if node.role or not hands else hands[-1]


def options_at(move: Move, known: Known = NOTHING_KNOWN) -> list[Option]:
    """What the page offered, given that the element of the move is an option too."""
    options = options_of(move.snapshot, known)
    node = move.node
    if node is None or move.verb not in ("click", "check") or _at(node, options):
        return options
    if node.tag == "summary" or node.role == "tab" or "aria-expanded" in node.attrs:
        return options
    return options_of(move.snapshot, known._replace(buttons=(build_of(pressed_by(node)),)))


def _afterwards(move: Move, option: Option) -> Node | None:
    assert option.node is not None
    after = move.last.after
    same = after and after.get(option.node.id)
    alike = [o.node for o in options_of(after) if o.key == option.key] if after and not same else []
    return same or (alike[0] if len(alike) == 1 else counterpart(option.node, after))


def mark_given(move: Move, option: Option) -> list[str]:
    """The classes that the click gave the option, by which the page shows that it is chosen."""
    now = _afterwards(move, option)
    gained = [name for name in now.classes if name not in option.node.classes] if now and option.node else []
    return [name for name in gained if not re.search("focus|hover|ripple|press|anim", name.lower())]


def toggles(move: Move, option: Option) -> bool:
    """Whether the click changed a state that the element shows."""
    now = _afterwards(move, option)
    return now is not None and (is_marked(now) != option.on or bool(mark_given(move, option)))


def only_opens(move: Move, known: Known = NOTHING_KNOWN) -> bool:
    return move.verb == "click" and is_opener(pressed_by(move.element), known)


def _entries(move: Move) -> list[Want]:
    control = move.element
    shown = pieces(move.parts["option"][0])[:1] if "option" in move.parts and not move.several else []
    group = label_of_list(control)
    return [Want(Option("radio", label, group, control, entry=label)) for label in shown or move.values]


def _typed(move: Move, option: Option | None) -> list[Want]:
    node = move.element
    days = date_readings(move.value)
    if move.widget in ("calendar", "segments") or (days and (option is None or option.kind == "date")):
        label = option.label if option else next(iter(labels_before(node)), "") or "Date"
        field = replace(option, kind="date") if option else Option("date", label, node=node)
        return [Want(field, value=next(iter(days.values())).date() if days else None)]
    if option is None:
        return []
    if option.kind == "counter" and (number := parse_number(move.value, "point")) is not None:
        return [Want(option, number > 0, int(number))]
    return [Want(option, value=move.value)]


def deeds_of(move: Move) -> list[Want]:
    """Empty for a move that worked no option."""
    if move.node is None or move.verb not in ("click", "check", "choose", "fill") or move.element.secret:
        return []
    if move.widget in ("list", "chooser", "tags"):
        return _entries(move)
    found = _at(move.element, options_at(move))
    if move.widget == "select":
        return [Want(replace(option, on=False)) for option in found if option.label in move.values]
    option = found[-1] if found else None
    if move.verb == "fill":
        return _typed(move, option)
    if option is None:
        return []
    if move.verb == "click":
        return [Want(option, on=not (option.on and toggles(move, option)))]
    # The snapshot that comes with an input already has the new state.
    on = move.verb == "choose" or move.value == "yes"
    return [Want(replace(option, on=not on), on)]
