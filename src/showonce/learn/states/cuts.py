"""The pieces of a record's cells that a person might copy, each with how far-fetched it is."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from showonce.program.filters import RUN
from showonce.program.template import Filter

# Longer cells are prose.
_LONGEST = 400
_MOST_PARTS = 8
_PUNCTUATION = re.compile(r"[\W_]+")
# A word between gaps, such as " vs ", or a label such as "Coach: ".
_WORD = re.compile(r"(?<= )(?=([^\W\d_]{1,10}\.? ))|(?<![^\W_])(?=([^\W\d_]{2,20}: ))")
# A word divides cells only if most of them have it.
_USUAL = 0.6
_PART, _WORDS, _RESPELLED = 3.0, 4.5, 2.0


class Cut(NamedTuple):
    filters: tuple[Filter, ...]
    text: str
    weight: float


def _share(separator: str, column: Sequence[str]) -> float:
    return sum(separator in cell for cell in column) / len(column) if column else 1.0


def _separators(text: str, column: Sequence[str]) -> dict[str, float]:
    """Each with a weight, which grows with the cells that do not have it."""
    found: dict[str, float] = {}
    for run in filter(str.strip, _PUNCTUATION.findall(text)):
        found |= {run.strip(): 0.2} | {run[at:][:1]: 0.4 for at in range(len(run)) if run[at] != " "} | found
        found[run] = 0
    found |= {"\n": 0} if "\n" in text else {}
    for word, label in _WORD.findall(text):
        separator = f" {word}" if word else label
        if len(set(column)) > 1 and _share(separator, column) >= _USUAL:
            found[separator] = 0.1 if word else -0.1
    return {separator: extra + 4 * (1 - _share(separator, column)) for separator, extra in found.items()}


def _spans(count: int) -> Iterator[tuple[str, slice, float]]:
    """Ways to name each run of so many pieces. One piece at an end is likeliest; equal weights are rivals."""
    for first, last in combinations_with_replacement(range(1, count + 1), 2):
        run, back_first, back_last = slice(first - 1, last), first - count - 1, last - count - 1
        if first == last:
            edge = first in (1, count)
            if first != count:
                yield str(first), run, 0 if edge else 0.3
            if first != 1:
                yield str(back_first), run, 0 if edge else 0.35
        if (first, last) == (1, count):
            continue
        if first == 1:
            yield f"1..{back_last}", run, 0 if count == 2 else 0.2 + 0.2 * (-2 - back_last)
        if last == count:
            yield f"{first}..-1", run, 0 if count == 2 else 0.2 + 0.2 * (first - 2)
        if first != last and first != 1 and last != count:
            yield f"{first}..{back_last}", run, 0.6
        if first != last and last != count:
            yield f"{first}..{last}", run, 0.5 if first == 1 else 0.7
        if first != last and first != 1 and last == count:
            yield f"{back_first}..-1", run, 0.5


def _parts(text: str, column: Sequence[str]) -> Iterator[Cut]:
    for separator, weight in _separators(text, column).items():
        parts = text.split(separator)
        for span, run, extra in _spans(len(parts)) if 1 < len(parts) <= _MOST_PARTS else ():
            if piece := separator.join(parts[run]).strip():
                yield Cut((Filter("part", f"{span} by '{separator}'"),), piece, _PART + weight + extra)
    words = text.split()
    for span, run, extra in _spans(len(words)) if 1 < len(words) <= 2 * _MOST_PARTS else ():
        yield Cut((Filter("words", span),), " ".join(words[run]).rstrip(",;"), _WORDS + 3 * extra)


def _respelled(cut: Cut) -> Iterator[Cut]:
    for old, new in ((" ", "_"), (" ", "-"), (" ", "."), ("_", " "), ("_", "-"), ("-", " "), ("-", "_")):
        if old in cut.text:
            how = Filter("replace", f"'{old}' by '{new}'")
            yield Cut((*cut.filters, how), cut.text.replace(old, new), cut.weight + _RESPELLED)


def _is_first_alone(text: str, start: str, column: Sequence[str]) -> bool:
    """Whether the first of two pieces is meant as the first, rather than as all but the last.

    Not so in a person's name, nor where a longer cell ends alike: "Acme offer" and "Blue Sky offer".
    """
    ending = text.removeprefix(start)
    starts = (other.removesuffix(ending) for other in column if other.endswith(ending))
    return not (text.istitle() and text.replace(" ", "").isalpha()) and all(
        ending[:1] not in one for one in starts
    )


def _small_pieces(text: str) -> Iterator[Cut]:
    initial = Filter("letters", "1")
    if text[0].isalpha():
        yield Cut((initial,), text[0], _PART)
    if len(words := text.split()) > 1 and words[-1][0].isalpha():
        yield Cut((Filter("words", "-1"), initial), words[-1][0], _WORDS)
    runs = RUN.findall(text)
    for number, run in enumerate(runs, 1) if 1 < len(runs) <= _MOST_PARTS else ():
        yield Cut((Filter("run", str(number)),), run, _WORDS + 1)


def cuts_of(text: str, column: Sequence[str]) -> Iterator[Cut]:
    """The whole cell first. `column` is a sample of the cells around it."""
    whole = Cut((), text, 0)
    yield whole
    if len(text) > _LONGEST:
        return
    yield from _respelled(whole)
    yield from _small_pieces(text)
    for outer in _parts(text, column):
        if outer.filters[0].argument.startswith("1..-2") and _is_first_alone(text, outer.text, column):
            outer = outer._replace(weight=outer.weight + 0.1)
        yield outer
        yield from _respelled(outer)
        if outer.filters[0].kind == "part" and outer.weight < _WORDS:
            for inner in _parts(outer.text, column):
                # A piece of a piece, such as what stands in brackets, goes by an end of it.
                at_an_end = re.match(r"-?1(?: by|$)", inner.filters[0].argument)
                same = (
                    inner.filters[0].argument.partition(" ")[2] == outer.filters[0].argument.partition(" ")[2]
                )
                if at_an_end and not same:
                    weight = outer.weight + inner.weight - _PART + 1
                    yield Cut((*outer.filters, *inner.filters), inner.text, weight)
