"""Finding a target again on a page that has changed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from showonce.page.snapshot import Node, Snapshot
from showonce.program.fingerprint import Fingerprint


@dataclass(frozen=True)
class Healing:
    winner: Node | None
    candidates: list[Node]


def heal(
    snapshot: Snapshot, fingerprint: Fingerprint, *, strict: bool = False, among: Iterable[Node] | None = None
) -> Healing:
    name = fingerprint.attrs.get("name")
    found = [
        node
        for node in (snapshot.nodes if among is None else among)
        if node.visible
        and node.role == fingerprint.role
        and (
            (node.name and node.name == fingerprint.words)
            or (not strict and name and node.attrs.get("name") == name)
        )
    ]
    return Healing(found[0] if len(found) == 1 else None, found[:3])
