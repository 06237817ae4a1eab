"""Whether the words that are no values ask what a wording asks, and which headings they name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from showonce.meaning.names.alike import GRADED
from showonce.meaning.names.forms import Heading, forms
from showonce.meaning.names.headings import SUM, Said, Siblings, cost_of, hints_of
from showonce.meaning.names.superlatives import Superlative, superlatives
from showonce.meaning.names.terms import Term, companions_of, sense, senses_of, thesaurus
from showonce.meaning.wording.asking import asks_about_the_extreme, asks_for, wants_the_value
from showonce.meaning.wording.frames import Frame, Topic
from showonce.meaning.wording.model import Wording

OUT_OF_PLACE = 0.6
"""Enough to decide between two wordings."""
_LONGEST_HEADING = 6  # words
_PEOPLE = senses_of("person player employee student customer user")
_SOMEBODY = _PEOPLE | senses_of("team country company")

Fit = tuple[dict[str, str], float]
"""The heading for each parameter that names one, and the cost."""


@dataclass(frozen=True)
class Fitting:
    wording: Wording
    frame: Frame
    paraphrase: bool

    def fits(self, terms: list[Term]) -> Iterator[Fit]:
        frame = self.frame
        if frame.superlative is None:
            if self._asks_alike(terms):
                yield from ((values, cost) for values, cost, _ in self._topic(terms, frame.topic))
        elif frame.compared is None:
            for superlative in superlatives(terms):
                yield from self._extreme(terms, superlative)
        else:
            for superlative in superlatives(terms):
                yield from self._about_an_extreme(terms, superlative, frame.compared)

    def _asks_alike(self, terms: list[Term]) -> bool:
        frame, asks = self.frame, asks_for(terms)
        if frame.acts:
            other_deeds = thesaurus().sections["deeds"] - frame.context
            harmless = frame.context | companions_of(frame.context)
            unsaid = [term for term in terms if not term.is_filler and not term.senses & harmless]
            return not any(term.senses & other_deeds or term.word in ("all", "many") for term in unsaid)
        if self.wording.total == "count":
            return asks == "amount"
        if frame.telling and not any(term.senses & frame.telling for term in terms):
            return False
        if frame.topic.parameter:
            return True
        return not (asks == "amount" and frame.which) and (None in (asks, frame.asks) or asks == frame.asks)

    def _extreme(self, terms: list[Term], superlative: Superlative) -> Iterator[Fit]:
        """For "Who has the most {stat}?"."""
        frame, things = self.frame, self.frame.things
        if {wants_the_value(terms, superlative, things), frame.wants_value} == {True, False}:
            return
        if not frame.topic.needed and asks_about_the_extreme(terms, superlative, things):
            return
        # "Who earns the most" is about staff sooner than about films.
        lifeless = things & thesaurus().sections["things"] and not things & _SOMEBODY
        misfit = OUT_OF_PLACE * bool(lifeless and asks_for(terms) == "name")
        for values, cost in self._compared(_beside(terms, superlative), superlative, frame.topic):
            yield values, cost + misfit

    def _about_an_extreme(
        self, terms: list[Term], superlative: Superlative, compared: Topic
    ) -> Iterator[Fit]:
        """For "What is the {detail} of the player with the most {stat}?"."""
        others = _beside(terms, superlative)
        at = sum(term.start < superlative.terms[0].start for term in others)
        if superlative.word == "leader":
            cuts = [(start, at) for start in range(max(0, at - _LONGEST_HEADING), at)]
        else:
            cuts = [(at, stop) for stop in range(at, min(len(others), at + _LONGEST_HEADING) + 1)]
        for start, stop in cuts:
            for (values, cost, _), (more, extra) in product(
                self._topic(others[:start] + others[stop:], self.frame.topic),
                self._compared(others[start:stop], superlative, compared),
            ):
                yield values | more, cost + extra

    def _said(self, terms: Sequence[Term], topic: Topic, superlative: Superlative | None) -> Said:
        hints = hints_of(terms, superlative)
        if self.wording.total == "sum" and asks_for(terms) == "amount":
            hints[SUM] = 0
        siblings = self.wording.parameters[topic.parameter].names.siblings if topic.parameter else Siblings()
        return Said(terms, hints, self.frame.context, siblings)

    def _topic(
        self, terms: Sequence[Term], topic: Topic, superlative: Superlative | None = None
    ) -> Iterator[tuple[dict[str, str], float, Heading]]:
        choices: list[tuple[dict[str, str], Heading]] = [({}, form) for form in topic.instead]
        if topic.parameter:
            names = self.wording.parameters[topic.parameter].names
            for at, texts in enumerate(names.texts):
                # Nobody asks for the name that they have just said, or for the highest name.
                for form in () if set(texts) & set(self.wording.things) else forms(texts):
                    whole = Heading(topic.needed + form.needed, form.aside) if topic.needed else form
                    choices.append(({topic.parameter: names.shown(at)}, whole))
        elif topic.needed or not topic.instead:
            choices.append(({}, Heading(topic.needed)))
        said = self._said(terms, topic, superlative)
        for values, heading in choices:
            if (cost := cost_of(said, heading, paraphrase=self.paraphrase)) is not None:
                yield values, cost, heading

    def _compared(self, terms: list[Term], ours: Superlative, topic: Topic) -> Iterator[Fit]:
        theirs = self.frame.superlative
        assert theirs is not None
        terms = [term for term in terms if term.word != "where"]
        if not topic and {scale.sense for scale in ours.scales} == {scale.sense for scale in theirs.scales}:
            # "Biggest" for "largest" is right, whatever it is that they measure.
            first = {scale.sense for scale in ours.scales[:1]} or {sense("rating")}
            cost = cost_of(self._said(terms, topic, ours), Heading(()))
            if cost is not None and ours.direction(first) == theirs.direction(first):
                yield {}, cost
        for values, cost, heading in self._topic(terms, topic, ours):
            direction = ours.direction(heading.senses)
            agrees = direction is not None and direction == theirs.direction(heading.senses)
            if heading.needed and agrees and (ours.word == theirs.word or self._is_clear(ours, heading)):
                yield values, cost

    def _is_clear(self, superlative: Superlative, heading: Heading) -> bool:
        """The highest rank is the first to some people, and the newest colleague is not the youngest."""
        if superlative.word in ("highest", "lowest"):
            return sense("rank") not in heading.senses
        is_new = superlative.word in ("newest", "latest", "recent", "recently")
        return not (is_new and sense("age") in heading.senses and self.frame.things & _PEOPLE)


def _beside(terms: list[Term], superlative: Superlative) -> list[Term]:
    """The other words, and a word like "fattiest", which is both the superlative and its heading."""
    last = superlative.terms[-1]
    graded = last.start if superlative.names_heading else last.end + 1
    return [
        term.meaning(GRADED) if term.start == graded else term
        for term in terms
        if term not in superlative.terms or term.start == graded
    ]
