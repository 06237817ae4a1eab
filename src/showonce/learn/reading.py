"""From actions to moves: widgets become one move each, and slips leave none."""

from collections.abc import Sequence

from showonce.engine.outcome import complaints
from showonce.learn.gestures import another_option, pressable, recognise
from showonce.learn.moves import ENTERING, Move
from showonce.page import wording
from showonce.page.records import read
from showonce.page.request import endpoint
from showonce.page.sections import is_field, surroundings, takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import shown_by, shows
from showonce.trace.actions import Action


def _revealed_something(action: Action) -> bool:
    after = action.after
    if after is None or action.requests or action.dialog or action.download is not None:
        return bool(action.requests or action.dialog or action.download is not None)
    if after.seen_ids - action.snapshot.seen_ids:
        return True
    changed = ((node, after.get(node.id)) for node in action.snapshot.nodes if node.own_text or node.value)
    if any(now and (now.own_text, now.value) != (node.own_text, node.value) for node, now in changed):
        return True
    near = list(action.node.lineage())[:3] if action.node else []
    return any(
        (now := after.get(node.id)) is None
        or not now.visible
        or (not node.role and now.classes != node.classes and node.text and len(node.text) < 80)
        for node in near
    )


def _is_idle_click(action: Action, node: Node) -> bool:
    """A click that only moves the focus, closes a menu, or falls on nothing."""
    if is_field(action.node or node) or any(outer.editor for outer in node.lineage()):
        return not (takes_text(node) and "readonly" in node.attrs and _revealed_something(action))
    if node.role in ("button", "link", "tab", "menuitem", "option"):
        return False
    if any(outer.tag == "label" for outer in node.lineage()) or node.tag in ("html", "body", "form"):
        return not action.requests
    return not (node.clickable or "onclick" in node.attrs or _revealed_something(action))


def _belongs_to(click: Action, field: Node) -> bool:
    """Whether the click was on the box or upload field, its label, or a button that stands in for it."""
    clicked = (
        click.node
        and field.document.id == click.event.document
        and next((n for n in field.document.nodes if n.id == click.node.id), None)
    )
    if not clicked or click.kind != "click":
        return False
    in_label = any(outer.tag == "label" for outer in clicked.lineage())
    stands_in = field.role == "file" and not field.seen and not click.requests
    return in_label or stands_in or surroundings(field, levels=3).holds(clicked)


def _plain_move(action: Action, before: Action | None) -> Move | None:
    node = action.node
    match action.kind:
        case "click" | "drag" if node:
            onto = (action.snapshot.get(under) for under in action.under)
            place = next(
                (one for one in onto if one and not node.holds(one) and not pressable(node).holds(one)), None
            )
            if (
                action.kind == "drag"
                and place
                and not place.holds(node)
                and not is_field(node)
                and _moved(action)
            ):
                handle = next((one for one in node.lineage() if one.attrs.get("draggable") == "true"), node)
                return Move("drag", [action], handle, action.snapshot, parts={"to": (place, action.snapshot)})
            if (action.kind == "drag" and not action.requests) or _is_idle_click(action, pressable(node)):
                return None
            move = Move.of("click", action, pressable(node))
            if opener := action.snapshot.get(action.event.hover):
                move.parts["hover"] = pressable(opener), action.snapshot
            return move
        case "key" if node and action.value == "Enter" and (takes_text(node) or action.requests):
            return Move.of("press", action)
        case "fill" if node:
            move = Move.of("fill", action)
            move.widget = "editor" if node.editor else None
            move.values = [action.value.strip("\n") if node.editor else action.value]
            return (
                move
                if action.value
                or node.value
                or node.secret
                or node.attrs.get("autocomplete") == "one-time-code"
                else None
            )
        case "select" if node:
            return Move(
                "choose",
                [action],
                node,
                action.snapshot,
                action.value.split("\n"),
                "select",
                several="multiple" in node.attrs,
            )
        case "check" if node and node.visible:
            # Boxes that a "select all" button has clicked are that button's doing.
            if before and before.kind in ("click", "check") and not _belongs_to(before, node):
                return None
            if node.role == "radio":
                return Move("choose", [action], node, action.snapshot, [node.words], widget="radios")
            return Move("check", [action], node, action.snapshot, ["yes" if action.checked else "no"])
        case "upload" if node:
            now = action.later(node)
            return Move(
                "upload",
                [action],
                node,
                action.snapshot,
                action.value.split("\n"),
                unreadable=not (now and now.value),
            )
        case "pick" if node and action.event.picking:
            return Move("pick", [action], node, action.snapshot, [read(node, action.event.picking.attribute)])
        case "go" | "back" | "close" | "all_pages":
            return Move.of(action.kind, action)
    return None


