"""Laying a request over one option, word by word and number by number. No model is asked here."""

from dataclasses import dataclass, replace

from showonce.meaning import english
from showonce.meaning.amounts import Amount, is_unit
from showonce.meaning.offers import Offer
from showonce.meaning.phrases import LESS, MORE, Phrase, Word, stem

DEGREES = frozenset((stem(MORE), stem(LESS)))
_MOST_COUNTED = 20  # above this, a bare number before a word is as likely a strength or a size
_MOST_ORDERED = 100_000
# A double room is not two rooms, though a double patty is two patties.
_SIZED_BY_FOLD = frozenset(
    map(stem, ("room", "bed", "mattress", "duvet", "cabin", "seat", "garage", "espresso"))
)
_SOLD_SINGLY = frozenset(map(stem, ("ticket", "seat", "pass", "adult", "child")))


@dataclass(frozen=True)
class Fit:
    """How far a request says one option."""

    index: int
    offer: Offer
    name: Phrase
    """The one of the option's names that fits best."""
    said: tuple[Word, ...]
    """The request's words that are in that name."""
    left: tuple[Word, ...]
    """The request's words that are neither in the name nor in the group."""
    unsaid: tuple[Word, ...]
    """The name's words that are not in the request."""
    met: tuple[Amount, ...]
    """The request's amounts that the option has."""
    unmet: tuple[Amount, ...]
    unsaid_amounts: tuple[Amount, ...]
    quantity: int | None
    on: bool | None
    """Whether the words in common want the option or refuse it. None if there are none, or they disagree."""
    headed: bool
    """The request has a word of the option's group."""
    loose: bool
    """The request says "extra", and the option only adds."""
    reversed: bool
    """It has the same words in other parts: "to Paris" against "from Paris"."""

    @property
    def touches(self) -> bool:
        """Whether anything of weight is in common."""
        if self.offer.is_quantity and self.quantity is not None:
            return True
        # "Extra" says something only with its heading: "extra mayo".
        grouped = not (self.unsaid or self.left) and (self.headed or not self.offer.group.words)
        return bool(self.met) or any(word.stem not in DEGREES or grouped for word in self.said)

    @property
    def can_go_off(self) -> bool:
        return self.offer.kind in ("box", "counter") and not self.name.refuses and not self.offer.is_quantity

    @property
    def wish(self) -> str:
        """The choice, as the end of the sentence "The customer wants ..."."""
        text, group = self.name.text.removeprefix("add ").removeprefix("include "), self.offer.group
        if (
            self.offer.kind == "radio"
            and len(self.name.words) < 2
            and group.stems.isdisjoint(self.name.stems)
        ):
            text = f"{text} {group.topic}".strip()
        return f"no {text}" if not self.on else f"{self.quantity} {text}" if self.quantity else text

    @property
    def distance(self) -> tuple[int, ...]:
        return len(self.unmet), not self.touches, len(self.left), len(self.unsaid) + len(self.unsaid_amounts)


def fit(asked: Phrase, index: int, offer: Offer) -> Fit:
    fits = [_fit(asked, index, offer, name) for name in offer.names]
    # A description mentions much that the option is not, so another name counts only if all of it is said.
    return min([fits[0], *(other for other in fits[1:] if not other.unsaid)], key=lambda one: one.distance)


def _fit(asked: Phrase, index: int, offer: Offer, name: Phrase) -> Fit:
    asked = _counting(asked, name) if offer.kind == "counter" else asked
    own = {word.stem: word for word in name.words or name.everything}
    said = [word for word in asked.everything if word.stem in own]
    if all(word.idle for word in said) and f" {name.text} " not in f" {' '.join(asked.tokens)} ":
        said = []  # "I'd love bacon" says nothing of "Love potion"
    agree = {word.refused == own[word.stem].refused for word in said}
    around = {word.stem: word for text in (offer.group, *offer.names) for word in text.words}
    left = [
        word
        for word in asked.words
        if word.stem not in own
        and (word.stem not in around or {word.refused == around[word.stem].refused} != (agree or {True}))
        and (word.refused or not said or word.text not in english.LIGHT_NOUNS)
    ]
    met, unmet, unsaid_amounts = _amounts(asked, name, offer.group)
    agree |= {not amount.refused or name.refuses for amount in met if amount.refused}
    quantity = None
    if len(unmet) == 1 and _is_count(unmet[0], offer, unsaid_amounts):
        quantity, unmet = int(unmet[0].value), []
    stems = {word.stem for word in said}
    # Whoever asks for extra bacon means the add-on "Bacon", unless there is an "Extra bacon".
    excused = [word for word in left if word.text == MORE and not word.refused and offer.adds and said]
    left = [word for word in left if word not in excused]
    return Fit(
        index,
        offer,
        name,
        tuple(said),
        tuple(left),
        tuple(word for word in own.values() if word.stem not in stems and not offer.is_quantity),
        tuple(met),
        tuple(unmet),
        tuple(unsaid_amounts),
        quantity,
        on=agree.pop() if len(agree) == 1 else True if (met or offer.is_quantity) and not agree else None,
        headed=not asked.stems.isdisjoint(offer.group.stems),
        loose=bool(excused),
        reversed=any(_parts(asked, word.stem) | _parts(name, word.stem) >= {"to", "from"} for word in said),
    )


