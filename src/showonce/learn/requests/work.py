"""One pass of a job with requests, around the learning that every pass gets.

1. `sort` takes out of the row's moves those that served a request, and a checkout that comes once. It finds
   the columns that match by meaning, whose cells then stand in the page's words.
2. The other moves are learned as in any job, without the column of requests.
3. `write` puts a `for_each_request` before the click that ends each page with options.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from showonce.engine.requests import reading
from showonce.learn import explanations as ex
from showonce.learn.aiming import Aimer
from showonce.learn.book import Book
from showonce.learn.lesson import Lesson, Phase
from showonce.learn.moves import ENTERING, Move
from showonce.learn.requests.checkout import Basket
from showonce.learn.requests.columns import Meant, by_meaning, is_a_search
from showonce.learn.requests.deeds import options_at, pressed_by
from showonce.learn.requests.detours import Detours, find_detours
from showonce.learn.requests.serving import Attribution, offered_on, tabs_among
from showonce.learn.requests.ways import WayWriter, joined, offers_of, saves
from showonce.learn.values import Explainer
from showonce.page import wording
from showonce.page.options import NOTHING_KNOWN, Option, options_of
from showonce.page.options.model import build_of
from showonce.page.options.naming import without_price
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.requests import Answer, Requests
from showonce.program.requests import wording as wording_of
from showonce.program.template import slots
from showonce.trace.actions import Action
from showonce.trace.trace import Trace


def _insert(steps: list[s.Step], step: s.Step, before: Move | None, book: Book) -> s.Step | None:
    """Put the step before that of the move, or else at the end. Return the step that now follows it."""
    own = (at for at, one in enumerate(steps) if isinstance(one, s.Aimed) and book.origin(one) is before)
    at = next(own, len(steps)) if before else len(steps)
    steps.insert(at, step)
    return steps[at + 1] if at + 1 < len(steps) else None


def _without_options(message: str, labels: Sequence[str]) -> str:
    """A message that lists what was chosen must fit a row that chooses other things, or none."""
    named = "|".join(re.escape(label) for label in map(without_price, labels) if len(label) > 2)
    one = rf"(?<![\w{{])(?:{named})(?![\w}}])"
    return re.sub(rf"(?i)(?:\W+with\b)?[\s,:;(–—+-]*{one}(?:.*{one})?\)?", "*", message) if named else message


class RequestWork:
    """Does nothing in a job without requests."""

    def __init__(self, trace: Trace, explainer: Explainer, book: Book, actions: Sequence[Action],
                 cells: Mapping[str, str], background: set[str], basket: Basket) -> None:  # fmt: skip
        self._basket = basket
        self._trace, self._explainer, self._book, self._background = trace, explainer, book, background
        self._notes = trace.corrections.requests
        self._written = dict(cells)
        self.cells = {name: cell for name, cell in cells.items() if name != self._notes.column}
        """What the other moves are explained by."""
        self.told = dict(trace.corrections.values)
        marks = [at for at, event in enumerate(trace.events) if event.type == "next_row"]
        self._number = sum(at < actions[0].id for at in marks) if actions else len(marks)
        self._is_last = self._number == len(marks)
        self._moves: list[Move] = []
        self._after: list[Move] = []
        self._meant: list[Meant] = []
        self._detours = Detours()
        self._known = NOTHING_KNOWN
        self._attribution: Attribution | None = None
        self.from_row = cache(self._from_row)

    def _aimer(self) -> Aimer:
        table = self._explainer.table
        return Aimer(table, table.with_cells(self.cells), set(), self._trace.secrets())

    def _ways(self, move: Move) -> list[ex.Explanation]:
        ways = self._explainer.ways(move, self._explainer.table.with_cells(self.cells))
        return [way for way in ways if way.columns and way.cost < ex.UNKNOWN_CODE]

    def _columns(self, move: Move) -> set[str]:
        """Those that say what the move aimed at or entered."""
        if move.verb not in ("click", *ENTERING):
            return set()
        aimed = self._aimer().aim(move)[:2] if move.verb in ("click", "check") else ()
        entered = self._ways(move) if move.verb in ENTERING else []
        return {slot.name for text in aimed for slot in slots(text or "")} | {
            c for w in entered for c in w.columns
        }

    def _from_row(self, move: Move) -> bool:
        return bool(self._columns(move)) or any(one.move is move for one in self._meant)

    def sort(self, by_phase: dict[Phase, list[Move]]) -> None:
        if not self._notes.column:
            return
        moves = by_phase["steps"]
        cell = self._written.get(self._notes.column, "")
        self._known = known = tabs_among([move for move in moves if not self.from_row(move)], cell)
        requests = self._notes.edits.get(self._number)
        if requests is None:
            requests = reading.split(cell, offered_on(moves, known))
        found = self._attribution = Attribution(
            requests, moves, self.from_row, known, self._trace.today.date()
        )
        found.as_told(self._notes.served)
        found.the_sure()
        self._match_columns(
            [m for m in moves if m not in self._served and m.node and not self.from_row(m)], moves
        )
        found.the_likely()
        found.name_options()
        served = self._served
        if self._is_last and not by_phase["after"] and not self._basket.checked_out_by_each_row:
            by_phase["after"] = self._basket.checkout_in(moves, lambda m: m in served or self.from_row(m))
        elif not by_phase["after"] and self._basket.checkout_in(moves, lambda move: False):
            self._basket.checked_out_by_each_row = True
        self._after = by_phase["after"]
        self._moves = [move for move in moves if move not in self._after]
        self._detours = find_detours(self._moves, served, self.from_row, known)
        by_phase["steps"] = [move for move in self._moves if move not in served and move not in self._detours]

    @property
    def _served(self) -> list[Move]:
        served = self._attribution.served if self._attribution else []
        return sorted({move for one in served for move in one.moves}, key=lambda move: move.id)

    def _match_columns(self, unexplained: Sequence[Move], moves: Sequence[Move]) -> None:
        assert self._attribution is not None
        typed = {move: self._ways(move) for move in moves if move.verb == "fill" and is_a_search(move)}
        used = {column for move in moves if move not in typed for column in self._columns(move)}
        spare = {name: cell for name, cell in self.cells.items() if name not in used}
        searched = {column: move.id for move, ways in typed.items() for way in ways for column in way.columns}
        found = by_meaning(spare, unexplained, searched)
        self._meant = [one for one in found if one.score > self._attribution.claim_on(one.move)]
        for one in self._meant:
            # What was typed to search for it is the cell as written.
            for move, ways in typed.items():
                if best := min(
                    (w for w in ways if one.column in w.columns), key=lambda w: w.cost, default=None
                ):
                    self.told.setdefault(move.id, best.template)
            self.cells[one.column] = one.words
            if one.name and pressed_by(one.move.element).holds(one.name):
                one.move.node = one.name
        self.from_row.cache_clear()

    def _pages(self, fixed: Sequence[Move]) -> dict[Move | None, list[Move]]:
        """The served moves, by the click that ends their page. With pages that other rows may need."""
        ends = [move for move in fixed if move.verb in ("click", "press")]
        pages: dict[Move | None, list[Move]] = {}
        for move in self._served:
            # A link to a variant loads a page, and must come before anything is entered there.
            later = (one for one in (fixed if move.loads_page else ends) if one.id > move.id and one.node)
            pages.setdefault(next(later, None), []).append(move)
        commit = next((end for end in ends if end.commits), ends[-1] if ends else None)
        begun = min((move.id for move in self._served), default=commit.id if commit else 0)
        worked = {move.element.id for move in fixed if move.node}
        covered = {
            option.key
            for moves in pages.values()
            for move in moves
            for option in options_at(move, self._known)
        }
        for end in ends[: ends.index(commit) + 1] if commit else ():
            options = [o for o in options_of(end.snapshot, self._known) if o.node and o.kind != "text"]
            taken = {option.family for option in options if option.node and option.node.id in worked}
            new = {option.key for option in options if option.family not in taken} - covered
            if new and (end.id >= begun or wording.ONWARD.search(end.element.words)):
                pages.setdefault(end, [])
                covered |= new
        return dict(
            sorted((pages or {commit: []}).items(), key=lambda page: page[0].id if page[0] else 1 << 30)
        )

    def _offered(self, moves: Sequence[Move], end: Move | None) -> list[Option]:
        seen = [*(options_of(end.snapshot, self._known) if end else ()), *offered_on(moves, self._known)]
        return list({option.key: option for option in seen}.values())

    def _step(self, moves: Sequence[Move], offers: Sequence[Option]) -> s.ForEachRequest:
        found, writer = self._attribution, WayWriter(self._book, self._aimer())
        assert found is not None
        step = s.ForEachRequest(for_each_request=self._notes.column, offers=offers_of(offers, self._aimer()))
        for move in moves:
            first = found.unlocks.get(move)
            way = writer.way(
                move,
                found.deeds[move][0],
                openers=self._detours.to(move),
                closers=self._detours.back_from(move),
                unlocked_by=(first, found.deeds[first][0]) if first else None,
                in_memo=any(one.in_memo and move in one.moves for one in found.served),
                commits=self._trace.corrections.commits.get(move.id, saves(move, self._background)),
            )
            step = joined(step, step.model_copy(update={"known": [way]}), self._book)
        return step

    def write(self, lesson: Lesson) -> None:
        if self._attribution is None:
            return
        steps, book = lesson.steps["steps"], self._book
        pages = self._pages(lesson.moves) if self._moves else {}
        for number, (end, moves) in enumerate(pages.items()):
            is_late = number > 0 or any(m.commits and (end is None or m.id < end.id) for m in lesson.moves)
            offers = self._offered(moves, end) if is_late else []
            following = _insert(steps, self._step(moves, offers), end, book)
            if isinstance(following, s.Aimed) and not following.commits and following.key in book.targets:
                book.targets[following.key] = book.targets[following.key].model_copy(
                    update={"ends_form": True}
                )
        for one in self._meant:
            step = s.MatchMeaning(match_meaning=one.column, section=None if one.name else one.group)
            if one.name:
                searches = not any(
                    move.loads_page for move in self._moves[: self._moves.index(one.move)][-1:]
                )
                book.targets[step.key] = build_of(one.name).model_copy(
                    update={"searches": searches and bool(self.told)}
                )
            _insert(steps, step, one.move, book)
        labels = [want.option.label for move in self._served for want in self._attribution.deeds[move]]
        labels += [option.label for option in offered_on(self._moves, self._known) if option.on]
        # "Blue shirt, Large" stands in a message as "{Product}, Large".
        cells = [cell for cell in self.cells.values() if len(cell) > 2]
        labels += [
            label.replace(cell, "").strip(" ,:-–") for label in labels for cell in cells if cell in label
        ]
        for at, one_step in enumerate(steps):
            if isinstance(one_step, s.Expect) and isinstance(one_step.expect, str):
                changed = s.Expect(expect=_without_options(one_step.expect, labels))
                steps[at] = book.note(changed, book.origin(one_step))
        self._check_basket(lesson)
        lesson.served, lesson.moves = self._attribution.served, self._moves
        lesson.inputs.values |= self._written

    def _check_basket(self, lesson: Lesson) -> None:
        book, basket = self._book, self._basket
        naming = [move for move in lesson.moves if move.verb != "fill" and self._columns(move)]
        columns = [c for move in [*lesson.moves, *naming][::-1] for c in sorted(self._columns(move))]
        clicked = [move.element for move in naming if move.verb == "click"]
        if self._moves:
            basket.add(self.cells, columns, clicked)
        if found := basket.check(self._after, book):
            _insert(lesson.steps["after"], found[1], found[0], book)


def kept_by(trace: Trace, lessons: Sequence[Lesson], base: Program | None) -> Requests:
    """What the program is to remember about requests, with the wordings that the teacher chose to keep."""
    notes = trace.corrections.requests
    kept = base.requests if base else Requests()
    for one in (one for lesson in lessons for one in lesson.served):
        if wording_of(one.request) in map(wording_of, notes.keep) and (one.in_memo or one.names):
            kept = kept.keeping(one.request, Answer(memo=True) if one.in_memo else Answer(choose=one.names))
    return kept.model_copy(update={"memo": kept.memo or notes.memo})
