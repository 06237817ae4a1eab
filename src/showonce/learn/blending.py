"""Blending one more pass into the steps so far.

The two sequences are lined up by what their steps aim at. Steps in both are narrowed. A field that one
pass had no need to fill is kept, and other ways to reach the form are ignored. What is left is a fork.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from showonce.learn.branching import Fork, branch
from showonce.learn.lesson import Lesson
from showonce.learn.narrowing import Narrower, one_sign
from showonce.learn.passes import Passes, Steps, columns_of, value_for
from showonce.page.snapshot import Node
from showonce.program import steps as s
from showonce.values.text import fold


def _state(node: Node) -> str:
    if node.role == "radio":
        return node.words if node.checked else ""
    return (node.value or "") if node.checked is None else "yes" if node.checked else "no"


def _only_leads_somewhere(steps: Steps) -> bool:
    moving = all(isinstance(step, s.Click | s.Go | s.Leave) for step in steps)
    return moving and not columns_of(*steps) and not s.any_commit(steps)


class _Stretch(NamedTuple):
    old: Steps
    new: Steps
    both: Steps | None
    """The steps that serve both passes. None where they really differ."""


def _old_way(stretches: Sequence[_Stretch]) -> Steps:
    return [step for one in stretches for step in (one.old if one.both is None else one.both)]


def _new_way(stretches: Sequence[_Stretch]) -> Steps:
    return [step for one in stretches for step in (one.new if one.both is None else one.both)]


class _Blender:
    def __init__(self, passes: Passes) -> None:
        self._passes = passes
        self.narrower = Narrower(passes)

    def _line_up(self, old: Steps, new: Steps) -> SequenceMatcher[tuple[object, ...]]:
        signature = self._passes.signature
        return SequenceMatcher(None, list(map(signature, old)), list(map(signature, new)), autojunk=False)

    def blend(self, old: Steps, new: Steps, *, outermost: bool = False) -> Steps:
        if (at := next((at for at, step in enumerate(old) if isinstance(step, s.If)), None)) is not None:
            return self._around_branch(old, at, new, outermost=outermost)
        new = self._in_order_of(old, new)
        stretches = []
        for tag, a, b, c, d in self._line_up(old, new).get_opcodes():
            ours, theirs = old[a:b], new[c:d]
            first, last = outermost and a == c == 0, outermost and (b, d) == (len(old), len(new))
            both = (
                self._joined(ours, theirs)
                if tag == "equal"
                else self._reconciled(ours, theirs, first=first, last=last)
            )
            stretches.append(_Stretch(ours, theirs, both))
        differing = [at for at, stretch in enumerate(stretches) if stretch.both is None]
        if not differing:
            return _old_way(stretches)
        before, within, after = (
            stretches[: differing[0]],
            stretches[differing[0] : differing[-1] + 1],
            stretches[differing[-1] + 1 :],
        )
        next_old = next((step for stretch in (*within, *after) for step in stretch.old), None)
        next_new = next((step for stretch in (*within, *after) for step in stretch.new), None)
        old_way, new_way, rest = _old_way(within), _new_way(within), _old_way(after)
        if (
            rest
            and isinstance(old[-1], s.Expect)
            and isinstance(new[-1], s.Expect)
            and (len(rest) == 1 or one_sign(old[-1].expect, new[-1].expect) is None)
        ):
            # Each way keeps its own sign of success, and with it the steps that lead there.
            old_way, new_way, rest = [*old_way, *rest[:-1], old[-1]], [*new_way, *rest[:-1], new[-1]], []
        elif rest and isinstance(rest[0], s.Expect):
            old_way, new_way, rest = [*old_way, rest[0]], [*new_way, rest[0]], rest[1:]
        fork = Fork(_old_way(before), old_way, new_way, next_old, next_new)
        return [*fork.before, *branch(self._passes, fork), *rest]

    def _joined(self, old: Steps, new: Steps) -> Steps:
        joined = []
        for ours, theirs in zip(old, new, strict=True):
            if isinstance(ours, s.ForEach | s.ForEachOf) and isinstance(theirs, s.ForEach | s.ForEachOf):
                joined.append(self._passes.changed(ours, steps=self.blend(ours.steps, theirs.steps)))
            else:
                joined.append(self.narrower.narrowed(ours, theirs))
        return joined

    def _reconciled(self, old: Steps, new: Steps, *, first: bool, last: bool) -> Steps | None:
        """The steps for a stretch that only one pass has, or None if the passes really differ there."""
        passes = self._passes
        earlier: Sequence[Lesson | None] = [*passes.earlier] or [None]
        added = [step for step in new if not all(self._had_no_need(step, lesson) for lesson in earlier)]
        lacking = [step for step in old if not self._had_no_need(step, passes.new)]
        if not added and not lacking:
            return [*old, *new]
        # A later row of one demonstration begins on another page than the first did.
        came_otherwise = first and not passes.extending and not columns_of(*lacking)
        if _only_leads_somewhere(added) and (came_otherwise or (last and _only_leads_somewhere(lacking))):
            return [*old, *(step for step in new if step not in added)]
        return None

    def _had_no_need(self, step: s.Step, lesson: Lesson | None) -> bool:
        """Whether the pass did without a step that is right for every row. None is a lost trace."""
        if isinstance(step, s.Pick | s.Expect | s.ForEach | s.RequestStep):
            return True
        if lesson is None:
            return isinstance(step, s.Entering) and bool(columns_of(step))
        if isinstance(step, s.ForEachOf):
            return lesson.inputs.cell(step.for_each_of) in ("", "[]")
        if isinstance(step, s.Click):
            return lesson.inputs.is_blank(step.words)
        if not isinstance(step, s.Entering) or not isinstance(step.value, str):
            return False
        wanted = value_for(step, lesson.inputs)
        fields = (
            node for move in lesson.moves for node in self._passes.found(step, move.snapshot, lesson.inputs)
        )
        return lesson.inputs.is_blank(step.value) or (
            wanted is not None and fold(wanted) in map(fold, map(_state, fields))
        )

    def _in_order_of(self, old: Steps, new: Steps) -> Steps:
        """The order in which one form's fields are filled makes no difference."""
        signature = self._passes.signature
        rank = {signature(step): at for at, step in reversed(list(enumerate(old)))}
        ordered = list(new)
        run: list[int] = []
        for at, step in enumerate([*new, None]):
            if isinstance(step, s.Entering) and not step.commits:
                run += [at] if signature(step) in rank else []
                continue
            for place, source in zip(
                run, sorted(run, key=lambda one: rank[signature(new[one])]), strict=True
            ):
                ordered[place] = new[source]
            run = []
        return ordered

    def _around_branch(self, old: Steps, at: int, new: Steps, *, outermost: bool) -> Steps:
        """Cut the new pass into what comes before, in and after a branch that the program already has."""
        signature = self._passes.signature
        fork, head, tail = old[at], old[:at], old[at + 1 :]
        assert isinstance(fork, s.If)
        shared = self._line_up(head, new).get_matching_blocks()[:-1]
        start = shared[-1].b + shared[-1].size if shared else 0
        only_after = set(map(signature, s.walk(tail))) - set(map(signature, s.walk([fork])))
        end = next(
            (index for index in range(start, len(new)) if signature(new[index]) in only_after), len(new)
        )
        return [
            *self.blend(head, new[:start], outermost=outermost and bool(head)),
            self._into(fork, new[start:end], new[start:]),
            *self.blend(tail, new[end:]),
        ]

    def _into(self, fork: s.If, steps: Steps, rest: Steps) -> s.Step:
        passes, test = self._passes, fork.condition
        inputs = passes.new.inputs
        if test.shows is None:
            holds = inputs.meets(test)
        else:
            holds = bool(rest) and passes.is_there_for(test.probe(), rest[0])
        if holds:
            return passes.changed(fork, then=self.blend(fork.then, steps))
        if fork.otherwise == "ask":
            again = test.model_copy(update={"equals": inputs.render(test.value or ""), "differs": None})
            return passes.changed(fork, otherwise=[s.If(condition=again, then=steps, otherwise="ask")])
        if len(fork.otherwise) == 1 and isinstance(fork.otherwise[0], s.If):
            return passes.changed(fork, otherwise=[self._into(fork.otherwise[0], steps, rest)])
        return passes.changed(fork, otherwise=self.blend(fork.otherwise, steps))


def blend(passes: Passes, steps: Steps) -> Steps:
    blender = _Blender(passes)
    return blender.narrower.with_picks(blender.blend(steps, passes.new.steps["steps"], outermost=True))
