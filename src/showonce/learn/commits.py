"""Which moves save something.

A move that caused a write commits, unless something shows that it only searched, previewed, or posted the
form back to itself, or that the page would have sent the request anyway.
"""

import json
import re
from collections import Counter
from collections.abc import Sequence
from urllib.parse import unquote_plus

from showonce.learn.moves import ENTERING, Move
from showonce.learn.signs import was_praised
from showonce.page import wording
from showonce.page.request import Request, address_of, same_site

_RECORD_ID = re.compile(r"[/=]\d{2,}|[/=]\d+/")


def _only_looks(move: Move) -> bool:
    node = move.element
    in_search = any(outer.role in ("search", "searchbox") for outer in node.lineage())
    return (in_search or bool(wording.LOOKS.search(node.words))) and not wording.SAVES.search(node.words)


class _Writes:
    """The requests of a pass that may have changed something, by the move that caused them."""

    def __init__(self, moves: Sequence[Move], background: set[str]) -> None:
        self._moves = moves
        entered = [
            move for move in moves if move.verb in ENTERING and move.verb != "check" and len(move.value) > 1
        ]
        writes = {
            move: [r for r in move.requests if r.writes and r.status < 400] for move in moves if move.node
        }
        self._carried = {
            r: {one for one in entered if _carries(r, one.value)} for own in writes.values() for r in own
        }
        empty = {move: {r.endpoint for r in own if not self._carried[r]} for move, own in writes.items()}
        heard = Counter(endpoint for endpoints in empty.values() for endpoint in endpoints)
        # Typing and picking send nothing empty, so what recurs during them is a heartbeat.
        passive = (endpoints for move, endpoints in empty.items() if move.verb in ("fill", "pick"))
        idle = background | {
            endpoint for endpoints in passive for endpoint in endpoints if heard[endpoint] > 1
        }

        def matters(request: Request, move: Move) -> bool:
            ours = request.endpoint not in idle and same_site(request.url, move.snapshot.url)
            return request.loads_page or bool(self._carried[request]) or ours

        own = {
            move: [r for r in requests if matters(r, move)]
            for move, requests in writes.items()
            if move.verb != "pick"
        }
        self.of = {move: requests for move, requests in own.items() if requests}

    def _sent(self, *moves: Move) -> set[Move]:
        return {one for move in moves for request in self.of[move] for one in self._carried[request]}

    def commits(self, move: Move) -> bool:
        later = self._moves[self._moves.index(move) + 1 :]
        later_writers = [one for one in later if one in self.of]
        reads_after = any(one.verb == "pick" for one in later)
        if move.verb in ENTERING:
            if any(one.verb not in ENTERING for one in later_writers):
                return False
            return was_praised(move) or not (
                move.widget in ("list", "chooser") or _only_looks(move) or reads_after
            )
        if _only_looks(move) or (move.fetches_a_file and not wording.SAVES.search(move.element.words)):
            return not later and was_praised(move)
        if was_praised(move) or move.last.closed_window:
            return True
        sent = self._sent(move)
        redirected = any(request.location for request in self.of[move])
        sent_again = bool(sent) and sent <= self._sent(*later_writers)
        if wording.SAVES.search(move.element.words):
            # "Add a line" posts the form back to itself, and the real save sends it all again.
            return redirected or not sent_again
        if not later_writers:
            return not reads_after
        after = move.last.after
        made_a_record = (
            after is not None and after.url != move.snapshot.url and _RECORD_ID.search(address_of(after.url))
        )
        onward = wording.ONWARD.search(move.element.words) and not made_a_record
        looked_up = len(sent) == 1 and not redirected
        opens_a_result = later[0].verb == "click" and any(one.value in later[0].element.words for one in sent)
        return bool(sent) and not (sent_again or onward or looked_up or opens_a_result)


def _carries(request: Request, value: str) -> bool:
    sent = f"{request.body} {unquote_plus(request.body)} {unquote_plus(request.url)}"
    return value in sent or json.dumps(value)[1:-1] in sent


def _discloses(move: Move) -> bool:
    node = move.element
    is_tab = node.role == "tab" or node.tag == "summary" or "aria-expanded" in node.attrs
    return is_tab and not wording.SAVES.search(node.words)


def mark_commits(moves: Sequence[Move], background: set[str], *, has_rows: bool) -> None:
    writes = _Writes(moves, background)
    for move in writes.of:
        move.commits = writes.commits(move)
    # A site may save through a socket or a plain address. What ends a row of typing is then the commit.
    begun = next((at for at, move in enumerate(moves) if move.verb in ENTERING), len(moves))
    clicks = [
        move
        for at, move in enumerate(moves)
        if move.verb in ("click", "press", "drag")
        and ((at > begun and not _discloses(move)) or was_praised(move))
        and not any(dialog.checked is False for dialog in move.last.dialogs)
    ]
    if (
        has_rows
        and clicks
        and not any(move.commits or move.verb == "pick" or move.fetches_a_file for move in moves)
    ):
        saving = [
            move
            for move in clicks
            if move.element.role == "button" and wording.SAVES.search(move.element.words)
        ]
        last = (list(filter(was_praised, clicks)) or saving or clicks)[-1]
        last.commits = not _only_looks(last)
