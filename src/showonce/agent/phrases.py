"""A step as the sub-instruction that a planner is trained to write, and the way back."""

import re
from collections.abc import Sequence

from showonce.agent.aiming import text_of
from showonce.agent.elements import Element, elements
from showonce.page.snapshot import Snapshot
from showonce.program import steps as s
from showonce.program.template import literal
from showonce.values.text import fold, squash

_LONGEST_NAME = 60
_BACK = {"go back": s.Leave(leave="page"), "close the tab": s.Leave(leave="tab")}
_VALUED = re.compile(r'(type|choose|attach|go to) "(.*)"(?: (?:into|in|to) (.*))?')
_SECRET = re.compile(r"type the ([A-Za-z][A-Za-z0-9_]*) into .*")
_TICK = re.compile(r"(?:un)?tick (.*)")


def _name(element: Element, snapshot: Snapshot) -> str:
    """One of several that have the same words is named with its record, as the page's listing has it."""
    has_twin = element.kind != "text" and any(
        other is not element and other.kind != "text" and other.label == element.label
        for other in elements(snapshot)
    )
    place = (element.record if element.kind != "field" else "") or element.section if has_twin else ""
    name = (element.label or element.markup or element.kind)[:_LONGEST_NAME]
    return f"{name} in {place[:_LONGEST_NAME]}" if place else name


def phrase(step: s.Step, element: Element | None, snapshot: Snapshot) -> str | None:
    """None for a kind of step that no planner is trained on. The step's texts hold no cells."""
    if isinstance(step, s.Go):
        return f'go to "{text_of(step.go)}"'
    if element is None:
        return next((said for said, meant in _BACK.items() if meant == step), None)
    name = squash(_name(element, snapshot))
    match step:
        case s.Fill(value=s.Secret(secret=secret)):
            return f"type the {secret} into {name}"
        case s.Fill(value=str(value)):
            return f'type "{text_of(value)}" into {name}'
        case s.Choose(value=str(value)):
            return f'choose "{text_of(value)}" in {name}'
        case s.Upload(value=str(value)):
            return f'attach "{text_of(value)}" to {name}'
        case s.Check():
            return f"{'untick' if step.value == 'no' else 'tick'} {name}"
        case s.Click():
            return f"click {name}"
        case s.Press():
            return f"press {step.press} in {name}"
    return None


def _candidates(sentence: str, at: str) -> Sequence[s.Step]:
    if secret := _SECRET.fullmatch(sentence):
        return [s.Fill(fill=at, value=s.Secret(secret=secret[1]))]
    if valued := _VALUED.fullmatch(sentence):
        value = literal(valued[2])
        entering = s.Fill(fill=at, value=value), s.Choose(choose=at, value=value)
        return [*entering, s.Upload(upload=at, value=value), s.Go(go=value)]
    keys = s.Press(press="Enter", at=at), s.Press(press="Escape", at=at)
    return [s.Click(click=at), s.Check(check=at), s.Check(check=at, value="no"), *keys, *_BACK.values()]


def step_for(sentence: str, reference: str, element: Element | None, snapshot: Snapshot) -> s.Step | None:
    """The step on this element whose `phrase` is the sentence, if there is one."""
    steps = _candidates(sentence, reference)
    return next(
        (step for step in steps if fold(phrase(step, element, snapshot) or "") == fold(sentence)), None
    )


def is_tick(sentence: str) -> bool:
    return _TICK.fullmatch(sentence) is not None


def entry_in(sentence: str) -> tuple[str, str] | None:
    """The value that a phrase puts into a field, and that field's name in small letters."""
    valued = _VALUED.fullmatch(sentence)
    return (valued[2], fold(valued[3])) if valued and valued[3] else None


def value_in(sentence: str) -> tuple[str, bool] | None:
    """What a phrase enters, and whether that is free text rather than the name of an option or a box."""
    if valued := _VALUED.fullmatch(sentence):
        return valued[2], valued[1] != "choose"
    return (ticked[1], False) if (ticked := _TICK.fullmatch(sentence)) else None
