"""Which moves save something, and what showed that it had worked."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from urllib.parse import unquote_plus, urlsplit

from showonce.engine.outcome import address_of, complaints, new_lines
from showonce.learn.moves import ENTERING, Move
from showonce.page import wording
from showonce.page.glance import Glance
from showonce.page.request import Request, endpoint
from showonce.page.snapshot import Node
from showonce.program.steps import Sign
from showonce.values.dates import date_readings

_LONGEST_MESSAGE = 200
_VARYING = re.compile(
    r"(?:[^\W_]+[-/.:_])*[^\W_]*\d[^\W_]*(?:[-/.:,_][^\W_]+)*(?:\s?[ap]\.?m\b\.?)?", re.IGNORECASE
)
_NAMED_DAY = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun)\b,? (?=\*|\w+ \*)",
    re.IGNORECASE,
)


def _site(url: str) -> list[str]:
    return (urlsplit(url).hostname or "").split(".")[-2:]


def _carried(request: Request, moves: Sequence[Move]) -> set[Move]:
    """The moves whose values the request holds."""
    sent = f"{request.body} {unquote_plus(request.body)} {unquote_plus(request.url)}"
    return {
        move
        for move in moves
        if move.verb in ENTERING and len(move.value) > 1 and move.verb != "check"
        and (move.value in sent or json.dumps(move.value)[1:-1] in sent)
    }  # fmt: skip


def _news(move: Move) -> list[tuple[str, Glance]]:
    """Each line that appeared after the move, with the glance that saw it."""
    seen: dict[str, Glance] = {}
    for glance in move.last.glances:
        reloaded = glance.document != move.before.document
        repeated = [
            line
            for line in glance.notices
            if reloaded and wording.SUCCESS.search(line) and line in glance.lines
        ]
        for line in [*new_lines(move.before, glance), *glance.touched, *repeated]:
            seen[line] = glance
    return list(seen.items())


def _is_praise(line: str) -> bool:
    return bool(wording.SUCCESS.search(line)) and not wording.BUSY.search(line)


def _was_praised(move: Move) -> bool:
    return any(
        _is_praise(line) and line in {*glance.notices, *glance.headings} for line, glance in _news(move)
    )


def _only_looks(move: Move) -> bool:
    node = move.element
    in_search = any(outer.role in ("search", "searchbox") for outer in node.lineage())
    return (in_search or bool(wording.LOOKS.search(node.words))) and not wording.SAVES.search(node.words)


def mark_commits(moves: Sequence[Move], background: set[str], *, has_rows: bool) -> None:
    """A move that caused a write commits, unless something shows that it only searched or previewed."""
    heard = Counter(
        e
        for move in moves
        for e in {r.endpoint for r in move.requests if r.writes and not _carried(r, moves)}
    )
    idle = background | {
        r.endpoint for m in moves if m.verb in ("fill", "pick") for r in m.requests if heard[r.endpoint] > 1
    }

    def writes(move: Move) -> list[Request]:
        return [
            request
            for request in move.requests
            if request.writes and request.status < 400
            and (request.loads_page or _carried(request, moves) or (request.endpoint not in idle and _site(request.url) == _site(move.snapshot.url)))
        ]  # fmt: skip

    writers = [move for move in moves if move.node and move.verb != "pick" and writes(move)]
    for move in writers:
        later = moves[moves.index(move) + 1 :]
        later_writers = [one for one in writers if one in later]
        sent = {one for request in writes(move) for one in _carried(request, moves)}
        sent_again = {
            one for other in later_writers for request in writes(other) for one in _carried(request, moves)
        }
        if move.verb in ENTERING:
            submitted_later = any(one.verb not in ENTERING for one in later_writers)
            searched = (
                move.widget in ("list", "chooser")
                or _only_looks(move)
                or any(one.verb == "pick" for one in later)
            )
            move.commits = not submitted_later and (_was_praised(move) or not searched)
        elif _was_praised(move) and not (_only_looks(move) and later):
            move.commits = True
        elif _only_looks(move):
            move.commits = False
        elif wording.SAVES.search(move.element.words) or move.last.closed_window:
            # "Add a line" posts the form back to itself, and the real save sends it all again.
            move.commits = not (
                sent
                and sent <= sent_again
                and not move.last.closed_window
                and not any(r.location for r in writes(move))
            )
        elif later_writers:
            after = move.last.after
            made_record = (
                after is not None
                and re.search(r"[/=]\d{2,}|[/=]\d+/", address_of(after.url))
                and after.url != move.snapshot.url
            )
            onward = wording.ONWARD.search(move.element.words) and not made_record
            opens_result = later[0].verb == "click" and any(
                one.value in later[0].element.words for one in sent
            )
            move.commits = bool(sent) and not (sent <= sent_again or onward or opens_result)
        else:
            move.commits = not any(one.verb == "pick" for one in later)
    # A site may save through a socket or a plain address. What ends a row of typing is then the commit.
    clicks = [move for move in moves if move.verb in ("click", "press")]
    if clicks and not any(
        move.commits or move.verb == "pick" or move.last.download is not None for move in moves
    ):
        praised = [move for move in clicks if _was_praised(move)]
        saving = [
            move
            for move in clicks
            if wording.SAVES.search(move.element.words) and move.element.role == "button"
        ]
        last = (praised or saving or clicks)[-1]
        last.commits = has_rows and not _only_looks(last)


def with_wildcards(line: str, template_of: Callable[[str], str]) -> str:
    """The line as a template: cells by name, and `*` for the numbers and times that no cell explains."""

    def wild(text: str) -> str:
        for date in re.findall(r"\d{1,2}\w{0,2} \w{3,9}\.?,? \d{4}|\w{3,9}\.? \d{1,2}\w{0,2},? \d{4}", text):
            text = text.replace(date, "*") if date_readings(date) else text
        text = re.sub(r"(?<=[#:] )[A-Z]{4,}\b|(?<=#)\w+", "*", _VARYING.sub("*", text))
        return re.sub(r"\*(?:[\s,:/.-]*\*)+", "*", _NAMED_DAY.sub("", text))

    pieces = re.split(r"(\{\{|\}\}|\{(?:\\.|[^\\{}])*\})", template_of(line))
    return "".join(piece if index % 2 else wild(piece) for index, piece in enumerate(pieces))


def _message(move: Move, template_of: Callable[[str], str]) -> str | None:
    final = move.last.glances[-1] if move.last.glances else Glance()
    news = _news(move)

    def score(line: str, glance: Glance) -> float:
        marked = line in glance.notices
        heading = line in glance.headings
        praise, ours = _is_praise(line), "{" in template_of(line)
        # A column called "Created", or a link to "Sent items", is no message.
        sentence = (
            marked
            or heading
            or len(news) <= 6
            or (ours and len(line.split()) > 1)
            or line.endswith((".", "!"))
        )
        if wording.BUSY.search(line) or len(line) > _LONGEST_MESSAGE or not sentence:
            return 0
        fixed_words = re.findall(
            r"[^\W\d_]{2,}", re.sub(r"\{[^{}]*\}", "", with_wildcards(line, template_of))
        )
        if not fixed_words or not (praise or (marked and (line in final.lines or ours))):
            return 0
        return 3 * praise + 2 * marked + ours + heading / 2

    best = max(news, key=lambda pair: score(*pair), default=None)
    if best is None or not score(*best):
        return None
    # What follows the first full sentence is often advice, or a part that changes.
    template = with_wildcards(best[0], template_of).strip("× ")
    sentences = re.split(r"(?<=[a-z}”\"*][.!]) (?=[A-Z{])", template)
    return next((one for one in sentences if _is_praise(one)), sentences[0])


def sign_of_success(
    move: Move, filled: Sequence[Move], template_of: Callable[[str], str]
) -> str | Sign | None:
    if move.last.closed_window:
        return Sign(form="gone") if filled else None
    if message := _message(move, template_of):
        return message
    after = move.last.after
    if after is None or move.verb in ENTERING:
        return None
    if endpoint(after.url) != endpoint(move.snapshot.url) and after.documents[0].frame is None:
        path = urlsplit(after.url)._replace(query="", fragment="").geturl()
        segments = with_wildcards(
            address_of(path), lambda text: "/".join(map(template_of, text.split("/")))
        ).split("/")
        varying = [
            "*" if "{" in one or "*" in one or ("-" in one and _is_slug(one, filled)) else one
            for one in segments
        ]
        return Sign(
            address="/".join(varying)
            + ("?*" if urlsplit(after.url).query else "")
            + ("#*" if urlsplit(after.url).fragment else "")
        )
    typed = [one for one in filled if one.verb == "fill"]
    fields: dict[tuple[str, str | None], Node] = {
        (node.role, node.name): node for node in after.nodes if node.visible and node.name is not None
    }
    now = [fields.get((one.element.role, one.element.name)) for one in typed]
    if typed and not any(now):
        return Sign(form="gone")
    kept = sum(node is not None and node.value == one.value for node, one in zip(now, typed, strict=True))
    return Sign(form="emptied") if typed and 2 * kept <= len(typed) else None


def _is_slug(segment: str, filled: Sequence[Move]) -> bool:
    return any(segment.split("-")[0] in move.value.lower() for move in filled)


def refusal(move: Move) -> str:
    """What the site said against a commit, if that is all that it said."""
    final = next((glance for glance in reversed(move.last.glances) if glance.url), None)
    if final is None or _was_praised(move) or endpoint(final.url) != endpoint(move.before.url):
        return ""
    said = complaints(move.before, final)
    return said if final.refusals or wording.TROUBLE.search(said) else ""
