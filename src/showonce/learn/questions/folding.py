"""Folding the moves that a rule explains into loops over the records that it chooses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from showonce.engine.named import is_heading
from showonce.engine.shelf import Shelf
from showonce.learn.loops.extent import first_pass_length
from showonce.learn.loops.model import Choice, Loop, Part, flat, picks_every
from showonce.learn.loops.proposing import lists_of, picked_together, proposals
from showonce.learn.loops.turning import brings_more, is_pager, pager_of
from showonce.learn.moves import Move
from showonce.learn.questions.keys import nearest_saying
from showonce.learn.questions.reading import Reads
from showonce.learn.questions.reasoning import Reasoning
from showonce.learn.questions.rules import Fit, Scene
from showonce.learn.questions.wording import Wording
from showonce.page.records import Proposal
from showonce.page.records.reading import text_of
from showonce.program.rules import Rule, chosen_words
from showonce.trace.asked import Asked

_MOST_LISTS = 4
_MOST_RIVALS = 3
# A field in which this share of the records differ names one of them.
_KEY_VARIETY = 0.7
_NAVIGATING = ("tablist", "menu", "menubar", "navigation", "toolbar")


class _Option(NamedTuple):
    loop: Loop
    scene: Scene
    fits: list[Fit]


def _wants_many(move: Move) -> bool:
    picking = move.last.event.picking
    return picks_every(move) or bool(picking and picking.total)


@dataclass
class RuleFolder:
    moves: Sequence[Move]
    question: Asked
    spent: set[str] = field(default_factory=set)
    """The parameters that are typed, chosen or clicked."""

    def __post_init__(self) -> None:
        self.wording = Wording(self.question)
        self.reasoning = Reasoning(self.question)
        self.reads = Reads(self.wording, self.reasoning)
        self._marks = [move for move in self.moves if move.verb == "all_pages"]
        self._all = [move for move in self.moves if move.verb != "all_pages"]

    def fold(self) -> list[Part]:
        return self._fold(self._all, None)

    def _fold(self, moves: Sequence[Move], outer: Loop | None) -> list[Part]:
        parts: list[Part] = []
        at = 0
        while at < len(moves):
            move = moves[at]
            inside = outer is not None and outer.listed(move) is not None and self._same_page(outer, move)
            option = None if inside else self._best(moves[at:])
            if option is None:
                move.path = outer.path_of(move) if outer and inside else None
                parts.append(move)
                at += 1
                continue
            loop, length = option.loop, max(first_pass_length(option.loop, moves[at:]), 1)
            self._decide(option, moves[at : at + length])
            loop.body = self._fold(moves[at : at + length], loop)
            at += length
            while parts and isinstance(parts[-1], Move) and self._turns(loop, parts[-1]):
                parts.pop()
            while at < len(moves) and self._turns(loop, moves[at]):
                at += 1
            loop.pages |= any(loop.is_on(mark.snapshot) for mark in self._marks) or self._is_only_list(loop)
            self._note_sort(loop, parts)
            parts.append(loop)
        return parts

    @staticmethod
    def _same_page(loop: Loop, move: Move) -> bool:
        record = loop.record_of(move)
        return record is not None and record.key == loop.item.key

    def _is_only_list(self, loop: Loop) -> bool:
        """`all_pages` may be said late, on the record's own page."""
        return any(
            mark.id > loop.first.id and mark.snapshot.url != loop.first.snapshot.url for mark in self._marks
        )

    @staticmethod
    def _turns(loop: Loop, move: Move) -> bool:
        """Whether the move turns the list's page. If so, the loop will turn all of them."""
        if not (is_pager(loop, move) or (_says_more(move) and brings_more(loop, move))):
            return False
        loop.pages, move.commits = True, False
        loop.pager = loop.pager or (None if pager_of(loop, move.snapshot) else move)
        return True

    @staticmethod
    def _note_sort(loop: Loop, before: Sequence[Part]) -> None:
        """A sort shows one end of one field. For any other question, the answer may be on any page."""
        assert loop.choice is not None
        sorts = any(move.verb == "click" and is_heading(move.element) for move in flat(before))
        if sorts and loop.choice.rule.by and pager_of(loop, loop.first.snapshot):
            loop.pages = True
            loop.choice = loop.choice._replace(rule=loop.choice.rule.model_copy(update={"is_sorted": True}))

    def _best(self, moves: Sequence[Move]) -> _Option | None:
        """The list in which a rule explains most of the question; among equals, the likeliest list."""
        move = moves[0]
        if move.verb not in ("pick", "click", "check") or (move.verb != "pick" and _is_chrome(move)):
            return None
        best: tuple[tuple[int, bool], _Option] | None = None
        for proposal in self._lists(moves):
            option = self._option(moves, Loop(move, proposal.shape, None))
            if option is None:
                continue
            fit, count = option.fits[0], len(option.scene.shelf.records)
            score = fit.explained, len(fit.chosen) < count or not fit.rule.where
            if best is None or score > best[0]:
                best = score, option
            if score[1] and fit.explained >= 2 * len(self.wording.parameters) + self._has_fixed_order:
                break
        if best and move.verb != "pick" and best[1].fits[0].rule.order and self._is_ordered_later(moves):
            return None
        return best and best[1]

    @property
    def _has_fixed_order(self) -> bool:
        return any(term.parameter is None for term in self.wording.superlatives[:1])

    def _is_ordered_later(self, moves: Sequence[Move]) -> bool:
        """A link that happens to be at one end of its list may only lead to the list that is meant."""
        later = (self._best(moves[at:]) for at, move in enumerate(moves) if at and move.verb == "pick")
        return any(
            one and one.fits[0].rule.by and len(one.scene.shelf.records) > 2 and one.fits[0].evidence >= 3
            for one in later
        )

    def _lists(self, moves: Sequence[Move]) -> Iterator[Proposal]:
        move = moves[0]
        filtered = any(one.verb != "pick" for one in self._all[: self._all.index(move)])
        yield from lists_of(move, picked_together(moves), None, filtered=filtered)[:_MOST_LISTS]
        # The name may stand in a sibling of the picked row.
        for term in self.wording.parameters:
            if (anchor := nearest_saying(term.text, move.element)) and not is_heading(anchor):
                yield from proposals(move, beside=[anchor], filtered=filtered)[:1]

    def _option(self, moves: Sequence[Move], loop: Loop) -> _Option | None:
        move, record = moves[0], loop.record_of(moves[0])
        if record is None:
            return None
        paged = any(loop.is_on(mark.snapshot) for mark in self._marks)
        if move.verb != "pick" and record.text == text_of(move.element) and not paged:
            return None
        earlier = self._all[: self._all.index(move)]
        turned = {
            one.snapshot.url: one.snapshot for one in earlier if one.verb == "click" and is_pager(loop, one)
        }
        turned.pop(move.snapshot.url, None)
        before = [one for snapshot in turned.values() for one in loop.records(snapshot)]
        picks = [one for one in picked_together(moves) if loop.record_of(one) == record or one is move]
        picks = [one for one in picks if one.verb == "pick"]
        key = "shelf", loop.shape, len(before)
        shelf = move.snapshot.remember(key, lambda: Shelf([*before, *loop.siblings]))
        scene = Scene(
            shelf,
            len(before) + record.number,
            [node for one in picks if (node := move.snapshot.get(one.element.id))],
            self.wording,
            self.spent - {self.question.when},
            many=any(map(_wants_many, picks)),
            guesses=not self.question.refines,
        )
        key_of_fits = (
            key,
            move.element.id,
            repr((self.question.wording, self.question.example, scene.spent, scene.many)),
            len(picks),
            scene.guesses,
        )
        scene, fits = move.snapshot.remember(key_of_fits, lambda: (scene, scene.fits()))
        if not fits and (total := self.reads.total_of_all(scene, picks)):
            fits = [Fit(Rule(), {}, list(range(len(shelf.records))), total, 0)]
        return _Option(loop, scene, fits) if fits else None

    def _decide(self, option: _Option, body: Sequence[Move]) -> None:
        loop, scene, fits = option
        offered: dict[str, tuple[Fit, Rule]] = {}
        for fit in fits:
            for rule in _variants(fit, scene):
                offered.setdefault(f"Take {chosen_words(rule)}", (fit, rule))
        said, told = self.reasoning.decide("record", loop.first, list(offered))
        fit, rule = offered[said]
        tied = [one for one in fits if (one.explained, one.evidence) == (fit.explained, fit.evidence)]
        rivals = [] if told else [one for one in tied if one.rule != fit.rule][:_MOST_RIVALS]
        rule = rule.model_copy(update={"rivals": [one.rule for one in rivals]})
        fields = {name: path for one in (*rivals, fit) for name, path in one.fields.items()}
        self.reasoning.note_rule(fit, scene)
        self.spent |= {name for name, (kind, _) in fit.roles.items() if kind != "field"}
        picks = [move for move in body if move.verb == "pick"]
        if self.reads.note_loop(loop, scene, fit, picks):
            rule = rule.model_copy(update={"several": "all"})
        loop.choice = Choice(rule, fields)


