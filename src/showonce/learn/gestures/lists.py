"""Drop-downs, autocompletes and tag fields: open, perhaps search, then take one option or more."""

from collections.abc import Sequence

from showonce.learn.gestures.elements import appeared, popup_of, pressable, same_page, vanished
from showonce.learn.gestures.options import (
    OPTION_ROLES,
    box_in,
    control_of,
    option_of,
    takes_several,
)
from showonce.learn.moves import Move
from showonce.page import wording
from showonce.page.roles import says_it_opens_a_list
from showonce.page.sections import is_field, surroundings, takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import counterpart, divided_text, label_of, says, shown_by
from showonce.trace.actions import Action
from showonce.values.text import fold

TAG_KEYS = ("Enter", ",", ";", " ")
_BACKGROUND = ("html", "body", "main", "form")


def _list_ids(move: Move) -> set[int]:
    if "option" not in move.parts:
        return set()
    option, _ = move.parts["option"]
    return {one.id for one in (popup_of(option, move.snapshot), option.parent) if one}


def _displayed(move: Move, snapshot: Snapshot | None) -> list[str]:
    """What the move's control showed at that time, apart from its list."""
    control = counterpart(move.element, snapshot)
    return shown_by(control, apart=_list_ids(move)) if control else []


def _is_displayed(move: Move, label: str) -> bool:
    return any(says(text, label) for text in _displayed(move, move.last.after))


def _gained(move: Move) -> list[str]:
    known = _displayed(move, move.snapshot)
    return [t for t in _displayed(move, move.last.after) if t not in known and any(map(str.isalnum, t))]


def _with_option(move: Move, option: Node, snapshot: Snapshot) -> Move:
    move.values, move.parts = [label_of(option)], {"option": (option, snapshot)}
    move.unreadable = not any(
        _is_displayed(move, t) for t in (label_of(option), *divided_text(option).split(" | "))
    )
    move.several = takes_several(move.element, option)
    return move


def _belongs_to_a_chooser(clicked: Node, option: Node, since: Snapshot) -> bool:
    """A dialog, or a record with a button of its own, is worked in several steps."""
    pressed = pressable(clicked)
    in_dialog = any(o.role in ("dialog", "alertdialog") and appeared(o, since) for o in option.ancestors())
    return in_dialog or (pressed.role in ("button", "link") and len(pressed.text) < len(option.text))


def _clicked(move: Move, click: Action, clicked: Node) -> Move | None:
    """The move, if what was clicked is an option of its control."""
    control, option = move.element, option_of(clicked, move.snapshot)
    stated = says_it_opens_a_list(control)
    if not label_of(option) or (_belongs_to_a_chooser(clicked, option, move.snapshot) and not stated):
        return None
    if click.writes and wording.SAVES.search(option.text) and pressable(clicked).role == "button":
        return None
    # A pager that is drawn anew has its "next" clicked twice.
    if (
        not stated
        and control.role == "link"
        and (pressable(clicked).role, option.text) == ("link", control.text)
    ):
        return None
    _with_option(move, option, click.snapshot)
    in_listbox = any(outer.role == "listbox" for outer in option.ancestors()) and not click.loads_page
    if stated and (option.role in OPTION_ROLES or (in_listbox and option.role != "button")):
        return move
    # The results of a search lead on to a record, and the search field is then gone or still asks.
    stays = counterpart(control, click.after)
    if stays is None or not stays.visible or (click.after and click.after.url != click.snapshot.url):
        return None
    gained = [text for text in _gained(move) if text != move.searched]
    if move.searched and not gained:
        suggested = fold(move.searched) in fold(option.text) and option.tag != "tr"
        return move if suggested and (vanished(option, click) or stated) else None
    closed_on_it = vanished(option, click) or box_in(option) is not None
    parts = (option.text, *divided_text(option).split(" | "))
    # Choosing what the control said already changes nothing.
    shown = [*gained, stays.value or stays.text] if closed_on_it else gained
    names_it = any(says(text, part) for text in shown for part in parts)
    # A field may keep only the code, and have the option's words written beside it in pieces.
    names_it |= bool(move.searched and closed_on_it) and all(text in option.text for text in gained)
    was = counterpart(control, click.snapshot) or control
    is_same = stays.id == control.id or says_it_opens_a_list(stays) or control.role != "button"
    counts_it = is_same and closed_on_it and stays.text != was.text and pressable(clicked).role != "button"
    return move if names_it or counts_it or option.role == "option" else None


def _keyed(move: Move, key: Action) -> Move | None:
    """The move, if the key took the highlighted option or made a tag of the text."""
    now = counterpart(move.element, key.after)
    if now is None:
        return None
    gained, typed = _gained(move), move.searched
    if key.value == "Tab" and (gained == [typed] and not any(a.is_key("ArrowDown") for a in move.actions)):
        return None
    offered = [
        option_of(node, move.snapshot)
        for node in key.snapshot.nodes
        if node.seen and node.text in gained and (node.role == "option" or appeared(node, move.snapshot))
        and (node.role == "option" or vanished(node, key))
    ]  # fmt: skip
    if offered and key.value in ("Enter", "Tab", " "):
        _with_option(move, offered[-1], key.snapshot)
    elif typed and not now.value and fold(typed.strip()) in map(fold, gained) and not key.writes:
        move.values, move.widget, move.several = [typed.strip()], "tags", True
    elif says_it_opens_a_list(move.element) and gained and gained != [typed]:
        move.values = gained[:1]
    else:
        return None
    return move


