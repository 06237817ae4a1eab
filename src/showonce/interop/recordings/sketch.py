"""Deeds as the learner's moves, on pages that hold nothing but the elements that were worked."""

from collections.abc import Collection, Sequence
from typing import Any

from showonce.interop.recordings.commits import leaves_the_form_alone
from showonce.interop.recordings.deeds import CHECKS, ENTRIES, Deed
from showonce.interop.recordings.elements import Element
from showonce.learn.aiming import Aim, Decided
from showonce.learn.moves import Verb
from showonce.page.request import Request
from showonce.page.snapshot import Snapshot
from showonce.program.targets import Target
from showonce.program.template import literal
from showonce.trace.actions import Action
from showonce.trace.events import Event

# As in `snapshot.js`.
_DRAWN, _SECRET = 1, 64
_VERBS: dict[str, Verb] = {
    "go": "go", "close": "close", "click": "click", "key": "press",
    "fill": "fill", "choose": "choose", "check": "check", "upload": "upload",
}  # fmt: skip


def target_for(element: Element) -> Target:
    selectors, spare = element.ranked()
    return Target(selectors=selectors, spare=spare, window=element.window, framed=element.framed)


def _stays(deed: Deed) -> bool:
    if deed.verb in ENTRIES:
        return deed.arrives_at is None
    return deed.verb in ("click", "key") and leaves_the_form_alone(deed)


def _pages(deeds: Sequence[Deed]) -> list[list[Deed]]:
    pages: list[list[Deed]] = [[]]
    for deed in deeds:
        pages[-1].append(deed)
        if not _stays(deed):
            pages.append([])
    return pages


def _snapshot(nodes: dict[int, list[Any]]) -> Snapshot:
    root = [0, -1, "body", {}, "", "", _DRAWN, None, None]
    page = {"id": 0, "url": "", "base": "", "title": "", "frame": None, "focus": 0}
    return Snapshot([{**page, "nodes": [root, *nodes.values()]}])


def _node(node_id: int, element: Element, *, secret: bool) -> list[Any]:
    attributes = {name: value for name in ("name", "id", "type") if (value := element.attribute(name))}
    control = {"role": element.role, "name": element.words}
    return [node_id, 0, element.tag, attributes, "", "", _DRAWN | _SECRET * secret, None, control]


def _move(number: int, deed: Deed, node_id: int, snapshot: Snapshot) -> Decided:
    node, window = snapshot.get(node_id), deed.element.window if deed.element else 0
    action = Action(number, "click", Event("down", window=window), node, snapshot)
    action.after = snapshot if _stays(deed) else None
    if deed.arrives_at is not None:
        action.requests.append(Request("GET", deed.arrives_at, loads_page=True))
    for dialog in deed.dialogs:
        reply = dialog.text or ""
        action.dialogs.append(Event("dialog", value=dialog.says, checked=dialog.answer == "ok", reply=reply))
    move = Decided(_VERBS[deed.verb], [action], node, snapshot, list(deed.values), typed=deed.searched)
    if deed.element:
        target = target_for(deed.element)
        parts = {"hover": target_for(deed.hover)} if deed.hover else {}
        changes = {"parts": parts, "stays": deed.verb not in ENTRIES and _stays(deed)}
        move.aim = Aim(literal(deed.words or deed.element.words), None, target.model_copy(update=changes))
        move.names = [deed.element.words, *deed.element.names]
        move.widget, move.several = "list" if deed.in_list else None, len(deed.values) > 1
    return move


def sketched(deeds: Sequence[Deed], passwords: Collection[Deed]) -> dict[Deed, Decided]:
    """A move for each deed but the checks."""
    acts = [deed for deed in deeds if deed.verb not in CHECKS]
    distinct: list[Element] = []
    moves: dict[Deed, Decided] = {}

    def id_of(element: Element) -> int:
        known = next((at for at, other in enumerate(distinct) if element.is_same(other)), len(distinct))
        distinct[known : known + 1] = [element]
        return known + 1

    for page in _pages(acts):
        ids = {deed: id_of(deed.element) for deed in page if deed.element}
        secret = {ids[deed] for deed in page if deed in passwords}
        snapshot = _snapshot({at: _node(at, deed.on, secret=at in secret) for deed, at in ids.items()})
        for deed in page:
            moves[deed] = _move(len(moves), deed, ids.get(deed, -1), snapshot)
    return moves
