"""Targets for widgets that have no name of their own, and for the parts of widgets."""

from showonce.learn.moves import Move
from showonce.page.describing import Private, stable_attributes, stable_classes
from showonce.page.fingerprints import take_fingerprint
from showonce.page.labels import find_labelled, labels_before
from showonce.page.sections import is_field
from showonce.page.snapshot import Node
from showonce.page.widgets import counterpart
from showonce.program.targets import Target

_SHOW_THEIR_VALUE = ("list", "chips", "chooser", "calendar", "stepper", "slider", "toggle")


def built_like(node: Node, *others: Node) -> Target:
    """What the node has in common with the others, which are its siblings or itself at another time."""
    classes = [name for name in stable_classes(node) if all(name in other.classes for other in others)]
    return Target(role=node.role, tag=node.tag, classes=classes[:1])


def labelled_target(move: Move, private: Private) -> tuple[str, Target] | None:
    """The words before the move's widget, and a target that they lead to."""
    node = move.element
    if move.widget not in _SHOW_THEIR_VALUE or (is_field(node) and node.name):
        return None
    later = counterpart(node, move.last.after) or node
    lasting = [words for words in labels_before(node) if words in labels_before(later) and not private(words)]
    place = {"framed": node.document.frame is not None, "shadow": node.in_shadow}
    plain = built_like(node, later).model_copy(update={"labelled": True, "widget": move.widget, **place})
    shown = [one for one in move.snapshot.nodes if one.visible]
    for target in (plain, plain.model_copy(update={"attributes": stable_attributes(node, private)})):
        if lasting and find_labelled(shown, target, lasting[0]) == [node]:
            fingerprint = take_fingerprint(node, private=private)
            return lasting[0], target.model_copy(update={"fingerprint": fingerprint})
    return None
