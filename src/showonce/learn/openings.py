"""The moves that are no part of a row's work: the sign-in, and the dismissing of notices."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from showonce.learn.moves import ENTERING, Move
from showonce.page import wording
from showonce.page.snapshot import Node

# A banner or a notice is small; a page that mentions cookies somewhere is not one.
_LARGEST_NOTICE = 120


class SignIn(NamedTuple):
    moves: list[Move]
    rest: list[Move]
    codes: list[Move]
    """Where a one-time code was typed. From there on a person is needed."""


def is_one_time_code(move: Move) -> bool:
    node = move.node
    if node is None or move.verb != "fill":
        return False
    names = f"{node.words} {node.attrs.get('name', '').replace('_', ' ')}"
    return node.attrs.get("autocomplete") == "one-time-code" or bool(wording.ONE_TIME_CODE.search(names))


def answers_a_captcha(move: Move) -> bool:
    node = move.node
    return node is not None and bool(
        wording.HUMAN_CHECK.search(
            f"{node.words} {node.attrs.get('name', '')} {node.document.url if node.document.frame is not None else ''}"
        )
    )


def _after_submit(moves: Sequence[Move], start: int) -> int:
    """The index after the click or Enter that sends the form of the move at `start`."""
    clicks = [i for i in range(start + 1, len(moves)) if moves[i].verb in ("click", "press")]
    sending = (i for i in clicks if moves[i].requests or moves[i].last.later(moves[start].element) is None)
    return next(sending, clicks[0] if clicks else len(moves) - 1) + 1


def split_sign_in(moves: list[Move], from_row: Callable[[Move], bool]) -> SignIn:
    """The moves up to the submit of the first password, unless that form is the row's own work."""
    first = next((i for i, move in enumerate(moves) if move.verb == "fill" and move.element.secret), None)
    if first is None or from_row(moves[first]):
        return SignIn([], moves, [])
    end = _after_submit(moves, first)
    typed = [move for move in moves[:end] if move.verb in ENTERING and not move.element.secret]
    works_later = any(move.verb in ENTERING or move.verb == "pick" for move in moves[end:])
    if sum(map(from_row, typed)) > works_later:
        return SignIn([], moves, [])
    following = next((i for i in range(end, len(moves)) if moves[i].verb == "fill"), None)
    codes = [move for move in moves[:end] if is_one_time_code(move)]
    if following is not None and following <= end + 2 and not from_row(moves[following]):
        code = moves[following]
        asked = (
            any(wording.ONE_TIME_CODE.search(line) for line in code.before.lines)
            or "code" in code.element.words.lower()
        )
        if is_one_time_code(code) or (asked and code.value.isdigit()):
            done = _after_submit(moves, following)
            return SignIn(
                moves[:end], moves[done:], [move for move in moves[following:done] if move.verb == "fill"]
            )
    return SignIn([move for move in moves[:end] if move not in codes], moves[end:], codes)


def _notice(move: Move) -> Node | None:
    """The wrapper of the clicked button that went away with the click."""
    after = move.last.after
    if after is None or move.loads_page:
        return None
    gone = [outer for outer in move.element.ancestors() if outer.id not in after.seen_ids and outer.seen]
    same_page = after.get(move.element.document.nodes[0].id) is not None
    return gone[-1] if gone and same_page and gone[-1].end - gone[-1].index <= _LARGEST_NOTICE else None


def dismisses(move: Move, previous: Move | None) -> bool:
    if move.verb != "click":
        return False
    dismissing = wording.DISMISSES.fullmatch(move.element.words)
    notice = _notice(move)
    if notice is None:
        about = (outer.text for outer in list(move.element.ancestors())[:3] if outer.end - outer.index < 20)
        return bool(wording.AGREES.search(move.element.words)) and any(map(wording.CONSENT.search, about))
    if wording.CONSENT.search(notice.text):
        return True
    # What the click before has just opened is a part of the job, such as "Are you sure?".
    answered = previous is not None and previous.node is not None and (
        notice.holds(move.snapshot.get(previous.node.id) or notice.document.nodes[0])
        or (previous.verb in ("click", "press") and not previous.loads_page and notice.id not in previous.snapshot.seen_ids)
    )  # fmt: skip
    return bool(dismissing) and not answered