def _opened(first: Action) -> Node | None:
    """The control at which the action may begin a choice."""
    node = first.node
    if first.is_key("Tab") and first.after:
        node = first.snapshot.get(first.after.documents[0].focus)
    if node is None or first.kind not in ("click", "fill", "key") or node.editor:
        return None
    control = control_of(node)
    if says_it_opens_a_list(control) or takes_text(control):
        return control
    # A click on the page's background closes one list, and opens none.
    if control.tag in _BACKGROUND or sum(is_field(one) and one.seen for one in control.subtree()) > 1:
        return None
    leads_on = first.writes or (first.after is not None and first.after.url != first.snapshot.url)
    searches = control.role == "button" and wording.LOOKS.fullmatch(control.words)
    return None if searches or is_field(control) or control.role == "tab" or leads_on else control


def dropdown(actions: Sequence[Action]) -> Move | None:
    first = actions[0]
    if (control := _opened(first)) is None:
        return None
    typed, search = "", None
    for end, action in enumerate(actions, 1):
        node = action.node
        if node is None or not same_page(first, action):
            return None
        here = counterpart(control, action.snapshot)
        new = appeared(node, first.snapshot)
        is_own = new or (here is not None and surroundings(here, levels=3).holds(node))
        move = Move("choose", list(actions[:end]), control, first.snapshot, widget="list")
        move.typed, move.searched = bool(typed), typed
        if action.kind == "fill" and is_own and search in (None, node.id):
            typed, search = action.value, node.id
        elif end == 1:
            continue
        elif action.kind == "click" and not takes_text(node) and (new or (typed and vanished(node, action))):
            if ticks := [one for one in actions[end : end + 1] if _ticks(action, one)]:
                move.actions += ticks
            return _clicked(move, move.last, node)
        elif action.is_key("Tab", *TAG_KEYS):
            taken = _keyed(move, action)
            # Enter and the space bar also open a list.
            if taken or typed or action.value == "Tab":
                return taken
        elif not (
            is_own and (action.kind == "key" or (action.kind == "click" and (takes_text(node) or not typed)))
        ):
            return None
    return None


def _ticks(click: Action, action: Action) -> bool:
    """Whether the action is only the box of the clicked option answering the click."""
    clicked = click.node and action.snapshot.get(click.node.id)
    if action.kind != "check" or action.node is None or clicked is None or action.node.parent is None:
        return False
    return action.node.parent.holds(clicked) or clicked.holds(action.node)


def add_choice(previous: Move, move: Move) -> None:
    """A second choice in one control joins the first if both stay, and else replaces it."""
    previous.actions = [*previous.actions, *move.actions]
    previous.parts = previous.parts or move.parts
    previous.typed |= move.typed
    previous.widget = "tags" if "tags" in (previous.widget, move.widget) else "list"
    values = list(dict.fromkeys([*previous.values, *move.values]))
    kept = [value for value in values if _is_displayed(previous, value)]
    if previous.several and (previous.unreadable or not kept or move.value not in [*kept, *previous.values]):
        # A control that only counts its choices: a second click takes an option away again.
        previous.values = [value for value in values if (value in previous.values) != (value in move.values)]
        previous.unreadable = True
    elif previous.several or len(kept) > 1:
        previous.values, previous.several = kept, True
    else:
        previous.values = move.values


def _takes_away(previous: Move, action: Action) -> list[str]:
    """The choices that a click on a tag's cross removed."""
    control = counterpart(previous.element, action.snapshot)
    if not (previous.several and control and action.node and surroundings(control).holds(action.node)):
        return []
    left = _displayed(previous, action.after)
    lost = [text for text in _displayed(previous, action.snapshot) if text not in left]
    return [value for value in previous.values if value in lost and left]


def _open_lists(move: Move, snapshot: Snapshot) -> list[Node]:
    """What can still be seen of the move's list. A custom element keeps its options outside of that."""
    holders = [one for one in map(snapshot.get, _list_ids(move)) if one]
    parts = [*holders, *(child for one in holders for child in one.children if child.role == "option")]
    return [one for one in parts if one.seen and appeared(one, move.snapshot)]


def continued(previous: Move, actions: Sequence[Action]) -> int:
    """Add to a choice the next actions that belong to it, and say how many they are."""
    action, node = actions[0], actions[0].node
    if previous.widget not in ("list", "tags") or action.kind != "click" or node is None or action.loads_page:
        return 0
    lists = _open_lists(previous, action.snapshot)
    in_list = any(one.holds(node) for one in lists)
    if not in_list and (removed := _takes_away(previous, action)):
        previous.values = [value for value in previous.values if value not in removed]
        previous.actions.append(action)
        return 1
    if not lists or takes_text(node):
        return 0
    option, earlier = option_of(node, previous.snapshot), previous.parts["option"][0]
    is_button = pressable(node).role == "button" != earlier.role
    # Options that are custom elements share no wrapper but the control.
    in_list |= option.in_shadow and option.role == "option" and earlier.id in action.snapshot.seen_ids
    if in_list and (option.tag, option.role) == (earlier.tag, earlier.role) and not is_button:
        run = [action, *(one for one in actions[1:2] if _ticks(action, one))]
        previous.several |= previous.unreadable
        add_choice(previous, Move("choose", run, values=[label_of(option)], widget="list"))
        return len(run)
    control = counterpart(previous.element, action.snapshot)
    closes = all(vanished(one, action) for one in lists) and not action.writes
    if not (closes and (in_list or (control and control.holds(node)))):
        return 0
    previous.actions.append(action)
    previous.unreadable = not all(_is_displayed(previous, value) for value in previous.values)
    if in_list:
        previous.parts["closer"] = pressable(node), action.snapshot
    return 1
