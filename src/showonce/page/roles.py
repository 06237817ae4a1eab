"""What the markup says that an element is for."""

from showonce.page.snapshot import Node

_NAVIGATING = ("tab", "tablist", "menu", "menubar", "menuitem", "navigation", "toolbar")


def submits(node: Node) -> bool:
    stated = node.attrs.get("type", "submit").lower() if node.tag == "button" else node.input_type
    in_form = "form" in node.attrs or any(outer.tag == "form" for outer in node.ancestors())
    return stated in ("submit", "image") and in_form


def says_it_opens_a_list(node: Node) -> bool:
    """The browser itself draws the list of a `select` or a `datalist`."""
    opens = node.role == "combobox" or node.attrs.get("aria-haspopup") == "listbox"
    return opens and node.tag != "select" and "list" not in node.attrs


def is_navigation(node: Node) -> bool:
    return any(outer.tag == "nav" or outer.role in _NAVIGATING for outer in node.lineage())
