"""Which of a page's options belong to the thing that is being ordered."""

import re
from collections.abc import Callable, Sequence

from showonce.page.finding import record_of
from showonce.page.options.model import Option
from showonce.page.snapshot import Node

_DIALOG = re.compile(r"modal|dialog|drawer", re.IGNORECASE)
_SMALLEST_DIALOG_PX = 150


def _covers(node: Node, other: Node) -> bool:
    over, under = node.box, other.box
    if over is None or under is None or not (other.seen and other.index < node.index and other.text):
        return False
    across = min(over.x + over.width, under.x + under.width) - max(over.x, under.x)
    down = min(over.y + over.height, under.y + under.height) - max(over.y, under.y)
    return across > under.width / 2 and down > under.height / 2


def is_dialog(node: Node) -> bool:
    """It says so, or it is large and lies over what stands before it."""
    if node.parent is None or node.tag == "body":
        return False
    if node.role in ("dialog", "alertdialog") or _DIALOG.search(node.attrs.get("class", "")):
        return True
    is_large = node.box is not None and min(node.box[2:]) >= _SMALLEST_DIALOG_PX
    # Further in, a block covers the floated one beside it.
    near_the_top = len(list(node.ancestors())) <= 3
    return is_large and near_the_top and any(_covers(node, other) for other in node.parent.children)


def scope_of(button: Node | None, record: str | None, options: Sequence[Option]) -> Callable[[Node], bool]:
    """A test for the nodes that go with the button that ends the form, and not with another item or form."""
    if button is None:
        return lambda node: True
    dialogs = [outer for outer in button.ancestors() if is_dialog(outer)]
    if around := (record and record_of(button, record)) or (dialogs and dialogs[-1]):
        return around.holds
    form = record_of(button, "form")
    if form is None or not any(option.node and form.holds(option.node) for option in options):
        return lambda node: True
    return lambda node: record_of(node, "form") in (None, form)
