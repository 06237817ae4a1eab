"""Counters, sliders and switches that are not native fields, and so send no input event."""

from collections.abc import Sequence
from itertools import takewhile

from showonce.learn.gestures.elements import near, pressable, upwards
from showonce.learn.moves import Move
from showonce.page.counters import counter_of
from showonce.page.sections import is_field, takes_text
from showonce.page.snapshot import Node
from showonce.page.widgets import counterpart, is_on, number_in
from showonce.program.targets import Widget
from showonce.trace.actions import Action
from showonce.values.truth import as_yes_no

_SWITCHES = ("checkbox", "switch", "menuitemcheckbox", "radio", "button")
_LARGEST_HANDLE_PX = 48


def counter(actions: Sequence[Action]) -> Move | None:
    first = actions[0]
    if first.node is None or first.kind != "click" or (found := counter_of(first.node)) is None:
        return None

    def presses_it(action: Action) -> bool:
        own = action.node and action.kind == "click" and not action.loads_page and counter_of(action.node)
        if not own or action.node is None or own.number.holds(action.node):
            return False
        return counterpart(found.number, action.snapshot) is own.number

    run = list(takewhile(presses_it, actions))
    now = counterpart(found.number, run[-1].after) if run else None
    if now is None or (number := number_in(now)) is None:
        return None
    return Move("fill", run, found.number, first.snapshot, [str(number)], widget="stepper")


def _slid(node: Node, action: Action) -> bool:
    """Whether it is a small thing that the action moved sideways."""
    now = action.later(node)
    old, new = node.box, now and now.box
    if not (
        old
        and new
        and node.seen
        and "left" in node.attrs.get("style", "") + (now or node).attrs.get("style", "")
    ):
        return False
    return old.x != new.x and old[1:] == new[1:] and old.width <= _LARGEST_HANDLE_PX


def _plain_slider(action: Action, pressed: Node) -> Move | None:
    """A handle without a role, known by the number that changed beside it."""

    def counts(node: Node) -> bool:
        now = action.later(node)
        shows_one = now is not None and bool(now.value or now.own_text) and number_in(now) is not None
        return now is not None and shows_one and number_in(now) != number_in(node)

    handle = near(pressed, lambda node: _slid(node, action), levels=1)
    readout = handle and near(handle, counts, levels=4)
    now = readout and action.later(readout)
    if readout is None or now is None:
        return None
    parts = {"number": (readout, action.snapshot)}
    return Move("fill", [action], handle, action.snapshot, [str(number_in(now))], "slider", parts=parts)


def slider(actions: Sequence[Action]) -> Move | None:
    first = actions[0]
    if first.node is None or first.kind not in ("click", "drag", "key") or takes_text(first.node):
        return None
    handle = near(first.node, lambda node: node.role == "slider", levels=2)
    if handle is None:
        return _plain_slider(first, first.node)
    now = first.later(handle)
    if now is None or now.value == handle.value or not _works(first.node, handle):
        return None
    widget: Widget | None = None if handle.tag == "input" else "slider"
    return Move("fill", [first], handle, first.snapshot, [now.value or ""], widget)


def _works(pressed: Node, control: Node) -> bool:
    """A button or another field beside a control has a purpose of its own, though it changes that too."""
    return control.holds(pressed) or not (pressable(pressed).role or is_field(pressed))


def _is_switch(node: Node) -> bool:
    return node.tag != "input" and node.checked is not None and node.role in (*_SWITCHES, "")


def _toggle(action: Action, pressed: Node) -> Move | None:
    """A switch without a role, known by a state in its classes that the click turned over."""

    def turned(node: Node) -> bool:
        now = action.later(node)
        wordless = not node.text or as_yes_no(node.text) is not None
        return (
            now is not None
            and wordless
            and is_on(now) != is_on(node)
            and not (is_field(node) or node.in_shadow)
        )

    node = next(filter(turned, reversed(upwards(pressed, 3))), None)
    if node is None or (node.words and node.role) or any(map(is_field, node.subtree())):
        return None
    # One of a row of stars or swatches is a choice, not a switch.
    if node.parent and sum(other.classes[:1] == node.classes[:1] for other in node.parent.children) > 2:
        return None
    return Move("check", [action], node, action.snapshot, ["no" if is_on(node) else "yes"], "toggle")


def _is_native_box(node: Node) -> bool:
    return node.tag == "input" and node.checked is not None


def switch(actions: Sequence[Action]) -> Move | None:
    """A box, switch or radio button that is not an input, or one that a script sets without an event."""
    first = actions[0]
    if first.node is None or first.loads_page or not (first.kind == "click" or first.is_key(" ", "Enter")):
        return None
    node = next(filter(_is_switch, upwards(first.node, 6)), None)
    if node is None:
        node = near(first.node, _is_switch, levels=2) or near(first.node, _is_native_box, levels=2)
        now = node and first.later(node)
        if not (node and now and now.checked != node.checked and _works(first.node, node)):
            return _toggle(first, first.node)
    if node.role == "radio":
        return Move("choose", [first], node, first.snapshot, [node.words], widget="radios")
    # Buttons that stay pressed side by side are a choice by their words, not boxes.
    if node.role == "button" and node.parent and sum(map(_is_switch, node.parent.children)) > 1:
        return None
    return Move("check", [first], node, first.snapshot, ["no" if node.checked else "yes"])
