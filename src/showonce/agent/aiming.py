"""From a written step, which may name an element by its reference, to one that the interpreter can run."""

from collections.abc import Mapping

from showonce.agent.bounds import Bounds
from showonce.engine.inputs import Inputs
from showonce.engine.stops import Failed
from showonce.page.describing import describe
from showonce.page.finding import Query, find
from showonce.page.sections import is_field, takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.program import steps as s
from showonce.program.model import NO_TARGET
from showonce.program.targets import Target
from showonce.program.template import literal
from showonce.values.text import fold

References = Mapping[str, int]
"""The id of the node behind each reference."""

# The gate, not the page's own question, decides whether anything is sent.
_AGREE = [s.Dialog(says="*")]


def text_of(template: str) -> str:
    return Inputs().render(template) if template else ""


def node_for(written: str, verb: str, snapshot: Snapshot, references: References) -> Node:
    words = text_of(written)
    if words in references:
        node = snapshot.get(references[words])
        if node is None:
            raise Failed(f"The element {words} has left the page.")
        # The interpreter points at a menu to bring out its entries.
        if not (node.visible or (verb == "click" and node.role in ("link", "menuitem"))):
            raise Failed(f'"{node.words[:60]}" is hidden. Open what holds it first.')
        return node
    found = find(snapshot, Query(verb, words, None, NO_TARGET))
    if len(found) != 1:
        raise Failed(f'{len(found) or "No"} elements to {verb} are called "{words}". Use a reference.')
    return found[0]


def _fitted(step: s.AimedStep, node: Node, bounds: Bounds) -> s.AimedStep:
    """Models mix up the verbs for fields. A value is never forced into what cannot take it."""
    if not isinstance(step, s.Entering):
        return step
    what = f'The {node.role or "text"} "{node.words[:60]}"'
    if isinstance(step.value, s.Secret):
        if not node.secret:
            raise Failed(f"{what} is no password field, and only those take a secret.")
        return step
    if node.secret and not bounds.is_stated(text_of(step.value)):
        raise Failed(f'{what} takes a secret, as in {{"secret": "password"}}.')
    if node.tag == "select" and isinstance(step, s.Fill | s.Choose):
        return s.Choose(choose=step.words, value=step.value)
    if isinstance(step, s.Choose) and node.role == "textbox" and "readonly" not in node.attrs:
        return s.Fill(fill=step.words, value=step.value)
    if (
        isinstance(step, s.Choose)
        and node.checked is not None
        and fold(text_of(step.value)) == fold(node.words)
    ):
        return s.Check(check=step.words)
    fits = {
        "fill": takes_text(node) or node.role == "slider",
        "choose": node.checked is None and (is_field(node) or node.role in ("button", "listbox", "")),
        "check": node.checked is not None,
        "upload": node.role == "file",
    }
    if not fits[step.verb]:
        raise Failed(f"{what} takes no {step.verb} step.")
    return step


def _described(node: Node, verb: str, snapshot: Snapshot) -> tuple[str, str | None, Target]:
    words, section, target = describe(node, snapshot, private=lambda text: False)
    # Healing would take another element than the one that was chosen.
    target = target.model_copy(update={"fingerprint": None, "secret": node.secret, "reformats": True})
    found = find(snapshot, Query(verb, words, section, target), hidden=not node.visible)
    same_link = len(found) == 1 and node.role == "link" and found[0].address("href") == node.address("href")
    if found != [node] and not same_link:
        raise Failed(f'"{words[:60]}" cannot be told from the elements like it.')
    return words, section, target


def aimed(
    step: s.AimedStep, snapshot: Snapshot, references: References, bounds: Bounds, *, window: int
) -> tuple[s.AimedStep, Target, Node]:
    """The step in the words of the page, with the target by which the interpreter finds just that element."""
    visible = bounds.visible(snapshot)
    node = node_for(step.words, step.verb, visible, references)
    step = _fitted(step, node, bounds)
    words, section, target = _described(node, step.verb, snapshot)
    changes: dict[str, object] = {
        "at" if isinstance(step, s.Press) else step.verb: literal(words),
        "section": section and literal(section),
        "dialogs": _AGREE,
    }
    # Any click may be the one that sends the form, so the fields are read back before each.
    place: dict[str, object] = {"window": window, "ends_form": not isinstance(step, s.Entering)}
    if isinstance(step, s.Drag):
        onto, _, there = _described(node_for(step.to, "drag", visible, references), "drag", snapshot)
        changes["to"], place["parts"] = literal(onto), {"to": there.model_copy(update={"window": window})}
    return step.model_copy(update=changes), target.model_copy(update=place), node
