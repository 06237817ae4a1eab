"""Making one step fit one more example."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from showonce.errors import BadInput
from showonce.learn.believing import believe
from showonce.learn.moves import Move
from showonce.learn.passes import Example, Passes, Steps, value_for
from showonce.learn.requests.ways import joined
from showonce.learn.table import name_likeness
from showonce.page.records import describe_value, find_value, read
from showonce.program import steps as s
from showonce.program.lists import FieldPath
from showonce.program.targets import Target
from showonce.program.template import Slot, slots
from showonce.values.lists import split_list
from showonce.values.sameness import same_value
from showonce.values.text import fold


def _wider(first: str, second: str) -> str:
    """One template that fits both texts."""
    ours, theirs = (re.findall(r"\{[^{}]*\}|\w+|.", text) for text in (first, second))
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    merged = "".join("".join(ours[start:end]) if tag == "equal" else "*" for tag, start, end, _, _ in blocks)
    return re.sub(r"\*(?:\W?\*)+", "*", merged)


def one_sign(first: str | s.Sign, second: str | s.Sign) -> str | s.Sign | None:
    """A sign of success that covers both, if that still says something."""
    if isinstance(first, str) and isinstance(second, str):
        wider = _wider(first, second)
        return wider if re.search(r"[^\W\d]{3}", re.sub(r"\{[^{}]*\}", "", wider)) else None
    if isinstance(first, s.Sign) and isinstance(second, s.Sign) and first.address and second.address:
        return s.Sign(address=_wider(first.address, second.address))
    return first if first == second else None


def _fits(
    step: s.EnteringStep, template: str, example: Example, codes: Mapping[str, str] | None = None
) -> bool:
    lesson, move = example
    if codes is None and any(
        way.template == template and way.codes is None for way in lesson.ways.get(move, ())
    ):
        return True
    given = value_for(
        step.model_copy(update={"value": template, "rivals": [], "codes": codes}), lesson.inputs
    )
    if given is None:
        return False
    if move.verb == "choose":
        return set(map(fold, move.values)) in ({fold(given)}, set(map(fold, split_list(given, move.values))))
    return given == move.value or (move.last.shown is not None and same_value(given, move.last.shown))


def _was_on_a_page(path: FieldPath, example: Example) -> bool:
    lesson, typed = example
    found = (find_value(move.snapshot, path) for move in lesson.moves)
    return any(node is not None and read(node, None) == typed.value for node in found)


class Narrower:
    def __init__(self, passes: Passes) -> None:
        self._passes = passes
        self._picks: list[tuple[Move, s.Pick]] = []

    def narrowed(self, old: s.Step, new: s.Step) -> s.Step:
        passes = self._passes
        move = passes.book.origin(new)
        if isinstance(old, s.Expect) and isinstance(new, s.Expect):
            sign = one_sign(old.expect, new.expect)
            return passes.changed(old, expect=sign) if sign else new if passes.extending else old
        if isinstance(old, s.AimedStep) and isinstance(new, s.Aimed):
            changes: dict[str, object] = {
                "dialogs": [*old.dialogs, *(one for one in new.dialogs if one not in old.dialogs)]
            }
            if passes.extending and old.key != new.key and not passes.is_there_for(old, new):
                changes["target"] = new.key
            if (
                isinstance(old, s.EnteringStep)
                and isinstance(new, s.EnteringStep)
                and move in passes.new.ways
            ):
                assert move is not None
                changes |= self._value(old, new, move)
            return passes.changed(old, **changes)
        if isinstance(old, s.ForEachRequest) and isinstance(new, s.ForEachRequest):
            return joined(old, new, passes.book)
        return old

    def _value(self, old: s.EnteringStep, new: s.EnteringStep, move: Move) -> dict[str, object]:
        """The simplest explanation that fits every example."""
        passes = self._passes
        if not isinstance(old.value, str):
            return {}
        latest = passes.new, move
        if fitting := [one for one in (old.value, *old.rivals) if _fits(old, one, latest, old.codes)]:
            return {"value": fitting[0], "rivals": fitting[1:]}
        examples = [*passes.examples(old), latest]
        offered = dict.fromkeys(way for lesson, one in examples for way in lesson.ways.get(one, ()))
        ways = [
            way
            for way in offered
            if way.codes is None and all(_fits(old, way.template, one) for one in examples)
        ]
        if ways and (len(examples) > 1 or not old.codes):
            best, *rivals = believe({move: ways})[move]
            return {"value": best.template, "rivals": [way.template for way in rivals], "codes": None}
        if changes := self._coded(old, examples) or self._copied(old, examples):
            return changes
        if passes.extending:
            return {"value": new.value, "rivals": new.rivals, "codes": new.codes}
        shown = " and then ".join(f'"{one.value}"' for _, one in examples)
        raise BadInput(
            f"{old.words} got {shown}, and no column explains both. "
            "Add a column for it, or enter the same value each time."
        )

    def _coded(self, old: s.EnteringStep, examples: Sequence[Example]) -> dict[str, object] | None:
        """A column whose cells stand for the choices."""
        if not isinstance(old, s.Choose | s.Check) or not isinstance(old.value, str):
            return None
        kinds = sorted(self._passes.table.kinds(), key=lambda name: -name_likeness(name, old.words))
        for column in [slot.name for slot in slots(old.value)] if old.codes else kinds:
            pairs = {(lesson.inputs.cell(column), move.value) for lesson, move in examples} | {
                *(old.codes or {}).items()
            }
            if all(cell for cell, _ in pairs) and len(dict(pairs)) == len(pairs):
                return {"value": str(Slot(column)), "rivals": [], "codes": dict(sorted(pairs))}
        return None

    def _copied(self, old: s.EnteringStep, examples: Sequence[Example]) -> dict[str, object] | None:
        """Each pass typed what the same place of a page said: that becomes a pick."""
        lesson, move = examples[-1]
        for seen in reversed([one for one in lesson.moves if one.id <= move.id]):
            others = [node for node in seen.snapshot.nodes if node.visible and node.id != move.element.id]
            for node in (node for node in others if move.value in (node.value, node.own_text and node.text)):
                path = describe_value(node)
                if all(_was_on_a_page(path, example) for example in examples):
                    name = f"{old.words} as shown"
                    self._passes.book.targets[name] = Target(path=path, anywhere=True, window=seen.window)
                    self._picks.append((seen, s.Pick(pick=name)))
                    return {"value": str(Slot(name)), "rivals": [], "codes": None}
        return None

    def with_picks(self, steps: Steps) -> Steps:
        """The steps, with each new pick before the step that was done on its page."""
        passes = self._passes
        for seen, pick in self._picks:
            own = (step for step in s.walk(passes.new.steps["steps"]) if passes.book.origin(step) is seen)
            anchors = set(map(passes.signature, own))
            at = next((at for at, step in enumerate(steps) if passes.signature(step) in anchors), 0)
            steps = [*steps[:at], pick, *steps[at:]]
        return steps
