"""What the words of a question say about its rule: a superlative, a threshold, a total, a field."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from showonce.engine.totals import TOTAL_WORDS
from showonce.errors import BadInput
from showonce.meaning.names import Names, direction_of
from showonce.program.model import Program
from showonce.program.rules import Direction
from showonce.program.template import Slot, parse, slots
from showonce.trace.asked import Asked
from showonce.values.text import fold, squash

LONGEST_QUESTION = 500
MOST_PARAMETERS = 8
PLACES: dict[str, Direction] = {"first": "least", "top": "least", "last": "most", "bottom": "most"}
"""The end of a list that each word means."""

_WORD = re.compile(r"[$€£]?\d+(?:[.,]\d+)*[^\W_]*%?|[^\W_]+")
_NO_SUPERLATIVES = frozenset(
    [
        "interest",
        "forest",
        "request",
        "contest",
        "harvest",
        "midwest",
        "northwest",
        "southwest",
        "protest",
        "suggest",
        "invest",
        "honest",
        "modest",
        "arrest",
        "digest",
        "manifest",
        "conquest",
        "budapest",
        "bucharest",
        "everest",
        "pinterest",
    ]
)
FILLERS = frozenset(
    [
        "a",
        "an",
        "the",
        "of",
        "in",
        "on",
        "at",
        "to",
        "for",
        "by",
        "with",
        "is",
        "are",
        "was",
        "were",
        "be",
        "do",
        "does",
        "did",
        "has",
        "have",
        "had",
        "how",
        "many",
        "much",
        "what",
        "who",
        "which",
        "when",
        "where",
        "whose",
        "their",
        "its",
        "s",
        "and",
        "or",
        "that",
        "than",
        "it",
        "they",
        "there",
    ]
)
_THRESHOLDS = {
    "at_least": r"at least|since|no (?:less|fewer) than",
    "at_most": r"at most|up to|until|no more than",
    "above": r"(?:more|greater|higher|later|larger|longer|taller) than|over|above|after",
    "below": r"(?:less|fewer|lower|earlier|smaller|shorter|cheaper) than|under|below|before",
}
_OR_SO = {
    "more": "at_least",
    "later": "at_least",
    "less": "at_most",
    "fewer": "at_most",
    "earlier": "at_most",
}
_LONGEST_NAME = 4


def asked(
    wording: str | None,
    example: Mapping[str, str] | None,
    base: Program | None = None,
    when: str | None = None,
) -> Asked | None:
    """The checked question of a demonstration, if it has one. A refinement may leave out what `base` has."""
    known = base.question if base else None
    if wording is None and known is None:
        if example is not None or when is not None:
            raise BadInput('An example belongs to a question. Give one, as in question="How old is {name}?".')
        return None
    if base and (known is None or (wording is not None and squash(wording) != known.asks)):
        has = f'answers "{known.asks}"' if known else "answers no question"
        raise BadInput(f"The program to extend {has}. Teach another question as a program of its own.")
    wording = known.asks if known else squash(wording or "")
    names = _parameter_names(wording)
    given = {name.strip(): squash(str(value)) for name, value in (example or {}).items()}
    if strange := [name for name in (*given, *filter(None, [when])) if name not in names]:
        raise BadInput(
            f"The question has no {{{strange[0]}}}. Its parameters are: {', '.join(names) or 'none'}."
        )
    cells = {name: given.get(name) or (known.parameters[name].example if known else "") for name in names}
    if missing := [name for name in names if not cells[name]]:
        raise BadInput(
            f"The example has no value for {', '.join(missing)}. Give the values that you will show."
        )
    for name, value in cells.items():
        pair = opposites(name)
        if pair and all(map(is_superlative, pair)) and fold(value) not in pair:
            raise BadInput(f'The example for {{{name}}} must be "{pair[0]}" or "{pair[1]}", not "{value}".')
    return Asked(wording, cells, when, refines=known is not None)


def _parameter_names(wording: str) -> list[str]:
    if not 0 < len(wording) <= LONGEST_QUESTION:
        raise BadInput(
            f"A question has from 1 to {LONGEST_QUESTION} characters. This one has {len(wording)}."
        )
    try:
        names = list(dict.fromkeys(slot.name for slot in slots(wording)))
    except ValueError:
        raise BadInput(f'In "{wording}", each parameter needs a name in braces, as in {{player}}.') from None
    if len(names) > MOST_PARAMETERS:
        raise BadInput(f"A question may have {MOST_PARAMETERS} parameters, and this one has {len(names)}.")
    return names


def opposites(name: str) -> tuple[str, ...]:
    """The two words of a parameter such as `most/least`."""
    words = tuple(map(fold, name.split("/")))
    return words if len(words) == 2 and all(words) else ()


def is_superlative(words: str) -> bool:
    word = fold(words).partition(" ")[0]
    by_ending = len(word) > 5 and word.endswith("est") and word not in _NO_SUPERLATIVES
    return by_ending or word in (*PLACES, "best", "worst") or direction_of(word) is not None


class Term(NamedTuple):
    """A parameter, or fixed words, at a place in the question."""

    template: str
    text: str
    at: int
    parameter: str | None = None


class Wording:
    def __init__(self, question: Asked) -> None:
        self.cells = question.example
        self.terms: list[Term] = []
        for part in parse(question.wording):
            if isinstance(part, Slot):
                value = self.cells.get(part.name, "")
                self.terms.append(Term(str(Slot(part.name)), value, len(self.terms), part.name))
                continue
            for word in _WORD.findall(fold(part)):
                self.terms.append(Term(word, word, len(self.terms)))
        self.parameters = list({term.parameter: term for term in self.terms if term.parameter}.values())

    def _fixed(self, start: int, end: int) -> str:
        return " ".join("_" if term.parameter else term.text for term in self.terms[max(start, 0) : end])

    def after(self, term: Term) -> str:
        """The fixed word that follows."""
        return self._fixed(term.at + 1, term.at + 2).strip("_")

    @cached_property
    def superlatives(self) -> list[Term]:
        """Parameters first. Any pair may be one, as the page may show that "hot/cold" is."""
        found = [
            term
            for term in self.terms
            if (is_superlative(term.text) and self._fixed(term.at - 1, term.at) != "at")
            or (fold(term.text) in opposites(term.parameter or "") and fold(term.text) not in TOTAL_WORDS)
        ]
        return sorted(found, key=lambda term: term.parameter is None)

    @cached_property
    def thresholds(self) -> dict[Term, str]:
        found = {}
        for term in self.terms:
            before, after = self._fixed(term.at - 3, term.at), self._fixed(term.at + 1, term.at + 3)
            tests = [test for test, words in _THRESHOLDS.items() if re.search(rf"\b(?:{words})$", before)]
            tests += [test for word, test in _OR_SO.items() if after == f"or {word}"]
            if tests and any(map(str.isdigit, term.text)):
                found[term] = tests[0]
        return found

    def phrases(self) -> Iterator[Term]:
        """The runs of fixed words that could be a name, longest first."""
        for size in range(_LONGEST_NAME, 0, -1):
            for at in range(len(self.terms) - size + 1):
                words = self._fixed(at, at + size).split()
                if "_" not in words and words[0] not in FILLERS and not FILLERS.issuperset(words):
                    yield Term(" ".join(words), " ".join(words), at)

    def mentions(self, names: Names) -> dict[int, Term]:
        """The names in the fixed words, by their places. "Total goals" does not also mention "Goals"."""
        found: dict[int, Term] = {}
        taken: set[int] = set()
        hits = [(names.find(phrase.text, paraphrase=False), phrase) for phrase in self.phrases()]
        for hit, phrase in sorted(hits, key=lambda pair: pair[0].looseness > 1):
            places = set(range(phrase.at, phrase.at + len(phrase.text.split())))
            if hit.indices and taken.isdisjoint(places):
                taken |= places
                found = dict.fromkeys(hit.indices, phrase) | found
        return found

    @property
    def says_total(self) -> bool:
        return any(TOTAL_WORDS.get(fold(term.text)) in ("sum", "average") for term in self.terms)

    def total(self, *, field: Term | None, adds_up: bool) -> str | None:
        """The total that is asked for. `field` are the words for the picked field, which `adds_up` or not."""
        own = range(field.at, field.at + (1 if field.parameter else len(field.text.split()))) if field else ()
        terms = [term for term in self.terms if term.at not in own]
        for term in terms:
            if term.parameter and fold(term.text) in TOTAL_WORDS:
                return term.template
        said = {TOTAL_WORDS.get(term.text) for term in terms if not term.parameter}
        counted = re.search(r"\b(?:how many|how much|number of|count)\b", self._fixed(0, len(self.terms)))
        if adds_up and "average" in said:
            return "average"
        if counted:
            # "How many goals" adds the goals up; "how many teams" counts the teams.
            follows = (
                field is not None
                and 0 <= field.at - len(self._fixed(0, len(self.terms))[: counted.end()].split()) <= 1
            )
            return "sum" if adds_up and (follows or ("sum" in said and field is None)) else "count"
        return "sum" if adds_up and "sum" in said else None
