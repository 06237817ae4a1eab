"""Templates as expressions over a row."""

from showonce.interop.export.code import ROW, Code, Inexpressible, call, literal
from showonce.program.filters import arguments
from showonce.program.steps import Entering, Secret
from showonce.program.template import CHOICE, WORD_RANGE, Filter, Slot, parse, slots
from showonce.program.template import literal as doubled_braces
from showonce.values.numbers import format_number, parse_number

CHOSEN = Code("choice")
"""In the steps of a chooser, what is being chosen."""


def _bounds(first: str, last: str | None) -> tuple[int | None, int | None]:
    start, end = int(first), int(last or first)
    return start - 1 if start > 0 else start, end if end > 0 else (end + 1 or None)


def _filtered(text: Code, name: str, how: Filter, *, is_cell: bool) -> Code:
    match how.kind:
        case "upper" | "lower":
            return text.call(how.kind)
        case "title":
            return call("title_case", text)
        case "plain":
            return call("without_punctuation", text)
        case "date" | "number":
            _check_pattern(how)
            return call(f"as_{how.kind}", ROW, name, how.argument, *[] if is_cell else [text])
        case "words":
            span = WORD_RANGE.fullmatch(how.argument)
            assert span is not None
            return call("words", text, *_bounds(span[1], span[2]))
        case "ordinal":
            return call("ordinal", text)
        case "replace":
            return text.call("replace", *arguments(*how).group("old", "new"))
        case "part" | "letters" | "run":
            given = arguments(*how)
            start, stop = _bounds(given["first"], given["last"])
            if how.kind == "part":
                return call("parts_by", text, given["separator"], start, stop)
            return (
                call("run_of", text, start, stop)
                if how.kind == "run"
                else text.then(f"[{start or ''}:{stop or ''}]")
            )
    raise Inexpressible(f"the filter `{how.kind}`")


def _check_pattern(how: Filter) -> None:
    from datetime import datetime

    from showonce.values.dates import format_date

    one = parse_number("1", None)
    assert one is not None
    try:
        format_date(datetime(2024, 1, 1), how.argument) if how.kind == "date" else format_number(
            one, how.argument
        )
    except (ValueError, KeyError):
        raise Inexpressible(f'the filter `{how.kind}` with "{how.argument}", which is no pattern') from None


def cell(slot: Slot) -> Code:
    text = CHOSEN if slot.name == CHOICE else Code("", (literal(slot.name),), "[]", ROW)
    for at, how in enumerate(slot.filters):
        text = _filtered(text, slot.name, how, is_cell=not at and slot.name != CHOICE)
    return text


def pattern(template: str) -> list[str | Code]:
    """The text with {} for each cell, and then the cells. Without any, the text as it stands."""
    parts = parse(template)
    cells = [cell(part) for part in parts if isinstance(part, Slot)]
    if not cells:
        return ["".join(map(str, parts))]
    return ["".join("{}" if isinstance(part, Slot) else doubled_braces(part) for part in parts), *cells]


def text_of(template: str) -> Code:
    fixed, *cells = pattern(template)
    if not cells:
        return literal(fixed)
    return literal(cells[0]) if fixed == "{}" else call("join", fixed, *cells)


def message(template: str) -> Code:
    return call("Message", *pattern(template))


def entered(step: Entering) -> Code:
    """What the step enters. Empty where the field is to be left alone."""
    if isinstance(step.value, Secret):
        return call("secret", step.value.secret)
    ways = [
        call("coded", text_of(way), step.codes) if step.codes is not None and slots(way) else text_of(way)
        for way in (step.value, *step.rivals)
    ]
    return call("agreed", *ways) if step.rivals else ways[0]
