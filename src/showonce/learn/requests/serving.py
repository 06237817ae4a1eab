"""Which moves served which request, and which belong to every row.

1. A move serves the request that surely means its option, or whose words it typed.
2. A request that is left takes the likeliest move that is left, unless a cell explains that move.
3. A move that is still left goes with a request that it is close to, or whose option it brought into view.
   Any other belongs to every row.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from showonce.engine.requests import reading
from showonce.engine.requests.wants import Fit, Want, name_of
from showonce.learn.moves import Move
from showonce.learn.requests.deeds import deeds_of, is_in_a_calendar, only_opens, options_at, pressed_by
from showonce.meaning.model import similarities
from showonce.meaning.phrases import numbers_in
from showonce.page.options import NOTHING_KNOWN, Known, Option, options_of
from showonce.page.options.model import build_of
from showonce.page.options.openers import LEADS_ON
from showonce.page.options.tabs import turnover
from showonce.trace.requests import EVERY_ROW
from showonce.values.dates import date_readings
from showonce.values.sameness import bare

# Cosines between a request and the option of a move, at which a request that has its move gets a further one.
_CLOSE, _CLOSE_IN_A_GROUP = 0.45, 0.22
_CONSENT = re.compile(r"\b(?:i (?:agree|accept|confirm|am|have)|terms|conditions|consent|privacy)\b", re.I)
_SHORTEST_TELLING_TEXT = 3


@dataclass
class Served:
    request: str
    moves: list[Move] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """Those of the options, as an answer would give them."""
    met: bool = False
    """A move served it, or the page was as it wanted already."""
    in_memo: bool = False


def _ends_the_row(move: Move, moves: Sequence[Move]) -> bool:
    """Whatever its words, the last commit is no option, unless the page saves each option by such a click."""
    if move.verb != "click" or move is not next((one for one in reversed(moves) if one.commits), None):
        return False
    others = (one.element for one in moves if one.verb == "click" and one.commits and one is not move)
    is_option = any(option.node is move.node for option in options_of(move.snapshot))
    return not is_option and build_of(move.element) not in map(build_of, others)


def tabs_among(moves: Sequence[Move], cell: str) -> Known:
    """The clicks that brought other options into view and were asked for by no request, as openers."""

    def only_shows(move: Move) -> bool:
        after = move.last.after
        if move.verb != "click" or after is None or move.loads_page or move.commits or move.last.writes:
            return False
        if move.element.checked is not None or LEADS_ON.search(move.element.words) or is_in_a_calendar(move):
            return False
        came, went = turnover(move.snapshot, after, NOTHING_KNOWN)
        # What has left the page with the click has led on to another view.
        stays = any(one.seen and one.words == move.element.words for one in after.nodes)
        return came and stays and (went or bare(move.element.words) not in bare(cell))

    return Known(
        openers=tuple((m.element.words, build_of(pressed_by(m.element))) for m in moves if only_shows(m))
    )


def offered_on(moves: Sequence[Move], known: Known) -> list[Option]:
    """The options of all the pages, each as it was when first seen."""
    options: dict[object, Option] = {}
    for move in moves:
        is_none = _ends_the_row(move, moves) or only_opens(move, known)
        own = [] if is_none else [*(w.option for w in deeds_of(move)), *options_at(move, known)]
        for option in own or options_of(move.snapshot, known):
            options.setdefault(option.key, option)
    return list(options.values())


class Attribution:
    def __init__(
        self,
        requests: Sequence[str],
        moves: Sequence[Move],
        from_row: Callable[[Move], bool],
        known: Known,
        today: date,
    ) -> None:
        self.served = [Served(request) for request in requests]
        self.deeds = {
            move: wants
            for move in moves
            if (wants := deeds_of(move)) and not (_ends_the_row(move, moves) or only_opens(move, known))
        }
        self.unlocks: dict[Move, Move] = {}
        """By a served move, the choice that brought its option into view."""
        self._moves = moves
        self._from_row = from_row
        self._options = offered_on(moves, known)
        self._fits = [reading.fit(request, self._options, today) for request in requests]
        self._free = list(self.deeds)

    def _give(self, move: Move, *served: Served) -> None:
        if move in self._free:
            self._free.remove(move)
        for one in served:
            one.moves.append(move)
            one.met = True

    def _did(self, move: Move, one: Served, fit: Fit) -> bool:
        deed = self.deeds[move][0]
        if deed.option.kind in ("text", "memo"):
            typed, said = bare(move.value), bare(one.request)
            is_part = len(typed) >= _SHORTEST_TELLING_TEXT and typed in said and not self._from_row(move)
            one.in_memo |= (bool(said) and said in typed) or (is_part and deed.option.kind == "memo")
            return is_part or (bool(said) and said in typed)
        if deed.option.kind == "date":
            days = {moment.date() for moment in date_readings(move.value).values()}
            asked = [w.value for w in (*fit.wants, *fit.candidates) if w.option.kind == "date"]
            return bool(asked) and (is_in_a_calendar(move) or not days or not days.isdisjoint(asked))
        keys = {want.option.key for want in self.deeds[move]}
        is_a_cell = len(move.value) > _SHORTEST_TELLING_TEXT and self._from_row(move)
        return any(want.option.key in keys for want in fit.wants) and not is_a_cell

    def as_told(self, told: Mapping[int, int]) -> None:
        for move in [move for move in self._free if move.id in told]:
            index = told[move.id]
            self._give(move, *([] if index == EVERY_ROW else self.served[index : index + 1]))

    def the_sure(self) -> None:
        for move in list(self._free):
            if own := [
                one for one, fit in zip(self.served, self._fits, strict=True) if self._did(move, one, fit)
            ]:
                self._give(move, *own)
        for one, fit in zip(self.served, self._fits, strict=True):
            if not one.moves and fit.wants and all(want.is_met for want in fit.wants):
                one.met, one.names = True, [name_of(want, self._options) for want in fit.wants]

    def _may_serve(self, move: Move) -> bool:
        option = self.deeds[move][0].option
        is_a_click = move.verb == "click" or move.widget == "list"
        leads_on = is_a_click and (move.loads_page or self._reveals(move))
        obliged = _CONSENT.search(option.label) or (move.verb == "check" and "required" in move.element.attrs)
        return not (leads_on or obliged or self._from_row(move))

    def _reveals(self, move: Move) -> list[Move]:
        """The served moves on the same page whose options could not be seen before this one."""
        after = move.last.after
        if after is None or move.loads_page:
            return []
        new = {o.key for o in options_of(after) if o.shown} - {o.key for o in options_of(move.snapshot)}
        later = (other for one in self.served for other in one.moves if other.id > move.id)
        return [other for other in later if self.deeds[other][0].option.key in new]

    def _closeness(self, one: Served, move: Move) -> float:
        want = self.deeds[move][0]
        # "Two of them" is not like the word "Quantity", and the number must not become every row's.
        if want.option.kind == "counter" and want.value in numbers_in(one.request):
            return _CLOSE
        texts = [want.option.label, f"{want.option.group} {want.option.label}"]
        return max(similarities(one.request, [*texts, *([move.value] if move.verb == "fill" else [])]))

    def claim_on(self, move: Move) -> float:
        """How close the move is to the nearest request that nothing has served yet."""
        waiting = [one for one in self.served if not one.met and move in self.deeds and self._may_serve(move)]
        return max((self._closeness(one, move) for one in waiting), default=0)

    def the_likely(self) -> None:
        free = list(filter(self._may_serve, self._free))
        for move in free:
            is_a_tick = self.deeds[move][0].option.kind in ("box", "radio") and move.widget != "list"
            if is_a_tick and (revealed := self._reveals(move)):
                self.unlocks |= dict.fromkeys(revealed, move)
                self._give(move, *(one for one in self.served if set(one.moves) & set(revealed)))
        free = [move for move in free if move in self._free]
        scores = [(self._closeness(one, move), one, move) for one in self.served for move in free]
        scores.sort(key=lambda score: -score[0])
        for score, one, move in scores:
            is_typed = self.deeds[move][0].option.kind == "text"
            if not one.met and move in self._free and (score >= _CLOSE or not is_typed):
                self._give(move, one)
                one.in_memo = self.deeds[move][0].option.kind == "memo"
        exact = [one for one, fit in zip(self.served, self._fits, strict=True) if fit.exact]
        for score, one, move in scores:
            group = self.deeds[move][0].option.group
            beside = group and any(self.deeds[other][0].option.group == group for other in one.moves)
            if move in self._free and one not in exact and score >= (_CLOSE_IN_A_GROUP if beside else _CLOSE):
                self._give(move, one)

    def name_options(self) -> None:
        for one in self.served:
            one.moves.sort(key=lambda move: move.id)
            deeds: list[Want] = [want for move in one.moves for want in self.deeds[move]]
            one.names = list(dict.fromkeys(name_of(want, self._options) for want in deeds)) or one.names
