"""What a sentence must say to mean the same as a wording, and what it may say besides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from showonce.meaning.names.forms import SCORED, TAUGHT, Heading, forms, heading_of
from showonce.meaning.names.headings import SUM, hints_of
from showonce.meaning.names.idle import LIGHT, is_having, without_chatter
from showonce.meaning.names.superlatives import SCALES, Superlative, superlatives
from showonce.meaning.names.terms import (
    Term,
    companions_of,
    is_listed,
    sense,
    senses_of,
    terms_of,
    thesaurus,
    with_phrases,
    words_of,
)
from showonce.meaning.wording.asking import asks_for, is_question, wants_the_value
from showonce.meaning.wording.model import Asks, Wording
from showonce.program.template import Slot, parse

_ARTICLES = frozenset({"a", "an", "the"})
_JOINING = frozenset({"and", "then", "when", "where"})
# How a thing is done on the page need not be said, so long as what is done is.
_MECHANICS = senses_of("to_click to_enter to_choose to_submit dollar euro sterling")


@dataclass(frozen=True)
class Topic:
    """One thing that is asked about: fixed words, a heading that a parameter names, or both."""

    needed: tuple[Term, ...] = ()
    parameter: str | None = None
    instead: tuple[Heading, ...] = ()
    """Other ways to say the fixed words."""

    def __bool__(self) -> bool:
        return bool(self.needed or self.parameter)


@dataclass(frozen=True)
class Frame:
    words: Mapping[str, str]
    """The choice that it stands for, of each parameter like {most/least}."""
    topic: Topic
    compared: Topic | None
    """In "the {detail} of the player with the most {stat}", the second topic."""
    superlative: Superlative | None
    wants_value: bool | None
    asks: Asks | None
    which: bool
    """It asks "which team", and so for no number."""
    things: frozenset[str]
    context: frozenset[str]
    telling: frozenset[str]
    """Where no word is needed, the senses of which one must be said."""
    before: Mapping[str, tuple[Term, ...]]
    """The last two words before each parameter."""
    acts: bool


@lru_cache(maxsize=1000)
def frames_of(wording: Wording) -> tuple[Frame, ...]:
    choices = {name: one.names for name, one in wording.parameters.items() if one.role == "word"}
    listed = ([names.shown(at) for at in range(len(names.texts))] for names in choices.values())
    found = (_frame(wording, dict(zip(choices, words, strict=True))) for words in product(*listed))
    return tuple(frame for frame in found if frame)


def words_before(terms: Sequence[Term], offset: int) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.end <= offset and term.word not in _ARTICLES)[-2:]


def _frame(wording: Wording, words: Mapping[str, str]) -> Frame | None:
    text, slots = "", {}
    for part in parse(wording.text):
        if isinstance(part, Slot) and part.name not in words:
            slots[part.name] = len(text)
        text += words.get(part.name, "…") if isinstance(part, Slot) else part
    acts = not is_question(words_of(text), text.strip()) if wording.acts is None else wording.acts
    terms = with_phrases(without_chatter(words_of(text), text), deeds=acts)
    superlative = next(iter(superlatives(terms)), None)
    headings = [name for name in slots if wording.parameters[name].role == "heading"]
    content = _content(terms, superlative, wording, acts)
    content = _without_companions(content)
    things = _things(content, terms, superlative, wording, slots)
    if headings:
        content = [term for term in content if not _goes_with_heading(term, terms, text, wording, headings)]
    rest = [term for term in content if term not in things]
    if acts:
        rest = [term for term in content if not term.senses & _MECHANICS]
    needed = rest if len(rest) > acts or headings or superlative or wording.total else content
    fixed = [term if SCORED in term.senses else term.meaning(TAUGHT) for term in heading_of(needed).needed]
    topics = _topics(fixed, {name: slots[name] for name in headings}, superlative)
    if topics is None:
        return None
    named = [*wording.things, *(name for name in slots if wording.parameters[name].role == "name")]
    nouns = frozenset(one for term in [*things, *terms_of(" ".join(named))] for one in term.senses)
    spoken = frozenset(one for term in terms if not term.is_filler for one in term.senses)
    if acts:
        spoken |= _JOINING | {one for name in slots for term in terms_of(name) for one in term.senses}
    topic, compared = topics
    if compared is not None:
        compared = _with_alternatives(compared, wording, [], superlative)
    elif not acts:
        topic = _with_alternatives(topic, wording, terms, superlative)
    if asks_for(terms) == "name":
        nouns |= {sense("person")}
    return Frame(
        words=words,
        topic=topic,
        compared=compared,
        superlative=superlative,
        wants_value=wants_the_value(terms, superlative, nouns) if superlative else None,
        asks=asks_for(terms, superlative),
        which=any(term.word == "which" for term in terms),
        things=nouns,
        context=nouns | spoken | companions_of(nouns),
        telling=frozenset() if topic or topic.instead or superlative or wording.total else spoken,
        before={name: words_before(terms, at) for name, at in slots.items()},
        acts=acts,
    )


def _content(terms: list[Term], superlative: Superlative | None, wording: Wording, acts: bool) -> list[Term]:
    deeds = thesaurus().sections["deeds"] if acts else set()
    return [
        term
        for before, term in zip([None, *terms], terms, strict=False)
        if not term.is_filler
        and term.word not in _JOINING
        and not (superlative and term in superlative.terms)
        and not (before and before.word == "how" and term.word in SCALES)
        and (
            not _is_light(term, terms)
            or term.senses & deeds
            or (SUM in term.senses and wording.total == "sum")
        )
    ]


def _is_light(term: Term, terms: list[Term]) -> bool:
    others = [one for one in terms if not (one.is_filler or one.stem in LIGHT or one is term)]
    # "Win" is all that "How many games did {team} win?" says.
    return term.stem in LIGHT or (is_having(term, terms) and bool(others) and not is_listed(term))


def _without_companions(content: list[Term]) -> list[Term]:
    """In "How many people live in", "live" adds nothing but which people are meant."""
    kept = list(content)
    for term in reversed(content):
        for at, other in enumerate(kept):
            led = {one for one in other.senses if term.senses & thesaurus().companions.get(one, set())}
            if led and other.start != term.start and not led & term.senses:
                kept[at] = replace(other, senses=frozenset({other.stem, *led}))
                kept = [one for one in kept if one.start != term.start]
                break
    return kept


def _things(
    content: list[Term],
    terms: list[Term],
    superlative: Superlative | None,
    wording: Wording,
    slots: Mapping[str, int],
) -> list[Term]:
    """The words that only say what the records are."""
    keys = heading_of(terms_of(" ".join([*wording.things, *slots]))).senses
    # In "How many films did {director} direct?", the verb says no more than the parameter does.
    named = keys | companions_of(keys) | {one.removeprefix("by ") for one in keys}
    leads = {"many"} if wording.total == "count" else {"which", "what"} if superlative else set()
    found = []
    for term in content:
        before = [one for one in terms if one.end <= term.start][-1:]
        after = [one for one in content if one.start == term.end + 1]
        measured = superlative and any(one in superlative.terms for one in before)
        if measured and not (superlative and superlative.scales and _ends_phrase(term, terms, slots)):
            continue
        if (
            term.senses & (thesaurus().sections["things"] | named)
            or (before and before[0].word in leads and not after)
            or (measured and superlative and not superlative.direction(()))
        ):
            found.append(term)
    return found


def _ends_phrase(term: Term, terms: list[Term], slots: Mapping[str, int]) -> bool:
    return term.end + 1 not in slots.values() and all(
        one.is_filler for one in terms if one.start == term.end + 1
    )


def _goes_with_heading(
    term: Term, terms: list[Term], text: str, wording: Wording, headings: list[str]
) -> bool:
    """Such as "medals" and "win" in "How many {colour} medals did {nation} win?"."""
    known = (
        form for name in headings for texts in wording.parameters[name].names.texts for form in forms(texts)
    )
    if any(term.senses & form.companions for form in known):
        return True
    is_verb = term.start == terms[-1].start and any(one.word in ("do", "does", "did") for one in terms)
    return (
        is_verb and text[: term.start].endswith("… ") and not term.senses & {sense("against"), sense("loss")}
    )


def _topics(
    needed: Sequence[Term], headings: Mapping[str, int], superlative: Superlative | None
) -> tuple[Topic, Topic | None] | None:
    """None for a wording that is too involved to be recognised in other words."""
    cut = superlative.terms[0].start if superlative else 0
    early = [name for name, at in headings.items() if at < cut]
    late = [name for name in headings if name not in early]
    if len(early) > 1 or len(late) > 1:
        return None
    first = Topic(tuple(term for term in needed if term.start < cut), next(iter(early), None))
    second = Topic(tuple(term for term in needed if term.start >= cut), next(iter(late), None))
    if (
        first
        and superlative
        and (headings if second else superlative.direction(()) is None or superlative.scales)
    ):
        return first, second
    return Topic(tuple(needed), next(iter(headings), None)), None


def _with_alternatives(
    topic: Topic, wording: Wording, terms: list[Term], superlative: Superlative | None
) -> Topic:
    """Let "how old" and "the youngest" speak of age, and "cost" of whichever heading was shown."""
    if topic.parameter or len(topic.needed) > 1 or wording.total:
        return topic
    about = (wording.about,) if isinstance(wording.about, str) else tuple(wording.about)
    return replace(topic, instead=(*forms(about), *(() if topic.needed else _hinted(terms, superlative))))


def _hinted(terms: list[Term], superlative: Superlative | None) -> Iterator[Heading]:
    hints = hints_of(terms, superlative)
    likeliest = frozenset(one for one, cost in hints.items() if cost == min(hints.values()))
    if likeliest and not (superlative and len(likeliest) > 1):
        yield Heading((Term("", 0, 0, "", likeliest),))
