"""A typed value that the sentence does not give, because the page does."""

import re
from collections.abc import Iterator

from showonce.learn.instructed.model import Demo, Mention, Said
from showonce.meaning.sentences import Span, occurrences
from showonce.page.records import describe_value, find_value, read
from showonce.page.snapshot import Node, Snapshot
from showonce.trace.actions import Action
from showonce.trace.events import Event, Picking
from showonce.values.text import squash

_SAYS_SO = re.compile(r"\b(?:copy|paste|carry|transfer|shown|displayed|same)\b", re.IGNORECASE)


def _sources(demo: Demo, move: Said) -> Iterator[tuple[int, Node, Snapshot]]:
    """Where the page has shown the value, the latest first, each with the move that was made there."""
    for at in range(demo.moves.index(move), -1, -1):
        snapshot = demo.moves[at].snapshot
        for node in snapshot.nodes:
            text = node.value if node.value is not None else node.own_text and node.text
            is_source = node.seen and node.id != move.element.id and node.role not in ("button", "option")
            if is_source and not node.secret and text and squash(text) == squash(move.value):
                yield at, node, snapshot


def _label(demo: Demo, node: Node) -> Span | None:
    label = describe_value(node).label
    return next(filter(demo.is_free, occurrences(demo.sentence, label.strip(" :"))), None) if label else None


def add_picks(demo: Demo) -> None:
    """Where the sentence asks for it. Otherwise it takes two demonstrations to tell it from a constant."""
    typed = {squash(move.value) for move in demo.moves if move.verb == "pick" or move.mentions}
    for move in list(demo.moves):
        if move.verb != "fill" or move.element.secret or squash(move.value) in typed:
            continue
        for at, node, snapshot in _sources(demo, move):
            label = _label(demo, node)
            if (label or _SAYS_SO.search(demo.sentence)) and find_value(
                snapshot, describe_value(node)
            ) is node:
                count = sum(one.verb == "pick" for one in demo.moves)
                name = f"Copied value {count + 1}" if count else "Copied value"
                event = Event("pick", window=demo.moves[at].window, snapshot=snapshot, picking=Picking(name))
                event.document = demo.moves[at].last.event.document
                action = Action(demo.moves[at].actions[0].id - 1, "pick", event, node, snapshot)
                pick = Said("pick", [action], node, snapshot, [read(node, None)])
                pick.mentions = {"field": Mention(label, "name")} if label else {}
                demo.moves.insert(at, pick)
                move.carried = True
                typed.add(squash(move.value))
                break
