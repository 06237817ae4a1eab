"""What a run tells a person about a row's requests, and asks of them."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from showonce.engine.stops import Parked
from showonce.program.requests import Answer, wording

# A script that keeps giving an answer which settles nothing must not hold the run up for ever.
_MOST_ANSWERS = 10


class Candidate(NamedTuple):
    name: str
    """Such as `Bacon`, `Onions: no` or `Adults: 2`. An answer chooses it by this."""
    nodes: tuple[int, ...] = ()


class Doubt(NamedTuple):
    """A request without a sure match."""

    request: str
    reason: str
    candidates: tuple[Candidate, ...] = ()
    memo: str = ""
    """The label of the page's memo box, if it has one."""

    def __str__(self) -> str:
        nearest = ", ".join(f'"{candidate.name}"' for candidate in self.candidates)
        return f'"{self.request}": {self.reason}' + (f" The nearest: {nearest}." if nearest else "")


class Chosen(NamedTuple):
    request: str
    names: tuple[str, ...]


class Unsure(Parked):
    def __init__(self, doubts: Sequence[Doubt]) -> None:
        super().__init__(f"{' '.join(map(str, doubts))} Answer with showonce review.")
        self.doubts = list(doubts)


@dataclass
class Talk:
    """The way to the person for one row. By default nobody is there."""

    answers: dict[str, Answer] = field(default_factory=dict)
    """By wording. Answers that are given while the row runs are added."""
    ask: Callable[[Doubt], Awaitable[Answer | None]] | None = None
    done: Callable[[Chosen], None] = lambda chosen: None
    may_memo: bool = False
    _asked: Counter[str] = field(default_factory=Counter)
    _begun_again: set[str] = field(default_factory=set)

    def into_memo(self, request: str) -> bool:
        """Send a request that fits no option to the memo box, if the user has said that it may go there."""
        if not self.may_memo or wording(request) in self.answers:
            return False
        self.answers[wording(request)] = Answer(memo=True)
        return True

    async def settle(self, doubts: Sequence[Doubt]) -> str:
        """Have the first doubt answered, and return its request. Without an answer, raise `Unsure`."""
        request = doubts[0].request
        self._asked[request] += 1
        may_ask = self.ask is not None and self._asked[request] <= _MOST_ANSWERS
        answer = await self.ask(doubts[0]) if self.ask and may_ask else None
        if answer is None:
            raise Unsure(doubts)
        self.answers[wording(request)] = answer
        return request

    def may_start_over(self, requests: Sequence[str]) -> bool:
        """Only an answer that is new since the row began can make it go another way."""
        new = {one for one in requests if wording(one) in self.answers} - self._begun_again
        self._begun_again |= new
        return bool(new)
