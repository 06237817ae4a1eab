"""One phrase against one page: which options it fits, and which of them it names in the page's own words."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from showonce.meaning import english
from showonce.meaning.checker import Opinion, opinion
from showonce.meaning.fitting import Fit, fit
from showonce.meaning.offers import Offers
from showonce.meaning.phrases import MORE, Phrase

TIED = "Several options fit equally well."
NOT_QUITE = "The nearest option is not quite that."
UNCLEAR = "It is not clear whether that is wanted."

_SHORTLIST = 8
# "Shuttle" is short for "Shuttle bus", and "chicken" is not for "Chicken wings": a cosine, and a probability.
_SHORT_NEAR, _SHORT_FOR = 0.78, 0.7


@dataclass(frozen=True)
class Ruling:
    """A sure fit, whose `on` is settled, or the reason why there is none."""

    fit: Fit | None = None
    doubt: str = ""
    rivals: tuple[Fit, ...] = ()
    """The options that the doubt is about."""

    @property
    def exact(self) -> bool:
        return self.fit is not None and not (self.fit.left or self.fit.unsaid or self.fit.unsaid_amounts)


class Judge:
    """`names` are the words that were written with a capital. A `cell` only names an option."""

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

    @cached_property
    def usable(self) -> list[Fit]:
        """Those that have the phrase's numbers, each in the state in which the phrase would want it."""
        fits = [
            replace(one, on=on) for one in self.fits if not one.unmet and (on := self.state(one)) is not None
        ]
        # Where there is "No onions", "Onions" need not go off.
        refusals = {one.name.stems for one in fits if one.name.refuses}
        return [one for one in fits if one.on or one.name.stems not in refusals]

    def state(self, one: Fit) -> bool | None:
        """The state in which the phrase would want this option. None if the option cannot give it."""
        if one.quantity == 0:
            on: bool | None = False
        elif one.touches:
            on = one.on
        else:
            on = one.name.negative if self.asked.refuses else None if one.name.refuses else True
        return on if on or one.can_go_off else None

    def opinion(self, one: Fit) -> Opinion | None:
        return opinion(self.asked.text, one.wish)

    def whole(self) -> list[Fit]:
        """The options that have every word and number of the phrase, whether or not it wants them."""
        return [
            one
            for one in self._shared.values()
            if one.touches and not (one.left or one.unmet or one.reversed)
        ]

    def literal(self) -> Ruling:
        """The one option that has every word and number of the phrase."""
        fits = [replace(one, on=on) for one in self.whole() if (on := self.state(one)) is not None]
        if not fits:
            return Ruling()
        best = min(map(self._rank, fits))
        one, *level = [one for one in fits if self._rank(one) == best]
        if one.offer.is_quantity and not one.said and self.asked.amounts[0].form != "times":
            level += [other for other in fits if other.met]  # "9" may be Size 9
        if level:
            return Ruling(doubt=TIED, rivals=(one, *level))
        if not self._may_be_short_for(one) or not self.keeps_name(one):
            return Ruling(doubt=NOT_QUITE, rivals=(one,))
        if self.asked.states and one.said and not self.asked.refuses:
            return Ruling(doubt=UNCLEAR, rivals=(one,))
        return Ruling(one)

    def _rank(self, one: Fit) -> tuple[bool, ...]:
        """First a label said in full, then one whose main word is said. "No onions" before "Onions"."""
        article = not {"a", "an"}.isdisjoint(self.asked.tokens)  # "a ticket" says "1 ticket"
        numbers = [
            amount
            for amount in one.unsaid_amounts
            if not (amount.is_money or (article and amount.value == 1 and amount.after and not amount.unit))
        ]
        short = bool(one.unsaid or numbers)
        group = one.offer.group.stems
        headless = bool(one.said) and one.name.head in one.unsaid and not self.cell
        return (
            short,
            one.loose,
            headless,
            not one.on,
            one.quantity is not None,
            short or not group or not group <= self.asked.stems,
        )

    def _may_be_short_for(self, one: Fit) -> bool:
        """Whether the words of the label that were not said leave it the same thing."""
        head = one.name.head
        if self.is_variant(one) or (one.unsaid and "and" in set(self.asked.tokens) - set(one.name.tokens)):
            return False
        if head is None or head not in one.unsaid or one.met or self.cell or one.offer.is_person:
            return True
        if (one.quantity or 1) > 1 or (not one.on and one.offer.kind != "box"):
            return False
        adds = self.asked.refuses or not {"add", "with"}.isdisjoint(self.asked.tokens)
        radio, siblings = one.offer.kind == "radio", self.offers.count(head.stem) > 1
        if head.text in english.DETAILS or radio + siblings + (not adds) >= 2:
            return True  # "navy" for "Navy blue", but not "add bacon" for "Bacon burger"
        own_thing = adds and one.offer.kind == "button" and not self.asked.refuses
        if self.scores[one.index] >= _SHORT_NEAR and not own_thing:
            return True
        thinks = opinion(self.asked.topic, one.name.topic) if self.asked.refuses else self.opinion(one)
        return thinks is not None and thinks.yes >= _SHORT_FOR

    def is_variant(self, one: Fit) -> bool:
        """Whether the label sets itself apart from the plain thing by something that was not said."""
        for word in one.unsaid:
            if word.text == MORE and (not one.on or not english.SIZES.isdisjoint(self.asked.stems)):
                return True
            if one.name.is_dose and len(word.text) <= 3:  # "Metformin ER"
                return True
            lacks = word.refused and not word.built_in and not self.asked.refuses
            if one.said and not one.left and (lacks or word.text in english.VARIANTS):
                return True
        if one.loose and not english.SIZES.isdisjoint(self.asked.stems):
            return True
        return any(
            amount.value == 0 or (amount.form == "fold" and amount.value > 1) for amount in one.unsaid_amounts
        )

    def keeps_name(self, one: Fit) -> bool:
        """A person's name is matched letter for letter."""
        written = {word.text for word in one.name.words} - self.asked.mended
        spelt = bool(one.said) and all(word.text in written for word in one.said)
        return (spelt and not (one.left and one.unsaid)) or not one.offer.is_person
