"""Recognising the runs of actions with which custom widgets are worked.

Each recogniser looks at the actions from one index on, and gives one move for as many of them as it
explains. They go by roles and by what changed between snapshots, since many widgets send no events.
"""

from collections.abc import Callable, Sequence

from showonce.learn.moves import Move
from showonce.page.calendars import months_of_days
from showonce.page.counters import counter_of
from showonce.page.sections import is_field, shape, surroundings, takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import divided_text, number_in, segments_text, shown_by, shows
from showonce.trace.actions import Action
from showonce.values.dates import date_readings
from showonce.values.text import fold

_SWITCHES = {"checkbox", "switch", "menuitemcheckbox"}
# Paging a calendar from today to a date of birth takes many clicks.
_LONGEST_GESTURE = 150

Recogniser = Callable[[Sequence[Action]], Move | None]


def _appeared(node: Node | None, since: Snapshot) -> bool:
    return node is not None and node.id not in since.seen_ids


def _same_page(first: Action, later: Action) -> bool:
    return later.event.document == first.event.document and not any(r.loads_page for r in later.requests)


def _near(node: Node, wanted: Callable[[Node], bool], *, levels: int = 4) -> Node | None:
    """The one wanted element in the smallest wrapper around the node that has any."""
    for wrapper in list(node.lineage())[: levels + 1]:
        if wrapper.tag in ("form", "body") or wrapper.end - wrapper.index > 400:
            break
        found = [inner for inner in wrapper.subtree() if inner.visible and wanted(inner)]
        if found:
            return found[0] if len(found) == 1 or found[0].holds(found[-1]) else None
    return None


def _control(node: Node) -> Node:
    """The element that stands for a drop-down, wherever on it the click fell."""

    def is_control(one: Node) -> bool:
        real = one.tag != "select" and one.attrs.get("aria-hidden") != "true"
        return real and (
            one.role == "combobox" or one.attrs.get("aria-haspopup") == "listbox" or takes_text(one)
        )

    outer = next((one for one in list(node.lineage())[:6] if one.role == "combobox"), None)
    pressed = next((one for one in list(node.lineage())[:3] if one.role == "button"), node)
    near = outer or _near(node, is_control, levels=3)
    return near if near and (near.role == "combobox" or surroundings(near, levels=2).holds(node)) else pressed


def _option(node: Node, since: Snapshot) -> Node:
    """The whole entry of a list, though the click fell on a part of it."""
    new = [one for one in list(node.lineage())[:6] if _appeared(one, since)]
    stated = (one for one in new if one.role in ("option", "menuitemradio", "treeitem") or one.tag == "li")
    repeated = (
        one
        for one in new
        if one.parent and one.block and sum(shape(other) == shape(one) for other in one.parent.children) > 1
    )
    same_text = [one for one in new if one.text == node.text and (one is node or one.clickable)]
    return next(stated, None) or next(repeated, None) or (same_text or [node])[-1]


def calendar(actions: Sequence[Action]) -> Move | None:
    """Open, page, click a day: a field then holds a date."""
    first = actions[0]
    if first.kind != "click" or first.node is None:
        return None
    for end, action in enumerate(actions[1:], 2):
        if (
            action.kind not in ("click", "select")
            or not _same_page(first, action)
            or not _appeared(action.node, first.snapshot)
        ):
            return None
        assert action.node is not None
        if not action.node.text.isdecimal() or action.after is None:
            continue
        picker = [node for node in action.snapshot.nodes if node.seen and _appeared(node, first.snapshot)]
        if not months_of_days(picker):
            continue
        dated = [
            (old, node)
            for node in action.after.nodes
            if node.tag == "input" and node.value and date_readings(node.value)
            and (old := first.snapshot.get(node.id)) and old.visible
            and (old.value != node.value or surroundings(old).holds(first.node))
        ]  # fmt: skip
        if not dated:
            continue
        field, now = max(dated, key=lambda pair: (surroundings(pair[0]).holds(first.node), pair[0].seen))  # type: ignore[arg-type]
        move = Move("fill", list(actions[:end]), field, first.snapshot, [now.value or ""])
        if group := _segmented(field):
            move.node, move.widget = group, "segments"
        elif "readonly" in field.attrs:
            move.widget = "calendar"
            if not field.holds(first.node):
                move.parts["opener"] = pressable(first.node), first.snapshot
        return move
    return None


