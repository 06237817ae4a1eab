"""Which one of a page's names or headings a person meant.

Each test is looser than the one before, and the first that anything passes decides. If two different names
pass it, the answer is "unsure". A name is never matched by spelling distance or by the model: Austria is
not Australia.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from showonce.meaning.names.headings import Said, Siblings, asked_for, hints_of, siblings_of
from showonce.meaning.names.spellings import (
    essential,
    is_same_name,
    is_short_for,
    is_with_generation,
    keys_of,
    tokens,
    value_in,
)
from showonce.meaning.names.superlatives import (
    Direction,
    direction_for,
    direction_of,
    superlative_of,
)
from showonce.meaning.names.terms import senses_of, terms_of
from showonce.values.text import fold, squash

__all__ = ["Name", "Names", "Resolved", "direction_for", "direction_of", "implied", "resolve"]

Name = str | Sequence[str]
"""One text, or all the texts of one thing: the one that is shown first, then its title, label and so on."""

_NEAREST = 3
_LONGEST_SAID = 1000


@dataclass(frozen=True)
class Resolved:
    indices: tuple[int, ...] = ()
    """The places of the name that was meant. Several if the page has that very name more than once."""
    nearest: tuple[str, ...] = ()
    """When nothing was meant for sure: the names that could be, or the most alike."""
    ambiguous: bool = False
    looseness: int = 0
    """0 for the page's own words, more for each looser test."""

    @property
    def index(self) -> int | None:
        """The one place that was meant, or None."""
        return self.indices[0] if len(self.indices) == 1 else None


class Names:
    """A page's names, ready to be asked many times. With `headings`, they are words for what a value is."""

    def __init__(self, names: Sequence[Name], *, headings: bool = False) -> None:
        self.texts = [(name,) if isinstance(name, str) else tuple(name) or ("",) for name in names]
        self.headings = headings

    def shown(self, index: int) -> str:
        return squash(next(filter(None, self.texts[index]), ""))

    def resolve(self, said: str, *, paraphrase: bool = True) -> Resolved:
        """Like `find`, with the nearest names when there is no match."""
        found = self.find(said, paraphrase=paraphrase)
        return found if found.indices or found.ambiguous else Resolved(nearest=self.nearest(said))

    def find(self, said: str, *, paraphrase: bool = True) -> Resolved:
        """Without `paraphrase`, the model is never loaded."""
        if not said.strip() or len(said) > _LONGEST_SAID:
            return Resolved()
        for looseness, places in enumerate(self._passing(said, paraphrase)):
            if not places:
                continue
            # Two columns may both be shown as "%", and differ in their titles.
            kinds = {self.texts[at] if self.headings else fold(self.shown(at)): at for at in places}
            if len(kinds) > 1:
                return Resolved(nearest=tuple(map(self.shown, kinds.values()))[:10], ambiguous=True)
            return Resolved(tuple(places), looseness=looseness)
        return Resolved()

    def nearest(self, said: str) -> tuple[str, ...]:
        from rapidfuzz import fuzz, process, utils

        texts = {(at, n): text for at, texts in enumerate(self.texts) for n, text in enumerate(texts) if text}
        found = process.extract(said, texts, scorer=fuzz.WRatio, processor=utils.default_process, limit=30)
        return tuple(dict.fromkeys(self.shown(at) for _, _, (at, _) in found))[:_NEAREST]

    def holding(self, word: str) -> list[int]:
        """The names that have this word, as `tokens` writes it."""
        return self._by_word.get(word, [])

    def _passing(self, said: str, paraphrase: bool) -> Iterator[list[int]]:
        shown, hidden = self._by_text
        if self.headings:
            yield (
                [at for at in range(len(self.texts)) if self.shown(at) == squash(said)]
                or shown.get(fold(said))
                or hidden.get(fold(said), [])
            )
            yield [at for at, texts in enumerate(self.texts) if any(is_same_name(said, t) for t in texts)]
            terms = terms_of(said)
            for guessing in (False, True)[: 1 + paraphrase]:
                yield asked_for(
                    Said(terms, hints_of(terms), siblings=self.siblings), self.texts, paraphrase=guessing
                )
            return
        yield shown.get(fold(said)) or hidden.get(fold(said), [])
        near = self._near(tokens(said))
        tests: tuple[Callable[[str, str], bool], ...] = (is_same_name, is_short_for, is_with_generation)
        for test in tests:
            yield [at for at in near if any(test(said, text) for text in self.texts[at])]
        if value := value_in(said):
            yield self._by_value.get(value, [])

    def _near(self, words: tuple[str, ...]) -> list[int]:
        """The few names that are worth a closer look: they have each word, or its initial."""
        needed = essential(words)
        places = {at for word in (*words, *needed) for at in self.holding(word)}
        for word in needed[-1:] + [word for word in needed if word[-1].isdigit()]:
            places &= {*self.holding(word), *(() if word[0].isdigit() else self.holding(word[0]))}
        # Only a given name may be cut short, and a person has few.
        for word in needed[1:-1]:
            places &= {*self.holding(word), *self.holding(word[0])}
        return sorted(places.union(self.holding("".join(words))))

    @cached_property
    def siblings(self) -> Siblings:
        return siblings_of(self.texts)

    @cached_property
    def _by_text(self) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
        shown: dict[str, list[int]] = {}
        hidden: dict[str, list[int]] = {}
        for at, texts in enumerate(self.texts):
            shown.setdefault(fold(self.shown(at)), []).append(at)
            for text in dict.fromkeys(map(fold, texts[1:])):
                hidden.setdefault(text, []).append(at)
        return shown, hidden

    @cached_property
    def _by_value(self) -> dict[Hashable, list[int]]:
        places: dict[Hashable, list[int]] = {}
        for at in range(len(self.texts)):
            if not (text := self.shown(at)).isalpha():
                places.setdefault(value_in(text), []).append(at)
        return places

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for at, texts in enumerate(self.texts):
            for word in {word for text in texts for word in keys_of(text)}:
                places.setdefault(word, []).append(at)
        return places


def resolve(said: str, names: Sequence[Name], *, headings: bool = False, paraphrase: bool = True) -> Resolved:
    """The name, or with `headings` the heading, that the words stand for.

    >>> resolve("Vladimir Guerrero", ["R Devers", "V Guerrero Jr."]).index
    1
    >>> resolve("home runs", ["Player", ("H", "Hits"), "HR"], headings=True).index
    2
    """
    return Names(names, headings=headings).resolve(said, paraphrase=paraphrase)


def implied(
    words: str, headings: Sequence[Name], kinds: Sequence[str | None] | None = None
) -> tuple[int, Direction] | None:
    """The heading and the end of it that a superlative means by itself. None unless there is just one.

    >>> implied("youngest", ["Name", "Born"]), implied("most expensive", ["Name", "Price"])
    ((1, 'most'), (1, 'most'))
    """
    if (superlative := superlative_of(words)) is None:
        return None
    texts = Names(headings).texts
    rest = [term for term in terms_of(words) if term not in superlative.terms]
    places = asked_for(Said(rest, hints_of(rest, superlative)), texts, paraphrase=False)
    if not places and not rest and kinds:
        of_time = any(scale.sense in senses_of("date birth") for scale in superlative.scales)
        places = [at for at, kind in enumerate(kinds) if of_time and kind in ("date", "ago")]
    if len(places) != 1:
        return None
    direction = direction_for(words, texts[places[0]], kinds[places[0]] if kinds else None)
    return (places[0], direction) if direction else None
