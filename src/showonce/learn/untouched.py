"""Fields that the teacher had no need to touch, because they already said what the row says."""

from collections.abc import Iterator, Mapping, Sequence

from showonce.learn.moves import Move
from showonce.learn.table import Table, name_likeness
from showonce.page.finding import group_name, group_of
from showonce.page.sections import takes_text
from showonce.page.snapshot import Node
from showonce.page.widgets import shows
from showonce.values.lists import split_list
from showonce.values.text import fold
from showonce.values.truth import as_yes_no

_ALIKE = 0.25


def untouched_fields(at: Move, moves: Sequence[Move]) -> Iterator[Node]:
    """Those of the form that this move sends."""
    touched = {move.element.id for move in moves if move.node}
    names = {
        (move.element.role, move.element.attrs.get("name"))
        for move in moves
        if move.node and "name" in move.element.attrs
    }
    form = next(
        (outer for outer in at.element.ancestors() if outer.tag == "form"), at.element.document.nodes[0]
    )
    for node in form.subtree():
        usable = node.visible and node.name is not None and not node.disabled and "readonly" not in node.attrs
        if usable and node.id not in touched and (node.role, node.attrs.get("name")) not in names:
            yield node


def implied_moves(at: Move, moves: Sequence[Move], unused: Mapping[str, str], table: Table) -> list[Move]:
    """A move for each unused cell that a field of the form already agrees with. Other rows will not."""
    implied = []
    fields = list(untouched_fields(at, moves))
    for column, cell in unused.items():
        found: list[tuple[float, Move]] = []
        for node in fields:
            likeness = name_likeness(column, node.words, node.attrs.get("name", ""))
            move = Move("choose", [at.last], node, at.snapshot, [cell])
            if node.role in ("checkbox", "switch"):
                move.verb, move.values = "check", ["yes" if node.checked else "no"]
                fits = likeness >= _ALIKE and table.is_yes_no(column) and as_yes_no(cell) == node.checked
            elif node.role == "radio":
                move.widget, move.values = "radios", [node.words]
                fits = bool(node.checked) and fold(node.words) == fold(cell)
                likeness = name_likeness(column, group_name(group_of(node))) if fits else 0
            elif node.tag == "select":
                move.widget, move.values = "select", [node.value or ""]
                value = next((option.value for option in node.options if option.label == node.value), "")
                fits = node.seen and (
                    fold(cell) == fold(move.value) or (likeness >= _ALIKE and fold(cell) == fold(value))
                )
            elif node.role == "combobox":
                move.widget = "list"
                fits = likeness >= _ALIKE and shows(node, cell)
            else:
                move.verb, move.widget = (
                    "fill",
                    "slider" if node.role == "slider" and node.tag != "input" else None,
                )
                fits = (
                    (takes_text(node) or node.role == "slider") and likeness >= _ALIKE and node.value == cell
                )
            if fits and (likeness or len(cell) > 2):
                found.append((likeness, move))
        found.sort(key=lambda pair: -pair[0])
        if found and (len(found) == 1 or found[0][0] > found[1][0]):
            implied.append(found[0][1])
            fields.remove(found[0][1].element)
    return implied


def as_one_choice(moves: list[Move], cells: Mapping[str, str]) -> list[Move]:
    """Ticks in a group of boxes are one choice when a cell lists their labels, as in `red, blue`."""
    result: list[Move] = []
    for move in moves:
        if move in [inner for one in result if one.widget == "boxes" for inner in one.inner]:
            continue
        group = group_of(move.element) if move.verb == "check" and move.element.role == "checkbox" else []
        ids = {node.id for node in group}
        ticks = [one for one in moves if one.verb == "check" and one.element.id in ids]
        labels = [one.element.words for one in ticks if one.value == "yes"]
        known = [node.words for node in group]
        if (
            len(group) > 1
            and labels
            and any(
                set(map(fold, split_list(cell, known))) == set(map(fold, labels)) for cell in cells.values()
            )
        ):
            actions = [action for one in ticks for action in one.actions]
            move = Move(
                "choose", actions, move.node, move.snapshot, labels, "boxes", several=True, inner=ticks
            )
        result.append(move)
    return result