def _segmented(node: Node) -> Node | None:
    group = next((outer for outer in list(node.ancestors())[:5] if outer.role == "group"), None)
    segments = (
        [inner for inner in group.subtree() if inner.role == "spinbutton" and inner.tag != "input"]
        if group
        else []
    )
    return group if len(segments) > 1 else None


def segments(actions: Sequence[Action]) -> Move | None:
    """A date typed into a field that has a segment for each of its parts."""
    first = actions[0]
    group = first.node and (first.node.role == "spinbutton" or first.node.editor) and _segmented(first.node)
    if not group:
        return None
    run = []
    for action in actions:
        inside = action.snapshot.get(group.id)
        if (
            not (inside and action.node and inside.holds(action.node))
            or action.value == "Enter"
            or action.node.role == "button"
        ):
            break
        run.append(action)
    now = run[-1].later(group)
    if now is None or not any(action.kind in ("fill", "key") for action in run):
        return None
    return Move("fill", run, group, first.snapshot, [segments_text(now)], widget="segments")


def dropdown(actions: Sequence[Action]) -> Move | None:
    """Open, perhaps search, then click an option or press Enter."""
    first = actions[0]
    if first.node is None or first.kind not in ("click", "fill", "key") or first.node.tag == "select":
        return None
    control = _control(first.node)
    stated = control.role == "combobox" or control.attrs.get("aria-haspopup") == "listbox"
    typed = ""
    for end, action in enumerate(actions, 1):
        if (
            action.node is None
            or not _same_page(first, action)
            or any(r.writes and r.loads_page for r in action.requests)
        ):
            return None
        here = action.snapshot.get(control.id)
        on_control = here is not None and surroundings(here, levels=3).holds(action.node)
        new = _appeared(action.node, first.snapshot)
        move = Move("choose", list(actions[:end]), control, first.snapshot, widget="list", typed=bool(typed))
        now = action.later(control)
        if action.kind == "fill" and (on_control or new):
            typed = action.value
        elif action.kind == "click" and new and not is_field(action.node):
            option = _option(action.node, first.snapshot)
            if (
                any(
                    outer.role in ("dialog", "alertdialog") and _appeared(outer, first.snapshot)
                    for outer in option.ancestors()
                )
                and not stated
            ):
                return None
            label = option.text
            echoed = now is not None and any(
                shows(now, text) for text in (label, *divided_text(option).split(" | "))
            )
            if not label or not (
                echoed or option.role == "option" or stated or (typed and takes_text(control))
            ):
                return None
            move.values, move.unreadable, move.parts = (
                [label],
                not echoed,
                {"option": (option, action.snapshot)},
            )
            return move
        elif (
            action.kind == "key"
            and action.value == "Enter"
            and now is not None
            and here is not None
            and end > 1
        ):
            return _entered(move, here, now, typed, stated=stated)
        elif not (action.kind == "key" or (action.kind == "click" and (on_control or new) and not typed)):
            return None
    return None


def _entered(move: Move, before: Node, after: Node, typed: str, *, stated: bool) -> Move | None:
    """Enter took the highlighted option, or made a tag of the text."""
    offered = [
        n.text
        for n in move.last.snapshot.nodes
        if n.role == "option" and n.visible and _appeared(n, move.snapshot)
    ]
    known = shown_by(move.element)
    gained = [text for text in shown_by(after) if text not in known and any(map(str.isalnum, text))]
    if label := next((text for text in gained if text in offered), None):
        move.values = [label]
    elif (
        typed
        and not after.value
        and fold(typed) in map(fold, gained)
        and not any(r.writes for r in move.requests)
    ):
        move.values, move.widget, move.several = [typed], "tags", True
    elif stated and gained and gained != [typed]:
        move.values = gained[:1]
    else:
        return None
    return move


