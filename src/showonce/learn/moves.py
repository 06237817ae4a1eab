"""A move is one thing that the teacher meant to do, however many actions it took."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from showonce.page.glance import Glance
from showonce.page.request import Request
from showonce.page.snapshot import Node, Snapshot
from showonce.program.lists import FieldPath
from showonce.program.targets import Widget
from showonce.trace.actions import Action

Verb = Literal[
    "click", "press", "drag", "fill", "choose", "check", "upload", "pick", "go", "back", "close", "all_pages"
]
ENTERING = ("fill", "choose", "check", "upload")


@dataclass(eq=False)
class Move:
    verb: Verb
    actions: list[Action]
    node: Node | None = None
    snapshot: Snapshot = field(default_factory=lambda: Snapshot([]))
    values: list[str] = field(default_factory=list)
    """What was typed or picked, or the label of each choice."""
    widget: Widget | None = None
    several: bool = False
    typed: bool = False
    searched: str = ""
    """What was typed to find an option."""
    unreadable: bool = False
    parts: dict[str, tuple[Node, Snapshot]] = field(default_factory=dict)
    """The widget's other elements, each with a snapshot that shows it."""
    inner: list[Move] = field(default_factory=list)
    """The moves inside a chooser."""
    path: FieldPath | None = None
    """Where the node lies in the item of the loop that this move belongs to."""
    commits: bool = False
    names: list[str] = field(default_factory=list)
    """What the field is called, where it is a column or a path and so has no element."""

    @classmethod
    def of(cls, verb: Verb, action: Action, node: Node | None = None) -> Move:
        values = [action.value] if verb != "click" else []
        return cls(verb, [action], node or action.node, action.snapshot, values, typed=action.typed)

    @property
    def id(self) -> int:
        return self.last.id

    @property
    def last(self) -> Action:
        return self.actions[-1]

    @property
    def value(self) -> str:
        return self.values[-1] if self.values else ""

    @property
    def element(self) -> Node:
        assert self.node is not None
        return self.node

    @property
    def window(self) -> int:
        return self.actions[0].window

    @property
    def requests(self) -> list[Request]:
        return [request for action in self.actions for request in action.requests]

    @property
    def before(self) -> Glance:
        return self.last.event.glance or Glance()

    @property
    def loads_page(self) -> bool:
        return any(request.loads_page for request in self.requests) or self.last.opened_window

    @property
    def fetches_a_file(self) -> bool:
        after = self.last.after
        is_blob = after is not None and after.url.startswith("blob:")
        return self.last.download is not None or is_blob or any(request.is_file for request in self.requests)

    def same_element(self, other: Move) -> bool:
        """Also on another load of the page."""
        if self.node is None or other.node is None:
            return False
        if self.node.id == other.node.id:
            return True
        traits = [(n.tag, n.role, n.words, n.attrs.get("name")) for n in (self.node, other.node)]
        return traits[0] == traits[1] and other.snapshot.get(self.node.id) is None
