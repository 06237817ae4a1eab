"""Text with `{Column}` or `{Column|filter}` in it. `{{` and `}}` are plain braces."""

import re
from functools import lru_cache
from typing import NamedTuple

from showonce.program.filters import USAGE, is_filter

CASES = ("upper", "lower", "title")
WORD_RANGE = re.compile(r"(-?[1-9]\d*)(?:\.\.(-?[1-9]\d*))?")
TODAY = "today"
"""Stands for the day of the run, unless the sheet has a column of that name."""
CHOICE = "the choice"
"""In the steps of a chooser, stands for what is being chosen."""

_TOKEN = re.compile(r"\{\{|\}\}|\{((?:\\.|[^\\{}])*)\}|[{}]|[^{}]+", re.DOTALL)
_SEGMENT = re.compile(r"(?:\\.|[^\\|])+", re.DOTALL)


class Filter(NamedTuple):
    kind: str
    argument: str = ""


class Slot(NamedTuple):
    """A place that a cell or a picked value fills."""

    name: str
    filters: tuple[Filter, ...] = ()

    def __str__(self) -> str:
        parts = [self.name, *(f"{f.kind}:{f.argument}" if f.argument else f.kind for f in self.filters)]
        return "{" + "|".join(re.sub(r"([\\{}|])", r"\\\1", part) for part in parts) + "}"


def literal(text: str) -> str:
    """The template that gives exactly this text."""
    return text.replace("{", "{{").replace("}", "}}")


def _filter(text: str) -> Filter:
    kind, _, argument = text.partition(":")
    kind = kind.strip()
    if (kind in (*CASES, "plain") and not argument) or (kind in ("date", "number") and argument):
        return Filter(kind, argument)
    if (kind == "words" and WORD_RANGE.fullmatch(argument)) or is_filter(kind, argument):
        return Filter(kind, argument)
    raise ValueError(
        f'"{text}" is not a filter. '
        f"Use upper, lower, title, plain, date:PATTERN, number:SAMPLE, {USAGE} or words:RANGE"
    )


@lru_cache(maxsize=4096)
def parse(template: str) -> tuple[str | Slot, ...]:
    """The fixed texts and slots, in order. Raises ValueError for a stray brace or an unknown filter."""
    parts: list[str | Slot] = []
    for token in _TOKEN.finditer(template):
        text, inside = token[0], token[1]
        if text in ("{", "}") or (inside is not None and not inside.strip("| ")):
            raise ValueError(f'"{template}" has a brace without a column name. Write {{{{ for a plain brace')
        if inside is not None:
            name, *filters = (re.sub(r"\\(.)", r"\1", part) for part in _SEGMENT.findall(inside))
            parts.append(Slot(name.strip(), tuple(map(_filter, filters))))
            continue
        text = text[0] if text in ("{{", "}}") else text
        if parts and isinstance(parts[-1], str):
            parts[-1] += text
        else:
            parts.append(text)
    return tuple(parts)


def slots(template: str) -> list[Slot]:
    found = [part for part in parse(template) if isinstance(part, Slot)]
    return found + [Slot(how.argument) for slot in found for how in slot.filters if how.kind == "since"]


def narrowing(template: str, named: set[str]) -> list[str]:
    """The columns that a step adds to those of earlier steps, as "{Product}, {Size}" adds Size.

    Once the product is open, a row with none of them has no need of the step.
    """
    naming = {slot.name for slot in slots(template)}
    return sorted(naming - named) if naming & named else []


def checked(template: str) -> str:
    parse(template)
    return template
