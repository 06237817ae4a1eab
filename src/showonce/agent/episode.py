"""One instruction from start to end, by the loop of WebAgent (Gur et al., ICLR 2024).

1. Plan the next sub-instruction from the instruction, the history and the page.
2. Summarise the page for it: the elements that matter, by reference, within a budget.
3. Have steps written for those elements, and run them.
4. Add to the history what came of each, a failure too, and plan again.
"""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from showonce.agent import answers, prompts
from showonce.agent.aiming import text_of
from showonce.agent.hands import Hands, Missed
from showonce.agent.models import Models, Role
from showonce.agent.ranking import Similarities
from showonce.agent.summary import Summary, listing, overview, summarise
from showonce.engine.stops import Failed, Parked, Rejected
from showonce.errors import BadInput
from showonce.page.snapshot import Snapshot
from showonce.program import steps as s
from showonce.values.text import fold

_Answer = TypeVar("_Answer")
# A model that summarises reads this many times as much of the page as it passes on.
_WIDER = 4
# A model that fails at the same thing this often will go on doing so.
_MOST_REPEATS = 3


def _similarities() -> Similarities | None:
    """Without the embedding model, words alone rank nearly as well."""
    from showonce.meaning import model

    try:
        model.load()
    except BadInput:
        return None
    return model.similarities


class Episode:
    def __init__(
        self, instruction: str, models: Models, hands: Hands, *, tell: Callable[[str], None]
    ) -> None:
        self.history: list[str] = []
        self._instruction = instruction
        self._models = models
        self._hands = hands
        self._tell = tell
        self._clean = hands.bounds.clean
        self._tokens = models.settings.page_tokens
        self._missed: Missed | None = None
        """How the last sub-instruction failed."""
        self._rejected: Missed | None = None
        """The site's last refusal, until it takes something."""
        self._owed: set[str] = set()
        """Values of the instruction whose steps failed, and that no later step has used."""

    async def run(self) -> str:
        """Return the planner's last words. Raises a `Stop` or a `ModelError` unless it is done."""
        similarities = await asyncio.to_thread(_similarities)
        limit = self._models.settings.max_steps
        while True:
            snapshot = await self._hands.look()
            plan = await self._plan(snapshot)
            if plan.status != "continue":
                return await self._end(plan)
            if len(self.history) == limit:
                raise Failed(
                    f"It was not finished at the step limit of {limit}.{self._last_failure()} "
                    "Raise --max-steps, or divide the instruction."
                )
            await self._carry_out(plan.text, await self._summary(snapshot, plan.text, similarities), snapshot)
            if self._missed and self.history.count(self.history[-1]) == _MOST_REPEATS:
                raise Failed(
                    f"The model failed {_MOST_REPEATS} times at the same step.{self._last_failure()}"
                )

    def _last_failure(self) -> str:
        failure = self._missed or self._rejected
        return f" The last step that failed: {failure}" if failure else ""

    async def _end(self, plan: answers.Plan) -> str:
        if plan.status == "impossible":
            raise Parked(f"The model gave up: {prompts.quoted(plan.text)}.{self._last_failure()}")
        if self._missed or self._rejected or self._owed or not self._hands.done:
            nothing = "" if self._hands.done else " No step was done."
            nothing += "".join(f' "{value}" was never entered.' for value in sorted(self._owed))
            raise Parked(
                f"The model says that it is done, but that is in doubt.{nothing}{self._last_failure()}"
            )
        await self._hands.finish()
        return plan.text

    async def _ask(
        self, role: Role, rules: str, question: str, schema: dict[str, Any], read: Callable[[Any], _Answer]
    ) -> _Answer:
        return await self._models.ask(
            role, rules=rules, question=question, schema=schema, read=read, clean=self._clean
        )

    async def _plan(self, snapshot: Snapshot) -> answers.Plan:
        lines = overview(snapshot, self._instruction, tokens=self._tokens, clean=self._clean).text
        question = prompts.for_planner(
            self._instruction, self.history, prompts.page(snapshot, lines, self._clean)
        )
        return await self._ask("planner", prompts.PLANNER, question, answers.PLAN, answers.read_plan)

    def _question(self, snapshot: Snapshot, sentence: str, summary: Summary) -> str:
        return prompts.for_step(
            self._instruction, sentence, prompts.page(snapshot, summary.text, self._clean)
        )

    async def _summary(self, snapshot: Snapshot, sentence: str, similarities: Similarities | None) -> Summary:
        by_model = self._models.settings.summariser is not None
        tokens = self._tokens * (_WIDER if by_model else 1)
        summary = summarise(snapshot, sentence, tokens=tokens, similarities=similarities, clean=self._clean)
        if not (by_model and summary.shown):
            return summary
        chosen = await self._ask(
            "summariser",
            prompts.SUMMARISER,
            self._question(snapshot, sentence, summary),
            answers.REFERENCES,
            lambda answer: answers.read_references(answer, summary.shown),
        )
        wanted = dict.fromkeys(summary.shown[reference] for reference in chosen)
        return listing(snapshot, sentence, wanted, tokens=self._tokens, clean=self._clean)

    async def _carry_out(self, sentence: str, summary: Summary, snapshot: Snapshot) -> None:
        steps = await self._ask(
            "writer",
            prompts.WRITER,
            self._question(snapshot, sentence, summary),
            answers.steps_schema(summary.shown),
            lambda answer: answers.read_steps(answer, summary.shown),
        )
        references = {reference: element.node.id for reference, element in summary.shown.items()}
        told: list[str] = []
        self._missed, sent = None, len(self._hands.gate.sent)
        try:
            for step in steps:
                told.append(" ".join((await self._hands.do(step, references)).split()))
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
