"""Asking before a commit. What the page is about to send decides, never what a model says of its step."""

import re
import time
from collections.abc import Callable

from showonce.agent.sending import Cause, content, is_sign_in, only_reads
from showonce.engine.patience import STILL_S
from showonce.engine.stops import Parked
from showonce.errors import Ask, Question, Unanswered
from showonce.page import wording
from showonce.page.request import Request
from showonce.trace.secrecy import HIDDEN

_MOST_FIELDS, _LONGEST_VALUE = 12, 80

_Habit = tuple[str, str]
"""An endpoint and a body, without the numbers that differ each time."""


def _same(first: Request, second: Request) -> bool:
    return (first.method, first.url, content(first)) == (second.method, second.url, content(second))


class Gate:
    def __init__(self, ask: Ask, clean: Callable[[str], str], *, yes: bool) -> None:
        self.yes = yes
        self.cause = Cause()
        self.sent: list[Request] = []
        """The commits that were let go."""
        self.typed: list[str] = []
        self.withheld: set[_Habit] = set()
        """Writes that no step seems to have caused, such as a heartbeat. They are not worth a question."""
        self.stop: BaseException | None = None
        """Why nothing more may be sent. It arises inside the browser's callback, for `check` to raise."""
        self.repeated = False
        """The step tried to send what the site has had already."""
        self._ask = ask
        self._clean = clean
        self._agreed = False
        self._ended: float | None = None
        self._earlier: list[Request] = []
        self._sign_ins: list[Request] = []
        self._own: set[_Habit] = set()

    def step_begins(self, cause: Cause) -> None:
        self.cause, self._earlier, self._ended = cause, list(self.sent), None
        self._agreed = self.repeated = False

    def step_ended(self) -> None:
        self._ended = time.monotonic()

    def refused(self, commits: list[Request]) -> None:
        """The site did not keep these, so they may be sent again."""
        self.sent = [request for request in self.sent if request not in commits]

    def check(self) -> None:
        if self.stop:
            raise self.stop

    def permit(self, request: Request, touched: bool) -> bool:
        """Whether the request may go. `touched` says that a step has been done on its page."""
        habit = (request.endpoint, re.sub(r"\d+", "", request.body))
        if not (touched or (request.writes and request.loads_page)):
            self._own.add(habit)
            return True
        if only_reads(request, self.cause) or (self._agreed and not request.writes):
            return True
        if not request.loads_page:
            if habit in self._own and request.writes:
                return True
            if habit in self.withheld or self._is_idle(request):
                (self._own if self.yes else self.withheld).add(habit)
                return self.yes
        if is_sign_in(request, self.cause) and self._clean(request.body).count(HIDDEN) == 1:
            # Sites lock an account after a few wrong passwords.
            self.repeated = any(_same(request, one) for one in self._sign_ins)
            self._sign_ins.append(request)
            return not self.repeated
        return self._commit(request)

    def _is_idle(self, request: Request) -> bool:
        late = self._ended is not None and time.monotonic() - self._ended > STILL_S
        said = " ".join(value for _, value in content(request))
        return late and not self.cause.says_it_saves and not any(text in said for text in self.typed)

    def _commit(self, request: Request) -> bool:
        # A "+" button sends the same at every click, and "Next" does after a step back.
        once = self.cause.says_it_saves or (
            request.loads_page and not wording.ONWARD.search(self.cause.control)
        )
        if once and request.writes and any(_same(request, one) for one in self._earlier):
            self.repeated = True
            return False
        fields = [
            f"{name}: {self._clean(value)[:_LONGEST_VALUE]}".strip(": ") for name, value in content(request)
        ]
        more = "; …" if len(fields) > _MOST_FIELDS else ""
        carrying = f" ({'; '.join(fields[:_MOST_FIELDS])}{more})" if fields else ""
        if not self.confirm(f"{request.method} {request.url}{carrying}"):
            return False
        self.sent.append(request)
        return True

    def confirm(self, what: str) -> bool:
        """One answer holds for all that one step sends."""
        if self.stop is None and not (self.yes or self._agreed):
            step = f'The step "{self.cause.sentence}"' if self.cause.sentence else "The page"
            question = Question(
                self._clean(f"{step} would send {what}."),
                {"yes": "Send it", "no": "Stop here"},
                "It was not sent. To allow commits without a question, add --yes.",
            )
            try:
                if self._ask(question) != "yes":
                    self.stop = Parked(f"{question.text} It was not sent.")
            except Unanswered as unanswered:
                self.stop = Parked(str(unanswered))
            except BaseException as interruption:
                self.stop = interruption
        self._agreed = self.stop is None
        return self._agreed
