"""Why this field was picked: a parameter names it, or it is always the same. And whether it is added up."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from showonce.engine.findings import parameter_in
from showonce.learn.listings import value_path
from showonce.learn.loops.model import Loop, name_of, picks_every
from showonce.learn.moves import Move
from showonce.learn.questions.reasoning import Reasoning
from showonce.learn.questions.rules import KEY_VARIETY, Fit
from showonce.learn.questions.scene import Scene
from showonce.learn.questions.wording import Term, Wording, is_superlative
from showonce.meaning.names import Names
from showonce.page.records.catalogue import Field
from showonce.page.records.particulars import details_beside
from showonce.program.rules import TOTALS, read_words
from showonce.values.quantities import Incomparable


@dataclass
class Reads:
    wording: Wording
    reasoning: Reasoning
    fields: dict[Move, str] = field(default_factory=dict)
    totals: dict[Move, str] = field(default_factory=dict)
    _in_lists: dict[Move, tuple[Loop, Scene]] = field(default_factory=dict)

    def _total(self, scene: Scene, pick: Move) -> str | None:
        picked = scene.field_of(pick.element)
        words = next((term for term, one in scene.named.items() if one is picked), None)
        adds_up = _adds_up(scene, picked) if picked else any(map(str.isdigit, pick.value))
        return self.wording.total(
            field=words or (scene.mentioned.get(picked) if picked else None), adds_up=adds_up
        )

    def is_total_of_all(self, scene: Scene, picks: Sequence[Move]) -> bool:
        """Whether a total over the whole list leaves nothing of the question open."""
        totals = {pick: total for pick in picks if (total := self._total(scene, pick))}
        settled = {*scene.spent, *scene.reading, *map(parameter_in, totals.values())}
        # On a page about one thing, "average" and "number of" are a part of some label.
        is_labelled = len(scene.shelf.records[scene.own].texts) <= 2 and bool(scene.fixed_words_in_record)
        # After a search for a player, "how many goals" asks for one value.
        plain = any(total == "average" or _counts(pick, total) for pick, total in totals.items())
        return (
            bool(totals)
            and settled.issuperset(self.wording.cells)
            and len(scene.shelf.records) > 1
            and not is_labelled
            and (plain or not scene.spent)
        )

    def note_loop(self, loop: Loop, scene: Scene, fit: Fit, picks: Sequence[Move]) -> bool:
        """Settle the picks of one loop. True if they add its records up."""
        for pick in picks:
            if pick.path is not None:
                self._in_lists[pick] = loop, scene
                self._note_field(pick, scene, fit)
        if not picks:
            return False
        pick, variety = picks[-1], fit.variety(scene)
        picking, worded = pick.last.event.picking, self._total(scene, pick)
        of_a_group = variety < KEY_VARIETY or (self.wording.says_total and variety < 1)
        meant = not fit.rule.order and (of_a_group or picks_every(pick) or _counts(pick, worded))
        total = (picking and picking.total) or (worded if meant else None)
        if total or meant:
            ways = dict.fromkeys([total, None, *TOTALS])
            offered = {read_words(name_of(pick), self.fields.get(pick), way): way for way in ways}
            total = offered[self.reasoning.decide("total", pick, list(offered))[0]]
        if total:
            self.totals[pick] = total
            self.reasoning.note_total(total)
        return bool(total)

    def _note_field(self, pick: Move, scene: Scene, fit: Fit) -> None:
        picked = scene.field_of(pick.element)
        named = {term: one for term in self.wording.parameters if (one := _named(term, scene, fit))}
        terms = [term for term, one in named.items() if one is picked]
        unused = [term for term in terms if term.parameter not in fit.roles]
        used = [term for term in terms if term not in unused]
        # "How many hits had the player with the most <stat>?" says in its own words what to read.
        order = [*unused, None, *used] if picked in scene.mentioned else [*unused, *used, None]
        if term := self._decide(pick, order):
            self.reasoning.note_fields(term, [one.names for one in scene.shelf.fields])

    def _decide(self, pick: Move, order: Sequence[Term | None]) -> Term | None:
        if len(order) < 2:
            return None
        offered = {read_words(name_of(pick), term and term.template, None): term for term in order}
        term = offered[self.reasoning.decide("field", pick, list(offered))[0]]
        if term:
            self.fields[pick] = term.template
        return term

    def note_details(self, picks: Sequence[Move], free: Sequence[Term]) -> None:
        """For picks outside any list: the parameter that their label is."""
        for pick in picks if free else ():
            if pick in self._in_lists:
                continue
            details = details_beside(pick.snapshot, value_path(pick))
            own = [one for one in details if one.node.holds(pick.element) or pick.element.holds(one.node)]
            names = Names([one.names for one in details], headings=True)
            terms = [term for term in free if any(details[at] in own for at in names.find(term.text).indices)]
            if term := self._decide(pick, [*terms, None]):
                self.reasoning.note_fields(term, (one.names for one in details if one in own or one.labelled))

    def guess(self, picks: Sequence[Move], free: Sequence[Term]) -> None:
        """A parameter that nothing else explains is the teacher's word for the picked field."""
        open_picks = [pick for pick in picks if pick in self._in_lists and pick not in self.fields]
        if (
            len(free) != 1
            or not open_picks
            or is_superlative(free[0].text)
            or free[0] in self.wording.thresholds
        ):
            return
        term, pick = free[0], open_picks[-1]
        loop, scene = self._in_lists[pick]
        if term in scene.named or pick.path is None or loop.choice is None or scene.is_a_value(term):
            return
        loop.choice.fields[term.text] = pick.path
        self.fields[pick] = term.template
        self.reasoning.note_fields(term, [(term.text,), *(one.names for one in scene.shelf.fields)])


def _named(term: Term, scene: Scene, fit: Fit) -> Field | None:
    kind, about = fit.roles.get(term.parameter or "", ("field", scene.named.get(term)))
    return about if kind == "field" else None


def _counts(pick: Move, total: str | None) -> bool:
    """Asking "how many" and picking a name can only mean a count."""
    return total == "count" and not any(map(str.isdigit, pick.value))


def _adds_up(scene: Scene, picked: Field) -> bool:
    try:
        return scene.shelf.column(picked).kind in ("number", "duration")
    except Incomparable:
        return False
