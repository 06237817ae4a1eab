"""Writing loops and picks as steps."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from showonce.learn.arrays import Repeat, naming_cell
from showonce.learn.book import Book
from showonce.learn.keys import Keys
from showonce.learn.loops.model import Loop, Part, flat, loops_in, records_in, same_item
from showonce.learn.moves import ENTERING, Move
from showonce.page.finding import Query, find
from showonce.page.records import describe_value, field_text, find_field
from showonce.page.records.reading import is_form_field
from showonce.program import steps as s
from showonce.program.lists import FieldPath
from showonce.program.targets import Listing, Target
from showonce.program.template import Slot, slots
from showonce.values.lists import number_column

if TYPE_CHECKING:
    from showonce.learn.writing import Writer

_SHORTEST_TEXT = 3
_MOST_NAMING = 3
_NUMBER = re.compile(r"\d+")
_AGE = re.compile(r"\b(?:ago|just now)\b", re.IGNORECASE)


def write_repeat(writer: "Writer", repeat: Repeat) -> s.Step:
    row = writer.aimer.table.with_cells({**writer.aimer.row.cells, **repeat.cells})
    aimer = replace(writer.aimer, row=row, entered=writer.aimer.entered - {repeat.column})
    inner = replace(writer, aimer=aimer, repeats=(), searched=Keys())
    steps = [
        writer.book.note(_for_any_element(step, move, repeat), move)
        for move in repeat.body
        for step in inner.steps_of(move, repeat if move.verb in ENTERING else None)
    ]
    between = inner.write(repeat.between)
    writer.filled = inner.filled
    return s.ForEachOf(for_each_of=repeat.column, between=between, steps=steps)


def _counts_lines(move: Move, repeat: Repeat) -> bool:
    """Whether the field's label holds the number of its line, as "Quantity 2" does."""
    shown = [(repeat.number, move), *filter(None, [repeat.others.get(move)])]
    return all(_NUMBER.findall(one.element.words) == [str(number + 1)] for number, one in shown)


def _for_any_element(step: s.Step, move: Move, repeat: Repeat) -> s.Step:
    if isinstance(step, s.Click) and not any(map(slots, step.templates())):
        # Better to find nothing for another element than to click this one's again.
        cell = naming_cell(move, repeat.cells)
        return step.model_copy(update={"section": str(Slot(cell)), "target": step.key}) if cell else step
    if not isinstance(step, s.Entering) or not _counts_lines(move, repeat):
        return step
    words = _NUMBER.sub(lambda _: str(Slot(number_column(repeat.column))), step.words)
    return step.model_copy(update={step.verb: words, "target": step.key})


def write_loop(writer: "Writer", loop: Loop) -> s.Step:
    listing = Listing(
        shape=loop.shape.model_copy(update={"named_by": _steady_fields(loop)}),
        fields=_tested_fields(loop),
        pager=writer.aimer.part(loop.pager.element, loop.pager.snapshot) if loop.pager else None,
        window=loop.first.window,
        nested=loop.outer is not None,
        searched=writer.in_loop or bool(writer.searched or writer.filled),
    )
    loop.name = _enter(writer.book, listing, loop)
    where = s.Where(field=loop.where.name, equals=writer.text(loop.where.text)) if loop.where else None
    # What only this item says must not end up in a target or in an expected message.
    aimer = replace(writer.aimer, secrets=writer.aimer.secrets | _own_texts(loop))
    steps = replace(writer, aimer=aimer, in_loop=True, searched=Keys(), filled=[]).write(
        _without_way_back(loop)
    )
    writer.filled = [] if loop.commits else [move for move in flat(loop.body) if move.verb in ENTERING]
    step = s.ForEach(for_each=loop.name, where=where, pages="all" if loop.pages else "this", steps=steps)
    return step.model_copy(update={"rule": loop.choice.rule}) if loop.choice else step


def _tested_fields(loop: Loop) -> dict[str, FieldPath]:
    if loop.choice:
        return loop.choice.fields
    return {loop.where.name: loop.where.path} if loop.where else {}


def _without_way_back(loop: Loop) -> list[Part]:
    """After a save or an inner loop, Back leads somewhere else each time. The loop returns by itself."""
    body = list(loop.body)
    wanders = loop.commits or any(inner.outer is None for inner in loops_in(body))
    while wanders and isinstance(body[-1], Move) and body[-1].verb == "back":
        body.pop()
    return body


