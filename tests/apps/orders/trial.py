"""Teach one row of a shop, run the rest, answer what is asked, and compare with the shop's own records."""

from dataclasses import dataclass, field

import showonce
from showonce.program.requests import Answer
from tests.apps.orders.common import REQUESTS

MOST_ANSWERS = 3


class Clerk(showonce.Observer):
    """Knows what each row means, and answers a few questions, each for its own row alone."""

    def __init__(self, meanings, rows, most=MOST_ANSWERS):
        self.asked = []
        self._meanings, self._rows, self._most = meanings, rows, most
        self._current = {}

    async def row_begins(self, index, entry, inputs):
        self._current[entry.line] = self._rows[index]

    async def ask_request(self, line, doubt):
        self.asked.append(doubt)
        meant = self._meanings.meaning_of(self._current[line], doubt.request)
        return Answer(choose=meant) if meant and len(self.asked) <= self._most else None


@dataclass
class Outcome:
    program: showonce.Program
    result: showonce.Result
    asked: list
    requests: int = 0
    right: int = 0
    """The requests of the rows that are stored exactly as meant."""
    wrong: list = field(default_factory=list)
    """Stored orders that are not as meant."""


async def trial(module, shop, rows=None):
    rows = list(module.ROWS if rows is None else rows)
    async with showonce.teach(shop.url, rows=rows, requests=REQUESTS, headless=True) as demo:
        await module.teacher(demo.page, demo.row)
        program = await demo.finish()
    clerk = Clerk(module.ROWS, rows)
    outcome = Outcome(program, await showonce.run(program, rows, observer=clerk, timeout_s=10), clerk.asked)
    stored = list(shop.orders)
    for row in rows:
        count = len(module.ROWS.meanings[next(iter(row.values()))])
        outcome.requests += count
        if (expected := module.ROWS.expected(row)) in stored:
            stored.remove(expected)
            outcome.right += count
    outcome.wrong = stored
    return outcome
