"""Folding the moves that a rule explains into loops over the records that it chooses."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from showonce.engine.inputs import Inputs
from showonce.engine.shelf import Shelf
from showonce.learn.loops.extent import first_pass_length
from showonce.learn.loops.model import Choice, Loop, Part, flat, picks_every, records_in, same_item
from showonce.learn.loops.proposing import lists_of, picked_together, proposals
from showonce.learn.loops.turning import brings_more, is_pager, pager_of
from showonce.learn.moves import Move
from showonce.learn.questions.controls import is_control, is_sort
from showonce.learn.questions.keys import nearest_saying
from showonce.learn.questions.reading import Reads
from showonce.learn.questions.reasoning import Reasoning
from showonce.learn.questions.rules import KEY_VARIETY, Fit, rules_for
from showonce.learn.questions.scene import BY_WORDS, Scene
from showonce.learn.questions.wording import Wording
from showonce.meaning.names import Names
from showonce.page.records import Proposal
from showonce.page.records.calling import heading_names
from showonce.page.records.reading import text_of
from showonce.page.snapshot import Node
from showonce.program.rules import Rule, chosen_words
from showonce.trace.asked import Asked

_MOST_LISTS = 4
_MOST_RIVALS = 3
# A tab brings other records too, so a pager that we did not find must say that it is one.
_SAYS_MORE = re.compile(r"^[\W\d]*$|more|next", re.IGNORECASE)


class _Option(NamedTuple):
    loop: Loop
    scene: Scene
    fits: list[Fit]

    @property
    def merit(self) -> tuple[int, bool, bool]:
        """A card's own title is likelier to be its name than the heading over a list of the card's lines."""
        best = self.fits[0]
        return best.explained, best.narrows, not any(path.above for path in best.fields.values())


class RuleFolder:
    def __init__(self, moves: Sequence[Move], question: Asked, spent: Collection[str] = ()) -> None:
        """`spent` are the parameters that are typed, chosen or clicked."""
        self.wording = Wording(question)
        self.reasoning = Reasoning(question)
        self.reads = Reads(self.wording, self.reasoning)
        self._question = question
        self._spent = set(spent)
        self._marks = [move for move in moves if move.verb == "all_pages"]
        self._all = [move for move in moves if move.verb != "all_pages"]

    def fold(self) -> list[Part]:
        return self._fold(self._all, None)

    def _fold(self, moves: Sequence[Move], outer: Loop | None) -> list[Part]:
        parts: list[Part] = []
        at = 0
        while at < len(moves):
            move = moves[at]
            record = outer.listed(move) if outer else None
            inside = outer if outer and record and same_item(outer.item, record) else None
            option = None if inside else self._best(moves[at:])
            if option is None:
                move.path = inside.path_of(move) if inside else None
                parts.append(move)
                at += 1
                continue
            loop = option.loop
            body = moves[at : at + max(first_pass_length(loop, moves[at:]), 1)]
            fit = self._decide(option)
            loop.body = self._fold(body, loop)
            self._note_picks(option, fit)
            at += len(body)
            while parts and isinstance(parts[-1], Move) and _turns(loop, parts[-1]):
                parts.pop()
            while at < len(moves) and _turns(loop, moves[at]):
                at += 1
            # `all_pages` may be said late, on the record's own page.
            loop.pages |= self._is_paged(loop) or (not outer and any(m.id > move.id for m in self._marks))
            _note_sort(loop, parts, self.wording.cells)
            parts.append(loop)
        return parts

    def _is_paged(self, loop: Loop) -> bool:
        return any(loop.is_on(mark.snapshot) for mark in self._marks)

    def _before(self, move: Move) -> Sequence[Move]:
        return self._all[: self._all.index(move)]

    def _best(self, moves: Sequence[Move]) -> _Option | None:
        """The list in which a rule explains most of the question; among equals, the likeliest list."""
        move = moves[0]
        if move.verb != "pick" and (move.verb not in ("click", "check") or is_control(move.element)):
            return None
        has_fixed_order = any(term.parameter is None for term in self.wording.superlatives[:1])
        whole = 2 * len(self.wording.parameters) + has_fixed_order, True, True
        best = None
        for proposal in self._lists(moves):
            option = self._option(moves, Loop(move, proposal.shape, None))
            if option and (best is None or option.merit > best.merit):
                best = option
                if best.merit[0] >= whole[0] and best.merit[1:] == whole[1:]:
                    break
        if best and move.verb != "pick" and best.fits[0].rule.order and self._is_ordered_later(moves):
            return None
        return best

    def _is_ordered_later(self, moves: Sequence[Move]) -> bool:
        """A link that happens to be at one end of its list may only lead to the list that is meant."""
        picks = (
            at
            for at, move in enumerate(moves)
            if move.verb == "pick" and move.snapshot.url != moves[0].snapshot.url
        )
        later = filter(None, (self._best(moves[at:]) for at in picks))
        return any(one.fits[0].rule.by and one.fits[0].evidence >= BY_WORDS for one in later)

    def _lists(self, moves: Sequence[Move]) -> Iterator[Proposal]:
        move = moves[0]
        filtered = any(one.verb != "pick" for one in self._before(move))
        yield from lists_of(move, picked_together(moves), None, filtered=filtered)[:_MOST_LISTS]
        # The name may stand in a sibling of the picked row.
        for term in self.wording.parameters:
            if (anchor := nearest_saying(term.text, move.element)) and not is_control(anchor):
                yield from proposals(move, beside=[anchor], filtered=filtered)[:1]

    def _option(self, moves: Sequence[Move], loop: Loop) -> _Option | None:
        move, record = moves[0], loop.record_of(moves[0])
        # A link that is all of its record is a control, unless other pages have more such links.
        if record is None or (
            move.verb != "pick" and record.text == text_of(move.element) and not self._is_paged(loop)
        ):
            return None
        turned = {one.snapshot.url: one.snapshot for one in self._before(move) if is_pager(loop, one)}
        turned.pop(move.snapshot.url, None)
        passed = [one for snapshot in turned.values() for one in loop.records(snapshot)]
        picks = [one for one in picked_together(moves) if one is move or record.holds(_now(one, move))]
        nodes = [_now(one, move) for one in picks]
        many = any(
            picks_every(one) or (one.last.event.picking and one.last.event.picking.total) for one in picks
        )
        question, spent = self._question, frozenset(self._spent - {self._question.when})

        def study() -> tuple[Scene, list[Fit]]:
            shelf, own = Shelf([*passed, *loop.siblings]), len(passed) + record.number
            scene = Scene(shelf, own, nodes, self.wording, spent, many, not question.refines)
            return scene, rules_for(scene)

        key = (
            "rules",
            loop.shape,
            len(passed),
            move.id,
            *nodes,
            spent,
            many,
            question.wording,
            *question.example.values(),
        )
        scene, fits = move.snapshot.remember(key, study)
        if not fits and self.reads.is_total_of_all(scene, picks):
            fits = [Fit(Rule(), {}, list(range(len(scene.shelf.records))), 2 * len(question.example) + 1)]
        return _Option(loop, scene, fits) if fits else None

    def _decide(self, option: _Option) -> Fit:
        loop, scene, fits = option
        offered: dict[str, tuple[Fit, Rule]] = {}
        for fit in fits:
            for rule in _variants(fit, scene):
                offered.setdefault(f"Take {chosen_words(rule)}", (fit, rule))
        said, told = self.reasoning.decide("record", loop.first, list(offered))
        fit, rule = offered[said]
        tied = [one for one in fits if (one.explained, one.evidence) == (fit.explained, fit.evidence)]
        rivals = [] if told else [one for one in tied if one.rule != fit.rule][:_MOST_RIVALS]
        fields = {name: path for one in (*rivals, fit) for name, path in one.fields.items()}
        loop.choice = Choice(rule.model_copy(update={"rivals": [one.rule for one in rivals]}), fields)
        if any(move.verb == "click" and move.path is None for move in self._before(loop.first)):
            _in_any_panel(loop)
        self.reasoning.note_rule(fit, scene)
        self._spent |= {name for name, (kind, _) in fit.roles.items() if kind != "field"}
        return fit

    def _note_picks(self, option: _Option, fit: Fit) -> None:
        loop = option.loop
        picks = [part for part in loop.body if isinstance(part, Move) and part.verb == "pick"]
        if self.reads.note_loop(loop, option.scene, fit, picks):
            _amend(loop, several="all")


def _now(pick: Move, move: Move) -> Node:
    """The picked element in the snapshot of an earlier move."""
    return move.snapshot.get(pick.element.id) or pick.element


def _amend(loop: Loop, **changes: object) -> None:
    assert loop.choice is not None
    loop.choice = loop.choice._replace(rule=loop.choice.rule.model_copy(update=changes))


def _turns(loop: Loop, move: Move) -> bool:
    """Whether the move turns the list's page. If so, the loop will turn all of them."""
    if not (is_pager(loop, move) or (brings_more(loop, move) and _SAYS_MORE.search(move.element.words))):
        return False
    loop.pages, move.commits = True, False
    loop.pager = loop.pager or (None if pager_of(loop, move.snapshot) else move)
    return True


