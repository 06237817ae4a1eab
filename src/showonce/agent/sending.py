"""What a request says, and whether it looks as if it changes something on the site."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from showonce.page import wording
from showonce.page.finding import record_of
from showonce.page.request import Request
from showonce.page.snapshot import Node
from showonce.program import steps as s

_SEARCH_PATH = re.compile(
    r"/(?:search|find|filter|look-?up|auto-?complete|suggest(?:ions)?)(?:\.\w+)?/?$", re.I
)
_ACTS = "delete|remove|cancel|approve|reject|unsubscribe"
_LINK_THAT_ACTS = re.compile(rf"\b(?:{_ACTS}|confirm|buy|pay|mark as|add to)\b", re.IGNORECASE)
_PATH_THAT_ACTS = re.compile(rf"(?:[/?&]|action=)(?:{_ACTS})(?:[/?&=.]|$)", re.IGNORECASE)
_TOKEN_FIELD = re.compile(r"csrf|xsrf|token|nonce|^__(?:VIEWSTATE|EVENTVALIDATION)", re.IGNORECASE)
_PART = re.compile(r'name="([^"]*)"(?:; filename="([^"]*)")?.*?\r\n\r\n(.*?)\r\n--', re.DOTALL)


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


def cause_of(step: s.Step, sentence: str, node: Node | None) -> Cause:
    if node is None or isinstance(step, s.Entering):
        return Cause(sentence)
    if isinstance(step, s.Press):
        form = record_of(node, "form") if step.press == "Enter" else None
        buttons = (one for one in (form.subtree() if form else ()) if one.role == "button")
        return Cause(sentence, next((one.words for one in buttons if one.attrs.get("type") != "button"), ""))
    return Cause(sentence, node.words, is_link=node.role == "link")


def _fields(request: Request) -> Iterator[tuple[str, str]]:
    body = request.body
    if body.startswith("--"):
        yield from ((name, file or value) for name, file, value in _PART.findall(body))
    elif body.lstrip().startswith(("{", "[")) or "=" not in body:
        yield from [("", body)] if body else ()
    else:
        yield from parse_qsl(body)


def content(request: Request) -> tuple[tuple[str, str], ...]:
    """What it says, without the tokens that differ at every load."""
    return tuple((name, value) for name, value in _fields(request) if not _TOKEN_FIELD.search(name))


def _is_graphql_query(request: Request) -> bool:
    with suppress(ValueError, KeyError, TypeError):
        query = json.loads(request.body)["query"]
        return bool(re.match(r"\s*(?:query\b[^{]*)?\{\s*\w", query)) and "mutation" not in query
    return False


def only_reads(request: Request, cause: Cause) -> bool:
    """Sites also delete by a plain link, and search by POST."""
    parts = urlsplit(request.url)
    searches = bool(_SEARCH_PATH.search(parts.path))
    if request.writes:
        is_neutral = not cause.says_it_saves or cause.control.lower() in ("submit", "send")
        return request.method == "POST" and ((searches and is_neutral) or _is_graphql_query(request))
    if _PATH_THAT_ACTS.search(f"{parts.path}?{parts.query}"):
        return False
    carries = cause.is_link or parts.query or wording.SAVES.search(parts.path.replace("_", " "))
    return searches or not (cause.says_it_saves and carries)


def is_sign_in(request: Request, cause: Cause) -> bool:
    """Only the last part of the address counts: the pages that manage users have "auth" in theirs."""
    page = urlsplit(request.url).path.rstrip("/").rpartition("/")[2]
    is_neutral = not cause.says_it_saves or cause.control.lower() == "submit"
    return is_neutral and bool(wording.SIGN_IN.search(cause.control) or wording.SIGN_IN.search(page))
