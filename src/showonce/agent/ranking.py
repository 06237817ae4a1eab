"""Which elements of a page a sub-instruction is about.

1. Score each element under each reading of the sentence: shared words, shared notions, and whether it
   takes that kind of step. Keep its best reading.
2. For the leaders, add the place that the reading names, and the embedding model's similarity.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from showonce.agent import vocabulary
from showonce.agent.commands import Command, Reading, Verb, unquoted
from showonce.agent.elements import Element, Kind, elements
from showonce.agent.vocabulary import AGAIN, FORMS, notions, stems
from showonce.page.snapshot import Snapshot
from showonce.values.text import fold

Similarities = Callable[[str, Sequence[str]], Sequence[float]]

# What a person reads counts for more than what the code says, and a known notion as much as equal words.
_WORDS, _MARKUP, _NOTIONS, _MEANING = 2.5, 0.7, 3.0, 2.0
# Enough to decide between twins, and too little to outweigh a name.
_PLACE, _KIND, _OPTION, _VALUE, _NTH, _SENDS, _UNSEEN = 2.0, 0.7, 2.0, 0.5, 0.5, 0.5, 0.5
_MISMATCH, _HIDDEN = 1.5, 1.0
_LEADERS = 150
_LONGEST_NAME = 200
_LEAST_TYPO_RATIO = 84

# What is lost by an element that does not usually take such a step.
_UNFIT: dict[Verb, dict[Kind, float]] = {
    "fill": {"field": 0, "select": 1, "file": 3, "box": 5, "button": 6, "link": 6, "text": 6},
    "choose": {"select": 0, "box": 0.3, "field": 0.7, "file": 1, "button": 1.5, "link": 2, "text": 4},
    "check": {"box": 0, "select": 4, "field": 5, "file": 5, "button": 4, "link": 5, "text": 5},
    "click": {"button": 0, "link": 0.3, "box": 0.7, "file": 1, "select": 1.5, "field": 2, "text": 2.5},
    "": {"button": 0, "box": 0, "field": 1, "select": 0.7, "file": 0.7, "link": 1.5, "text": 3.5},
}
_UNFIT["uncheck"] = _UNFIT["check"]
# Notions that are as good as the name of the kind of control that they are about.
_OF_BOXES = frozenset({"terms", "remember", "newsletter"})


@dataclass
class Ranked:
    element: Element
    reading: Reading
    score: float


def _shared(wanted: Sequence[str], words: Sequence[str]) -> int:
    def same(first: str, second: str) -> bool:
        return first == second or (
            len(first) > 4 and first.isalpha() and fuzz.ratio(first, second) >= _LEAST_TYPO_RATIO
        )

    return sum(any(same(one, word) for word in words) for one in wanted)


def _overlap(target: str, name: str) -> float:
    """1 for the same words. Missing a word costs more than having one to spare."""
    wanted, words = stems(target), stems(name[:_LONGEST_NAME])
    if "".join(wanted) == "".join(words):
        return 1.0 if wanted or target == name else 0.0
    shared = _shared(wanted, words)
    return shared and shared / len(wanted) * (0.6 + 0.3 * min(shared / len(words), 1))


def _notion_fit(target: str, element: Element) -> float:
    wanted = notions(target)
    if element.kind == "field":
        # "The login email" is the email of that form.
        wanted = (wanted - FORMS) or wanted
    if not wanted:
        return 0.0
    said, coded = element.said_notions, element.notions
    of_form = element.form.purposes if element.form else frozenset()
    fit = 0.0
    for notion in wanted:
        if notion in said or (notion == AGAIN and element.repeats):
            fit += 1
        elif notion in coded:
            fit += 0.5 if said - FORMS - {AGAIN} and not said & wanted else 0.9
        elif element.kind in ("button", "field") and notion in of_form:
            fit += 0.8 if element.submits or notion == "search" else 0.2
        elif element.submits and (notion == "send" or (notion == "message" and "contact" in of_form)):
            fit += 0.8
        elif element.kind == "field" and notion == "username" and "sign in" in of_form:
            fit += 0.0 if element.node.secret else 0.6
    # A notion is only a part of "Blue mug cart", and of "Search our stores in Wales".
    share = len(wanted) / (len(wanted) + 0.5 * len(vocabulary.other_words(target)))
    spare = len(said - wanted) if element.kind != "box" else 0
    return fit / len(wanted) * max(share, 0.4) * 0.85**spare


def _score(verb: Verb, reading: Reading, element: Element) -> float:
    target, node = reading.target, element.node
    wanted = notions(target)
    score = _WORDS * max((_overlap(target, name) for name in element.names or [element.label]), default=0)
    score += _NOTIONS * _notion_fit(target, element) - _UNFIT[verb][element.kind]
    if element.markup and (words := stems(target)):
        run_together = element.markup.replace(" ", "")
        found = sum(word in run_together for word in words if len(word) > 2)
        score += _MARKUP * (1 if element.names else 3) * found / len(words)
    if element.kind == "field" and element.repeats != (AGAIN in wanted):
        score -= _MISMATCH
    if node.secret and "password" not in wanted and AGAIN not in wanted:
        score -= _MISMATCH
    if verb == "" and element.kind == "box" and wanted & _OF_BOXES:
        score += _MISMATCH
    if verb == "choose" and element.kind == "select":
        choice = fold(unquoted(target if reading.value is None else reading.value))
        score += _OPTION * any(fold(option.label) == choice for option in node.options)
    if reading.value and notions(reading.value) & element.notions:
        score += _VALUE
    score += _KIND * (reading.kind == element.kind) + _SENDS * element.submits
    unseen = node.disabled + (not node.seen and element.kind != "box")
    return score - _UNSEEN * unseen - _HIDDEN * (not node.visible)


def place_fit(place: str, element: Element, *, by_purpose: bool = True) -> float:
    """From 0 to 1: whether the element's form, section or record is the one that these words name."""
    purposes = notions(place) & FORMS
    if by_purpose and purposes and element.form and element.form.purposes:
        return float(bool(purposes & element.form.purposes))
    wanted = stems(place)
    around = (element.record, element.section, *element.headings[:3])
    return max(_shared(wanted, stems(text)) for text in around) / max(len(wanted), 1)


