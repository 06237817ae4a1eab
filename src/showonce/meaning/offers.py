"""A page's options, read once and indexed, so that each further request costs little."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from showonce.meaning.model import similarities, vectors
from showonce.meaning.options import Kind, Option
from showonce.meaning.phrases import Phrase, read, stem, tokens_of
from showonce.meaning.spelling import Spelling
from showonce.values.text import fold

if TYPE_CHECKING:
    from showonce.meaning.model import Vectors

_LONGEST = 300  # characters of a text that are read; a label that long is a description
_YES = re.compile(r"yes(?: ,)?(?: please)?|on|add|include|included")
_NO = re.compile(r"no(?: ,)?(?: thanks| thank you)?|none|off|0|without|not? (?:required|needed)")
_REMOVING = re.compile(
    r"^(?:no$|(?:remove|exclude|omit|without|hold|leave o(?:ut|ff)|allerg\w+)\b(?!.* or add))|to remove"
)
_QUANTITY = ("quantity", "amount", "number", "count", "how", "many", "items")
_TITLE = re.compile(r"(?:dr|mr|mrs|ms|miss|prof|professor|doctor)\b\.? ", re.IGNORECASE)
_PEOPLE = (
    "john smith",
    "maria garcia",
    "sarah jones",
    "david miller",
    "wei chen",
    "ahmed khan",
    "anna schmidt",
    "priya patel",
)
_LIKE_A_PERSON = 0.42  # a cosine with the nearest of those
_SIZES = {"xs": "extra small", "s": "small", "m": "medium", "l": "large", "xl": "extra large"}
_SIZES |= {name: letters for letters, name in _SIZES.items()}
_SURCHARGE = re.compile(
    r"\(?\+ ?[$€£]? ?\d[\d.,]*(?: ?[$€£])?(?![\w+])\)?(?=\s*$|\s*\W)|\((?:free|included)\)", re.IGNORECASE
)


@dataclass(frozen=True)
class Offer:
    """An option as read."""

    kind: Kind
    names: tuple[Phrase, ...]
    """Its label first. "None" under "Milk" has become "no milk"."""
    group: Phrase
    written: str

    @property
    def label(self) -> Phrase:
        return self.names[0]

    @cached_property
    def topics(self) -> tuple[str, ...]:
        """The texts that stand for it before the model."""
        own = [name.topic for name in self.names if name.topic]
        plain = self.label.text if self.label.amounts or not own else self.label.topic
        return tuple(dict.fromkeys([*own, f"{plain} {self.group.topic}".strip()]))

    @property
    def means_its_label(self) -> bool:
        """False for "Onions" under "Remove", and for "Yes"."""
        return self.label.tokens == _tokens(self.written)

    @cached_property
    def adds(self) -> bool:
        """Whether it gives more of something, as against keeping what comes anyway."""
        says = {*self.label.tokens[:1], *self.group.tokens} & {
            "add",
            "extra",
            "extras",
            "additional",
            "additions",
        }
        return self.kind == "counter" or (
            self.kind != "radio" and bool(says or _SURCHARGE.search(self.written))
        )

    @cached_property
    def is_quantity(self) -> bool:
        """Whether it counts the page's own item, as a counter named "Qty" does."""
        return self.kind == "counter" and self.label.stems <= set(map(stem, _QUANTITY))

    @cached_property
    def is_person(self) -> bool:
        if _TITLE.match(self.written):
            return True
        capitals = re.match(r"[A-Z]\S+,?(?: [A-Z]\S*){1,2}(?: ?[(,–-].*)?$", self.written)
        return capitals is not None and max(similarities(self.label.topic, _PEOPLE)) >= _LIKE_A_PERSON


def _tokens(text: str) -> tuple[str, ...]:
    return tokens_of(_SURCHARGE.sub(" ", text[:_LONGEST]))