def _note_sort(loop: Loop, before: Sequence[Part], cells: Mapping[str, str]) -> None:
    """A sort shows one end of one field. For any other question, the answer may be on any page."""
    by = loop.choice.rule.by if loop.choice else None
    sorts = [move for move in flat(before) if is_sort(move)]
    if by and sorts and pager_of(loop, loop.first.snapshot):
        loop.pages = True
        heading = Names([heading_names(sorts[-1].element) or ("",)], headings=True)
        _amend(loop, is_sorted=bool(heading.find(Inputs(dict(cells)).render(by), paraphrase=False).indices))


def _in_any_panel(loop: Loop) -> None:
    """Each tab has its own panel, so the list is the one that shows, whichever panel holds it."""
    snapshot, shape = loop.first.snapshot, loop.shape
    plain = {"inside": re.sub(r"#[\w-]+", "", shape.inside), "under": None, "nth": None, "of": None}
    anywhere = shape.model_copy(update=plain)
    hidden = any(not node.visible and node.tag == loop.item.nodes[0].tag for node in snapshot.nodes)
    if hidden and records_in(snapshot, anywhere) == loop.siblings:
        loop.shape = anywhere


def _variants(fit: Fit, scene: Scene) -> list[Rule]:
    """A name stands for one record or for a group. The likelier comes first."""
    rule = fit.rule
    if rule.order or scene.many or not rule.where or not all(match.is_by_name for match in rule.where):
        return [rule]
    # "Who is from <country>?" picks a name. Two prices for one name are namesakes.
    differ = any(len({scene.shelf.texts(one)[at] for at in fit.chosen}) > 1 for one in scene.picked_names)
    rules = [rule.model_copy(update={"several": "ask"}), rule]
    return rules[::-1] if differ and fit.variety(scene) < KEY_VARIETY else rules


def fold_by_rules(moves: Sequence[Move], question: Asked) -> list[Part]:
    """The moves, with a loop for each record that a cell or a superlative of the wording chooses."""
    return RuleFolder(moves, question).fold()
