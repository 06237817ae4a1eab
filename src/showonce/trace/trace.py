"""One demonstration, and its form on disk."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from typing import Any, Literal

from showonce.errors import BadInput
from showonce.page.glance import Glance
from showonce.page.request import Request
from showonce.page.snapshot import Snapshot
from showonce.trace.asked import Asked
from showonce.trace.events import Event, Picking
from showonce.trace.requests import RequestNotes
from showonce.trace.secrecy import HIDDEN, scrubbed

FORMAT = 1
_WITH_VALUE = ("input", "shows")
# The first few letters of a password are also ordinary words.
_SHORTEST_TELLING_PART = 4


@dataclass
class Corrections:
    """What the teacher has said about actions, by their ids."""

    undone: set[int] = field(default_factory=set)
    once: dict[int, Literal["before", "after"]] = field(default_factory=dict)
    commits: dict[int, bool] = field(default_factory=dict)
    values: dict[int, str] = field(default_factory=dict)
    """The template that the step is to enter."""
    requests: RequestNotes = field(default_factory=RequestNotes)


@dataclass
class Trace:
    start: str | None = None
    today: datetime = field(default_factory=datetime.now)
    events: list[Event] = field(default_factory=list)
    rows: list[dict[str, str]] = field(default_factory=list)
    """The row of each pass. A `next_row` event ends a pass."""
    corrections: Corrections = field(default_factory=Corrections)
    signed_in_by_hand: bool = False
    question: Asked | None = None
    instruction: str = field(default="", kw_only=True)
    """The sentence that it carries out."""

    def secret_fields(self) -> set[int]:
        return {
            e.node for e in self.events if e.snapshot and (node := e.snapshot.get(e.node)) and node.secret
        }

    def secrets(self) -> set[str]:
        """What was typed into password fields, slips included. It is in memory only."""
        secret = self.secret_fields()
        final: dict[tuple[int, int], str] = {}
        edits = 0
        for event in self.events:
            edits += event.snapshot is not None
            if event.type == "input" and event.node in secret:
                final[event.node, edits] = event.value
        return set(filter(None, final.values()))


def _held_by(trace: Trace, nodes: set[int]) -> set[str]:
    """All that these fields held at any time. A page can echo a password key by key."""
    held = {event.value for event in trace.events if event.node in nodes and event.type in _WITH_VALUE}
    for snapshot in (event.snapshot for event in trace.events if event.snapshot):
        held |= {node.value for node in map(snapshot.get, nodes) if node and node.value}
    return {value for value in held if len(value) >= _SHORTEST_TELLING_PART}


def _private_document(document: dict[str, Any], private: set[int]) -> dict[str, Any]:
    def kept(node: list[Any]) -> list[Any]:
        node_id, _, tag, attributes, *_, control = node
        if tag == "input" and attributes.get("type") == "hidden":
            return [*node[:8], None]
        if node_id in private and control:
            return [*node[:3], {**attributes, "value": ""}, *node[4:8], {**control, "value": ""}]
        return node

    return {**document, "nodes": list(map(kept, document["nodes"]))}


def _private_event(event: Event, private: set[int]) -> dict[str, Any]:
    data = {f.name: getattr(event, f.name) for f in fields(event) if f.name != "type"}
    if event.node in private and event.type in _WITH_VALUE:
        data["value"] = HIDDEN
    data |= {
        "snapshot": event.snapshot and [_private_document(one, private) for one in event.snapshot.raw],
        "request": event.request and asdict(replace(event.request, body="")),
        "glance": event.glance and asdict(event.glance),
        "picking": event.picking and asdict(event.picking),
    }
    return {key: value for key, value in data.items() if value or (value is False and key == "checked")}


def dumps(trace: Trace, *, never: Iterable[int] = ()) -> str:
    """JSON without secrets, hidden fields, request bodies, or the values of the nodes in `never`."""
    private, typed = {*never} | trace.secret_fields(), trace.secrets()
    secrets = typed | _held_by(trace, private)
    # A row that was offered and not entered has a secret of its own in such a column.
    columns = {name for row in trace.rows for name, cell in row.items() if cell in typed}
    rows = [{name: HIDDEN if name in columns else cell for name, cell in row.items()} for row in trace.rows]
    return json.dumps(
        {
            "format": FORMAT,
            "question": trace.question and scrubbed(asdict(trace.question), secrets),
            "today": trace.today.isoformat(),
            "corrections": {**asdict(trace.corrections), "undone": sorted(trace.corrections.undone)},
            "instruction": scrubbed(trace.instruction, secrets),
            "start": scrubbed(trace.start, secrets),
            "rows": scrubbed(rows, secrets),
            "events": [
                {"type": event.type, **scrubbed(_private_event(event, private), secrets)}
                for event in trace.events
            ],
        }
    )


def loads(text: str) -> Trace:
    data = json.loads(text)
    if data["format"] > FORMAT:
        raise BadInput("This program was taught with a newer showonce. Upgrade showonce.")
    parts: dict[str, Callable[[Any], Any]] = {
        "snapshot": Snapshot,
        "glance": lambda d: Glance(**d),
        "request": lambda d: Request(**d),
        "picking": lambda d: Picking(**d),
    }
    events = [
        Event(**{key: parts[key](value) if key in parts else value for key, value in event.items()})
        for event in data["events"]
    ]
    by_id: dict[str, Any] = {
        name: {int(key): value for key, value in data["corrections"][name].items()}
        for name in ("once", "commits", "values")
    }
    corrections = Corrections(set(data["corrections"]["undone"]), **by_id)
    corrections.requests = RequestNotes.of(data["corrections"].get("requests", {}))
    return Trace(
        data["start"],
        datetime.fromisoformat(data["today"]),
        events,
        data["rows"],
        corrections,
        instruction=data.get("instruction", ""),
        question=Asked(**data["question"]) if data.get("question") else None,
    )
