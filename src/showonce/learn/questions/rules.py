"""Every rule that chooses the shown record, likeliest first.

1. Each parameter may be a name in a field of the record, a threshold, or the name of a field (`scene`).
2. A superlative may be about any field in which the record is at one end of those that the tests keep.
3. A candidate counts only if the interpreter's own `Ruling` chooses the shown record by it.
4. A rule is better the more of the question it explains, and then the more the question speaks of its fields.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from showonce.engine.findings import Findings
from showonce.engine.inputs import Inputs
from showonce.engine.rules import Ruling
from showonce.engine.stops import Parked
from showonce.learn.questions.keys import Key, keys_for
from showonce.learn.questions.scene import BY_WORDS, IMPLIED, Ref, Scene
from showonce.learn.questions.wording import PLACES, Term, opposites
from showonce.meaning.names import direction_for
from showonce.page.records.catalogue import Field
from showonce.program.lists import FieldPath
from showonce.program.question import Kind
from showonce.program.rules import Direction, Match, Rule
from showonce.program.template import literal
from showonce.values.text import fold

KEY_VARIETY = 0.7
"""A field in which this share of the records differ names one of them, and not a group."""
# The evidence for "first" being a place in the list: less than for a field that the question names.
_BY_PLACE = 2.5
_KEYS_TRIED, _NUMBER_KEYS_TRIED, _THRESHOLDS_TRIED = 2, 6, 3
# "The highest rank" is the least number.
_EITHER_END = ("highest", "lowest", "top", "bottom", "best", "worst")
_OTHER: dict[Direction, Direction] = {"most": "least", "least": "most"}


class _Test(NamedTuple):
    match: Match
    ref: Ref
    term: Term
    kept: frozenset[int]


class _Order(NamedTuple):
    term: Term | None
    by: Ref | None
    end: Direction


@dataclass
class Fit:
    rule: Rule
    fields: dict[str, FieldPath]
    chosen: list[int]
    explained: int
    """2 for each parameter that has a use, and 1 for each use of fixed words."""
    evidence: float = 0.0
    narrows: bool = True
    """Each of its tests leaves out some record that has the field."""
    roles: dict[str, tuple[Kind, Field | None]] = field(default_factory=dict)
    """The kind of each parameter that it uses, and the field concerned."""

    def variety(self, scene: Scene) -> float:
        """The greatest share of different values in a field that a parameter is sought in."""
        keys = (about for kind, about in self.roles.values() if kind == "record" and about)
        return max((_variety(scene, key) for key in keys), default=0.0)


def _variety(scene: Scene, key: Field) -> float:
    texts = list(filter(None, scene.shelf.texts(key)))
    return len(set(texts)) / max(len(texts), 1)


def rules_for(scene: Scene) -> list[Fit]:
    wording = scene.wording
    choices = [list(_name_tests(scene, term, keys)) for term, keys in scene.keys.items()]
    choices += [
        list(_threshold_tests(scene, *pair))[:_THRESHOLDS_TRIED] for pair in wording.thresholds.items()
    ]
    choices.append(_fixed_tests(scene)[:1])
    fits = []
    for picked in product(*([*tests, None] for tests in choices)):
        tests = list(filter(None, picked))
        kept = set(range(len(scene.shelf.records))).intersection(*(test.kept for test in tests))
        orders = [order for order in _orders(scene, kept) if _is_needed(scene, order, tests, kept)]
        # A word that the page does not know can stand only for a field that has no rival.
        guessed = [order for order in orders if order.by and order.by.guessed]
        orders = [order for order in orders if len(guessed) == 1 or order not in guessed]
        fits += [_fit(scene, tests, order) for order in [*[None] * bool(tests or scene.many), *orders]]
    return sorted(filter(None, fits), key=lambda fit: (-fit.explained, -fit.evidence))


def _name_tests(scene: Scene, term: Term, keys: Sequence[Key]) -> Iterator[_Test]:
    # A number turns up in several columns by chance. A name does not.
    is_number = term.text.isdigit()
    for rank, key in enumerate(keys[: _NUMBER_KEYS_TRIED if is_number else _KEYS_TRIED]):
        behind = rank > 0 and not (is_number and key.fit == keys[0].fit)
        mentioned = is_number and any(scene.shelf.is_same(one, key.field) for one in scene.mentioned)
        # In "who had <n> <stat>", one parameter names the field that holds the other.
        naming = (other for other, one in scene.named.items() if scene.shelf.is_same(one, key.field))
        refs = [Ref(other.template, key.field, BY_WORDS, other) for other in naming if other != term]
        for ref in (*refs, Ref(literal(key.field.name), key.field, 1.0 - 0.5 * behind + mentioned)):
            match = Match.model_validate({"field": ref.template, key.test: term.template})
            yield _Test(match, ref, term, key.kept)


def _fixed_tests(scene: Scene) -> list[_Test]:
    keys = (
        (term, keys_for(scene.shelf, scene.own, term, many=True)[:1]) for term in scene.fixed_words_in_record
    )
    return [test for term, own in keys for test in _name_tests(scene, term, own) if _narrows(scene, test)]


def _threshold_tests(scene: Scene, term: Term, test: str) -> Iterator[_Test]:
    for ref in sorted(scene.refs(term), key=lambda ref: -ref.evidence):
        match = Match.model_validate({"field": ref.template, test: term.template})
        kept = _simulated(scene, Rule(where=[match]), [ref])
        if scene.own in kept and not ref.guessed:
            yield _Test(match, ref, term, frozenset(kept))


def _narrows(scene: Scene, test: _Test) -> bool:
    return len(test.kept) < sum(map(bool, scene.shelf.texts(test.ref.field)))


def _orders(scene: Scene, kept: Collection[int]) -> Iterator[_Order]:
    terms: Sequence[Term | None] = scene.wording.superlatives or [None]
    for term in terms:
        word = fold(term.text) if term else ""
        if word in PLACES and scene.own == (min if PLACES[word] == "least" else max)(kept):
            yield _Order(term, None, PLACES[word])
        for ref in scene.refs(term):
            spoken, column = ref.evidence >= BY_WORDS, scene.comparable[ref.field]
            if term and not (spoken or ref.guessed) and scene.is_about_another(term, ref.field):
                continue
            usual = direction_for(word, ref.field.names, column.kind) if word else None
            ends = [end for end in _OTHER if scene.own in column.extreme(end, kept)]
            turned = term and word in _EITHER_END and ref.field in scene.beside(term)
            if usual in ends:
                yield _Order(term, ref, usual)
            elif len(ends) == 1 and ((turned and scene.holds_places(ref.field)) if usual else word or spoken):
                yield _Order(term, ref, ends[0])


def _is_needed(scene: Scene, order: _Order, tests: Sequence[_Test], kept: Collection[int]) -> bool:
    """Not so for "the last name of Ada", nor for a record that only happens to be at one end."""
    wording, term = scene.wording, order.term
    if term is None:
        asks_more = scene.many or wording.thresholds or wording.total(field=None, adds_up=True)
        return not asks_more and bool(scene.picked_names) and not any(scene.keys.values()) and len(kept) > 1
    if term.parameter:
        return True
    if any(
        term.text in words.text.split()
        for one, words in scene.mentioned.items()
        if one in scene.picked_fields
    ):
        return False
    in_groups = all(_variety(scene, test.ref.field) < KEY_VARIETY for test in tests)
    return len(kept) > 1 or (in_groups and order.by is not None and order.by.evidence >= IMPLIED)


def _fit(scene: Scene, tests: Sequence[_Test], order: _Order | None) -> Fit | None:
    refs = [*(test.ref for test in tests), *([order.by] if order and order.by else ())]
    roles = _roles(tests, refs, order)
    # A card's label "Age" names a field, though the record has it as a text.
    if roles is None or any(kind == "record" and name in scene.reading for name, (kind, _) in roles.items()):
        return None
    # What a search has found is not filtered again, unless it is for one record.
    if (order or scene.many) and any(test.term.parameter in scene.spent for test in tests):
        return None
    rule = _ordered(Rule(where=[test.match for test in tests]), order)
    chosen = _simulated(scene, rule, refs)
    if scene.own not in chosen:
        return None
    terms = [*(test.term for test in tests), *([order.term] if order and order.term else ())]
    explained = 2 * len({*roles, *scene.reading, *scene.spent}) - any(ref.guessed for ref in refs)
    explained += sum(term.parameter is None for term in terms)
    evidence = sum(ref.evidence for ref in refs) + _BY_PLACE * (order is not None and order.by is None)
    narrows = all(_narrows(scene, test) for test in tests)
    return Fit(rule, _paths(refs), chosen, explained, evidence, narrows, roles)


def _roles(
    tests: Sequence[_Test], refs: Sequence[Ref], order: _Order | None
) -> dict[str, tuple[Kind, Field | None]] | None:
    """None if one parameter would be of two kinds."""
    uses: list[tuple[Term | None, Kind, Field | None]] = [
        (test.term, "record" if test.match.is_by_name else "number", test.ref.field) for test in tests
    ]
    uses += [(ref.term, "field", ref.field) for ref in refs]
    uses.append((order.term if order else None, "order", None))
    roles: dict[str, tuple[Kind, Field | None]] = {}
    for term, kind, about in uses:
        if term and term.parameter and roles.setdefault(term.parameter, (kind, about))[0] != kind:
            return None
    return roles


def _simulated(scene: Scene, rule: Rule, refs: Sequence[Ref]) -> list[int]:
    try:
        return Ruling(scene.shelf, _paths(refs), Inputs(dict(scene.wording.cells)), Findings()).choose(rule)
    except Parked:
        return []


def _paths(refs: Sequence[Ref]) -> dict[str, FieldPath]:
    """The fields that the program has to keep: those that no name on the page leads to."""
    kept = (ref for ref in refs if ref.term is None or ref.guessed)
    return {ref.term.text if ref.term else ref.field.name: ref.field.paths[0] for ref in kept}


def _ordered(rule: Rule, order: _Order | None) -> Rule:
    if order is None:
        return rule
    term, by, end = order
    rule = rule.model_copy(update={"order": end, "by": by.template if by else None})
    if term is None or term.parameter is None:
        return rule
    codes = {word: end if word == fold(term.text) else _OTHER[end] for word in opposites(term.parameter)}
    return rule.model_copy(update={"order": term.template, "codes": codes or ({} if by else dict(PLACES))})
