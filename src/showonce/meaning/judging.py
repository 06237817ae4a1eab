"""Deciding which one option a phrase surely means, if any.

1. Options whose numbers, units or refusals disagree with the phrase are out, whatever the models say.
2. `literal`: one option has all the words of the phrase. No model is needed, or only to confirm a short name.
3. `reworded`: the sentence model shortlists, and the checker must agree, or at least see nothing against an
   option that is far nearer than any other.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from rapidfuzz.distance import JaroWinkler

from showonce.meaning import english
from showonce.meaning.checker import Opinion, opinion
from showonce.meaning.fitting import DEGREES, Fit, fit
from showonce.meaning.leftovers import is_detail, unmet_words
from showonce.meaning.model import is_common_word, similarities
from showonce.meaning.offers import Offers
from showonce.meaning.phrases import LESS, MORE, Phrase

_SHORTLIST = 8
_MOST_CHECKED = 3  # each opinion takes about 20 ms
# Cosines of the sentence model.
_RELATED = 0.28  # below this the checker is not asked: it agrees too readily with texts that it cannot read
_NEAR = 0.42  # enough where the checker has nothing against it...
_LEAD = 0.13  # ...and every rival that it does not rule out is this much further
_NEAR_ALONE, _LEAD_ALONE, _SAME_WORD = 0.45, 0.14, 0.72  # without the checker
_LOOKALIKE = 0.85  # Jaro-Winkler
# Probabilities of the checker.
_AGREES, _LEANS, _OBJECTS, _RULES_OUT = 0.8, 0.4, 0.25, 0.8

_WANTING = ("add", "want", "include", "use", "give", "book", "buy", "send", "put", "do")
_REFUSING = ("remove", "skip", "avoid", "hate", "cancel", "discard", "reduce", "replace", "change", "hurt")


@dataclass(frozen=True)
class Ruling:
    """A sure fit, whose `on` is settled, or the reason why there is none."""

    fit: Fit | None = None
    doubt: str = ""
    rivals: tuple[Fit, ...] = ()
    """Options that fit equally well."""

    @property
    def exact(self) -> bool:
        return self.fit is not None and not (self.fit.left or self.fit.unsaid or self.fit.unsaid_amounts)


class Judge:
    """One phrase against one page. `names` are the words that were written with a capital."""

    def __init__(
        self, asked: Phrase, offers: Offers, names: Collection[str] = (), *, cell: bool = False
    ) -> None:
        self.asked, self.offers, self.names, self.cell = asked, offers, names, cell
        self._shared = {
            index: fit(asked, index, offers.all[index]) for index in sorted(offers.sharing(asked))
        }

    @cached_property
    def scores(self) -> list[float]:
        return self.offers.scores(self.asked)

    @cached_property
    def fits(self) -> list[Fit]:
        """The options worth a look, nearest first."""
        nearest = sorted(range(len(self.scores)), key=self.scores.__getitem__, reverse=True)[:_SHORTLIST]
        fits = {index: fit(self.asked, index, self.offers.all[index]) for index in nearest} | self._shared
        return sorted(fits.values(), key=lambda one: (-self.scores[one.index], one.index))

    def state(self, one: Fit) -> bool | None:
        """The state in which the phrase would want this option. None if the option cannot give it."""
        on = one.on if one.touches else self.asked.refuses == one.name.negative or not self.asked.refuses
        if one.quantity == 0:
            on = False
        if not one.touches and one.name.refuses and not self.asked.refuses:
            return None
        can_go_off = one.offer.kind in ("box", "counter") and not one.name.refuses
        return on if on or can_go_off else None

    def whole(self) -> list[Fit]:
        """The options that have every word and number of the phrase, whether or not it wants them."""
        return [
            one
            for one in self._shared.values()
            if one.touches and not (one.left or one.unmet or one.reversed)
        ]

    def literal(self) -> Ruling:
        fits = [replace(one, on=on) for one in self.whole() if (on := self.state(one)) is not None]
        if not fits:
            return Ruling()

        def rank(one: Fit) -> tuple[bool, ...]:
            short = bool(one.unsaid) or any(
                not self._is_implied(one, n) for n in range(len(one.unsaid_amounts))
            )
            group = one.offer.group.stems
            return short, not one.on, not (group and group <= self.asked.stems)

        best = min(map(rank, fits))
        level = [one for one in fits if rank(one)[: 2 if best[0] else 3] == best[: 2 if best[0] else 3]]
        if len(level) > 1:
            return Ruling(doubt="Several options fit equally well.", rivals=tuple(level))
        one = level[0]
        if not self._may_be_short_for(one) or not self._keeps_name(one):
            return Ruling(doubt="The nearest option is not quite that.", rivals=(one,))
        if self.asked.states and one.on and not one.name.negative and not self._confirmed(one):
            return Ruling(doubt="It is not clear whether that is wanted.", rivals=(one,))
        return Ruling(one)

    def _is_implied(self, one: Fit, at: int) -> bool:
        """A price goes without saying, and "a ticket" says "1 ticket"."""
        amount = one.unsaid_amounts[at]
        single = amount.value == 1 and not (amount.unit or amount.before) and bool(amount.after)
        return amount.dimension.startswith("money") or (
            single and not {"a", "an"}.isdisjoint(self.asked.tokens)
        )

    def _may_be_short_for(self, one: Fit) -> bool:
        """Whether the words of the label that were not said leave it the same thing."""
        unsaid = [word for word in one.unsaid if word.text not in english.LIGHT_NOUNS]
        if self._is_variant(one):
            return False
        if not unsaid or not one.said:
            return True
        first, *rest = [
            word for word in one.name.words or one.name.everything if word.text not in english.LIGHT_NOUNS
        ]
        head = [first, *takewhile(lambda word: not word.link, rest)][-1]
        if (
            head not in unsaid
            or self.cell
            or (one.offer.kind == "radio" and self.offers.count(head.stem) > 1)
        ):
            return True
        thinks = self._opinion(one)
        return thinks.yes >= _LEANS if thinks else self.scores[one.index] >= _SAME_WORD - 0.1

    def _is_variant(self, one: Fit) -> bool:
        """Whether the label sets itself apart from the plain thing by something that was not said."""
        for word in one.unsaid:
            if word.text == MORE and (
                not one.on or not {"large", "small", "long"}.isdisjoint(self.asked.stems)
            ):
                return True
            if (
                one.said
                and not one.left
                and (
                    word.text in english.VARIANTS
                    or (word.refused and not word.built_in and not self.asked.refuses)
                )
            ):
                return True
        return any(amount.form == "fold" and amount.value > 1 for amount in one.unsaid_amounts)

    def _keeps_name(self, one: Fit) -> bool:
        """A person's name is matched letter for letter."""
        written = {word.text for word in one.name.words}
        same = not one.left and all(
            word.text in written and word.text not in self.asked.mended for word in one.said
        )
        return (
            same
            or not (one.unsaid or one.said)
            or not one.offer.is_person
            or (
                bool(one.said)
                and not one.unsaid
                and not self.asked.mended
                and all(word.text in written for word in one.said)
            )
        )

    def reworded(self) -> Ruling:
        fits = [
            replace(one, on=on) for one in self.fits if not one.unmet and (on := self.state(one)) is not None
        ]
        if any(
            one.on and one.name.refuses for one in fits
        ):  # "No onions" is there, so "Onions" need not go off
            fits = [
                one
                for one in fits
                if one.on or not any(other.on and other.name.stems == one.name.stems for other in fits)
            ]
        said = [one for one in fits if one.said and one.touches and not one.unsaid]
        if said:
            return self._padded(min(said, key=lambda one: one.distance), said)
        if not fits or self.scores[fits[0].index] < _RELATED:
            return Ruling()
        close = [one for one in fits if self.scores[one.index] > self.scores[fits[0].index] - _LEAD]
        if len(close) > _MOST_CHECKED and self.scores[fits[0].index] >= _NEAR:
            return Ruling(doubt="Several options are about as near.")
        opinions = [(one, self._opinion(one)) for one in close[:_MOST_CHECKED]]
        checked = [(one, thinks) for one, thinks in opinions if thinks]
        one = self._checked(checked, fits) if checked else self._unchecked(fits)
        if one is None:
            return Ruling()
        return Ruling(doubt=doubt) if (doubt := self._objection(one)) else Ruling(one)

    def _padded(self, one: Fit, others: list[Fit]) -> Ruling:
        """The phrase holds a whole label, and more."""
        if level := [other for other in others if other is not one and other.distance <= one.distance]:
            return Ruling(doubt="Several options fit equally well.", rivals=(one, *level))
        beyond = unmet_words(self.asked, one) or [word for word in one.left if word.text in self.names]
        if beyond := [word for word in beyond if is_detail(word) or not self._names_group(word.text, one)]:
            return Ruling(doubt=f'No option is there for "{" ".join(word.text for word in beyond)}".')
        if doubt := self._objection(one):
            return Ruling(doubt=doubt)
        if any(
            word.refused != one.said[0].refused for word in one.left if word.refused
        ) or not self._confirmed(one):
            return Ruling(doubt="It is not clear whether that is wanted.")
        return Ruling(one)

    def _names_group(self, word: str, one: Fit) -> bool:
        return (
            bool(one.offer.group.topic) and similarities(word, [one.offer.group.topic])[0] >= _SAME_WORD - 0.1
        )

    def _confirmed(self, one: Fit) -> bool:
        """Whether the words around a label leave it wanted, or refused, as it was read."""
        if thinks := self._opinion(one):
            return thinks.yes >= _LEANS and thinks.no < _OBJECTS
        return not self.asked.states and not any(
            max(similarities(word.text, _REFUSING)) > max(0.4, *similarities(word.text, _WANTING))
            for word in one.left
        )

    def _checked(self, opinions: list[tuple[Fit, Opinion]], fits: list[Fit]) -> Fit | None:
        agreed = [one for one, thinks in opinions if thinks.yes >= _AGREES]
        standing = [(one, thinks) for one, thinks in opinions if thinks.no < _RULES_OUT]
        if len(agreed) == 1:
            rivals = [thinks for one, thinks in standing if one is not agreed[0] and thinks.yes >= _LEANS]
            return None if rivals or self.scores[agreed[0].index] < _RELATED else agreed[0]
        if len(standing) != 1 or standing[0][0] is not fits[0]:
            return None
        one, thinks = standing[0]
        # A shared word makes the cosine high whatever the rest says, as in "pilates classes" and "Yoga classes".
        swapped = one.said and one.unsaid and thinks.yes < _LEANS
        near = self.scores[one.index] >= _NEAR
        return one if near and thinks.no < _OBJECTS and not swapped and not self.asked.states else None

    def _unchecked(self, fits: list[Fit]) -> Fit | None:
        one, score = fits[0], self.scores[fits[0].index]
        rival = max((self.scores[other.index] for other in fits[1:]), default=0)
        if score < _NEAR_ALONE or score - rival < _LEAD_ALONE or not self._confirmed(one):
            return None
        if any(map(is_detail, one.left)):
            return None
        if one.said and one.unsaid and unmet_words(self.asked, one):
            swapped = [" ".join(word.text for word in words) for words in (one.left, one.unsaid)]
            return one if similarities(swapped[0], swapped[1:])[0] >= _SAME_WORD else None
        return one

    def _objection(self, one: Fit) -> str:
        """What speaks against an option that the models like."""
        if one.reversed or self._is_variant(one) or not self._keeps_name(one):
            return "The nearest option is not quite that."
        rare = [word.text for word in one.unsaid if not is_common_word(word.text)]
        dosed = any(amount.dimension in ("mass", "iu") for amount in one.name.amounts)
        if (rare and dosed) or any(
            JaroWinkler.similarity(word.text, other) >= _LOOKALIKE
            for word in one.left
            for other in rare
            if not is_common_word(word.text)
        ):
            return "A name must match exactly."
        if one.unsaid_amounts and self.offers.count_topic(one.name.topic) > 1:
            return "It does not say which number."
        if one.unsaid and (named := [word.text for word in one.left if word.text in self.names]):
            return f'No option is there for "{" ".join(named)}".'
        for word in one.left:
            elsewhere = self.offers.is_named(word.stem, but=one.offer)
            joined = word.link in ("and", "plus", "also") and word is not self.asked.words[0]
            lessens = word.text == LESS and not one.unsaid
            if elsewhere or joined or lessens or (word.stem in DEGREES and one.said):
                return "Only a part of it is met."
        return ""

    def _opinion(self, one: Fit) -> Opinion | None:
        return opinion(self.asked.text, one.offer.wish(one.name, on=bool(one.on), quantity=one.quantity))
