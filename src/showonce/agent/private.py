"""Planning and summarising with a model that was trained on the user's own sites.

One answer holds the next sub-instruction and the references of its elements. It is a suggestion: the
element must be on the page and have the words that were said, and `Habits` must allow the value.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from showonce.agent.aiming import text_of
from showonce.agent.answers import Plan
from showonce.agent.cues import objection
from showonce.agent.elements import Element
from showonce.agent.examples import DONE, prompt_for, read_answer
from showonce.agent.habits import Habits
from showonce.agent.hosted import Hosted, Written
from showonce.agent.models import Usage
from showonce.agent.phrases import phrase, step_for, value_in
from showonce.agent.plain import REFERENCE, is_plain, plain_step
from showonce.agent.prompts import quoted
from showonce.agent.sending import cause_of
from showonce.agent.summary import Clean, listing, overview
from showonce.agent.trained import Seq2Seq
from showonce.engine.stops import Parked
from showonce.page import wording
from showonce.page.snapshot import Snapshot
from showonce.program import steps as s

_LONGEST_ECHO = 120
_ADVICE = "Word it like the instructions that it was trained on, or collect more like this one."


def _only_looks(step: s.Step, element: Element) -> bool:
    return bool(wording.LOOKS.match(cause_of(step, "", element.node).control))


class Private:
    # It has seen only successes, so after a failure it would say the same again.
    tries = 1

    def __init__(
        self,
        instruction: str,
        model: Seq2Seq,
        habits: Habits,
        *,
        clean: Clean,
        usage: Usage,
        writer: Hosted | None,
    ) -> None:
        self._instruction = clean(instruction)
        self._model = model
        self._habits = habits
        self._clean = clean
        self._usage = usage
        self._writer = writer
        self._said: list[str] = []
        self._done: list[str] = []
        """The phrases of the steps that `_said` came to."""
        self._listed: dict[str, Element] = {}
        self._chosen: dict[str, Element] = {}

    async def plan(self, snapshot: Snapshot, history: Sequence[str]) -> Plan:
        page = overview(snapshot, self._instruction, tokens=self._habits.page_tokens, clean=self._clean)
        prompt = prompt_for(self._instruction, self._said, page.text)
        answer, read, written = await asyncio.to_thread(self._model.counted_answer, prompt)
        self._usage.calls += 1
        self._usage.prompt_tokens += read
        self._usage.completion_tokens += written
        sentence, references = read_answer(answer)
        if sentence == DONE:
            self._check_whole("says that it is done")
            return Plan("", "done")
        if value_in(sentence) and self._said[-1:] == [sentence]:
            raise self._refusal(sentence, "it has just done that")
        if missing := [one for one in references if one not in page.shown]:
            raise self._refusal(sentence, f"the page has no element {missing[0]}")
        self._listed = page.shown
        self._chosen = {one: page.shown[one] for one in references}
        return Plan(sentence, "continue")

    async def write(self, snapshot: Snapshot, sentence: str) -> Written:
        steps, shown = self._plain(snapshot, sentence) or await self._by_writer(snapshot, sentence)
        for step in steps:
            self._check(step, shown.get(text_of(step.words)) if isinstance(step, s.Aimed) else None, snapshot)
        self._said.append(sentence)
        return steps, shown

    def _plain(self, snapshot: Snapshot, sentence: str) -> Written | None:
        for reference, element in [*self._chosen.items(), (REFERENCE, None)]:
            if step := step_for(sentence, reference, element, snapshot):
                return [step], self._chosen
        # A reference is easily one line off. The very words of just one listed element are no guess.
        named = [
            (step, {reference: element})
            for reference, element in self._listed.items()
            if (step := step_for(sentence, reference, element, snapshot))
        ]
        if len(named) == 1:
            return [named[0][0]], named[0][1]
        if not is_plain(sentence):
            return None
        # Examples from elsewhere word their steps freely.
        with suppress(Parked):
            plain = plain_step(snapshot, sentence)
            if plain.element in self._chosen.values():
                return [plain.step], {REFERENCE: plain.element}
        if self._writer:
            return None
        chosen = " or ".join(f"the {one.kind} {quoted(one.label[:60])}" for one in self._chosen.values())
        raise self._refusal(sentence, f"it points to {chosen or 'no element'}")

    async def _by_writer(self, snapshot: Snapshot, sentence: str) -> Written:
        if not self._chosen:
            raise self._refusal(sentence, "it points to no element")
        if self._writer is None:
            raise self._refusal(
                sentence, "that is no plain step", "Name a model for such steps with --writer."
            )
        tokens, wanted = self._habits.page_tokens, self._chosen.values()
        summary = listing(snapshot, sentence, wanted, tokens=tokens, clean=self._clean)
        return await self._writer.write_for(snapshot, sentence, summary)

    def _check(self, step: s.Step, element: Element | None, snapshot: Snapshot) -> None:
        if isinstance(step, s.Aimed) and element is None:
            raise self._refusal(f"{step.verb} {step.words}", "it did not point to that element")
        if (said := phrase(step, element, snapshot)) is None:
            return
        if not self._habits.allows(said, self._instruction):
            raise self._refusal(said, "the instruction does not ask for that")
        if reason := objection(said, self._instruction, self._habits.cues):
            raise self._refusal(said, reason)
        self._done.append(said)
        # After the commit it would be too late.
        if element and self._habits.ends_with(said) and not _only_looks(step, element):
            self._check_whole(f"wants to end with {quoted(said)}")

    def _check_whole(self, what: str) -> None:
        if words := self._habits.left_out(self._instruction, self._done):
            listed = ", ".join(map(quoted, words))
            raise Parked(f"The planner {what}, but no step has seen to {listed}. {_ADVICE}")

    def _refusal(self, sentence: str, reason: str, advice: str = _ADVICE) -> Parked:
        said = sentence[:_LONGEST_ECHO] or "nothing"
        return Parked(f"The planner says: {said}. That was not done, since {reason}. {advice}")
