"""Whether workers can share one session, judged by what two rows did in it.

They can if every request says by itself what it is about. Any sign that the server remembers something
from one request to the next is a no, and a wrong no costs only a sign-in for each worker.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

from showonce.browser.footprint import Footprint
from showonce.page.request import Request

_FORGERY_CHECK = re.compile(r"[cx]srf", re.IGNORECASE)


@dataclass
class Watched:
    footprint: Footprint
    cells: Collection[str]
    home: str
    """Where rows begin. One that finds itself there does not load it."""

    @cached_property
    def addresses(self) -> set[str]:
        return {self.home, *(request.url for request in self.footprint.requests)}

    @cached_property
    def before_commit(self) -> list[Request]:
        return self.footprint.requests[: self.footprint.commit_at]

    @cached_property
    def after_landing(self) -> list[Request]:
        requests, landing = self.footprint.requests, self.footprint.landing
        return requests[requests.index(landing) + 1 :] if landing else []

    @cached_property
    def may_have_a_message_from_the_session(self) -> bool:
        """The commit led on to another page, and set no cookie for that page to use up."""
        seen = self.footprint
        return bool(seen.landing and not seen.landing.writes) and seen.set_by_commit <= seen.cookies.keys()

    def explains(self, value: str) -> bool:
        """It is a cell of the row, or names the record that the row has opened."""
        parts = {part for request in self.before_commit for part in re.split(r"[/?&=]", unquote(request.url))}
        return value in self.cells or value in parts


def _changed_tokens(first: Watched, second: Watched) -> set[str]:
    ours, theirs = first.footprint.tokens, second.footprint.tokens
    changed = {name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)}
    # A token that is checked against a cookie may be masked anew for each page, and stays good.
    steady = first.footprint.cookies.items() & second.footprint.cookies.items()
    by_cookie = any(_FORGERY_CHECK.search(name) for name, _ in steady)
    return {name for name in changed if not (by_cookie and _FORGERY_CHECK.search(name))}


def _remembers_a_page(row: Watched, other: Watched, *, commit_names_its_record: bool) -> bool:
    """Whether a request that is the same for every row follows one that is not."""
    has_opened = has_written = False
    for request in row.before_commit:
        if request.writes:
            has_written = True
        elif request.url not in other.addresses:
            has_opened |= request.loads_page
        elif has_written or (has_opened and request.loads_page):
            return True
    commits = [request for request in row.footprint.requests[len(row.before_commit) :] if request.writes]
    if has_opened and not commit_names_its_record and any(one.url in other.addresses for one in commits):
        return True
    return any(request.loads_page and request.url in other.addresses for request in row.after_landing)


def _without_numbers(texts: Iterable[str]) -> set[str]:
    return {re.sub(r"\d+", "", text) for text in texts}


def _remembers_a_message(row: Watched, other: Watched) -> bool:
    ours, theirs = row.footprint, other.footprint
    if ours.landing is None or not row.may_have_a_message_from_the_session:
        return False
    again = ours.shown if ours.shown_again is None else ours.shown_again
    is_used_up = bool(_without_numbers(ours.shown) - _without_numbers(again))
    return is_used_up or (ours.landing.url in other.addresses and ours.shown != theirs.shown)


def why_not_shared(first: Watched, second: Watched) -> str:
    """The end of a sentence about the site, or nothing if workers may share a session."""
    pairs = (first, second), (second, first)
    ours, theirs = first.footprint, second.footprint
    if not (ours.is_whole and theirs.is_whole):
        return "could not be watched"
    saves = ours.commit_at is not None
    if saves and any(request.writes for row, _ in pairs for request in row.before_commit):
        return "is sent a part of a row before the row is saved"
    changed = _changed_tokens(first, second)
    if not all(row.explains(row.footprint.tokens.get(name, "")) for row, _ in pairs for name in changed):
        return "gives each form a token of its own"
    if any(ours.cookies.get(name) != theirs.cookies.get(name) for name in ours.guarded | theirs.guarded):
        return "changes its cookies as it goes"
    if any(_remembers_a_page(*pair, commit_names_its_record=bool(changed)) for pair in pairs):
        return "remembers where a row has got to"
    if any(_remembers_a_message(*pair) for pair in pairs):
        return "keeps its messages in the session"
    return ""
