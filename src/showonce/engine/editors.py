"""Editors of rich text and of code."""

import html
import re
import time

from showonce.engine.entries import Entry
from showonce.engine.finder import Finder
from showonce.engine.patience import STILL_S
from showonce.engine.stops import Failed
from showonce.engine.surface import Op
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import hidden_values
from showonce.values.sameness import same_value

_COPY_POLL_S = 0.03
_ESCAPED_LINE_END = "\\n"


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.lower()))


def _holds(copy: str, text: str) -> bool:
    """Whether a copy, in HTML, JSON or plain, has the words of the text."""
    unescaped = re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), html.unescape(copy))
    return _words(text) <= _words(f"{copy} {unescaped.replace(_ESCAPED_LINE_END, ' ')}")


def _shows(drawn: str, text: str) -> bool:
    """A code editor wraps lines, and draws only those near the caret, which is at the end."""
    end, whole = ("".join(one.split()) for one in (drawn, text))
    return end == whole or (bool(end) and whole.endswith(end) and "\n" in drawn)


async def write_in_editor(finder: Finder, entry: Entry, editor: Node) -> None:
    hidden_before = hidden_values(finder.snapshot)
    report = await finder.work(entry.query, Op("focus", 0, "all"), from_row=entry.from_row)
    draws_its_text = editor.tag in ("textarea", "div") and "contenteditable" not in editor.attrs
    if draws_its_text:
        await finder.surface.press("ControlOrMeta+a", "Backspace")
    # In one piece: an editor that continues lists would double the bullets of text typed key by key.
    await finder.surface.insert(entry.value)
    # Some editors copy their text only when a key is released, and some when they are left.
    await finder.surface.press("End")
    await finder.surface.operate([], leave=True)
    written = time.monotonic()
    entry.wanted, entry.before = entry.value, editor.value

    def check(snapshot: Snapshot) -> str | None:
        now = snapshot.get(report.id)
        return None if now is None or _shows(now.value or "", entry.value) else now.value

    entry.at, entry.check = (None, check) if draws_its_text else (report.id, None)

    async def finished() -> None:
        """Editors hand their text to the form after a delay, and a commit before that saves nothing."""
        copies = entry.query.target.copies and not same_value(entry.value, report.before or "")
        patience = finder.patience()
        while copies or time.monotonic() - written < STILL_S:
            now = hidden_values(await finder.look())
            if any(
                _holds(copy, entry.value) for node, copy in now.items() if copy != hidden_before.get(node)
            ):
                return
            if not await patience.wait(_COPY_POLL_S):
                if copies:
                    raise Failed(f"The editor {entry.query.words} never handed its text to the form.")
                return

    entry.finished = finished
