"""Words such as "youngest": which heading they speak of, and which end of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from showonce.meaning.names.spellings import word_set
from showonce.meaning.names.terms import Term, is_listed, sense, senses_of, terms_of

Direction = Literal["most", "least"]

# Forms | what more of it means; "-" for less, "/" between equals, ">" before what only the superlative means.
# With "*" the word also suits any other heading, as in "the longest battery life".
_ADJECTIVES = """
high highest | * elevation height
low lowest | -* -elevation
big biggest large largest | * size/area/population/capacity amount/diameter
small smallest tiny tiniest | -* -size/-area/-population/-capacity -amount/-diameter
greatest | *
long longest lengthy lengthiest | * duration/length page
short shortest | -* -duration/-length/-height -page
tall tallest | height elevation
heavy heaviest | weight
light lightest lightweight | -weight
wide widest | width diameter
narrow narrowest | -width
deep deepest | depth
shallow shallowest | -depth
far farthest furthest distant | distance
near nearest closest | -distance
fast fastest quick quickest | speed > -time/-duration
slow slowest | -speed > time/duration
hot hottest warm warmest | temperature
cold coldest cool coolest | -temperature
wet wettest | rainfall
dry driest | -rainfall
dense densest | density
rich richest wealthy wealthiest | net_worth gdp
poor poorest | -net_worth -gdp
priciest costliest dearest | price budget rent tuition shipping
cheap cheapest affordable inexpensive | -price -budget -rent -tuition -shipping
old oldest eldest | age > -birth -year/-release/-found/-built -date
young youngest | -age > birth year/release/found/built
new newest | > year/release/found/built/hire date/start -age
recent recently late latest | > * year/release/found/built/hire date/start/time/birth/deadline -age
early earliest soon soonest | > -* -year/-release/-found/-built/-hire -date/-start/-time/-birth/-deadline
"""
_PLAIN: dict[str, int] = dict.fromkeys(
    (
        "most",
        "max",
        "maximum",
        "top",
        "lead",
        "leads",
        "led",
        "leading",
        "leader",
        "leaders",
        "tops",
        "topped",
    ),
    1,
) | dict.fromkeys(("least", "fewest", "min", "minimum", "bottom"), -1)
_IN = {"richest": "most", "poorest": "least", "first": "top", "last": "bottom"}
_JUDGING = {"best": 1, "worst": -1}
# What "best" means. Of any other heading it is not known.
_GOOD = senses_of(
    """rating grade point win goal scored average batting_average sales revenue profit salary battery
    speed home_run hit run rbi assist rebound gold medal life_expectancy box_office percent discount
    goal_difference steal block save growth gdp"""
)
_BAD = senses_of("rank price rent loss against time error foul")
_NO_WORD = Term("", 0, 0, "", frozenset())


@dataclass(frozen=True)
class Scale:
    """One thing that an adjective can measure."""

    sense: str
    sign: int
    rank: int
    """0 for what it most likely means."""
    only_superlative: bool
    """The oldest has the earliest birthday, but "how old" does not ask for a birthday."""


def _read_adjectives() -> dict[str, list[Scale]]:
    table: dict[str, list[Scale]] = {}
    for line in _ADJECTIVES.strip().splitlines():
        forms, _, meanings = line.partition(" | ")
        groups = meanings.split()
        scales = [
            Scale(
                sense(one.lstrip("-").replace("_", " ")),
                -1 if one[0] == "-" else 1,
                rank,
                ">" in groups[:rank],
            )
            for rank, group in enumerate(groups)
            for one in group.split("/")
            if one != ">"
        ]
        table |= dict.fromkeys(forms.split(), scales)
    return table


SCALES = _read_adjectives()
_ANY = sense("*")


def suits_any_heading(word: str) -> bool:
    return word in _PLAIN or word in _JUDGING or any(scale.sense == _ANY for scale in SCALES.get(word, ()))


@dataclass(frozen=True)
class Superlative:
    word: str
    """The word that says what is measured: "cheapest", "recent" of "most recent", or just "most"."""
    sign: int = 1
    """-1 for "least recent"."""
    terms: tuple[Term, ...] = ()
    names_heading: bool = False
    """For a word like "fattiest", which is not among the adjectives here."""

    @property
    def scales(self) -> list[Scale]:
        return [scale for scale in SCALES.get(self.word, ()) if scale.sense != _ANY]

    def direction(self, senses: Collection[str]) -> Direction | None:
        """Which end of a heading with these senses is meant; None if the word says nothing about it."""
        signs = [scale.sign for scale in self.scales if scale.sense in senses]
        signs += [scale.sign for scale in SCALES.get(self.word, ()) if scale.sense == _ANY]
        if self.word in _JUDGING or (self.word in ("top", "bottom") and sense("rank") in senses):
            good = -1 if _BAD & set(senses) else 1 if _GOOD & set(senses) else 0
            signs = [good * (_JUDGING | _PLAIN)[self.word]] * abs(good)
        elif self.word in _PLAIN:
            signs = [_PLAIN[self.word]]
        return None if not signs else "most" if signs[0] * self.sign > 0 else "least"


def superlatives(terms: Sequence[Term]) -> list[Superlative]:
    """Every way to take some of the words for a superlative."""
    found, words = [], [term.word for term in terms]
    for at, (before, term, after) in enumerate(
        zip([_NO_WORD, *terms], terms, [*terms[1:], _NO_WORD], strict=False)
    ):
        if term.word in ("most", "least") and before.word == "at":
            continue
        if term.word in _IN and after.word in ("in", "for"):
            found.append(Superlative(_IN[term.word], 1, (term,)))
        if term.word in ("most", "least") and after.word in SCALES:
            found.append(Superlative(after.word, _PLAIN[term.word], (term, after)))
        elif term.word in _PLAIN or (term.word.endswith("st") and term.word in SCALES | _JUDGING):
            found += [Superlative(term.word, 1, (term,))] * (term.word != "fast")
            if before.stem in ("rank", "plac") and {"in", "for", "by", "on"} & set(words[at + 1 : at + 2]):
                found.append(Superlative(term.word, 1, (before, term)))
        elif before.stem in ("rank", "com") and term.word in ("first", "last"):
            found.append(Superlative("top" if term.word == "first" else "bottom", 1, (before, term)))
            found.append(Superlative("top" if term.word == "first" else "bottom", 1, (term,)))
        elif term.word.endswith("est") and before.word == "the" and not is_listed(term):
            found.append(Superlative("most", 1, (term,), names_heading=True))
        elif "than" in words[at:] and (word := _compared(term.word)):
            than = words.index("than", at)
            rivals = [one for one in terms[than + 1 : than + 4] if one.word in _EVERYONE]
            found += [Superlative(word, 1, (term, terms[than], *rivals))] * bool(rivals)
    return found


_EVERYONE = word_set("""any anyone anybody anything all every everyone everybody else other others rest""")


def _compared(word: str) -> str | None:
    """The superlative for "taller", which says the same in "taller than anyone else"."""
    regular = word.removesuffix("er") + "est"
    return {"more": "most", "less": "least", "fewer": "fewest"}.get(
        word, regular if regular in SCALES else None
    )


def superlative_of(words: str) -> Superlative | None:
    found = superlatives(terms_of(words))
    return found[0] if found else None


def direction_for(words: str, heading: str | Sequence[str] = "", kind: str | None = None) -> Direction | None:
    """The end of a column that the words mean: "oldest" is the most of Age and the least of Born.

    `kind` is that of `values.quantities.Column`. Without a heading, it is the word's plainest meaning.
    """
    if (superlative := superlative_of(words)) is None:
        return None
    texts = [heading] if isinstance(heading, str) else heading
    senses = {one for text in texts for term in terms_of(text) for one in term.senses}
    if kind in _KINDS:
        senses = set(senses_of(_KINDS[kind]))
    elif not senses:
        senses = {scale.sense for scale in superlative.scales[:1]} or {sense("rating")}
    return superlative.direction(senses)


# A column of dates is one of dates, whatever its heading says.
_KINDS = {"date": "date birth", "time": "time", "ago": "age", "rank": "rank"}


def direction_of(words: str) -> Direction | None:
    """Whether the words, by themselves, mean the most or the least of something."""
    return direction_for(words)
