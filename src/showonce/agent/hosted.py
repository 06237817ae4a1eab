"""Planning, summarising and writing steps with language models on a server."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from showonce.agent import answers, prompts
from showonce.agent.elements import Element
from showonce.agent.models import Models, Role
from showonce.agent.ranking import Similarities
from showonce.agent.summary import Clean, Summary, listing, overview, summarise
from showonce.errors import BadInput
from showonce.page.snapshot import Snapshot
from showonce.program import steps as s

_Answer = TypeVar("_Answer")
# A model that summarises reads this many times as much of the page as it passes on.
_WIDER = 4

Written = tuple[list[s.Step], Mapping[str, Element]]
"""Steps, and the elements behind their references."""


def _similarities() -> Similarities | None:
    """Without the embedding model, words alone rank nearly as well."""
    from showonce.meaning import model

    try:
        model.load()
    except BadInput:
        return None
    return model.similarities


class Hosted:
    # A model that fails at the same thing this often will go on doing so.
    tries = 3

    def __init__(self, instruction: str, models: Models, clean: Clean) -> None:
        self._instruction = instruction
        self._models = models
        self._clean = clean
        self._tokens = models.settings.page_tokens
        self._similarities: asyncio.Task[Similarities | None] | None = None

    async def _ask(
        self, role: Role, rules: str, question: str, schema: dict[str, Any], read: Callable[[Any], _Answer]
    ) -> _Answer:
        return await self._models.ask(
            role, rules=rules, question=question, schema=schema, read=read, clean=self._clean
        )

    async def plan(self, snapshot: Snapshot, history: Sequence[str]) -> answers.Plan:
        lines = overview(snapshot, self._instruction, tokens=self._tokens, clean=self._clean).text
        question = prompts.for_planner(self._instruction, history, prompts.page(snapshot, lines, self._clean))
        return await self._ask("planner", prompts.PLANNER, question, answers.PLAN, answers.read_plan)

    async def write(self, snapshot: Snapshot, sentence: str) -> Written:
        return await self.write_for(snapshot, sentence, await self._summary(snapshot, sentence))

    async def write_for(self, snapshot: Snapshot, sentence: str, summary: Summary) -> Written:
        steps = await self._ask(
            "writer",
            prompts.WRITER,
            self._question(snapshot, sentence, summary),
            answers.steps_schema(summary.shown),
            lambda answer: answers.read_steps(answer, summary.shown),
        )
        return steps, summary.shown

    def _question(self, snapshot: Snapshot, sentence: str, summary: Summary) -> str:
        return prompts.for_step(
            self._instruction, sentence, prompts.page(snapshot, summary.text, self._clean)
        )

    async def _summary(self, snapshot: Snapshot, sentence: str) -> Summary:
        self._similarities = self._similarities or asyncio.create_task(asyncio.to_thread(_similarities))
        similarities = await self._similarities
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
