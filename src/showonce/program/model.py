"""A whole program."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field, model_validator

from showonce.program.base import Part
from showonce.program.instructions import Instruction
from showonce.program.question import Question
from showonce.program.requests import OPTION, REQUEST, Requests
from showonce.program.states import Into
from showonce.program.steps import (
    Aimed,
    Click,
    Entering,
    Filing,
    Fill,
    ForEach,
    ForEachOf,
    ForEachRequest,
    If,
    Pick,
    Secret,
    Step,
    walk,
)
from showonce.program.targets import Listing, Target
from showonce.program.template import CHOICE, TODAY, Slot, slots
from showonce.values.conventions import DateOrder, DecimalMark

FORMAT = 1
NO_TARGET = Target()


class Columns(Part):
    """What teaching settled about the sheet."""

    unused: list[str] = Field(default_factory=list)
    not_shown: list[str] = Field(default_factory=list)
    """Empty in every shown row. A row that fills one is parked."""
    left_alone: dict[str, str] = Field(default_factory=dict)
    """Said this in every shown row, like an untouched box or a fixed click. Any other row is parked."""
    maybe_options: list[str] = Field(default_factory=list)
    """Unused by a recording. A row is parked if the form offers its cell, and has another option chosen."""
    dates: dict[str, DateOrder] = Field(default_factory=dict)
    """Used when a sheet's own cells cannot settle it, like `decimals`."""
    decimals: dict[str, DecimalMark] = Field(default_factory=dict)


class Program(Part):
    showonce: int
    instructions: list[Instruction] = Field(default_factory=list)
    """The sentences that it carries out."""
    question: Question | None = None
    into: Into | None = None
    """Set for a job on a sheet, a calendar or a folder, which needs no browser."""
    start: str | None = None
    login: str | None = None
    """The address for which `showonce login` keeps a sign-in that a person has to make."""
    sign_in: list[Step] = Field(default_factory=list)
    dismiss: list[Click] = Field(default_factory=list)
    """Clicked whenever they are in the way."""
    before: list[Step] = Field(default_factory=list)
    steps: list[Step] = Field(min_length=1)
    after: list[Step] = Field(default_factory=list)
    requests: Requests = Field(default_factory=Requests)
    columns: Columns = Field(default_factory=Columns)
    lists: dict[str, Listing] = Field(default_factory=dict)
    targets: dict[str, Target] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _references_exist(self) -> Self:
        for step in self.every_step():
            if isinstance(step, Aimed) and step.target and step.target not in self.targets:
                raise ValueError(f'a step names the target "{step.target}", which is not under `targets`')
            if isinstance(step, Pick) and self.target_of(step).path is None:
                raise ValueError(f'the pick "{step.pick}" has no entry with a `path` under `targets`')
            if isinstance(step, ForEach):
                if step.for_each not in self.lists:
                    raise ValueError(f'the list "{step.for_each}" is not under `lists`')
                if step.where and step.rule:
                    raise ValueError("a loop with a `rule` has its `where` inside the rule")
                if step.where and step.where.field not in self.lists[step.for_each].fields:
                    raise ValueError(f'the list "{step.for_each}" has no field "{step.where.field}"')
        return self

    @model_validator(mode="after")
    def _steps_suit_the_target(self) -> Self:
        kind = self.into.kind if self.into else "page"
        for step in self.every_step():
            suits = {"page": not isinstance(step, Filing), "folder": isinstance(step, Filing)}
            tests_a_value = isinstance(step, If) and step.condition.shows is None
            if not (tests_a_value or suits.get(kind, isinstance(step, Fill) and not step.commits)):
                raise ValueError(f"`{step.verb}` cannot be done in a {kind}")
        if self.into and (self.sign_in or self.before or self.after or self.secrets()):
            raise ValueError("a program with `into` has only `steps`, and no secrets")
        return self

    def target_of(self, step: Aimed | Pick) -> Target:
        return self.targets.get(step.key, NO_TARGET)

    def every_step(self) -> Iterator[Step]:
        return walk([*self.sign_in, *self.dismiss, *self.before, *self.steps, *self.after])

    def has_frames(self) -> bool:
        return any(one.framed for target in self.targets.values() for one in (target, *target.parts.values()))

    def picks(self) -> list[str]:
        return list(dict.fromkeys(step.pick for step in self.every_step() if isinstance(step, Pick)))

    def slots(self) -> Iterator[Slot]:
        return (slot for step in self.every_step() for text in step.templates() for slot in slots(text))

    def needed_columns(self) -> list[str]:
        """The columns that the steps use, in order of first use."""
        arrays = [step.for_each_of for step in self.every_step() if isinstance(step, ForEachOf)]
        given = {TODAY, CHOICE, OPTION, REQUEST, *self.picks()}
        names = dict.fromkeys([*(slot.name for slot in self.slots()), *arrays])
        inner = tuple(f"{array}." for array in arrays)
        return [name for name in names if name not in given and not name.startswith(inner)]

    def request_column(self) -> str | None:
        steps = (step for step in walk(self.steps) if isinstance(step, ForEachRequest))
        return next((step.for_each_request for step in steps), None)

    def secrets(self) -> list[str]:
        values = (step.value for step in self.every_step() if isinstance(step, Entering))
        return list(dict.fromkeys(value.secret for value in values if isinstance(value, Secret)))

    def secret_columns(self) -> set[str]:
        """The columns whose cells are typed into password fields."""
        steps = (s for s in self.every_step() if isinstance(s, Entering) and self.target_of(s).secret)
        return {slot.name for step in steps for text in step.templates() for slot in slots(text)}
