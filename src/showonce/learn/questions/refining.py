"""One more demonstration of a question: it settles rival rules, or becomes a branch for one value."""

from showonce.engine.findings import parameter_in
from showonce.errors import BadInput
from showonce.learn.lesson import Lesson
from showonce.learn.passes import Steps, columns_of
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.rules import Rule
from showonce.program.template import Slot
from showonce.values.text import fold


def refine(old: Steps, lesson: Lesson, base: Program | None) -> Steps:
    return _joined(old, _named_like(old, lesson.steps["steps"]), lesson, _branching(lesson, base))


def _branching(lesson: Lesson, base: Program | None) -> str | None:
    """The parameter whose value this demonstration is for, should its steps differ."""
    assert lesson.reasoning is not None
    question = lesson.reasoning.question
    known = base.question.parameters if base and base.question else {}
    used = columns_of(*s.walk(lesson.steps["steps"]))
    cells = {name: fold(value) for name, value in question.example.items() if name in known}
    changed = [name for name, value in cells.items() if value != fold(known[name].example)]
    unused = [name for name in cells if name not in used]
    new = [
        name
        for name in changed
        if known[name].kind != "record"
        and all(cells[name] != fold(one) for names in known[name].names() for one in names)
    ]
    if len(unused) > 1 or (unused and question.when not in (None, *unused)):
        raise BadInput(
            f"Nothing in this demonstration depends on {' or '.join(unused)}, and a refinement is "
            "for the value of one parameter. Pick the answer to the example."
        )
    return question.when or next((names[0] for names in (unused, new, changed) if len(names) == 1), None)


def _named_like(old: Steps, new: Steps) -> Steps:
    """The answer stays in one column of the results, whatever it was called this time."""
    ours, theirs = ({step.pick for step in s.walk(steps) if isinstance(step, s.Pick)} for steps in (old, new))
    if len(ours) != 1 or len(theirs) != 1 or ours == theirs:
        return new

    def renamed(step: s.Step) -> s.Step:
        if isinstance(step, s.Pick):
            return step.model_copy(update={"pick": min(ours), "target": step.key})
        return step.model_copy(
            update={name: list(map(renamed, block)) for name, block in step.blocks().items()}
        )

    return list(map(renamed, new))


def _is_same(old: s.Step, new: s.Step) -> bool:
    if isinstance(old, s.Pick) and isinstance(new, s.Pick) and old.field:
        return old == new.model_copy(update={"target": old.target})
    if isinstance(old, s.Aimed) and isinstance(new, s.Aimed):
        return old == new.model_copy(update={"target": old.target})
    return old == new


def _common(old: Rule | None, new: Rule | None) -> Rule | None:
    """The rules that fit both demonstrations."""
    if old is None or new is None:
        return None
    alike: dict[str, object] = {"rivals": [], "several": old.several, "is_sorted": old.is_sorted}
    ours, theirs = ([one.model_copy(update=alike) for one in (rule, *rule.rivals)] for rule in (old, new))
    both = [rule for rule in ours if rule in theirs]
    return both[0].model_copy(update={"rivals": both[1:]}) if both else None


def _joined(old: Steps, new: Steps, lesson: Lesson, name: str | None) -> Steps:
    if not old and not new:
        return []
    ours, theirs = next(iter(old), None), next(iter(new), None)
    if ours and theirs and _is_same(ours, theirs):
        return [ours, *_joined(old[1:], new[1:], lesson, name)]
    if isinstance(ours, s.If) and len(old) == 1 and ours.condition.value and ours.otherwise != "ask":
        if not lesson.inputs.meets(ours.condition):
            return [ours.model_copy(update={"otherwise": _joined(ours.otherwise, new, lesson, name)})]
        if name in (None, parameter_in(ours.condition.value)):
            return [ours.model_copy(update={"then": new})]
    if isinstance(ours, s.ForEach) and isinstance(theirs, s.ForEach) and len(old) == len(new) == 1:
        rule = _common(ours.rule, theirs.rule) if ours.for_each == theirs.for_each else None
        adds_up = any(isinstance(step, s.Pick) and step.total for step in s.walk([ours, theirs]))
        if rule and (not adds_up or all(map(_is_same, ours.steps, theirs.steps))):
            pages = "all" if "all" in (ours.pages, theirs.pages) else "this"
            steps = _joined(ours.steps, theirs.steps, lesson, name)
            return [ours.model_copy(update={"rule": rule, "pages": pages, "steps": steps})]
    if name is None:
        raise BadInput(
            "This demonstration differs from the program, and more than one value could be the reason. "
            "Name the parameter that it is for, with `when`."
        )
    test = s.Condition(value=str(Slot(name)), equals=lesson.inputs.cell(name))
    return [s.If(condition=test, then=new, otherwise=old)]
