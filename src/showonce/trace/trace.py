"""One demonstration, and its form on disk."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from typing import Any, Literal
from urllib.parse import quote, quote_plus

from showonce.errors import BadInput
from showonce.page.glance import Glance
from showonce.page.request import Request
from showonce.page.snapshot import Snapshot
from showonce.trace.events import Event, Picking

FORMAT = 1
HIDDEN = "•••"


@dataclass
class Corrections:
    """What the teacher has said about actions, by their ids."""

    undone: set[int] = field(default_factory=set)
    once: dict[int, Literal["before", "after"]] = field(default_factory=dict)
    commits: dict[int, bool] = field(default_factory=dict)
    values: dict[int, str] = field(default_factory=dict)
    """The template that the step is to enter."""


@dataclass
class Trace:
    start: str | None = None
    today: datetime = field(default_factory=datetime.now)
    events: list[Event] = field(default_factory=list)
    rows: list[dict[str, str]] = field(default_factory=list)
    """The row of each pass. A `next_row` event ends a pass."""
    corrections: Corrections = field(default_factory=Corrections)
    signed_in_by_hand: bool = False

    def secrets(self) -> set[str]:
        """What was typed into password fields. It is in memory only."""
        secret = {
            e.node for e in self.events if e.snapshot and (node := e.snapshot.get(e.node)) and node.secret
        }
        final: dict[tuple[int, int], str] = {}
        edits = 0
        for event in self.events:
            edits += event.snapshot is not None
            if event.type == "input" and event.node in secret:
                final[event.node, edits] = event.value
        return set(filter(None, final.values()))


def redact(text: str, secrets: Iterable[str]) -> str:
    """The text without the secrets, as they are or as an address spells them."""
    spellings = {
        form for secret in secrets if secret for form in (secret, quote(secret, safe=""), quote_plus(secret))
    }
    for spelling in sorted(spellings, key=len, reverse=True):
        # A short one is also a part of ordinary words.
        edge = r"(?<!\w){}(?!\w)" if len(spelling) < 6 else "{}"
        text = re.sub(edge.format(re.escape(spelling)), HIDDEN, text) if spelling in text else text
    return text


def _scrubbed(value: Any, secrets: set[str]) -> Any:
    if isinstance(value, str):
        return redact(value, secrets) if len(value) >= min(map(len, secrets)) else value
    if isinstance(value, dict):
        return {key: _scrubbed(inner, secrets) for key, inner in value.items()}
    return [_scrubbed(inner, secrets) for inner in value] if isinstance(value, list | tuple) else value


def _without_tokens(document: dict[str, Any]) -> dict[str, Any]:
    hidden = (node[2] == "input" and node[3].get("type") == "hidden" for node in document["nodes"])
    return {
        **document,
        "nodes": [
            [*node[:8], None] if hide else node for node, hide in zip(document["nodes"], hidden, strict=True)
        ],
    }


def dumps(trace: Trace, *, never: Iterable[int] = ()) -> str:
    """JSON without secrets, hidden fields, request bodies, or the values of the nodes in `never`."""
    private = {*never} | {
        e.node for e in trace.events if e.snapshot and (n := e.snapshot.get(e.node)) and n.secret
    }
    secrets = trace.secrets() | {e.value for e in trace.events if e.node in never and len(e.value) >= 6}
    events = []
    for event in trace.events:
        data = {f.name: getattr(event, f.name) for f in fields(event)}
        if event.node in private and event.type in ("input", "shows"):
            data["value"] = HIDDEN
        data["snapshot"] = event.snapshot and [_without_tokens(document) for document in event.snapshot.raw]
        data["request"] = event.request and asdict(replace(event.request, body=""))
        data |= {
            "glance": event.glance and asdict(event.glance),
            "picking": event.picking and asdict(event.picking),
        }
        events.append(
            {key: value for key, value in data.items() if value or (value is False and key == "checked")}
        )
    content = {"start": trace.start, "rows": trace.rows, "events": events}
    if secrets:
        types = [event["type"] for event in events]
        content = _scrubbed(content, secrets)
        content["events"] = [
            {**event, "type": kind} for event, kind in zip(content["events"], types, strict=True)
        ]
    corrections = {**asdict(trace.corrections), "undone": sorted(trace.corrections.undone)}
    return json.dumps(
        {"format": FORMAT, "today": trace.today.isoformat(), "corrections": corrections, **content}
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
    by_id = {
        name: {int(key): value for key, value in data["corrections"][name].items()}
        for name in ("once", "commits", "values")
    }
    corrections = Corrections(set(data["corrections"]["undone"]), **by_id)
    return Trace(data["start"], datetime.fromisoformat(data["today"]), events, data["rows"], corrections)
