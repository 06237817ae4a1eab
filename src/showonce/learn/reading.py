"""From actions to moves: widgets become one move each, and slips leave none."""

from collections.abc import Sequence

from showonce.learn.choosers import with_choosers
from showonce.learn.gestures import recognise
from showonce.learn.gestures.elements import appeared, pressable, upwards
from showonce.learn.gestures.lists import add_choice, continued
from showonce.learn.moves import ENTERING, Move
from showonce.learn.slips import form_so_far, is_double_click, is_idle_click, without_slips
from showonce.page.records import read
from showonce.page.request import endpoint
from showonce.page.sections import is_field, surroundings, takes_text
from showonce.page.snapshot import Node
from showonce.program.targets import Widget
from showonce.trace.actions import Action


def _belongs_to(click: Action, later: Action) -> bool:
    """Whether the click was on the box or upload field, its label, or a button that stands in for it."""
    field, clicked = later.node, click.node and later.snapshot.get(click.node.id)
    if field is None or clicked is None or click.kind != "click":
        return False
    if field.role == "file":
        return not click.requests and (not field.seen or surroundings(field, levels=3).holds(clicked))
    in_label = any(outer.tag == "label" for outer in clicked.lineage())
    is_button = pressable(clicked).role in ("button", "link")
    return in_label or (surroundings(field, levels=3).holds(clicked) and not is_button)


def _moved(action: Action, node: Node) -> bool:
    now = action.later(node)
    if action.requests or now is None or not now.seen or (now.index, now.box) != (node.index, node.box):
        return True
    return action.after is not None and bool(action.after.seen_ids - action.snapshot.seen_ids)


def _drag(action: Action, node: Node) -> Move | None:
    handle = next((one for one in node.lineage() if one.attrs.get("draggable") == "true"), node)
    carried = pressable(handle)
    under = filter(None, map(action.snapshot.get, action.under))
    place = next((one for one in under if not carried.holds(one)), None)
    if place is None or place.holds(node) or is_field(node) or not _moved(action, node):
        return None
    return Move("drag", [action], handle, action.snapshot, parts={"to": (place, action.snapshot)})


def _click(action: Action, node: Node, before: Action | None) -> Move | None:
    pressed = pressable(node)
    # A hand that slips a little on a button has still clicked it.
    slipped = action.kind == "drag" and not (pressed.role and node.id in action.under) and not action.requests
    if slipped or is_idle_click(action, pressed):
        return None
    move = Move.of("click", action, pressed)
    was_hidden = before is None or appeared(node, before.snapshot)
    if was_hidden and (opener := action.snapshot.get(action.event.hover)):
        move.parts["hover"] = pressable(opener), action.snapshot
    scroller = next((outer for outer in upwards(pressed, 8)[1:] if outer.scrolls), None)
    if scroller and _draws_a_part(scroller):
        move.parts["scroller"] = scroller, action.snapshot
    return move


def _draws_a_part(scroller: Node) -> bool:
    """Whether it is a list that keeps room for far more entries than it holds."""
    boxes = [(node.box, bool(node.own_text)) for node in scroller.subtree() if node.box]
    texts = [box for box, has_text in boxes if has_text]
    drawn = max(box.y + box.height for box in texts) - min(box.y for box in texts) if texts else 0
    return max(box.height for box, _ in boxes) > 2 * drawn


def _fill(action: Action, node: Node) -> Move | None:
    is_code = node.secret or node.attrs.get("autocomplete") == "one-time-code"
    text = action.value.strip("\n") if node.editor else action.value
    if not (text or node.value or is_code):
        return None
    widget: Widget | None = "editor" if node.editor else None
    return Move("fill", [action], node, action.snapshot, [text], widget, typed=action.typed)


def _entered(action: Action, node: Node) -> Move | None:
    move = Move("choose", [action], node, action.snapshot, action.value.split("\n"))
    match action.kind:
        case "select":
            move.widget, move.several = "select", "multiple" in node.attrs
        case "check" if node.role == "radio":
            move.widget, move.values = "radios", [node.words]
        case "check":
            move.verb, move.values = "check", ["yes" if action.checked else "no"]
        case _:
            now = action.later(node)
            move.verb, move.unreadable = "upload", not (now and now.value)
    return move


def _plain_move(action: Action, before: Action | None) -> Move | None:
    node = action.node
    match action.kind:
        case "drag" if node:
            return _drag(action, node) or _click(action, node, before)
        case "click" if node:
            return _click(action, node, before)
        case "key" if node and action.value == "Enter" and (takes_text(node) or action.requests):
            return Move.of("press", action)
        case "fill" if node:
            return _fill(action, node)
        case "check" if node:
            # Boxes that a "select all" button has clicked are that button's doing.
            by_page = before and before.kind in ("click", "check") and not _belongs_to(before, action)
            return _entered(action, node) if node.visible and not by_page else None
        case "select" | "upload" if node:
            return _entered(action, node)
        case "pick" if node and action.event.picking:
            return Move("pick", [action], node, action.snapshot, [read(node, action.event.picking.attribute)])
        case "go" | "back" | "close" | "all_pages":
            return Move.of(action.kind, action)
    return None


def _double_click(actions: Sequence[Action]) -> Move | None:
    first = actions[0]
    if len(actions) < 2 or first.node is None or not is_double_click(first, actions[1]):
        return None
    return Move("click", list(actions[:2]), pressable(first.node), first.snapshot)


def _only_leads_to(click: Action, following: Action) -> bool:
    is_input = following.kind in ("check", "upload") and following.node is not None and following.node.visible
    return is_input and _belongs_to(click, following)


def _same_list(first: Move, second: Move) -> bool:
    return {first.widget, second.widget} <= {"list", "tags"} and first.same_element(second)


def _moves(actions: Sequence[Action]) -> list[Move]:
    moves: list[Move] = []
    index = 0
    while index < len(actions):
        action, rest = actions[index], actions[index:]
        if taken := next(filter(None, (continued(entry, rest) for entry in form_so_far(moves))), 0):
            index += taken
            continue
        if len(rest) > 1 and _only_leads_to(action, rest[1]):
            rest[1].requests[:0] = action.requests
            index += 1
            continue
        move = (
            recognise(rest)
            or _double_click(rest)
            or _plain_move(action, actions[index - 1] if index else None)
        )
        index += len(move.actions) if move else 1
        if move and (earlier := next((one for one in form_so_far(moves) if _same_list(one, move)), None)):
            add_choice(earlier, move)
        elif move:
            moves.append(move)
        elif moves and moves[-1].verb in ENTERING:
            # What a field sends when it is left is heard after the click or key that left it.
            moves[-1].last.requests += action.requests
            moves[-1].last.glances += action.glances
    return moves


def read_moves(actions: Sequence[Action]) -> list[Move]:
    return without_slips(with_choosers(without_slips(_moves(actions), actions)), actions)


def leads_back(trailing: Sequence[Move], earlier: Sequence[Move]) -> bool:
    """Whether moves after the last commit only return to a page where the row's work begins."""
    if any(move.verb not in ("click", "go", "back", "close") or move.fetches_a_file for move in trailing):
        return False
    after = trailing[-1].last.after
    return after is None or endpoint(after.url) in {endpoint(move.snapshot.url) for move in earlier}