def _moved(action: Action) -> bool:
    assert action.node is not None
    now = action.later(action.node)
    return (
        bool(action.requests)
        or now is None
        or now.index != action.node.index
        or now.box != action.node.box
        or _revealed_something(action)
    )


def _add_choice(previous: Move, move: Move) -> None:
    """A second choice in one control joins the first if both stay, and else replaces it."""
    now = move.last.later(previous.element)
    both = previous.several or (
        now is not None and all(shows(now, label) for label in (previous.value, move.value))
    )
    values = [*previous.values, *move.values] if both else move.values
    previous.values = [
        v for v in dict.fromkeys(values) if now is None or previous.unreadable or not both or shows(now, v)
    ]
    previous.several = both
    previous.actions += move.actions
    previous.typed |= move.typed
    previous.parts = previous.parts or move.parts


def _takes_several(move: Move) -> bool:
    option = move.parts.get("option")
    around = [*(option[0].ancestors() if option else ()), *surroundings(move.element).subtree()]
    return any(
        node.attrs.get("aria-multiselectable") == "true" or "multiple" in node.attrs for node in around
    )


def _moves(actions: Sequence[Action]) -> list[Move]:
    moves: list[Move] = []
    index = 0
    while index < len(actions):
        action, previous = actions[index], moves[-1] if moves else None
        following = actions[index + 1] if index + 1 < len(actions) else None
        if (
            following
            and following.kind in ("check", "upload")
            and following.node
            and _belongs_to(action, following.node)
            and following.node.visible
        ):
            following.requests[:0] = action.requests
            index += 1
            continue
        if previous and previous.last is actions[index - 1] and (label := another_option(previous, action)):
            move: Move | None = Move(
                "choose", [action], previous.node, action.snapshot, [label], widget="list"
            )
        else:
            move = recognise(actions[index:]) or _plain_move(action, actions[index - 1] if index else None)
        index += len(move.actions) if move else 1
        if move is None:
            # What a field sends when it is left is heard after the click that left it.
            if previous and previous.verb in ENTERING:
                previous.last.requests += action.requests
                previous.last.glances += action.glances
        elif (
            previous
            and move.widget in ("list", "tags")
            and previous.widget in ("list", "tags")
            and previous.same_element(move)
        ):
            _add_choice(previous, move)
        else:
            move.several |= move.widget == "list" and _takes_several(move)
            moves.append(move)
    return moves


def _same_field(first: Move, second: Move) -> bool:
    if first.widget == second.widget == "radios":
        one, other = first.element, second.element
        names = one.attrs.get("name"), other.attrs.get("name")
        return names[0] == names[1] and bool(
            names[0] or (one.parent and other.parent and one.parent.id == other.parent.id)
        )
    return first.verb in ENTERING and second.verb in ENTERING and first.same_element(second)


def _was_turned_down(move: Move, later: Sequence[Move]) -> bool:
    """A submit that the page complained of, and that was repeated after a correction."""
    again = next((one for one in later if one.verb not in ENTERING), None)
    if (
        move.verb not in ("click", "press")
        or again is None
        or again is later[0]
        or not move.same_element(again)
    ):
        return False
    return any(
        complaints(move.before, glance)
        for glance in [*move.last.glances[-1:], *move.last.glances[:1]]
        if glance.url
    )


