"""The stretches of an instruction that may be values, and reading one by a known wording. No model."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from showonce.program.instructions import Instruction, Kind
from showonce.program.template import Slot, literal, parse
from showonce.values.dates import date_readings, parse_time
from showonce.values.ordinals import parse_count, parse_ordinal
from showonce.values.text import QUOTED, squash

LONGEST_SENTENCE = 2000
QUOTES = "\"“”„«»'‘’"
_TOKEN = re.compile(r"\w+|[^\w\s]")
_MOST_TOKENS = 16
# A value without quotes ends before another clause begins.
_ANOTHER_CLAUSE = re.compile(r'["“”]|\b(?:then|but|unless|except|instead)\b|^(?:to|from|by|for|with) ')
# In "Reno with a garden" the name has ended. In "Stoke under Ham" it has not.
_QUALIFIER = re.compile(
    r" (?:with|without|having|under|over|above|below|near|only|if|not|that|which) [^A-Z]+$"
)
_NUMBER = re.compile(r"[-+−]?(?:[$€£¥]\s?)?\d[\d.,]*(?:\s?[%€])?")
_POLITE = r"(?:(?:please|kindly|now|(?:can|could|would|will) you),?\s+)*"


class Span(NamedTuple):
    start: int
    end: int
    text: str
    quoted: bool = False

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def quoted_spans(sentence: str) -> list[Span]:
    found = ((match, match.lastindex or 0) for match in QUOTED.finditer(sentence))
    return [Span(*match.span(group), match[group], True) for match, group in found if match[group]]


@lru_cache(maxsize=64)
def spans(sentence: str) -> tuple[Span, ...]:
    """What stands in quotes, and then each run of words outside them, the longest first."""
    quoted = quoted_spans(sentence)
    tokens = [match.span() for match in _TOKEN.finditer(sentence)]
    runs = (
        Span(start, end, sentence[start:end])
        for at, (start, _) in enumerate(tokens)
        for _, end in tokens[at : at + _MOST_TOKENS]
    )
    bare = [
        run
        for run in runs
        if any(map(str.isalnum, run.text))
        and not any(run.start <= one.end and one.start <= run.end for one in quoted)
    ]
    return (*quoted, *sorted(bare, key=lambda run: run.start - run.end))


def occurrences(sentence: str, text: str) -> Iterator[Span]:
    """Where the sentence says this, in quotes first, and then as it is written before any other case."""
    quoted, wanted = quoted_spans(sentence), squash(text)
    if not wanted:
        return
    found = re.finditer(rf"(?<!\w){re.escape(wanted)}(?!\w)", sentence, re.IGNORECASE)
    every = [Span(*match.span(), match[0]) for match in found]
    yield from (one for one in quoted if one.text.strip().casefold() == wanted.casefold())
    yield from sorted(
        (one for one in every if not any(map(one.overlaps, quoted))), key=lambda one: one.text != wanted
    )


def wording_of(sentence: str, names: Mapping[Span, str]) -> str:
    """The sentence as a template, with these stretches as parameters."""
    pieces, done = [], 0
    for span in sorted(names):
        pieces += [literal(sentence[done : span.start]), str(Slot(names[span]))]
        done = span.end
    return "".join([*pieces, literal(sentence[done:])])


def kind_of(text: str) -> Kind:
    if date_readings(text) or parse_time(text):
        return "date"
    return "number" if _NUMBER.fullmatch(text) else "text"


def is_proper_name(text: str) -> bool:
    return all(word[0].isupper() for word in text.split())


def runs_on(sentence: str, instruction: Instruction, values: Mapping[str, str]) -> bool:
    """Whether a name has swallowed a wish that the wording has no place for."""
    quoted = {span.text for span in quoted_spans(sentence)}
    names = (values.get(name, "") for name in instruction.proper)
    return any(name not in quoted and _QUALIFIER.search(name) for name in names)


def is_of_kind(text: str, kind: Kind) -> bool:
    if kind == "ordinal":
        return parse_ordinal(text) is not None
    if kind == "number":
        return bool(_NUMBER.fullmatch(text)) or parse_count(text) is not None
    return kind != "date" or kind_of(text) == "date"


def _fixed(text: str) -> str:
    """Case, commas, the kind of quotes and a plural make no other sentence."""

    def token(one: str) -> str:
        if one in QUOTES:
            return f"[{QUOTES}]"
        if one in ",:;":
            return rf"{one}?"
        return (
            rf"\b{re.escape(one.removesuffix('s'))}s?\b"
            if one.isalpha() and len(one) > 2
            else (rf"\b{re.escape(one)}\b" if one.isalnum() else re.escape(one))
        )

    return "".join(rf"\s*{token(one)}" for one in _TOKEN.findall(text))


@lru_cache(maxsize=1024)
def _pattern(says: str) -> tuple[re.Pattern[str], tuple[tuple[str, bool], ...]]:
    parts = parse(says.rstrip(" .!?"))
    pieces, names = [], []
    for at, part in enumerate(parts):
        if isinstance(part, str):
            # A comma between two values is all that tells them apart.
            alone = not any(map(str.isalnum, part)) and 0 < at < len(parts) - 1
            pieces.append(
                rf"\s*{re.escape(part.strip())}" if alone and part.strip() else _fixed(part) or r"\s"
            )
            continue
        before = parts[at - 1] if at else ""
        in_quotes = isinstance(before, str) and before.endswith(tuple(QUOTES))
        names.append((part.name, in_quotes))
        pieces.append('([^"“”]*?)' if in_quotes else r"\s*(\S.*?)")
    ending = r"(?:,?\s*(?:please|thanks|thank you))?[\s.!?]*"
    return re.compile(_POLITE + "".join(pieces) + ending, re.IGNORECASE), tuple(names)


def read(sentence: str, instruction: Instruction) -> dict[str, Span] | None:
    """Where each parameter stands, if the sentence has this wording."""
    pattern, names = _pattern(instruction.says)
    fixed = (
        word
        for part in parse(instruction.says)
        if isinstance(part, str)
        for word in re.findall(r"\w{4,}", part)
    )
    lowered = sentence.casefold()
    # Each parameter multiplies the ways in which the pattern can fail, so most are ruled out beforehand.
    if not all(word.casefold().removesuffix("s") in lowered for word in fixed):
        return None
    if (match := pattern.fullmatch(sentence)) is None:
        return None
    found: dict[str, Span] = {}
    for group, (name, in_quotes) in enumerate(names, 1):
        span = Span(*match.span(group), match[group], in_quotes)
        if not in_quotes and (inner := quoted_spans(span.text)) and len(inner[0].text) + 2 == len(span.text):
            span = Span(span.start + 1, span.end - 1, inner[0].text, True)
        is_list = instruction.kinds.get(name) == "list"
        if not span.quoted and _ANOTHER_CLAUSE.search(QUOTED.sub("x", span.text) if is_list else span.text):
            return None
        if found.setdefault(name, span).text != span.text:
            return None
        if not is_of_kind(span.text, instruction.kinds.get(name, "text")):
            return None
    return (
        None if runs_on(sentence, instruction, {name: span.text for name, span in found.items()}) else found
    )


def fixed_length(instruction: Instruction) -> int:
    """How much of a sentence the wording spells out. Of two that fit, the one with more is meant."""
    return sum(len(part) for part in parse(instruction.says) if isinstance(part, str))
