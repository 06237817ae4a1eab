"""Taking the fingerprint of an element."""

from __future__ import annotations

from collections.abc import Callable

from showonce.page.snapshot import Node
from showonce.program.fingerprint import Fingerprint


def take_fingerprint(node: Node, *, private: Callable[[str], bool] = lambda text: False) -> Fingerprint:
    attrs = {key: node.attrs[key] for key in ("id", "name") if key in node.attrs}
    return Fingerprint(
        tag=node.tag,
        role=node.role,
        words="" if node.name is None or private(node.name) else node.name,
        attrs={key: text for key, text in attrs.items() if not private(text)},
    )
