"""Merging raw events into actions, each with the page before it and what followed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from showonce.page.glance import Glance
from showonce.page.request import Request
from showonce.page.snapshot import Node, Snapshot
from showonce.trace.events import Event

Kind = Literal[
    "click", "drag", "key", "fill", "select", "check", "upload", "pick", "go", "back", "close",
    "all_pages", "next_row", "start_rows", "end_rows",
]  # fmt: skip
MARKS = ("all_pages", "next_row", "start_rows", "end_rows")

# A page that goes back or closes itself does so this soon after the click; a person takes longer.
_REFLEX_S = 0.5
_NOTHING = Snapshot([])


@dataclass(eq=False)
class Action:
    id: int
    """The index of its first event, which stays the same as the trace grows."""
    kind: Kind
    event: Event
    node: Node | None = None
    snapshot: Snapshot = _NOTHING
    value: str = ""
    shown: str | None = None
    """What the page made of a typed value."""
    checked: bool | None = None
    typed: bool = False
    under: list[int] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    glances: list[Glance] = field(default_factory=list)
    after: Snapshot | None = None
    """The next snapshot of the same tab, which may be of another page."""
    dialog: Event | None = None
    download: str | None = None
    opened_window: bool = False
    closed_window: bool = False

    @property
    def window(self) -> int:
        return self.event.window

    def later(self, node: Node) -> Node | None:
        """The node as it was after this action."""
        return self.after.get(node.id) if self.after else None


def _input_kind(node: Node) -> Kind:
    if node.tag == "select":
        return "select"
    kinds: dict[str, Kind] = {"checkbox": "check", "radio": "check", "file": "upload"}
    return kinds.get(node.input_type, "fill")


def _is_own_doing(last: Action | None, event: Event) -> bool:
    """Whether the page itself went back or closed, in answer to a click."""
    if last is None or last.kind not in ("click", "key") or last.window != event.window:
        return False
    wrote = event.type == "closed" and any(request.writes for request in last.requests)
    return wrote or (event.time - last.event.time < _REFLEX_S and not (last.glances and event.type == "back"))


def merge(events: Sequence[Event]) -> tuple[list[Action], set[str]]:
    """The actions, and the endpoints that pages call by themselves."""
    actions: list[Action] = []
    background: set[str] = set()
    waiting: list[Action] = []
    """Those that have no snapshot after them yet."""
    last: Action | None = None

    for index, event in enumerate(events):
        node = event.snapshot.get(event.node) if event.snapshot and event.node else None
        if event.snapshot:
            for action in [action for action in waiting if action.window >= event.window]:
                action.after = event.snapshot
                waiting.remove(action)
        kind: Kind | None = None
        match event.type:
            case "down" | "key" | "pick" if node:
                kind = "click" if event.type == "down" else event.type
            case "activate" if node:
                enter = last if last and last.kind == "key" and last.value == "Enter" else None
                if enter and enter.node and enter.node.id == node.id:
                    enter.kind = "click"
                elif not (enter and event.time - enter.event.time < _REFLEX_S):
                    kind = "click"
            case "input" if node:
                kind = _input_kind(node)
            case "input" | "shows":
                field_action = next(
                    (
                        a
                        for a in reversed(actions)
                        if a.node
                        and a.node.id == event.node
                        and a.kind not in ("click", "key", "drag", "pick")
                    ),
                    None,
                )
                if field_action and event.type == "input":
                    field_action.value, field_action.checked, field_action.shown = (
                        event.value,
                        event.checked,
                        None,
                    )
                    field_action.typed |= event.typed
                elif (
                    field_action
                    and event.value
                    and not any(
                        r.writes for a in actions[actions.index(field_action) + 1 :] for r in a.requests
                    )
                ):
                    field_action.shown = event.value
            case "drop" if last and last.kind == "click":
                last.kind, last.under = "drag", [] if event.selecting else event.under
            case "request" if event.request:
                if last:
                    last.requests.append(event.request)
                elif event.request.writes:
                    background.add(event.request.endpoint)
            case "glance" | "rest" if last and event.glance:
                last.glances.append(event.glance)
            case "dialog" if last:
                last.dialog = last.dialog or event
                last.glances.append(
                    Glance(lines=[event.value], notices=[event.value])
                ) if event.checked is None else None
            case "download" if last:
                last.download = event.value
            case "opened" if last:
                last.opened_window = True
            case "back" | "closed" if last and _is_own_doing(last, event):
                last.closed_window = event.type == "closed"
            case "closed" if not (last and last.download is not None):
                kind = "close"
            case "go" | "back" | "all_pages" | "next_row" | "start_rows" | "end_rows":
                kind = event.type
        if kind:
            action = Action(
                index,
                kind,
                event,
                node,
                event.snapshot or _NOTHING,
                event.value,
                checked=event.checked,
                typed=event.typed,
            )
            actions.append(action)
            if kind not in MARKS and kind != "pick":
                last = action
                waiting.append(action)
    return actions, background
