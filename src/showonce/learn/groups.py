"""What only the row can tell about a choice: that several clicks are one, and which text stands for it."""

from collections.abc import Collection, Mapping, Sequence

from showonce.learn.aiming import Decided
from showonce.learn.choosers import texts_offered
from showonce.learn.moves import Move
from showonce.page.groups import group_of
from showonce.page.snapshot import Node
from showonce.page.widgets import counterpart, divided_text, is_on, label_around
from showonce.values.lists import split_list
from showonce.values.text import fold


def _is_listed(labels: Sequence[str], cells: Collection[str], known: Sequence[str]) -> bool:
    wanted = set(map(fold, labels))
    return bool(wanted) and any(set(map(fold, split_list(cell, known))) == wanted for cell in cells)


def _joined(parts: list[Move], control: Node | None, labels: list[str]) -> Move:
    actions = [action for one in parts for action in one.actions]
    return Move("choose", actions, control, parts[0].snapshot, labels, several=True, inner=parts)


def _boxes(move: Move, moves: Sequence[Move], cells: Collection[str]) -> Move | None:
    """Ticks in a group of boxes are one choice when a cell lists their labels, as in `red, blue`."""
    if move.verb != "check" or move.element.role != "checkbox" or len(group := group_of(move.element)) < 2:
        return None
    ids = {node.id for node in group}
    ticks = [one for one in moves if one.verb == "check" and one.element.id in ids]
    state = {node.id: bool(node.checked) for node in group} | {t.element.id: t.value == "yes" for t in ticks}
    labels = [node.words for node in group if state[node.id]]
    if not _is_listed(labels, cells, [node.words for node in group]):
        return None
    choice = _joined(ticks, move.node, labels)
    choice.widget = "boxes"
    return choice


def _is_pressed_in(move: Move, options: Sequence[Node]) -> bool:
    """Whether it is one of several buttons that stay in. A plain click would let a pressed one out again."""
    return move.element.checked is not None and not move.commits and len(options) > 1


def _chips(move: Move, moves: Sequence[Move], cells: Collection[str]) -> Move | None:
    """So are clicks on options, side by side, that stay marked."""
    holder = move.element.parent if move.verb == "click" else None
    if holder is None:
        return None
    clicks = [
        one
        for one in moves
        if one.verb == "click"
        and not one.requests
        and one.element.parent
        and one.element.parent.id == holder.id
    ]
    now = counterpart(holder, clicks[-1].last.after) if move in clicks else None
    options = now.children if now else []
    labels = [option.text for option in options if is_on(option)]
    several = len(labels) > 1 or holder.attrs.get("aria-multiselectable") == "true"
    if not (several or _is_pressed_in(move, options)):
        return None
    if not _is_listed(labels, cells, [option.text for option in options]):
        return None
    choice = _joined(clicks, holder, labels)
    choice.several = several
    choice.widget, choice.parts = "chips", {"option": (move.element, move.snapshot)}
    return choice


def _name_by_cell(move: Move, cells: Collection[str]) -> None:
    """A record that was found by its code shows its name. Left so, every row would get that one record."""
    if move.widget not in ("list", "chooser") or move.several:
        return
    label = divided_text(move.parts["option"][0]) if "option" in move.parts else move.value
    known = {fold(cell) for cell in cells if cell}
    if fold(move.value) in known or any(label_around(cell, label) for cell in known):
        return
    typed = [move.searched, *(one.value for one in move.inner if one.verb == "fill")]
    key = next((text for text in [*texts_offered(move.inner), *typed] if fold(text) in known), None)
    if key and not any(cell in fold(label) for cell in known - {fold(key)} if len(cell) > 2):
        move.values, move.unreadable = [key], True


def as_one_choice(moves: list[Move], cells: Mapping[str, str]) -> list[Move]:
    result: list[Move] = []
    joined: set[Move] = set()
    for move in moves:
        if move not in joined:
            if not (isinstance(move, Decided) and move.aim and move.aim.target.fits != "exactly"):
                _name_by_cell(move, cells.values())
            choice = _boxes(move, moves, cells.values()) or _chips(move, moves, cells.values())
            joined.update(choice.inner if choice else ())
            result.append(choice or move)
    return result