def _counting(asked: Phrase, name: Phrase) -> Phrase:
    """Against a counter named "Nights", "3 nights" is a count and a word."""
    for amount in asked.amounts:
        if amount.unit and stem(amount.unit) in name.stems:
            amounts = tuple(replace(one, unit="") if one is amount else one for one in asked.amounts)
            return replace(
                asked, amounts=amounts, everything=(*asked.everything, Word(amount.unit, stem(amount.unit)))
            )
    return asked


def _parts(phrase: Phrase, wanted: str) -> set[str]:
    """Whether a word is the start or the end of a journey."""
    for word, following in zip(phrase.words, [*phrase.words[1:], None], strict=False):
        if word.stem == wanted:
            return (
                {word.link}
                if word.link in ("to", "from")
                else {"from"}
                if following and following.link == "to"
                else set()
            )
    return set()


def _amounts(asked: Phrase, name: Phrase, group: Phrase) -> tuple[list[Amount], list[Amount], list[Amount]]:
    """The request's amounts that the option has and has not, and the name's that are not said."""
    spare, shared = list(name.amounts), list(group.amounts)
    met, unmet = [], []
    for amount in sorted(
        asked.amounts, key=lambda one: (not one.unit, one.form == "plain" and not one.before)
    ):
        if not amount.unit and amount.after in group.stems:
            amount = replace(amount, after="")
        for pool in (spare, shared):
            if same := next((other for other in pool if _same(amount, other, asked, name, group)), None):
                pool.remove(same)
                met.append(amount)
                break
        else:
            if amount.form != "one" or not all(other.is_money for other in spare):
                unmet.append(amount)
    return met, unmet, spare


def _same(said: Amount, shown: Amount, asked: Phrase, name: Phrase, group: Phrase) -> bool:
    if not said.equals(shown) or (shown.is_money and not said.unit and name.words):
        return False
    if said.unit and not shown.unit:  # "3 nights" is the "3" under "Nights", and not "3 seats"
        units = {
            Amount(said.value, word).dimension for word in (*name.tokens, *group.tokens) if is_unit(word)
        }
        return said.dimension in units or (
            said.unit in ("am", "pm") and not name.words and not name.text.isdigit()
        )
    # "Row 3, seat 12" is not "Row 12, seat 3".
    if said.before != shown.before and any(said.before == other.before != "" for other in name.amounts):
        return False
    if said.after != shown.after and any(said.after == other.after != "" for other in name.amounts):
        return False
    if said.form != shown.form and "fold" in (said.form, shown.form) and said.value > 1:
        counted = bool(said.after) and bool(shown.after) and not shown.unit
        return counted and "times" not in (said.form, shown.form) and _SIZED_BY_FOLD.isdisjoint(name.stems)
    if said.form == "times" != shown.form:
        return not (shown.unit or shown.before) and (bool(shown.after) or stem("quantity") in group.stems)
    # "Two colas" counts colas. It is not the 2 of "Cola 2 l", nor "two shirts" that of "Size 2 shirt".
    bare = said.form != "ordinal" and not (said.unit or said.before)
    counts = bare and said.after in name.stems and said.value <= _MOST_COUNTED
    if bare and said.value <= _MOST_COUNTED and shown.unit and not asked.words and name.words:
        return False  # "make it two"
    return not (counts and (shown.unit or shown.before))


def _is_count(amount: Amount, offer: Offer, unsaid: list[Amount]) -> bool:
    """Whether this says how many of the option, and not which one."""
    if offer.kind not in ("button", "counter") or amount.unit or amount.refused:
        return False
    if (
        amount.value.denominator != 1
        or amount.value > _MOST_ORDERED
        or amount.form in ("ordinal", "fold", "named")
    ):
        return False
    if amount.form == "pair" and _SOLD_SINGLY.isdisjoint(offer.label.stems):
        return False  # a pair of gloves is one thing
    if amount.form == "times":
        return True
    if any(not one.unit and one.after for one in offer.label.amounts):
        return False  # "50 copies" is a count already
    sizes = {other.dimension for other in unsaid if not other.is_money}
    if sizes and (amount.value > _MOST_COUNTED or not sizes <= {"volume", "ounces"}):
        return False
    return offer.kind == "counter" or (not amount.before and amount.value > 0)
