"""What to do where two passes really differ.

1. If the page showed in one pass what it lacked in the other, after a look-up, that is a branch on the page.
2. If the site has changed, the new steps replace the old.
3. Otherwise a cell must tell the passes apart, and rows like neither are parked.
"""

from collections.abc import Sequence
from typing import NamedTuple

from showonce.errors import BadInput
from showonce.learn.lesson import Lesson
from showonce.learn.passes import Passes, Steps, columns_of
from showonce.learn.table import name_likeness
from showonce.program import english
from showonce.program import steps as s
from showonce.program.template import Slot, slots
from showonce.values.text import fold


class Fork(NamedTuple):
    before: Steps
    old: Steps
    new: Steps
    next_old: s.Step | None
    """What the earlier passes did at this point, though it be after the difference; `next_new` likewise."""
    next_new: s.Step | None


class _Evidence(NamedTuple):
    """Why a column may be what tells two passes apart, strongest first."""

    fills_the_branch: bool
    is_named_there: bool
    was_chosen_before: bool
    holds_kinds: bool
    is_empty_in_one: bool


def _first_aimed(steps: Steps) -> s.Aimed | None:
    return steps[0] if steps and isinstance(steps[0], s.Aimed) else None


def _is_by_row(step: s.Aimed) -> bool:
    return bool(slots(step.words) or slots(step.section or ""))


def _follows_a_search(before: Steps) -> bool:
    asked = columns_of(*(step for step in before[-3:] if isinstance(step, s.Fill | s.Go)))
    return bool(asked) and not isinstance(before[-1], s.Entering)


def _on_page(step: s.Aimed, then: Steps, otherwise: Steps) -> Steps:
    test = s.Condition(shows=step.words, target=step.target, section=step.section)
    return [s.If(condition=test, then=then, otherwise=otherwise)]


def _on_cell(template: str, old_value: str, new_value: str, fork: Fork) -> Steps:
    if old_value and new_value:
        second = s.If(condition=s.Condition(value=template, equals=new_value), then=fork.new, otherwise="ask")
        return [
            s.If(condition=s.Condition(value=template, equals=old_value), then=fork.old, otherwise=[second])
        ]
    filled, empty = (fork.old, fork.new) if old_value else (fork.new, fork.old)
    return [s.If(condition=s.Condition(value=template, differs=""), then=filled, otherwise=empty)]


def _evidence(passes: Passes, fork: Fork, lessons: Sequence[Lesson]) -> dict[str, _Evidence]:
    differing = [*fork.old, *fork.new]
    words = " ".join(step.words for step in differing if isinstance(step, s.Aimed))
    used = columns_of(*differing)
    chosen = columns_of(*(step for step in fork.before if isinstance(step, s.Choose | s.Check)))
    kinds = passes.table.kinds()
    found = {}
    for name in passes.table.columns:
        old, new = {fold(lesson.inputs.cell(name)) for lesson in lessons}, fold(passes.new.inputs.cell(name))
        empty_in_one = all(old) if not new else not any(old)
        if empty_in_one or (name in kinds and len(old) == 1 and new not in old):
            named = any(name_likeness(text, words) for text in (name, new, *old) if text)
            repeats = name in kinds and passes.table.variety(name) < 1
            spare = name not in used
            found[name] = _Evidence(
                empty_in_one and not spare, named and spare, name in chosen, repeats and spare, empty_in_one
            )
    return found


def branch(passes: Passes, fork: Fork) -> Steps:
    old, new = _first_aimed(fork.old), _first_aimed(fork.new)
    examples = passes.examples(fork.next_old) if fork.next_old else []
    old_is_gone = (
        old is not None and fork.next_new is not None and not passes.is_there_for(old, fork.next_new)
    )
    new_is_fresh = new is not None and not any(
        passes.found(new, move.snapshot, one.inputs) for one, move in examples
    )
    ways = [(old, fork.old, fork.new)] * old_is_gone + [(new, fork.new, fork.old)] * new_is_fresh
    for step, then, otherwise in sorted(ways, key=lambda way: not (way[0] and _is_by_row(way[0]))):
        if step and (_is_by_row(step) or _follows_a_search(fork.before)):
            return _on_page(step, then, otherwise)

    lessons = [lesson for lesson, _ in examples] or list(passes.earlier)
    evidence = _evidence(passes, fork, lessons) if lessons else {}
    strongest = max(evidence.values(), default=None)
    # A field can come and go with a choice made before it. Nothing else excuses a page that differs.
    site_changed = (old_is_gone or (not fork.old and new_is_fresh)) and not (
        strongest and strongest.was_chosen_before
    )
    if passes.extending and (site_changed or strongest is None):
        return fork.new
    if strongest is None:
        odd = english.sentence([*fork.new, *fork.old][0])
        raise BadInput(
            f'Only one of the shown rows has the step "{odd}", and no column says why. '
            "Undo it, or add such a column."
        )
    # Where several columns would do, only rows that agree with a shown one in all of them go ahead.
    columns = [name for name, own in evidence.items() if own == strongest][
        : 1 if strongest.is_empty_in_one else None
    ]
    template = " / ".join(str(Slot(name)) for name in columns)
    return _on_cell(template, lessons[0].inputs.render(template), passes.new.inputs.render(template), fork)
