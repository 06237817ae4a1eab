"""The moves that are no part of a row's work: the sign-in, and the dismissing of notices."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from showonce.learn.aiming import Decided
from showonce.learn.moves import ENTERING, Move
from showonce.page import wording
from showonce.page.snapshot import Node

# A banner or a notice is small; a page that mentions cookies somewhere is not one.
_LARGEST_NOTICE = 120
_LARGEST_LINE = 20
# Such as "Text me", before the code can be typed.
_CLICKS_BEFORE_A_CODE = 2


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
    if node is None:
        return False
    frame = node.document.url if node.document.frame is not None else ""
    return any(map(wording.HUMAN_CHECK.search, (node.words, node.attrs.get("name", ""), frame)))


def _is_password(move: Move) -> bool:
    return move.verb == "fill" and move.element.secret


def _after_submit(moves: Sequence[Move], start: int) -> int:
    """The index after the click or Enter that sends the form of the move at `start`."""

    def sends(move: Move) -> bool:
        return bool(move.requests) or not _still_shows(move, moves[start])

    clicks = [
        at
        for at in range(start + 1, len(moves))
        if moves[at].verb in ("click", "press") and not _shows_password(moves[at])
    ]
    return next((at for at in clicks if sends(moves[at])), clicks[0] if clicks else len(moves) - 1) + 1


def _still_shows(move: Move, field: Move) -> bool:
    later = move.last.later(field.element)
    return later is not None and later.visible


def _shows_password(move: Move) -> bool:
    """Whether this only switches a password between dots and letters."""
    after = move.last.after
    if move.verb not in ("click", "check") or move.requests or after is None:
        return False
    was, now = (
        [node.input_type for node in snapshot.nodes if node.secret and node.visible]
        for snapshot in (move.snapshot, after)
    )
    return len(was) == len(now) and was != now


def _next_password(moves: Sequence[Move], end: int, from_row: Callable[[Move], bool]) -> int | None:
    """Where another try, or a second secret, follows the sign-in that seemed to be over at `end`."""

    def repeats(move: Move) -> bool:
        return any(map(move.same_element, moves[:end]))

    def is_work(move: Move) -> bool:
        return move.verb in ENTERING and from_row(move) and not repeats(move)

    for at, move in enumerate(moves[end:], end):
        if _is_password(move):
            # A form that takes the row's cells and a password is the job's own.
            return None if any(map(is_work, moves[end : _after_submit(moves, at)])) else at
        if not (repeats(move) or move.verb in (*ENTERING, "back") or _shows_password(move)):
            break
    return None


def _last_try(moves: Sequence[Move]) -> list[Move]:
    """Each field once, with what it held last, and after each page of fields the move that last sent it."""
    kept: list[Move] = []
    retyped = None
    for move in (move for move in moves if move.verb != "back" and not _shows_password(move)):
        same = [
            at for at, earlier in enumerate(kept) if move.same_element(earlier) and earlier.verb in ENTERING
        ]
        if move.verb in ENTERING and same:
            retyped = same[0]
            kept[retyped] = move
        elif move.verb not in ENTERING and retyped is not None:
            sent = next((at for at in range(retyped, len(kept)) if kept[at].verb not in ENTERING), len(kept))
            kept[sent : sent + 1], retyped = [move], None
        else:
            kept.append(move)
    return kept


def _is_code(move: Move) -> bool:
    if move.verb != "fill" or is_one_time_code(move):
        return move.verb == "fill"
    asked = any(map(wording.ONE_TIME_CODE.search, move.before.lines)) or "code" in move.element.words.lower()
    return asked and move.value.isdigit()


def _code_entry(moves: Sequence[Move], end: int, from_row: Callable[[Move], bool]) -> tuple[int, list[Move]]:
    """Where the work begins if a one-time code follows the sign-in, and the moves that typed it."""
    codes: list[Move] = []
    while True:
        nearby = range(end, min(end + _CLICKS_BEFORE_A_CODE + 1, len(moves)))
        at = next((at for at in nearby if moves[at].verb == "fill"), None)
        # One digit of a code in boxes can equal a cell by chance.
        if at is None or not _is_code(moves[at]) or (len(moves[at].value) > 1 and from_row(moves[at])):
            return end, codes
        # Many pages go on by themselves at the last digit, so all that is done on this page belongs to it.
        first, end = moves[at], at
        while end < len(moves) and _is_beside(moves[end], first):
            end += 1
        codes += [move for move in moves[at:end] if move.verb == "fill"]


def _is_beside(move: Move, field: Move) -> bool:
    node = move.snapshot.get(field.element.id)
    return move is field or (node is not None and node.visible)


def split_sign_in(moves: list[Move], from_row: Callable[[Move], bool]) -> SignIn:
    """The moves up to the submit of the first password, unless that form is the row's own work."""
    first = next((at for at, move in enumerate(moves) if _is_password(move)), None)
    if first is None or from_row(moves[first]):
        return SignIn([], moves, [])
    end = _after_submit(moves, first)
    typed = [move for move in moves[:end] if move.verb in ENTERING and not move.element.secret]
    works_later = any(move.verb in ENTERING or move.verb == "pick" for move in moves[end:])
    # One field, the user name, may equal a cell by chance.
    if sum(map(from_row, typed)) > works_later:
        return SignIn([], moves, [])
    while (another := _next_password(moves, end, from_row)) is not None and not _is_code(moves[another]):
        end = _after_submit(moves, another)
    beside_password = [move for move in moves[:end] if is_one_time_code(move)]
    start, codes = _code_entry(moves, end, from_row)
    steps = _last_try([move for move in moves[:end] if move not in beside_password])
    return SignIn(steps, moves[start:], [*beside_password, *codes])


def _notice(move: Move) -> Node | None:
    """The wrapper of the clicked button that went away with the click."""
    after = move.last.after
    if after is None or move.loads_page:
        return None
    gone = [outer for outer in move.element.ancestors() if outer.id not in after.seen_ids and outer.seen]
    same_page = after.get(move.element.document.nodes[0].id) is not None
    return gone[-1] if gone and same_page and gone[-1].end - gone[-1].index <= _LARGEST_NOTICE else None


def _answers(previous: Move, move: Move, notice: Node) -> bool:
    """Whether the notice is a part of the job: worked in, or opened by it, such as "Are you sure?"."""
    if previous.node is None:
        return False
    earlier = move.snapshot.get(previous.node.id)
    opened = previous.verb in ("click", "press") and notice.id not in previous.snapshot.seen_ids
    return (earlier is not None and notice.holds(earlier)) or (opened and not previous.loads_page)


def _agrees_to_cookies(button: Node) -> bool:
    around = (outer for outer in islice(button.ancestors(), 3) if outer.end - outer.index < _LARGEST_LINE)
    return bool(wording.AGREES.search(button.words)) and any(wording.CONSENT.search(n.text) for n in around)


def dismisses(move: Move, previous: Move | None) -> bool:
    if isinstance(move, Decided) and move.dismisses is not None:
        return move.dismisses
    if move.verb != "click":
        return False
    notice = _notice(move)
    if notice is None:
        return _agrees_to_cookies(move.element)
    # A form can hold a consent box, or be about cookies.
    if previous is not None and _answers(previous, move, notice) and previous.verb in ENTERING:
        return False
    if wording.CONSENT.search(notice.text):
        return True
    answered = previous is not None and _answers(previous, move, notice)
    return bool(wording.DISMISSES.fullmatch(move.element.words)) and not answered
