"""The answers about requests that hold in a run, and the way to the person for new ones."""

import asyncio
from collections.abc import Callable

from showonce.engine.requests.talk import Doubt, Talk
from showonce.program.model import Program
from showonce.program.requests import Answer, Requests, wording
from showonce.runner.ledger import Entry, Ledger
from showonce.runner.settings import Observer

Keep = Callable[[Requests], None]
"""Writes what the user has said about requests into the program."""


class Answers:
    def __init__(self, program: Program, ledger: Ledger, observer: Observer, keep: Keep) -> None:
        self._kept = program.requests
        self._ledger = ledger
        self._observer = observer
        self._keep = keep
        self._asking = asyncio.Lock()

    def _wordings(self) -> dict[str, Answer]:
        return {wording(said): answer for said, answer in self._kept.wordings.items()}

    def _remember(self, doubt: Doubt, answer: Answer | None) -> None:
        if answer and answer.keep:
            self._kept = self._kept.keeping(doubt.request, answer)
            self._keep(self._kept)

    async def ask(self, line: int, doubt: Doubt, *, is_new: bool) -> Answer | None:
        """A doubt `is_new` if the row has had no answer about its request yet."""
        async with self._asking:
            # Another worker may have been given the answer while this one waited.
            if is_new and (kept := self._wordings().get(wording(doubt.request))):
                return kept
            asks = None if self._observer.stopping else self._observer.ask_request
            answer = await asks(line, doubt) if asks else None
            self._remember(doubt, answer)
            return answer

    def talk(self, entry: Entry) -> Talk:
        """For one row, whose own answers go before those that are kept for all."""
        observer = self._observer
        answers = self._wordings() | entry.answers

        async def ask(doubt: Doubt) -> Answer | None:
            said = wording(doubt.request)
            answer = await self.ask(entry.line, doubt, is_new=said not in answers)
            # A dry run's rows are not in the ledger.
            if answer and entry.id >= 0:
                self._ledger.answer(entry, {said: answer})
            return answer

        return Talk(answers, ask, lambda chosen: observer.request_done(entry.line, chosen), self._kept.memo)