def _place_score(reading: Reading, element: Element) -> float:
    if reading.place:
        return _PLACE * (place_fit(reading.place, element) - 0.3)
    purposes = notions(reading.target) & FORMS
    return _PLACE / 2 * bool(element.form and purposes & element.form.purposes)


def _count_twins(leaders: Sequence[Ranked]) -> None:
    for one in leaders:
        if one.reading.nth:
            twins = [other for other in leaders if other.element.label == one.element.label]
            twins.sort(key=lambda other: other.element.node.index)
            at = twins.index(one) + 1 if one.reading.nth > 0 else twins.index(one) - len(twins)
            one.score += _NTH if at == one.reading.nth and len(twins) > 1 else -_MISMATCH


def rank(snapshot: Snapshot, command: Command, similarities: Similarities | None = None) -> list[Ranked]:
    """Every element, likeliest first. Among equals, the order of the page."""
    verb = command.verb or command.leaning
    scored = [
        [Ranked(element, reading, _score(verb, reading, element)) for reading in command.readings]
        for element in elements(snapshot)
    ]

    def best(ways: list[Ranked]) -> Ranked:
        return max(ways, key=lambda way: way.score)

    scored.sort(key=lambda ways: -best(ways).score)
    # Every twin of a leader stays in, since only its place tells which of a thousand "Edit" links is meant.
    least = best(scored[:_LEADERS][-1]).score if scored else 0.0
    placed = any(reading.place for reading in command.readings) and least > 0
    count = sum(best(ways).score >= least for ways in scored) if placed else _LEADERS
    for ways in scored[:count]:
        for way in ways:
            way.score += _place_score(way.reading, way.element)
    leaders = sorted(map(best, scored[:count]), key=lambda one: -one.score)
    leaders, rest = leaders[:_LEADERS], [*leaders[_LEADERS:], *map(best, scored[count:])]
    _count_twins(leaders)
    for target in {one.reading.target for one in leaders} if similarities else ():
        group = [one for one in leaders if one.reading.target == target]
        texts = [(" ".join(one.element.names[:2]) or one.element.markup)[:_LONGEST_NAME] for one in group]
        for one, similarity in zip(group, similarities(target, texts) if similarities else (), strict=True):
            one.score += _MEANING * max(similarity, 0)
    return [*sorted(leaders, key=lambda one: -one.score), *rest]
