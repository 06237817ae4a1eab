"""Rich-text editors."""

import html
import re
import time

from showonce.engine.entries import Entry
from showonce.engine.finder import Finder
from showonce.engine.patience import STILL_S
from showonce.engine.stops import Failed
from showonce.engine.surface import Op
from showonce.page.snapshot import Node, Snapshot

_COPY_POLL_S = 0.03


def _hidden_values(snapshot: Snapshot) -> dict[int, str]:
    return {n.id: n.value or "" for n in snapshot.nodes if n.tag in ("input", "textarea") and not n.seen}


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", text.lower()))


async def write_in_editor(finder: Finder, entry: Entry, editor: Node) -> None:
    hidden_before = _hidden_values(finder.snapshot)
    report = await finder.work(entry.query, Op("focus", 0), from_row=entry.from_row)
    # In one piece: an editor that continues lists would double the bullets of text typed key by key.
    await finder.surface.insert(entry.value)
    written = time.monotonic()
    entry.at, entry.wanted, entry.before = report.id, entry.value, editor.value

    async def finished() -> None:
        """Editors hand their text to the form after a delay, and a commit before that saves nothing."""
        copies = entry.query.target.copies and report.before != entry.value
        patience = finder.patience()
        while copies or time.monotonic() - written < STILL_S:
            now = _hidden_values(await finder.look())
            changed = (value for node, value in now.items() if value != hidden_before.get(node))
            if any(
                _words(entry.value) <= _words(f"{html.unescape(value)} {value.replace(chr(92) + 'n', ' ')}")
                for value in changed
            ):
                return
            if not await patience.wait(_COPY_POLL_S):
                if copies:
                    raise Failed(f"The editor {entry.query.words} never handed its text to the form.")
                return

    entry.finished = finished
