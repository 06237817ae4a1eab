"""Blending one more pass into the steps so far: it narrows values, adds fields, repairs a step or branches.

The two sequences are lined up by what their steps aim at. Where they differ:

1. A field that one pass left out because its cell was empty is simply kept.
2. Other ways to reach the form, at the start of a later pass, are ignored.
3. If the page showed in one pass what it lacked in the other, that is a branch on the page.
4. If a target is no longer there, the new steps replace the old.
5. Otherwise a cell must tell the passes apart, and rows like neither are parked.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from showonce.engine.inputs import Inputs
from showonce.engine.stops import Stop
from showonce.errors import BadInput
from showonce.learn.book import Book
from showonce.learn.lesson import Lesson
from showonce.learn.moves import Move
from showonce.learn.table import Table, name_likeness
from showonce.learn.values import believe
from showonce.page.finding import Query, find, find_group, reading
from showonce.page.records import describe_value, find_value, read
from showonce.page.snapshot import Snapshot
from showonce.program import english
from showonce.program import steps as s
from showonce.program.model import NO_TARGET
from showonce.program.targets import Target
from showonce.program.template import Slot, slots
from showonce.values.lists import split_list
from showonce.values.sameness import same_value
from showonce.values.text import fold

Steps = list[s.Step]
# A column with more different values than this holds data, not a kind of row.
_MOST_KINDS = 8


def _wider(first: str, second: str) -> str:
    """One template that fits both messages."""
    ours, theirs = (re.findall(r"\{[^{}]*\}|\w+|.", text) for text in (first, second))
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    merged = "".join("".join(ours[a:b]) if tag == "equal" else "*" for tag, a, b, _, _ in blocks)
    return re.sub(r"\*(?:\W?\*)+", "*", merged)


@dataclass
class Blender:
    book: Book
    table: Table
    earlier: Sequence[Lesson]
    new: Lesson
    extending: bool
    """The pass is a demonstration of its own, made from the start, and perhaps on a changed site."""

    def signature(self, step: s.Step) -> tuple[object, ...]:
        if isinstance(step, s.Aimed):
            target = self.book.targets.get(step.key, NO_TARGET)
            return step.verb, fold(step.words), step.section, target.nth, target.window
        if isinstance(step, s.Pick | s.ForEachOf | s.Go | s.Leave):
            return step.verb, getattr(step, step.verb)
        return (step.verb,)

    def _examples(self, step: s.Step) -> list[tuple[Lesson, Move]]:
        """The earlier passes that did this step, each with its move."""
        found = []
        for lesson in self.earlier:
            same = (
                one for one in s.walk(lesson.steps["steps"]) if self.signature(one) == self.signature(step)
            )
            if move := next(filter(None, map(self.book.origin, same)), None):
                found.append((lesson, move))
        return found

    def _changed(self, step: s.Step, **changes: object) -> s.Step:
        return self.book.note(step.model_copy(update=changes), self.book.origin(step))

    def blend(self, old: Steps, new: Steps, *, outermost: bool = False) -> Steps:
        fork = next((at for at, step in enumerate(old) if isinstance(step, s.If)), None)
        if fork is not None:
            return self._around(old, fork, new, outermost=outermost)
        new = self._in_order_of(old, new)
        matcher = SequenceMatcher(
            None, list(map(self.signature, old)), list(map(self.signature, new)), autojunk=False
        )
        blocks = [(tag, old[a:b], new[c:d]) for tag, a, b, c, d in matcher.get_opcodes()]
        pieces = [
            self._piece(
                tag, ours, theirs, first=outermost and at == 0, last=outermost and at == len(blocks) - 1
            )
            for at, (tag, ours, theirs) in enumerate(blocks)
        ]
        open_ = [at for at, piece in enumerate(pieces) if piece is None]
        if not open_:
            return [step for piece in pieces for step in piece or ()]
        before = [step for piece in pieces[: open_[0]] for step in piece or ()]
        after = [step for piece in pieces[open_[-1] + 1 :] for step in piece or ()]
        ours: Steps = []
        theirs: Steps = []
        for (_, only_ours, only_theirs), piece in list(zip(blocks, pieces, strict=True))[
            open_[0] : open_[-1] + 1
        ]:
            ours += only_ours if piece is None else piece
            theirs += only_theirs if piece is None else piece
        if after and isinstance(after[0], s.Expect):
            # An expectation stays with its commit.
            ours, theirs, after = [*ours, after[0]], [*theirs, after[0]], after[1:]
        following = next((steps[0] for _, _, steps in blocks[open_[0] :] if steps), None)
        return [*before, *self._branch(before, ours, theirs, following, after), *after]

    def _in_order_of(self, old: Steps, new: Steps) -> Steps:
        """The order in which one form's fields are filled makes no difference."""
        rank = {self.signature(step): at for at, step in reversed(list(enumerate(old)))}
        ordered = list(new)
        run: list[int] = []
        for at, step in enumerate([*new, None]):
            if isinstance(step, s.Entering) and not step.commits:
                run += [at] if self.signature(step) in rank else []
                continue
            for place, one in zip(
                run, sorted((new[i] for i in run), key=lambda one: rank[self.signature(one)]), strict=True
            ):
                ordered[place] = one
            run = []
        return ordered

    def _around(self, old: Steps, fork: int, new: Steps, *, outermost: bool) -> Steps:
        branch, head, tail = old[fork], old[:fork], old[fork + 1 :]
        assert isinstance(branch, s.If)
        signatures = list(map(self.signature, new))
        shared = SequenceMatcher(
            None, list(map(self.signature, head)), signatures, autojunk=False
        ).get_matching_blocks()[:-1]
        start = shared[-1].b + shared[-1].size if shared else 0
        inner = set(map(self.signature, s.walk([branch])))
        later = set(map(self.signature, s.walk(tail)))
        end = next((at for at in range(start, len(new)) if signatures[at] in later - inner), len(new))
        return [
            *self.blend(head, new[:start], outermost=outermost and bool(head)),
            self._into(branch, new[start:end], new[start:]),
            *self.blend(tail, new[end:]),
        ]

    def _into(self, branch: s.If, steps: Steps, rest: Steps) -> s.Step:
        test, inputs = branch.condition, self.new.inputs
        value = fold(inputs.render(test.value or ""))
        if test.shows is not None:
            probe = s.Click(click=test.shows, target=test.target, section=test.section)
            holds = bool(rest) and self._is_there(probe, self._snapshot(rest[0]), inputs)
        else:
            holds = (
                value == fold(test.equals) if test.equals is not None else value != fold(test.differs or "")
            )
        if holds:
            return self._changed(branch, then=self.blend(branch.then, steps))
        if branch.otherwise == "ask":
            again = test.model_copy(update={"equals": inputs.render(test.value or ""), "differs": None})
            return self._changed(branch, otherwise=[s.If(condition=again, then=steps, otherwise="ask")])
        if len(branch.otherwise) == 1 and isinstance(branch.otherwise[0], s.If):
            return self._changed(branch, otherwise=[self._into(branch.otherwise[0], steps, rest)])
        return self._changed(branch, otherwise=self.blend(branch.otherwise, steps))

    def _could_be_skipped(self, step: s.Step, lessons: Sequence[Lesson]) -> bool:
        """Whether these passes had no need of the step, though it is right for every row."""
        if isinstance(step, s.Pick | s.Expect | s.ForEach):
            return True
        if isinstance(step, s.ForEachOf):
            return all(lesson.inputs.cell(step.for_each_of) in ("", "[]") for lesson in lessons)
        if isinstance(step, s.Click):
            return all(lesson.inputs.is_blank(step.words) for lesson in lessons) and bool(lessons)
        if not isinstance(step, s.Entering) or not isinstance(step.value, str):
            return False
        return all(
            lesson.inputs.is_blank(step.value) or self._was_so_already(step, lesson) for lesson in lessons
        )

    def _was_so_already(self, step: s.Entering, lesson: Lesson) -> bool:
        target = self.book.targets.get(step.key, NO_TARGET)
        wanted = self._gives(step, lesson.inputs)
        query = Query(step.verb, step.words, step.section, target)
        for move in lesson.moves if wanted is not None else ():
            if target.widget == "radios":
                held = [
                    node.words for group in find_group(move.snapshot, query) for node in group if node.checked
                ]
            else:
                held = [
                    node.value or "" if node.checked is None else "yes" if node.checked else "no"
                    for node in find(move.snapshot, query)
                ]
            if fold(wanted or "") in map(fold, held):
                return True
        return False

    def _piece(self, tag: str, ours: Steps, theirs: Steps, *, first: bool, last: bool) -> Steps | None:
        """The steps for one stretch of the line-up, or None where the passes really differ."""
        if tag == "equal":
            return [step for pair in zip(ours, theirs, strict=True) for step in self._narrowed(*pair)]
        leads = [step for step in theirs if not self._could_be_skipped(step, self.earlier)]
        lacks = [step for step in ours if not self._could_be_skipped(step, [self.new])]

        def only_leads_there(steps: Steps) -> bool:
            fixed = not any(slots(text) for step in steps for text in step.templates())
            return (
                fixed
                and not s.any_commit(steps)
                and all(isinstance(step, s.Click | s.Go | s.Leave) for step in steps)
            )

        if not lacks and not leads:
            return [*ours, *theirs]
        if (
            ((first and not self.extending) or last)
            and only_leads_there(leads)
            and (
                only_leads_there(lacks)
                or (first and not any(slots(t) for step in lacks for t in step.templates()))
            )
        ):
            return [*ours, *(step for step in theirs if step not in leads)]
        return None

    def _gives(self, step: s.Entering, inputs: Inputs) -> str | None:
        try:
            return inputs.value_of(step)
        except Stop:
            return None

    def _fits(self, step: s.Entering, lesson: Lesson, move: Move) -> bool:
        if (
            any(way.template == step.value and way.codes is None for way in lesson.ways.get(move, ()))
            and step.codes is None
        ):
            return True
        given = self._gives(step, lesson.inputs)
        if given is None:
            return False
        if move.verb == "choose":
            return set(map(fold, move.values)) in (
                {fold(given)},
                set(map(fold, split_list(given, move.values))),
            )
        return given == move.value or (bool(move.last.shown) and same_value(given, move.last.shown or ""))

    def _narrowed(self, old: s.Step, new: s.Step) -> Steps:
        if isinstance(old, s.Expect) and isinstance(new, s.Expect):
            return [self._expectation(old, new)]
        if isinstance(old, s.ForEach | s.ForEachOf) and isinstance(new, s.ForEach | s.ForEachOf):
            return [self._changed(old, steps=self.blend(old.steps, new.steps))]
        move = self.book.origin(new)
        if (
            self.extending
            and isinstance(old, s.Aimed)
            and isinstance(new, s.Aimed)
            and move
            and old.key != new.key
        ):
            old = (
                old
                if self._is_there(old, move.snapshot, self.new.inputs)
                else self._changed(old, target=new.key)
            )
        if not (
            isinstance(old, s.Entering)
            and isinstance(new, s.Entering)
            and isinstance(old.value, str)
            and move in self.new.ways
        ):
            return [old]
        assert move is not None

        def using(template: str, codes: object = None) -> s.Entering:
            return old.model_copy(update={"value": template, "rivals": [], "codes": codes})

        if fitting := [
            one for one in (old.value, *old.rivals) if self._fits(using(one, old.codes), self.new, move)
        ]:
            return [self._changed(old, value=fitting[0], rivals=fitting[1:])]
        examples = [*self._examples(old), (self.new, move)]
        ways = [way for lesson, one in examples for way in lesson.ways.get(one, ()) if way.codes is None]
        ways = [
            way
            for way in dict.fromkeys(ways)
            if all(self._fits(using(way.template), *example) for example in examples)
        ]
        if ways and (len(examples) > 1 or not old.codes):
            best, *rivals = believe({move: ways})[move]
            return [
                self._changed(old, value=best.template, rivals=[way.template for way in rivals], codes=None)
            ]
        if isinstance(old, s.Choose) and (coded := self._coded(old, examples)):
            return [coded]
        if copied := self._copied(old, examples):
            return copied
        if self.extending:
            return [self._changed(old, value=new.value, rivals=new.rivals, codes=new.codes)]
        shown = " and then ".join(f'"{one.value}"' for _, one in examples)
        raise BadInput(
            f"{old.words} got {shown}, and no column explains both. Add a column for it, or enter the same value each time."
        )

    def _coded(self, old: s.Choose, examples: Sequence[tuple[Lesson, Move]]) -> s.Step | None:
        known = [slot.name for slot in slots(old.value)] if old.codes and isinstance(old.value, str) else []
        columns = known or sorted(self._kind_columns(), key=lambda name: -name_likeness(name, old.words))
        for column in columns:
            pairs = {(lesson.inputs.cell(column), move.value) for lesson, move in examples} | set(
                (old.codes or {}).items()
            )
            if all(cell for cell, _ in pairs) and len(dict(pairs)) == len(pairs):
                return self._changed(old, value=str(Slot(column)), rivals=[], codes=dict(sorted(pairs)))
        return None

    def _copied(self, old: s.EnteringStep, examples: Sequence[tuple[Lesson, Move]]) -> Steps | None:
        """Each pass typed what the same place of a page said: that becomes a pick."""
        lesson, move = examples[-1]
        for seen in reversed(lesson.moves[: lesson.moves.index(move) + 1] if move in lesson.moves else []):
            fields = [
                node
                for node in seen.snapshot.nodes
                if node.value == move.value and node.id != move.element.id and node.visible
            ]
            for node in [*reading(seen.snapshot.nodes, move.value), *fields]:
                path = describe_value(node)
                if all(
                    any(
                        (found := find_value(one.snapshot, path)) and read(found, None) == typed.value
                        for one in other.moves
                    )
                    for other, typed in examples
                ):
                    name = f"{old.words} as shown"
                    self.book.targets[name] = Target(path=path, anywhere=True, window=seen.window)
                    self.early_picks.append((seen, s.Pick(pick=name)))
                    return [self._changed(old, value=str(Slot(name)), rivals=[], codes=None)]
        return None

    def __post_init__(self) -> None:
        self.early_picks: list[tuple[Move, s.Pick]] = []

    def with_picks(self, steps: Steps) -> Steps:
        """The steps, with each pick that `_copied` made before the step that was done on its page."""
        for seen, pick in self.early_picks:
            anchors = [
                self.signature(step)
                for step in s.walk(self.new.steps["steps"])
                if self.book.origin(step) is seen
            ]
            at = next((at for at, step in enumerate(steps) if self.signature(step) in anchors), 0)
            steps = [*steps[:at], pick, *steps[at:]]
        return steps

    def _expectation(self, old: s.Expect, new: s.Expect) -> s.Step:
        if isinstance(old.expect, str) and isinstance(new.expect, str):
            wider = _wider(old.expect, new.expect)
            return (
                self._changed(old, expect=wider)
                if re.search(r"[^\W\d]{3}", re.sub(r"\{[^{}]*\}", "", wider))
                else new
                if self.extending
                else old
            )
        if (
            isinstance(old.expect, s.Sign)
            and isinstance(new.expect, s.Sign)
            and old.expect.address
            and new.expect.address
        ):
            return self._changed(old, expect=s.Sign(address=_wider(old.expect.address, new.expect.address)))
        return new if self.extending else old

    def _snapshot(self, step: s.Step) -> Snapshot | None:
        move = self.book.origin(step)
        return move.snapshot if move and move.snapshot.raw else None

    def _is_there(self, step: s.Aimed, snapshot: Snapshot | None, inputs: Inputs) -> bool:
        if snapshot is None:
            return False
        target = self.book.targets.get(step.key, NO_TARGET)
        query = Query(
            step.verb, inputs.render(step.words), step.section and inputs.render(step.section), target
        )
        return bool(
            find_group(snapshot, query) if target.widget in ("radios", "boxes") else find(snapshot, query)
        )

    def _kind_columns(self) -> list[str]:
        return [name for name, cells in self.table.cells.items() if len(set(map(fold, cells))) <= _MOST_KINDS]

    def _branch(
        self, before: Steps, ours: Steps, theirs: Steps, following: s.Step | None, after: Steps
    ) -> Steps:
        old_first, new_first = (
            next((step for step in steps[:1] if isinstance(step, s.Aimed)), None) for steps in (ours, theirs)
        )
        old_examples = self._examples(next(iter([*ours, *after]))) if ours or after else []
        searched = any(
            isinstance(step, s.Fill | s.Go) and any(map(slots, step.templates())) for step in before[-3:]
        ) and not isinstance(before[-1], s.Entering)
        gone = (
            old_first is not None
            and following is not None
            and not self._is_there(old_first, self._snapshot(following), self.new.inputs)
        )
        fresh = new_first is not None and not any(
            self._is_there(new_first, move.snapshot, lesson.inputs) for lesson, move in old_examples
        )

        def on_page(step: s.Aimed, then: Steps, otherwise: Steps) -> Steps:
            test = s.Condition(shows=step.words, target=step.target, section=step.section)
            return [s.If(condition=test, then=then, otherwise=otherwise)]

        for by_row_only in (True, False):
            for step, missing, then, otherwise in (
                (old_first, gone, ours, theirs),
                (new_first, fresh, theirs, ours),
            ):
                if (
                    step
                    and missing
                    and (
                        any(map(slots, filter(None, (step.words, step.section))))
                        or (searched and not by_row_only)
                    )
                ):
                    return on_page(step, then, otherwise)
        test = self._by_cell(
            before, [*ours, *theirs], [lesson for lesson, _ in old_examples] or list(self.earlier)
        )
        chosen_before = test is not None and any(test[0] in step.templates() for step in before)
        if self.extending and (gone or not ours) and not chosen_before and (gone or test is None or fresh):
            return theirs
        if test is None:
            if self.extending:
                return theirs
            odd = english.sentence(next(iter([*theirs, *ours])))
            raise BadInput(
                f'Only one of the shown rows has the step "{odd}", and no column says why. Undo it, or add such a column.'
            )
        value, old_value, new_value = test
        if not old_value or not new_value:
            blank = s.Condition(value=value, equals="")
            return [
                s.If(
                    condition=blank,
                    then=theirs if old_value else ours,
                    otherwise=ours if old_value else theirs,
                )
            ]
        second = s.If(condition=s.Condition(value=value, equals=new_value), then=theirs, otherwise="ask")
        return [s.If(condition=s.Condition(value=value, equals=old_value), then=ours, otherwise=[second])]

    def _by_cell(
        self, before: Steps, differing: Steps, lessons: Sequence[Lesson]
    ) -> tuple[str, str, str] | None:
        """A template, with what it gives for the earlier rows and for the new one."""
        kinds = self._kind_columns()
        words = " ".join(step.words for step in differing if isinstance(step, s.Aimed))
        used = {slot.name for step in differing for text in step.templates() for slot in slots(text)}
        chosen = {
            slot.name
            for step in before
            if isinstance(step, s.Choose | s.Check)
            for text in step.templates()
            for slot in slots(text)
        }
        scores = {}
        for name in self.table.columns if lessons else ():
            old, new = {lesson.inputs.cell(name) for lesson in lessons}, self.new.inputs.cell(name)
            by_blank = (all(old) and not new) or (new and not any(old))
            if by_blank or (name in kinds and len(old) == 1 and fold(new) not in map(fold, old)):
                said = any(name_likeness(text, words) for text in (name, new, *old) if text)
                is_kind = name in kinds and self.table.variety(name) < 1
                scores[name] = (
                    bool(by_blank) and name in used,
                    said and name not in used,
                    name in chosen,
                    is_kind and name not in used,
                    bool(by_blank),
                )
        best = [name for name, score in scores.items() if score == max(scores.values())]
        if not best:
            return None
        # Where several columns would do, only rows that agree with a shown one in all of them go ahead.
        template = " / ".join(str(Slot(name)) for name in (best[:1] if scores[best[0]][-1] else best))
        return template, lessons[0].inputs.render(template), self.new.inputs.render(template)