def _variants(fit: Fit, scene: Scene) -> list[Rule]:
    """A name stands for one record or for a group. The likelier comes first."""
    named = [match for match in fit.rule.where if match.test in ("equals", "has")]
    if fit.rule.order or scene.many or len(named) < len(fit.rule.where) or not named:
        return [fit.rule]
    keys = [about for kind, about in fit.roles.values() if kind == "record" and about]
    is_key = any(len(set(texts := scene.shelf.texts(key))) >= _KEY_VARIETY * len(texts) for key in keys)
    picked = filter(None, map(scene.field_of, scene.picked))
    differ = any(len({scene.shelf.texts(one)[at] for at in fit.chosen}) > 1 for one in picked)
    rules = [fit.rule.model_copy(update={"several": "ask"}), fit.rule]
    return rules[::-1] if differ and not is_key else rules


def _is_chrome(move: Move) -> bool:
    node = move.element
    return (
        is_heading(node)
        and not any(cell.tag == "td" for up in node.ancestors() if up.tag == "tr" for cell in up.children)
        or any(up.tag == "nav" or up.role in _NAVIGATING for up in node.lineage())
    )


def _says_more(move: Move) -> bool:
    """A tab that brings other records is no pager, though it acts like one."""
    return (
        move.verb == "click"
        and not any(map(str.isalpha, move.element.words))
        or "more" in move.element.words.lower()
        if move.node
        else False
    )


def fold_by_rules(moves: Sequence[Move], question: Asked) -> list[Part]:
    """The moves, with a loop for each record that a cell or a superlative of the wording chooses."""
    return RuleFolder(moves, question).fold()
