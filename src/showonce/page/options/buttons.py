"""Options that are only pressed: chips, swatches, cards, seats and the "Add" button of an item."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from showonce.page.options.model import Known, Option, is_built, is_marked, own_class
from showonce.page.options.naming import Names, is_control
from showonce.page.options.openers import LEADS_ON, leaves, sends_or_resets
from showonce.page.options.seats import FEWEST_SEATS, TAKEN, seat_of
from showonce.page.sections import is_field
from showonce.page.snapshot import Node

_SAYS_NOTHING = re.compile(r"\W*(?:add(?:ed)?|select(?:ed)?|choose|chosen|pick|include[d]?|remove|)\W*", re.I)
_REMOVES = re.compile(r"\W*(?:remove|delete)\W*|[x×✕✖]", re.IGNORECASE)
_ADDS = re.compile(r"\W*add to (?:my |the |your )?\w+\W*", re.IGNORECASE)
_LARGEST_CARD = 30
"""In nodes."""


def _build(node: Node) -> tuple[object, ...]:
    parent = node.parent or node
    return node.tag, node.role, *own_class(node), parent.tag, *own_class(parent)


def _is_pressed(node: Node) -> bool:
    if not (is_control(node) or "onclick" in node.attrs) or node.end - node.index > _LARGEST_CARD:
        return False
    # The hand over a whole line is for the box in it.
    return not any(is_field(inner) or inner.role == "button" for inner in node.subtree()[1:])


def _called(node: Node, names: Names, *, is_shown: bool) -> list[str]:
    """A button that every item has goes by its item."""
    called = names.of(node)
    if called and _REMOVES.fullmatch(called[0]) and node.checked is None and len(called) == 1:
        return [f"Remove {name}" for name in names.beside(node)[:1]]
    adds = is_shown and called and _ADDS.fullmatch(called[0])
    if not called or adds or _SAYS_NOTHING.fullmatch(called[0]):
        return [name for name in called[1:] if not _SAYS_NOTHING.fullmatch(name)] or names.beside(node)
    # A variant repeats the name of its product: "Blue shirt, Large".
    variant = re.fullmatch(rf"{re.escape(names.title)}(?:,| [-–—]) (.+)", called[0]) if names.title else None
    return [variant[1], *called[1:]] if variant else called


def _option(node: Node, names: Names, known: Known, *, stateful: bool, is_shown: bool) -> Option | None:
    seat = seat_of(node, names.of(node))
    called = (seat and (names.of(node) or [f"{seat[0]}{seat[1]}"])) or _called(node, names, is_shown=is_shown)
    if not called:
        return None
    hints = " ".join([node.attrs.get("class", ""), *(called if seat else ())])
    return Option(
        "box" if stateful else "button",
        called[0],
        names.group(node, called),
        node,
        tuple(called[1:]),
        on=is_marked(node, known),
        disabled=node.disabled or bool(TAKEN.search(hints) if seat else re.search("disabled|sold", hints)),
        seat=seat,
    )


def buttons_among(nodes: list[Node], names: Names, known: Known) -> Iterator[Option]:
    """One that teaching did not show must have a state, or stand among its like, and be no way onward."""
    taught = (*known.buttons, *known.toggles)
    shown = {node.id for node in nodes if any(is_built(node, build) for build in taught)} if taught else set()
    pressed = [
        node
        for node in nodes
        if node.id in shown or (_is_pressed(node) and not (leaves(node) or sends_or_resets(node)))
    ]
    ids = {node.id for node in pressed}
    pressed = [node for node in pressed if not any(outer.id in ids for outer in node.ancestors())]
    builds = Counter(map(_build, pressed))
    marked = {_build(node) for node in pressed if is_marked(node, known)}
    for node in pressed:
        stateful = node.checked is not None or any(is_built(node, build) for build in known.toggles)
        if not (stateful or node.id in shown or builds[_build(node)] > 1):
            continue
        option = _option(
            node,
            names,
            known,
            stateful=stateful or _build(node) in marked,
            is_shown=node.id in shown and builds[_build(node)] > 1,
        )
        if option and (node.checked is not None or not LEADS_ON.search(option.label)):
            yield option


def with_seats(options: list[Option]) -> list[Option]:
    """A seat goes by its code, since its label changes once it is taken."""
    is_map = sum(option.seat is not None for option in options) >= FEWEST_SEATS

    def settled(option: Option) -> Option:
        if option.seat is None or not is_map:
            return replace(option, seat=None) if option.seat else option
        row, number = option.seat
        label = f"Row {row} seat {number}" if row.isdecimal() else f"Seat {row}{number}"
        return replace(option, label=label, texts=(option.label, *option.texts))

    return list(map(settled, options))
