"""Asking before a commit. What the page is about to send decides, never what a model says of its step.

A request is a commit if its method writes, or if it follows a click on a control that says it saves.
These writes are not: a sign-in, a search, a GraphQL query, and what a page sends before any step has
touched it.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from showonce.engine.stops import Parked
from showonce.errors import Ask, Question, Unanswered
from showonce.page import wording
from showonce.page.request import Request
from showonce.trace.secrecy import HIDDEN

_SEARCH_PATH = re.compile(
    r"/(?:search|find|filter|look-?up|auto-?complete|suggest(?:ions)?)(?:\.\w+)?/?$", re.I
)
_ACTS = "delete|remove|cancel|approve|reject|unsubscribe"
_LINK_THAT_ACTS = re.compile(rf"\b(?:{_ACTS}|confirm|buy|pay|mark as|add to)\b", re.IGNORECASE)
_PATH_THAT_ACTS = re.compile(rf"(?:[/?&]|action=)(?:{_ACTS})(?:[/?&=.]|$)", re.IGNORECASE)
_TOKEN_FIELD = re.compile(r"csrf|xsrf|token|nonce|^__", re.IGNORECASE)
_PART = re.compile(r'name="([^"]*)"(?:; filename="([^"]*)")?.*?\r\n\r\n(.*?)\r\n--', re.DOTALL)
_MOST_FIELDS, _LONGEST_VALUE = 12, 80


@dataclass(frozen=True)
class Cause:
    """The step under way."""

    sentence: str = ""
    control: str = ""
    """The words of the button or link that it works."""
    is_link: bool = False

    @property
    def says_it_saves(self) -> bool:
        if self.is_link:
            # "Add a customer" and "Cancel" are mostly ways to another page.
            return bool(_LINK_THAT_ACTS.match(self.control)) and self.control.lower() != "cancel"
        saves = wording.SAVES.search(self.control) or _LINK_THAT_ACTS.search(self.control)
        return bool(saves) and not wording.LOOKS.match(self.control) and self.control.lower() != "cancel"


def _fields(request: Request) -> Iterator[tuple[str, str]]:
    body = request.body
    if body.startswith("--"):
        yield from ((name, file or value) for name, file, value in _PART.findall(body))
    elif body.lstrip().startswith(("{", "[")) or "=" not in body:
        yield from [("", body)] if body else ()
    else:
        yield from parse_qsl(body)


def _content(request: Request) -> tuple[tuple[str, str], ...]:
    """What it says, without the tokens that differ at every load."""
    return tuple((name, value) for name, value in _fields(request) if not _TOKEN_FIELD.search(name))


def _is_graphql_query(request: Request) -> bool:
    with suppress(ValueError, KeyError, TypeError):
        query = json.loads(request.body)["query"]
        return bool(re.match(r"\s*(?:query\b[^{]*)?\{\s*\w", query)) and "mutation" not in query
    return False


class Gate:
    def __init__(self, ask: Ask, clean: Callable[[str], str], *, yes: bool) -> None:
        self.sent: list[Request] = []
        """The commits that were let go."""
        self.stop: BaseException | None = None
        """Why nothing more may be sent. It arises inside the browser's callback, for `check` to raise."""
        self.repeated = False
        """The step tried to send what the site has taken already."""
        self.asked = False
        """The step had to wait for the person."""
        self._ask = ask
        self._clean = clean
        self.yes = yes
        self.cause = Cause()
        self._agreed = False
        self._earlier: list[Request] = []
        self._own: set[tuple[str, str]] = set()

    def step_begins(self, cause: Cause) -> None:
        self.cause, self._earlier = cause, list(self.sent)
        self._agreed = self.repeated = self.asked = False

    def refused(self, commits: list[Request]) -> None:
        """The site did not keep these, so they may be sent again."""
        self.sent = [request for request in self.sent if request not in commits]

    def check(self) -> None:
        if self.stop:
            raise self.stop

    def _commits(self, request: Request, *, touched: bool) -> bool:
        cause, parts = self.cause, urlsplit(request.url)
        if not request.writes:
            acts = request.loads_page and _PATH_THAT_ACTS.search(f"{parts.path}?{parts.query}")
            return touched and not self._agreed and (cause.says_it_saves or bool(acts))
        habit = (request.endpoint, re.sub(r"\d+", "", request.body))
        if not (touched or request.loads_page):
            self._own.add(habit)
            return False
        if habit in self._own and not (cause.says_it_saves and not self._agreed):
            return False
        if cause.says_it_saves and not re.fullmatch("submit|send", cause.control, re.IGNORECASE):
            return True
        says_sign_in = wording.SIGN_IN.search(cause.control) or wording.SIGN_IN.search(
            parts.path.rstrip("/").rpartition("/")[2]
        )
        signs_in = says_sign_in and self._clean(request.body).count(HIDDEN) == 1
        searches = request.method == "POST" and _SEARCH_PATH.search(parts.path)
        return not (signs_in or searches or _is_graphql_query(request))

    def permit(self, request: Request, touched: bool) -> bool:
        if not self._commits(request, touched=touched):
            return True
        said = (request.method, request.url, _content(request))
        if request.writes and any((one.method, one.url, _content(one)) == said for one in self._earlier):
            self.repeated = True
            return False
        fields = [f"{name}: {self._clean(value)[:_LONGEST_VALUE]}".strip(": ") for name, value in said[2]]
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
            self.asked = True
            try:
                if self._ask(question) != "yes":
                    self.stop = Parked(f"{question.text} It was not sent.")
            except Unanswered as unanswered:
                self.stop = Parked(str(unanswered))
            except BaseException as interruption:
                self.stop = interruption
        self._agreed = self.stop is None
        return self._agreed
