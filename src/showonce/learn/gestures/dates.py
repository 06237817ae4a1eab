"""Dates that are clicked in a picker, or typed into a segment for each part."""

from collections.abc import Sequence
from itertools import takewhile

from showonce.learn.gestures.elements import appeared, face, pressable, same_page, upwards
from showonce.learn.moves import Move
from showonce.page.calendars import picker_around, pickers
from showonce.page.sections import surroundings
from showonce.page.snapshot import Node
from showonce.page.widgets import counterpart, segments_text
from showonce.trace.actions import Action
from showonce.values.dates import date_readings


def _segmented(node: Node) -> Node | None:
    group = next((outer for outer in upwards(node, 6) if outer.role == "group"), None)
    inside = group.subtree() if group else []
    return group if sum(one.role == "spinbutton" and one.tag != "input" for one in inside) > 1 else None


def segments(actions: Sequence[Action]) -> Move | None:
    first = actions[0]
    if first.node is None or not (first.node.role == "spinbutton" or first.node.editor):
        return None
    if (group := _segmented(first.node)) is None:
        return None

    def is_typing(action: Action) -> bool:
        inside, node = action.snapshot.get(group.id), action.node
        return bool(inside and node and inside.holds(node) and pressable(node).role != "button")

    run = list(takewhile(lambda action: is_typing(action) and not action.is_key("Enter"), actions))
    now = run[-1].later(group) if any(action.kind in ("fill", "key") for action in run) else None
    return Move("fill", run, group, first.snapshot, [segments_text(now)], "segments") if now else None


def _in_a_picker(action: Action) -> bool:
    if action.node is None:
        return False
    snapshot = action.snapshot
    return any(picker.holds(action.node) for picker in snapshot.remember(pickers, lambda: pickers(snapshot)))


def _dated(first: Action, last: Action, day: int) -> tuple[Node, str] | None:
    """The element that shows a date with this day after the last action, and that date."""
    assert first.node is not None
    found = []
    for node in last.after.nodes if last.after else ():
        text = node.value if node.tag == "input" else node.own_text
        if not (node.visible and text and str(day) in text and len(text) < 40):
            continue
        old = counterpart(node, first.snapshot)
        if old and old.visible and day in {moment.day for moment in date_readings(text).values()}:
            changed = text not in (old.value, old.own_text)
            opened_it = surroundings(old).holds(first.node)
            if changed or (opened_it and old.tag == "input"):
                found.append(((changed and opened_it, changed, old.tag == "input", old.seen), old, text))
    return max(found, key=lambda one: one[0])[1:] if found else None


def _picked(run: Sequence[Action], field: Node, text: str) -> Move:
    first = run[0]
    assert first.node is not None
    move = Move("fill", list(run), field, first.snapshot, [text], "calendar")
    if group := _segmented(field):
        move.node, move.widget = group, "segments"
    elif field.tag != "input" and face(first.node).holds(field):
        move.node = face(first.node)
    elif not (field.holds(first.node) or _in_a_picker(first)):
        move.parts["opener"] = pressable(first.node), first.snapshot
    return move


def calendar(actions: Sequence[Action]) -> Move | None:
    """Open, page, click a day and perhaps confirm: a field then shows a date."""
    first = actions[0]
    if first.kind != "click" or first.node is None:
        return None
    picker_opened = any(map(_in_a_picker, actions[1:2]))
    day = 0
    for end, action in enumerate(actions, 1):
        node = action.node
        if node is None or not same_page(first, action):
            return None
        if node.text.isdecimal() and len(node.text) <= 2 and picker_around(node):
            day = int(node.text)
        elif end > 1 and not (_in_a_picker(action) or (picker_opened and appeared(node, first.snapshot))):
            return None
        if day and (dated := _dated(first, action, day)):
            move = _picked(actions[:end], *dated)
            if not node.text.isdecimal():
                move.parts["closer"] = pressable(node), action.snapshot
            return move
    return None