def _enter(book: Book, listing: Listing, loop: Loop) -> str:
    """The list's name. Another shown row describes the same list a little differently, and shares it."""
    scope = loop.outer.record_of(loop.first) if loop.outer else None
    for name, known in book.lists.items():
        fields = listing.fields | known.fields
        shared = listing.fields.items() <= fields.items() if loop.choice else known.fields == listing.fields
        alike = shared and (known.window, known.nested) == (listing.window, listing.nested)
        if alike and records_in(loop.first.snapshot, known.shape, scope) == loop.siblings:
            book.lists[name] = known.model_copy(update={"fields": fields})
            return name
    names = (f"items {number}" if number > 1 else "items" for number in count(1))
    name = next(name for name in names if name not in book.lists)
    book.lists[name] = listing
    return name


def _own_texts(loop: Loop) -> set[str]:
    """The texts that set the shown item apart from the others, unless they were picked and so have a name."""
    moves = list(flat(loop.body))
    if all(move.verb == "pick" for move in moves):
        return set()
    shared = Counter(text for record in loop.siblings for text in set(record.texts))
    own = {text for text in loop.item.texts if shared[text] < max(len(loop.siblings), 2)}
    labels = {move.element.words for move in moves if move.node and move is not loop.first}
    labels |= {loop.first.element.words} if loop.first.element.role == "button" else set()
    named = [move.value for move in moves if move.value] + list(labels)
    return {text for text in own if len(text) >= _SHORTEST_TEXT and not any(text in one for one in named)}


def _steady_fields(loop: Loop) -> tuple[FieldPath, ...]:
    """The fields that name an item, where it has nothing but its text and the loop may change that."""
    moves = list(flat(loop.body))
    if loop.choice or loop.shape.known_by != "text" or all(move.verb == "pick" for move in moves):
        return ()
    views = (move.last.after for move in moves if move.verb != "pick" and loop.is_on(move.last.after))
    later = [one for view in views if view for one in loop.records(view) if same_item(loop.item, one)]
    variety = {}
    for path in loop.fields.values():
        texts = [field_text(record, path) for record in loop.siblings]
        node = find_field(loop.item, path)
        steady = all(field_text(record, path) == field_text(loop.item, path) for record in later)
        if node and steady and not is_form_field(node) and not _drifts(texts):
            variety[path] = len(set(texts))
    best = sorted(variety, key=lambda path: -variety[path])
    # A field with few values is a state, which the action may set on other items though it did not here.
    return (*best[:1], *(path for path in best[1:_MOST_NAMING] if 2 * variety[path] > len(loop.siblings) + 1))


def _drifts(texts: list[str]) -> bool:
    """Row numbers and ages change by themselves."""
    counts_up = [text.strip("#.") for text in texts] == [str(number + 1) for number in range(len(texts))]
    return counts_up or any(map(_AGE.search, texts))


def value_path(move: Move) -> FieldPath:
    return move.snapshot.remember(("value", move.element.id), lambda: describe_value(move.element))


def write_pick(writer: "Writer", move: Move) -> s.Step:
    picking = move.last.event.picking
    assert picking is not None
    target = Target(path=move.path or value_path(move), anywhere=move.path is None, window=move.window)
    key = writer.book.enter(picking.name, target)
    return s.Pick(pick=picking.name, attribute=picking.attribute, target=None if key == picking.name else key)


def line_place(move: Move, repeat: Repeat, words: str, target: Target) -> dict[str, object]:
    """A field of a form's line goes by its position, since its attributes count the lines."""
    plain: dict[str, object] = {"attributes": {}, "twins": 0, "nth": None, "fingerprint": None}
    kind = Target(role=target.role, tag=target.tag, framed=target.framed)

    def place(shown: Move) -> int:
        alike = find(shown.snapshot, Query("", shown.element.words, None, kind))
        return alike.index(shown.element) + 1 if shown.element in alike else 0

    if _counts_lines(move, repeat):
        return plain
    if not place(move):
        return {}
    if move in repeat.others:
        number, other = repeat.others[move]
        stride = (place(other) - place(move)) // (number - repeat.number)
    else:
        stride = int(_lines_stay(repeat))
    return plain | {"nth": place(move) - stride * repeat.number, "stride": stride}


def _lines_stay(repeat: Repeat) -> bool:
    """Whether each line has fields of its own, rather than one set of fields being used again."""
    last = repeat.body[-1]
    typed = [last.last.later(move.element) for move in repeat.body if move.verb == "fill"]
    return last.verb in ENTERING or all(field and field.value for field in typed)
