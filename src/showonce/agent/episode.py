"""One instruction from start to end, by the loop of WebAgent (Gur et al., ICLR 2024).

1. Plan the next sub-instruction from the instruction, the history and the page.
2. Summarise the page for it: the elements that matter, by reference, within a budget.
3. Have steps written for those elements, and run them.
4. Add to the history what came of each, a failure too, and plan again.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from showonce.agent import answers, prompts
from showonce.agent.aiming import References, text_of
from showonce.agent.hands import Hands, Missed
from showonce.agent.hosted import Written
from showonce.agent.summary import Clean
from showonce.engine.stops import Failed, Parked, Rejected
from showonce.page.snapshot import Node, Snapshot
from showonce.program import steps as s
from showonce.values.text import fold

Witness = Callable[[Snapshot, s.Step | None, Node | None, Clean], None]
"""Hears of each step that did its work, with the page before it and its element. None is the end."""


class Mind(Protocol):
    """The models of one episode."""

    tries: int
    """How often it may fail at the same step."""

    async def plan(self, snapshot: Snapshot, history: Sequence[str]) -> answers.Plan: ...

    async def write(self, snapshot: Snapshot, sentence: str) -> Written:
        """Summarise the page for the sub-instruction that was just planned, and write its steps."""


class Episode:
    def __init__(
        self,
        instruction: str,
        mind: Mind,
        hands: Hands,
        max_steps: int,
        *,
        tell: Callable[[str], None],
        witness: Witness | None = None,
    ) -> None:
        self.history: list[str] = []
        self._instruction = instruction
        self._mind = mind
        self._hands = hands
        self._max_steps = max_steps
        self._tell = tell
        self._witness = witness
        self._clean = hands.bounds.clean
        self._missed: Missed | None = None
        """How the last sub-instruction failed."""
        self._rejected: Missed | None = None
        """The site's last refusal, until it takes something."""
        self._owed: set[str] = set()
        """Values of the instruction whose steps failed, and that no later step has used."""

    async def run(self) -> str:
        """Return the planner's last words. Raises a `Stop` or a `ModelError` unless it is done."""
        while True:
            snapshot = await self._hands.look()
            plan = await self._mind.plan(snapshot, self.history)
            if plan.status != "continue":
                return await self._end(plan, snapshot)
            if len(self.history) == self._max_steps:
                raise Failed(
                    f"It was not finished at the step limit of {self._max_steps}.{self._last_failure()} "
                    "Raise --max-steps, or divide the instruction."
                )
            await self._carry_out(plan.text, snapshot)
            if self._missed and self.history.count(self.history[-1]) == self._mind.tries:
                often = f" {self._mind.tries} times at the same step" if self._mind.tries > 1 else ""
                raise Failed(f"The model failed{often}.{self._last_failure()}")

    def _last_failure(self) -> str:
        failure = self._missed or self._rejected
        return f" The last step that failed: {failure}" if failure else ""

    async def _end(self, plan: answers.Plan, snapshot: Snapshot) -> str:
        if plan.status == "impossible":
            raise Parked(f"The model gave up: {prompts.quoted(plan.text)}.{self._last_failure()}")
        if self._missed or self._rejected or self._owed or not self._hands.done:
            nothing = "" if self._hands.done else " No step was done."
            nothing += "".join(f' "{value}" was never entered.' for value in sorted(self._owed))
            raise Parked(
                f"The model says that it is done, but that is in doubt.{nothing}{self._last_failure()}"
            )
        await self._hands.finish()
        if self._witness:
            self._witness(snapshot, None, None, self._clean)
        return plan.text

    async def _do(self, step: s.Step, references: References) -> str:
        if self._witness is None:
            return await self._hands.do(step, references)
        before = await self._hands.aim_of(step, references)
        told = await self._hands.do(step, references)
        self._witness(*before, self._clean)
        return told

    async def _carry_out(self, sentence: str, snapshot: Snapshot) -> None:
        steps, shown = await self._mind.write(snapshot, sentence)
        references = {reference: element.node.id for reference, element in shown.items()}
        told: list[str] = []
        self._missed, sent = None, len(self._hands.gate.sent)
        try:
            for step in steps:
                told.append(" ".join((await self._do(step, references)).split()))
                self._tell(self._clean(told[-1]))
                self._owed -= {
                    value for value in self._owed if fold(value) in fold(self._hands.gate.cause.sentence)
                }
        except Missed as missed:
            self._missed = missed
            undone = (
                step.value for step in steps[len(told) :] if isinstance(step, s.Fill | s.Choose | s.Upload)
            )
            values = (text_of(value) for value in undone if isinstance(value, str) and value)
            self._owed |= {value for value in values if fold(value) in fold(self._instruction)}
            told.append(f"FAILED: {' '.join(str(missed).split())}")
            self._tell(self._clean(f"Could not {sentence}: {missed}"))
        if len(self._hands.gate.sent) > sent:
            self._rejected = None
        if (
            self._missed
            and isinstance(self._missed.__cause__, Rejected)
            and self._hands.gate.cause.says_it_saves
        ):
            self._rejected = self._missed
        self.history.append(f"{sentence} -> {' '.join(told)}")
