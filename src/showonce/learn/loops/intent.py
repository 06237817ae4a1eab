"""Whether two shown items stand for all of their list, and for which of them.

Two tabs, two boxes of a form and two links of a menu lie in lists too, but nobody means all the others.
"""

from collections.abc import Sequence
from urllib.parse import urlsplit

from showonce.learn.loops.extent import uses_a_pick
from showonce.learn.loops.model import Loop, Pass, Where, among, flat
from showonce.learn.moves import ENTERING, Move
from showonce.page.records import Record, field_text, find_field
from showonce.page.roles import is_navigation
from showonce.values.text import fold

# A box with its label and a hint is a form's option. A record to select says more.
_TEXTS_OF_A_SELECTABLE = 3


def is_meant(loop: Loop, earlier: Sequence[Move], *, has_rows: bool) -> bool:
    """For a loop that nobody asked for with `every`. `earlier` are the moves before it."""
    if len(loop.passes) < 2:
        return False
    first, second = loop.passes[:2]
    body = list(flat(loop.body))
    if loop.first.verb == "pick":
        return True
    if not all(
        _enters_the_same(shown, move, second) for shown, move in zip(first.moves, second.moves, strict=False)
    ):
        return False
    if any(move.verb == "pick" or move.last.download is not None for move in body):
        return second.whole or not has_rows or any(move.verb == "pick" for move in second.moves)
    if is_navigation(loop.first.element) or not _is_data(loop):
        return False
    typed = any(move.verb == "fill" for move in earlier)
    if loop.commits:
        # In a job with rows, only what a row's search brought up is worked as a whole.
        return not has_rows or (typed and any(move.commits for move in second.moves))
    ticks_records = loop.first.verb == "check" and len(body) == 1 and _is_selectable(loop)
    return ticks_records and not has_rows and not _is_in_a_filled_form(loop, earlier)


def all_fit_the_search(loop: Loop, earlier: Sequence[Move]) -> bool:
    """A cell that every result shows was searched for. It does not choose among them."""
    sought = {fold(move.value) for move in earlier if move.verb in ENTERING}
    return bool(sought.intersection(*(map(fold, record.texts) for record in loop.siblings)))


def _enters_the_same(shown: Move, move: Move, within: Pass) -> bool:
    return shown.verb not in ENTERING or shown.values == move.values or uses_a_pick(move, within.moves)


def _is_data(loop: Loop) -> bool:
    """An item of data has more to it than the one link or box that was used, or is known by a number."""
    texts = loop.item.texts
    if len(texts) > 1 or loop.first.element.words not in texts or loop.first.commits:
        return True
    return any(map(str.isdigit, urlsplit(loop.item.stated_key or "")._replace(netloc="").geturl()))


def _is_selectable(loop: Loop) -> bool:
    by_number = loop.first.element.attrs.get("value", "").isdecimal() and loop.item.nodes[0].tag == "tr"
    return by_number or len(loop.item.texts) >= _TEXTS_OF_A_SELECTABLE


def _is_in_a_filled_form(loop: Loop, earlier: Sequence[Move]) -> bool:
    document = loop.first.last.event.document
    return any(move.verb == "fill" and move.last.event.document == document for move in earlier)


def skipped_records(loop: Loop) -> tuple[list[Record], list[Record]]:
    """The records of the first page that were shown, and those that were passed over on the way."""
    shown = among(loop.siblings, [one.record for one in loop.passes])
    numbers = {record.number for record in shown}
    skipped = [record for record in loop.siblings[: max(numbers)] if record.number not in numbers]
    if all(move.verb == "pick" for move in flat(loop.body)):
        # A record that lacks a field is passed over because it cannot show that field.
        paths = [part.path for part in loop.body if isinstance(part, Move) and part.path]
        skipped = [record for record in skipped if all(find_field(record, path) for path in paths)]
    return shown, skipped


def condition(loop: Loop, shown: Sequence[Record], skipped: Sequence[Record]) -> Where | None:
    """The field in which the shown records agree and the skipped ones differ, that has fewest values."""
    fitting = []
    for name, path in loop.fields.items():
        texts = {field_text(record, path) for record in shown}
        where = Where(name, path, min(texts))
        if len(shown) > 1 and len(texts) == 1 and not any(map(where.keeps, skipped)):
            fitting.append((len({field_text(record, path) for record in loop.siblings}), where))
    return min(fitting, key=lambda pair: pair[0])[1] if fitting else None


def offered_action(loop: Loop) -> Where | None:
    """Where some items have no such button, or "Reopen" in the place of "Close", only the others count."""
    control = next((part for part in loop.body if isinstance(part, Move) and part.verb != "pick"), None)
    if control is None or control.path is None or control.verb != "click":
        return None
    where = Where("action", control.path, field_text(loop.item, control.path))
    later = [move.last.after for move in flat(loop.body) if move.commits and loop.is_on(move.last.after)]
    records = [*loop.siblings, *(record for after in later if after for record in loop.records(after))]
    texts = [fold(field_text(record, control.path)) for record in records]
    is_a_label = bool(where.text) and texts[: len(loop.siblings)].count(fold(where.text)) > 1
    is_a_button = control.element.role == "button" or control.commits
    lacking = any(find_field(record, control.path) is None for record in records)
    return where if is_a_label and (is_a_button or lacking) and len(set(texts)) > 1 else None
