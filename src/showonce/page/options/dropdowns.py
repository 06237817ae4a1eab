"""The entries of a drop-down that is no `select`, which can be read only while it is open."""

from showonce.page.finding import innermost
from showonce.page.labels import labels_before
from showonce.page.options.model import Known, Option
from showonce.page.options.naming import Names, pieces
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import like, shows


def label_of_list(control: Node) -> str:
    """Its own text is its present value."""
    names = Names(control.document)
    stated = control.name if control.role == "combobox" else names.stated(control)
    return stated or next(iter(labels_before(control)), "") or names.group(control, [])


def entries_of(control: Node, closed: Snapshot, opened: Snapshot, known: Known) -> list[Option]:
    new = [node for node in opened.nodes if node.seen and node.id not in closed.seen_ids]
    taught = (like(new, build.parts["option"]) for build in known.lists if "option" in build.parts)
    entries = [node for node in new if node.role == "option"] or next(filter(None, taught), [])
    entries = entries or innermost([node for node in new if node.own_text])
    group = label_of_list(control)
    return [
        Option(
            "radio",
            texts[0],
            group,
            control,
            tuple(texts[1:]),
            on=shows(control, node.text),
            entry=node.text,
            disabled=node.disabled,
        )
        for node in entries
        if (texts := pieces(node))
    ]
