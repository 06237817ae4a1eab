"""A cell of a grid that turns into a field when it is clicked."""

from collections.abc import Sequence

from showonce.learn.gestures.elements import pressable, same_page
from showonce.learn.moves import Move
from showonce.page.grids import cell_of, editor_of, heading_of, lies_on
from showonce.page.sections import takes_text
from showonce.page.widgets import counterpart
from showonce.trace.actions import Action
from showonce.values.sameness import same_value


def edited_cell(actions: Sequence[Action]) -> Move | None:
    """Click, type, and press Enter or go elsewhere: the cell then shows the text."""
    first = actions[0]
    cell = cell_of(first.node) if first.node and first.kind == "click" else None
    if cell is None or first.node is None or pressable(first.node).role in ("button", "link"):
        return None
    if editor_of(cell, first.snapshot) or not heading_of(cell):
        return None
    run, value = [first], None
    for action in actions[1:]:
        here, node = counterpart(cell, action.snapshot), action.node
        if not (here and node and same_page(first, action) and (here.holds(node) or lies_on(node, here))):
            break
        if action.kind not in ("click", "key", "fill") or (value is not None and not takes_text(node)):
            return None
        run.append(action)
        value = action.value if action.kind == "fill" else value
        if value is not None and action.is_key("Enter", "Tab"):
            break
    if not value:
        return None
    move = Move("fill", run, cell, first.snapshot, [value], "cell")
    following = actions[len(run) : len(run) + 1]
    later = (counterpart(cell, action.after) for action in (run[-1], *following))
    shown = [one.text for one in later if one and one.text]
    move.unreadable = not any(same_value(value, text) for text in shown)
    return move if shown else None