def _without_slips(moves: list[Move]) -> list[Move]:
    kept: list[Move] = []
    for index, move in enumerate(moves):
        if _was_turned_down(move, moves[index + 1 :]):
            continue
        if (
            move.verb == "back"
            and kept
            and kept[-1].verb == "click"
            and kept[-1].element.role == "link"
            and kept[-1].loads_page
            and kept[-1].last.download is None
            and not _opened_a_file(kept[-1])
            and not any(r.writes for r in kept[-1].requests)
        ):
            kept.pop()
            continue
        start = max((i + 1 for i, one in enumerate(kept) if one.verb not in ENTERING), default=0)
        earlier = next((one for one in kept[start:] if _same_field(one, move)), None)
        if earlier:
            kept.remove(earlier)
            toggled_back = move.verb == "check" and move.value != earlier.value
            if toggled_back or (move.verb == "fill" and not move.value and not earlier.element.value):
                continue
            move.typed |= earlier.typed
        kept.append(move)
    return kept


def _opened_a_file(move: Move) -> bool:
    return any(request.is_file for request in move.requests)


def _container(node: Node, since: Snapshot) -> Node | None:
    """The outermost wrapper of the node that was not to be seen before."""
    new = [
        outer
        for outer in node.lineage()
        if outer.id not in since.seen_ids and outer.tag not in ("html", "body")
    ]
    return new[-1] if new and node.id not in since.seen_ids else None


def _chooser(moves: Sequence[Move]) -> Move | None:
    """A button opens a dialog or a window, a choice is made in it, and the form then shows that choice."""
    opener = moves[0]
    if opener.verb != "click" or any(r.writes for r in opener.requests):
        return None
    inner: list[Move] = []
    for move in moves[1:6]:
        elsewhere = move.window > opener.window
        if move.node is None or not (
            elsewhere
            or (
                move.last.event.document == opener.last.event.document
                and _container(move.node, opener.snapshot)
            )
        ):
            break
        inner.append(move)
    if not inner or inner[-1].verb != "click" or (after := inner[-1].last.after) is None:
        return None
    now = after.get(opener.element.id)
    closed = (
        inner[-1].last.closed_window
        or inner[-1].element.id not in after.seen_ids
        or any(o.role == "dialog" for o in inner[-1].element.ancestors())
    )
    if (
        now is None
        or not closed
        or sum(m.verb == "fill" for m in inner) > 1
        or (wording.SAVES.search(inner[-1].element.words) and any(r.writes for r in inner[-1].requests))
    ):
        return None
    known = shown_by(opener.element)
    gained = [text for text in shown_by(now) if text not in known]
    offered = [
        text for move in reversed(inner) if move.verb != "fill" for text in _texts_around(move.element)
    ]
    label = next((text for text in offered if text in gained), None)
    if not gained or (label is None and not inner[-1].last.closed_window):
        return None
    label = label or inner[-1].element.words
    actions = [action for move in (opener, *inner) for action in move.actions]
    return Move(
        "choose",
        actions,
        opener.node,
        opener.snapshot,
        [label],
        "chooser",
        unreadable=label not in gained,
        inner=inner,
    )


def _texts_around(node: Node) -> list[str]:
    record = next((outer for outer in node.lineage() if outer.tag in ("tr", "li")), node)
    return [node.words, *(inner.own_text for inner in record.subtree() if inner.own_text)]


def read_moves(actions: Sequence[Action]) -> list[Move]:
    moves = _without_slips(_moves(actions))
    folded: list[Move] = []
    index = 0
    while index < len(moves):
        folded.append(_chooser(moves[index:]) or moves[index])
        index += 1 + len(folded[-1].inner)
    return folded


def leads_back(trailing: Sequence[Move], earlier: Sequence[Move]) -> bool:
    """Whether moves after the last commit only return to a page where the row's work begins."""
    if any(
        move.verb not in ("click", "go", "back", "close")
        or move.last.download is not None
        or _opened_a_file(move)
        for move in trailing
    ):
        return False
    after = trailing[-1].last.after
    return after is None or endpoint(after.url) in {endpoint(move.snapshot.url) for move in earlier}
