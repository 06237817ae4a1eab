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
_INPUTS = ("fill", "select", "check", "upload")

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
    intercepted: bool = False
    twice: bool = False
    """It is the second click of a double click."""
    under: list[int] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    glances: list[Glance] = field(default_factory=list)
    after: Snapshot | None = None
    """The next snapshot of the same tab, which may be of another page."""
    dialogs: list[Event] = field(default_factory=list)
    download: str | None = None
    opened_window: bool = False
    closed_window: bool = False

    @property
    def window(self) -> int:
        return self.event.window

    @property
    def loads_page(self) -> bool:
        return any(request.loads_page for request in self.requests)

    @property
    def writes(self) -> bool:
        return any(request.writes for request in self.requests)

    def is_key(self, *keys: str) -> bool:
        return self.kind == "key" and self.value in keys

    def later(self, node: Node) -> Node | None:
        """The node as it was after this action."""
        return self.after.get(node.id) if self.after else None

    def take_value(self, event: Event) -> None:
        self.value, self.checked, self.shown = event.value, event.checked, None
        self.typed |= event.typed
        self.intercepted = event.intercepted


def _input_kind(node: Node) -> Kind:
    if node.tag == "select":
        return "select"
    kinds: dict[str, Kind] = {"checkbox": "check", "radio": "check", "file": "upload"}
    return kinds.get(node.input_type, "fill")


def _leads_away(node: Node | None) -> bool:
    links = (outer.attrs.get("href", "#") for outer in node.lineage() if outer.tag == "a") if node else ()
    return any(href != "#" and not href.startswith("javascript:") for href in links)


def _is_own_doing(last: Action, event: Event) -> bool:
    """Whether the page itself went back or closed, in answer to a click."""
    if last.kind not in ("click", "key") or last.window != event.window:
        return False
    at_once = event.time - last.event.time < _REFLEX_S
    if event.type == "closed":
        return at_once or last.writes
    return at_once and not last.glances and not _leads_away(last.node)


class _Merger:
    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.background: set[str] = set()
        self._waiting: list[Action] = []
        """Those that have no snapshot after them yet."""
        self._last: Action | None = None

    def hear(self, index: int, event: Event) -> None:
        node = event.snapshot.get(event.node) if event.snapshot and event.node else None
        if event.snapshot:
            for action in self._waiting:
                action.after = event.snapshot if action.window >= event.window else None
            self._waiting = [action for action in self._waiting if action.after is None]
        if (kind := self._begun(event, node)) is None:
            self._note(event)
            return
        action = Action(index, kind, event, node, event.snapshot or _NOTHING)
        action.take_value(event)
        self.actions.append(action)
        if kind not in MARKS and kind != "pick":
            self._last = action
            self._waiting.append(action)

    def _begun(self, event: Event, node: Node | None) -> Kind | None:
        """The kind of action that the event begins, if it begins one."""
        last = self._last
        match event.type:
            case "down" if node:
                return "click"
            case "key" | "pick" if node:
                return event.type
            case "activate" if node:
                return None if self._caused_by_key(event) else "click"
            case "input" if node and self._repeats_itself(event):
                return None
            case "input" if node:
                return _input_kind(node)
            case "back" | "closed" if last and _is_own_doing(last, event):
                last.closed_window = event.type == "closed"
            case "closed" if not (last and last.download is not None):
                return "close"
            case "go" | "back" | "all_pages" | "next_row" | "start_rows" | "end_rows":
                return event.type
        return None

    def _repeats_itself(self, event: Event) -> bool:
        """Enter in a field can make it report the text that it has already."""
        typed, key = self.actions[-2:] if len(self.actions) > 1 else (None, None)
        if typed is None or key is None or not key.is_key("Enter") or typed.kind != "fill":
            return False
        same = typed.event.node == key.event.node == event.node and typed.value == event.value
        if not same or event.time - key.event.time >= _REFLEX_S:
            return False
        key.after = None
        self._waiting.append(key)
        return True

    def _caused_by_key(self, click: Event) -> bool:
        """A key on a button is a click. Enter in a field clicks the form's button, and stays a key."""
        key = self._last
        if key is None or not key.is_key("Enter", " "):
            return False
        if key.event.node == click.node:
            key.kind, key.value, key.after = "click", "", None
            self._waiting.append(key)
            return True
        if click.time - key.event.time >= _REFLEX_S:
            return False
        key.after = None
        self._waiting.append(key)
        return True

    def _note(self, event: Event) -> None:
        """Add the event to the action that it belongs to."""
        last = self._last
        if last is None:
            if event.request and event.request.writes:
                self.background.add(event.request.endpoint)
            return
        match event.type:
            case "input" | "shows":
                self._note_value(event)
            case "twice" if last.kind == "click":
                last.twice = True
            case "drop" if last.kind == "click":
                last.kind, last.under = "drag", [] if event.selecting else event.under
            case "request" if event.request:
                last.requests.append(event.request)
            case "glance" | "rest" if event.glance:
                last.glances.append(event.glance)
            case "dialog":
                last.dialogs.append(event)
                if event.checked is None:
                    last.glances.append(Glance(lines=[event.value], notices=[event.value]))
            case "download":
                last.download = event.value
            case "opened":
                last.opened_window = True

    def _note_value(self, event: Event) -> None:
        wrote = False
        for action in reversed(self.actions):
            if action.kind in _INPUTS and action.event.node == event.node:
                if event.type == "input":
                    action.take_value(event)
                elif event.value and not wrote:
                    action.shown = event.value
                return
            wrote |= action.writes


def merge(events: Sequence[Event]) -> tuple[list[Action], set[str]]:
    """The actions, and the endpoints that pages call by themselves."""
    merger = _Merger()
    for index, event in enumerate(events):
        merger.hear(index, event)
    return merger.actions, merger.background
