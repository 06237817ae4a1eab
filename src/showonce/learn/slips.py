"""What the teacher did by mistake, or took back, leaves no step."""

from collections.abc import Sequence
from itertools import takewhile

from showonce.learn.gestures.elements import pressable, upwards
from showonce.learn.gestures.lists import add_choice
from showonce.learn.moves import ENTERING, Move
from showonce.page.glance import complaints
from showonce.page.pager import find_pager
from showonce.page.sections import is_field, takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.trace.actions import Action

_LONGEST_CONTROL_TEXT = 80
_WORK_AT_ONCE = ("button", "link", "tab", "menuitem")
_PROSE = ("p", "h1", "legend")


def _texts(snapshot: Snapshot) -> list[str]:
    return [node.own_text for node in snapshot.nodes if node.seen and node.own_text]


def _had_an_effect(action: Action) -> bool:
    if action.requests or action.dialogs or action.download is not None:
        return True
    after = action.after
    if after is None:
        return False
    if after.seen_ids - action.snapshot.seen_ids or _texts(after) != _texts(action.snapshot):
        return True
    near = upwards(action.node, 3) if action.node else []
    return any(
        (now := after.get(node.id)) is None
        or not now.visible
        or (not node.role and now.classes != node.classes)
        for node in near
        if len(node.text) < _LONGEST_CONTROL_TEXT
    )


def _is_background(node: Node) -> bool:
    """Whether people click such a thing only to leave a field or close a menu."""
    if any(outer.tag in ("tr", "li") for outer in upwards(node, 4)):
        return False
    holds_controls = any(is_field(inner) or inner.role == "button" for inner in node.subtree() if inner.seen)
    return node.tag in ("html", "body", "form", "main", *_PROSE) or holds_controls


def is_idle_click(action: Action, node: Node) -> bool:
    """A click that only moves the focus, closes a menu, or falls on nothing."""
    if is_field(action.node or node) or any(outer.editor for outer in node.lineage()):
        return not (takes_text(node) and "readonly" in node.attrs and _had_an_effect(action))
    if node.role in ("button", "link", "tab", "menuitem", "option") or action.loads_page:
        return False
    if any(outer.tag == "label" for outer in node.lineage()):
        return True
    if node.clickable or "onclick" in node.attrs:
        return False
    return _is_background(node) or not _had_an_effect(action)


def is_double_click(first: Action, second: Action) -> bool:
    """Whether it took both. Controls work at one click, and text is double-clicked to select it."""
    if not (second.twice and first.kind == second.kind == "click" and first.node and second.node):
        return False
    if pressable(second.node).role in _WORK_AT_ONCE or is_field(second.node) or second.node.editor:
        return False
    after = second.after
    opens = after is not None and bool(after.seen_ids - second.snapshot.seen_ids)
    return not (first.loads_page or first.writes) and (opens or bool(second.requests or second.dialogs))


def _same_field(first: Move, second: Move) -> bool:
    if first.widget == second.widget == "radios":
        one, other = first.element, second.element
        if name := one.attrs.get("name"):
            return name == other.attrs.get("name")
        groups = [
            next((o for o in node.ancestors() if o.role == "radiogroup"), node.parent)
            for node in (one, other)
        ]
        return groups[0] is not None and groups[1] is not None and groups[0].id == groups[1].id
    return first.verb in ENTERING and second.verb in ENTERING and first.same_element(second)


def _was_turned_down(move: Move, later: Sequence[Move]) -> bool:
    """A submit that the page refused, and that was repeated after a correction."""
    corrections = list(takewhile(lambda one: one.verb in ENTERING, later))
    again = next(iter(later[len(corrections) :]), None)
    if again is None or not corrections or {move.verb, again.verb} - {"click", "press"}:
        return False
    if not (move.same_element(again) or (move.verb != again.verb and again.last.writes)):
        return False
    glances = [*move.last.glances[-1:], *move.last.glances[:1], corrections[0].actions[0].event.glance]
    if any(complaints(move.before, glance) for glance in glances if glance and glance.url):
        return True
    if move.requests:
        return any(request.writes and request.status >= 400 for request in move.requests)
    # The same button sent nothing the first time, and the fields that were there have been put right.
    were_there = all(one.element.id in move.snapshot.seen_ids for one in corrections)
    return were_there and again.last.writes and move.same_element(again)


def _turns_the_page(link: Move) -> bool:
    pager = link.snapshot.remember("pager", lambda: find_pager(link.snapshot))
    on_pager = pager is not None and (pager.node.holds(link.element) or link.element.holds(pager.node))
    return on_pager or (pager is not None and link.element.words.isdecimal())


def _is_detour(kept: Sequence[Move], back: Move) -> bool:
    """A link that was followed and left at once. After picks, a visit to the next page shows the pager."""
    link = kept[-1]
    followed = link.verb == "click" and link.element.role == "link" and not link.last.opened_window
    if back.verb != "back" or not followed or link.fetches_a_file or link.last.writes:
        return False
    return not (any(move.verb == "pick" for move in kept) and _turns_the_page(link))


def _is_peek(opening: Move, closing: Move) -> bool:
    """A menu or a section that was opened and closed again."""
    if opening.verb != "click" or closing.verb != "click" or opening.element.id != closing.element.id:
        return False
    before, between, after = opening.snapshot, closing.snapshot, closing.last.after
    if after is None or opening.last.writes or closing.requests:
        return False
    opened = between.seen_ids > before.seen_ids or opening.element.tag == "summary"
    return opened and _texts(after) == _texts(before)


def form_so_far(moves: Sequence[Move]) -> list[Move]:
    """The entries since the last step of another kind, the latest first."""
    return list(takewhile(lambda one: one.verb in ENTERING, reversed(moves)))


def _is_blank_choice(move: Move) -> bool:
    return any(option.label == move.value and not option.value for option in move.element.options)


def _restores(move: Move, actions: Sequence[Action]) -> bool:
    """Whether the field now holds what it did before the teacher touched it."""
    node = move.element
    if move.widget not in (None, "select", "editor") or node.secret:
        return False
    original = next((old for action in actions if (old := action.snapshot.get(node.id))), node)
    # The snapshot that comes with an input already has the new value.
    untouched = original.document is not node.document or not move.value or _is_blank_choice(move)
    return untouched and (original.value or "").strip("\n") == "\n".join(move.values)


def _supersede(kept: list[Move], move: Move, actions: Sequence[Action]) -> None:
    """Add an entry, in place of an earlier one into the same field of this form."""
    earlier = next((one for one in form_so_far(kept) if _same_field(one, move)), None)
    if earlier is None:
        kept += [] if _is_blank_choice(move) and _restores(move, actions) else [move]
        return
    kept.remove(earlier)
    if move.several and earlier.several and move.widget != "select":
        add_choice(earlier, move)
        kept.append(earlier)
    elif move.verb == "check":
        kept += [move] if move.value == earlier.value else []
    elif not _restores(move, actions) or earlier.last.writes:
        move.typed |= earlier.typed
        kept.append(move)


def without_slips(moves: Sequence[Move], actions: Sequence[Action]) -> list[Move]:
    kept: list[Move] = []
    for index, move in enumerate(moves):
        if kept and (_is_detour(kept, move) or _is_peek(kept[-1], move)):
            kept.pop()
        elif move.verb in ENTERING:
            _supersede(kept, move, actions)
        elif not _was_turned_down(move, moves[index + 1 :]):
            kept.append(move)
    return [move for move in kept if move.values or move.verb != "choose"]
