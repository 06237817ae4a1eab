"""Fields that the teacher had no need to touch, because they already said what the row says."""

from collections.abc import Iterator, Mapping, Sequence

from showonce.learn.moves import Move
from showonce.learn.table import Table, name_likeness
from showonce.page.counters import counter_of
from showonce.page.groups import group_name, group_of
from showonce.page.labels import labels_before
from showonce.page.roles import says_it_opens_a_list
from showonce.page.sections import takes_text
from showonce.page.snapshot import Node
from showonce.page.widgets import shows
from showonce.values.text import fold
from showonce.values.truth import as_yes_no

_ALIKE = 0.25


def _untouched(at: Move, moves: Sequence[Move]) -> Iterator[Node]:
    """The elements of the form that this move sends."""
    worked = [one.element for move in moves for one in (move, *move.inner) if one.node]
    touched = {node.id for node in worked}
    names = {(node.role, node.attrs["name"]) for node in worked if "name" in node.attrs}
    forms = (outer for outer in at.element.ancestors() if outer.tag == "form")
    for node in next(forms, at.element.document.nodes[0]).subtree():
        is_new = node.id not in touched and (node.role, node.attrs.get("name")) not in names
        if node.visible and not node.disabled and is_new:
            yield node


def untouched_fields(at: Move, moves: Sequence[Move]) -> Iterator[Node]:
    return (node for node in _untouched(at, moves) if node.name is not None and "readonly" not in node.attrs)


def _counted(node: Node, cell: str) -> bool:
    """Whether the node is the number of a counter that cannot be typed into, and reads as the cell."""
    if cell not in (node.own_text, node.value) or (takes_text(node) and "readonly" not in node.attrs):
        return False
    counter = counter_of(node)
    return counter is not None and counter.number is node


def _agreeing(node: Node, column: str, cell: str, table: Table) -> tuple[float, Move] | None:
    """If the field says what the cell does: how alike they are named, and the move that enters it."""
    move = Move("choose", [], node, values=[cell])
    if _counted(node, cell):
        move.verb, move.widget = "fill", "stepper"
        likeness = name_likeness(column, node.name or "", *labels_before(node)[:1])
        return (likeness, move) if likeness >= _ALIKE else None
    if node.name is None or ("readonly" in node.attrs and not says_it_opens_a_list(node)):
        return None
    likeness = name_likeness(column, node.words, node.attrs.get("name", ""))
    alike = likeness >= _ALIKE
    if node.role in ("checkbox", "switch"):
        move.verb, move.values = "check", ["yes" if node.checked else "no"]
        fits = alike and table.is_yes_no(column) and as_yes_no(cell) == node.checked
    elif node.role == "radio":
        move.widget, move.values = "radios", [node.words]
        fits = bool(node.checked) and fold(node.words) == fold(cell)
        likeness = name_likeness(column, group_name(group_of(node))) if fits else 0
    elif node.tag == "select":
        move.widget, move.values = "select", [node.value or ""]
        code = next((option.value for option in node.options if option.label == node.value), "")
        fits = node.seen and (fold(cell) == fold(move.value) or (alike and fold(cell) == fold(code)))
    elif says_it_opens_a_list(node):
        move.widget = "list"
        fits = alike and shows(node, cell)
    else:
        move.verb, move.widget = "fill", "slider" if node.role == "slider" and node.tag != "input" else None
        fits = (takes_text(node) or node.role == "slider") and alike and node.value == cell
    return (likeness, move) if fits and (likeness or len(cell) > 2) else None


def implied_moves(at: Move, moves: Sequence[Move], unused: Mapping[str, str], table: Table) -> list[Move]:
    """A move for each unused cell that a field of the form already agrees with. Other rows will not."""
    implied = []
    nodes = list(_untouched(at, moves))
    for column, cell in unused.items():
        found = list(filter(None, (_agreeing(node, column, cell, table) for node in nodes)))
        found.sort(key=lambda pair: -pair[0])
        if found and (len(found) == 1 or found[0][0] > found[1][0]):
            move = found[0][1]
            move.actions, move.snapshot = [at.last], at.snapshot
            implied.append(move)
            nodes.remove(move.element)
    return implied
