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

    def talk(self, entry: Entry) -> Talk:
        """For one row, whose own answers go before those that are kept for all."""
        observer = self._observer
        answers = self._wordings() | entry.answers

        async def ask(doubt: Doubt) -> Answer | None:
            said = wording(doubt.request)
            async with self._asking:
                # Another worker may have been given the answer while this one waited.
                if said not in answers and (kept := self._wordings().get(said)):
                    return kept
                asks = None if observer.stopping else observer.ask_request
                answer = await asks(entry.line, doubt) if asks else None
            if answer and answer.keep:
                self._kept = self._kept.keeping(doubt.request, answer)
                self._keep(self._kept)
            # A dry run's rows are not in the ledger.
            if answer and entry.id >= 0:
                self._ledger.answer(entry, {said: answer})
            return answer

        return Talk(answers, ask, lambda chosen: observer.request_done(entry.line, chosen), self._kept.memo)