@lru_cache(maxsize=20_000)
def _offer(label: str, group: str, texts: tuple[str, ...], kind: Kind) -> Offer:
    heading = tuple(token for token in _tokens(group) if token not in "?:")
    written = [own for own in map(_tokens, (label, *texts)) if own] or [()]
    plain = " ".join(written[0])
    if heading and _YES.fullmatch(plain):
        written, heading = [heading], ()
    elif heading and _NO.fullmatch(plain):
        written, heading = [("no", *heading)], ()
    elif _REMOVING.search(" ".join(heading)) and not read(written[0], label=True).refuses:
        written, heading = [("no", *written[0])], ()
    elif size := _SIZES.get(plain.removeprefix("size ")):
        written.append(tuple(size.split()))
        heading = heading or ("size",)
    first, *others = (read(own, label=True) for own in dict.fromkeys(written))
    # A ticked box's title may be "Remove onions", which names the click and not the state.
    others = [other for other in others if other.refuses == first.refuses or kind == "button"]
    return Offer(kind, (first, *others), read(heading, label=True), label)


class Offers:
    """The offers of one page, in the order of its options."""

    def __init__(self, offers: Sequence[Offer]) -> None:
        self.all = offers
        self.spelling = Spelling(text.tokens for offer in offers for text in (*offer.names, offer.group))
        self._by_stem: defaultdict[str, set[int]] = defaultdict(set)
        self._by_value: defaultdict[object, set[int]] = defaultdict(set)
        self._headings = {stem for offer in offers for stem in offer.group.stems}
        self._wholes = {
            stem
            for offer in offers
            if len(offer.label.stems) == 1 and not offer.label.amounts
            for stem in offer.label.stems
        }
        self._by_text: dict[str, list[int]] = {}
        self._topics = Counter(offer.label.topic for offer in offers)
        for index, offer in enumerate(offers):
            for name in offer.names:
                for word in name.words or name.everything:
                    self._by_stem[word.stem].add(index)
                for key in (key for amount in name.amounts for key in amount.keys):
                    self._by_value[key].add(index)
            self._by_text.setdefault(fold(offer.written), []).append(index)
            if offer.is_quantity:
                self._by_value["any"].add(index)

    def sharing(self, asked: Phrase) -> set[int]:
        """The offers that have a word or a number of the request."""
        found = {index for word in asked.everything for index in self._by_stem.get(word.stem, ())}
        keys = [key for amount in asked.amounts for key in (*amount.keys, "any")]
        return found.union(*(self._by_value.get(key, ()) for key in keys))

    def written(self, text: str) -> int | None:
        """The place of the only option whose label is this very text."""
        places = self._by_text.get(fold(text), [])
        return places[0] if len(places) == 1 and self.all[places[0]].means_its_label else None

    def count(self, stem: str) -> int:
        return len(self._by_stem.get(stem, ()))

    def count_topic(self, topic: str) -> int:
        return self._topics[topic]

    def is_named(self, stem: str, *, but: Offer) -> bool:
        """Whether this word is all of some other option's label, or in some other heading."""
        return stem not in but.group.stems and (stem in self._headings or stem in self._wholes)

    def scores(self, asked: Phrase) -> list[float]:
        """How near each offer is to the request, by what both are about or by their whole text."""
        import numpy as np

        rows, starts = self._vectors
        nearest = (rows @ vectors([asked.topic or asked.text, asked.text]).T).max(axis=1)
        return list(np.maximum.reduceat(nearest, starts).astype(float).round(4).tolist())

    @cached_property
    def _vectors(self) -> tuple[Vectors, list[int]]:
        starts = list(accumulate((len(offer.topics) for offer in self.all[:-1]), initial=0))
        return vectors([topic for offer in self.all for topic in offer.topics]), starts


def offers_of(options: Sequence[Option]) -> Offers:
    return _offers(
        tuple((option.label, option.group, tuple(option.texts), option.kind) for option in options)
    )


@lru_cache(maxsize=16)
def _offers(described: tuple[tuple[str, str, tuple[str, ...], Kind], ...]) -> Offers:
    return Offers([_offer(*one) for one in described])