def another_option(previous: Move, action: Action) -> str | None:
    """The label of a further click in a list that stayed open."""
    if (
        previous.widget != "list"
        or "option" not in previous.parts
        or action.kind != "click"
        or action.node is None
    ):
        return None
    earlier, _ = previous.parts["option"]
    lists = {outer.id for outer in list(earlier.ancestors())[:2]}
    option = _option(action.node, previous.snapshot)
    in_list = any(
        outer.id in lists and _appeared(outer, previous.snapshot) for outer in list(option.ancestors())[:2]
    )
    return option.text if in_list and (option.tag, option.role) == (earlier.tag, earlier.role) else None


def counter(actions: Sequence[Action]) -> Move | None:
    first = actions[0]
    found = (
        first.node
        and first.kind == "click"
        and not takes_text(first.node)
        and counter_of(pressable(first.node))
    )
    if not found:
        return None
    buttons = {node.id for button in (found.less, found.more) for node in button.subtree()}
    run = [first]
    for action in actions[1:]:
        if action.kind != "click" or action.node is None or action.node.id not in buttons:
            break
        run.append(action)
    now = run[-1].later(found.number)
    if (
        now is None
        or (number := number_in(now)) is None
        or any(r.loads_page for a in run for r in a.requests)
    ):
        return None
    if takes_text(found.number) and "readonly" not in found.number.attrs and not found.number.disabled:
        return Move("fill", run, found.number, first.snapshot, [str(number)])
    return Move("fill", run, found.more, first.snapshot, [str(number)], widget="stepper")


def slider(actions: Sequence[Action]) -> Move | None:
    first = actions[0]
    if first.node is None or first.kind not in ("click", "drag", "key") or takes_text(first.node):
        return None
    handle = _near(first.node, lambda node: node.role == "slider", levels=2)
    now = handle and first.later(handle)
    if handle is None or now is None or now.value == handle.value:
        return None
    return Move(
        "fill",
        [first],
        handle,
        first.snapshot,
        [now.value or ""],
        widget=None if handle.tag == "input" else "slider",
    )


def switch(actions: Sequence[Action]) -> Move | None:
    """A box, switch or radio button that is not an input, and so sends no input event."""
    first = actions[0]
    if first.node is None or first.kind != "click":
        return None

    def is_switch(node: Node) -> bool:
        return (
            node.tag != "input" and node.checked is not None and node.role in (*_SWITCHES, "radio", "button")
        )

    node = next(filter(is_switch, list(first.node.lineage())[:6]), None)
    beside = None if node or pressable(first.node).role else _near(first.node, is_switch, levels=2)
    now = beside and first.later(beside)
    node = node or (beside if beside and now and now.checked != beside.checked else None)
    if node is None or (first.requests and any(r.loads_page for r in first.requests)):
        return None
    if node.role == "radio":
        return Move("choose", [first], node, first.snapshot, [node.words], widget="radios")
    # Buttons that stay pressed side by side are a choice by their words, not boxes.
    if node.role == "button" and node.parent and sum(map(is_switch, node.parent.children)) > 1:
        return None
    return Move("check", [first], node, first.snapshot, ["no" if node.checked else "yes"])


def pressable(node: Node) -> Node:
    """The control that a click on this node works."""
    line = list(node.lineage())[:8]
    roles = ("button", "link", "tab", "menuitem", "option", "treeitem", "menuitemradio", "menuitemcheckbox")
    if stated := next((one for one in line if one.role in roles), None):
        return stated
    # The hand cursor is inherited, so the outermost element that has it is the one that set it.
    while node.parent and (
        node.tag in ("svg", "path", "use") or (node.parent.clickable and node.parent.text == node.text)
    ):
        node = node.parent
    return node


RECOGNISERS: tuple[Recogniser, ...] = (segments, calendar, counter, slider, switch, dropdown)


def recognise(actions: Sequence[Action]) -> Move | None:
    return next(filter(None, (recogniser(actions[:_LONGEST_GESTURE]) for recogniser in RECOGNISERS)), None)
