"""Which of a page's options belong to the thing that is being ordered."""

import re
from collections.abc import Callable, Sequence

from showonce.page.finding import record_of
from showonce.page.options.model import Option
from showonce.page.snapshot import Node

_DIALOG = re.compile(r"modal|dialog|drawer", re.IGNORECASE)


def is_dialog(node: Node) -> bool:
    named = node.tag not in ("body", "html") and _DIALOG.search(node.attrs.get("class", ""))
    return node.role in ("dialog", "alertdialog") or bool(named)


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
