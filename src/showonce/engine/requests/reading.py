"""Reading a cell's requests against a page's options. Teaching, the panel and a run all read them so."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from showonce.engine.requests.literals import date_fit, phrases_in, seat_fit, text_fit
from showonce.engine.requests.talk import Candidate
from showonce.engine.requests.wants import Fit, Want, candidate, named
from showonce.meaning import options as meant
from showonce.page.options import Option, options_of
from showonce.page.snapshot import Snapshot
from showonce.program.requests import Answer

_KINDS: dict[str, meant.Kind] = {"box": "box", "radio": "radio", "button": "button", "counter": "counter"}
_ONE_MORE = re.compile(r"\b(?:extra|more|another|additional)\b", re.IGNORECASE)
_PLAIN_SEAT = re.compile(r"(?i)\b(?:row|seat|available|free|selected|standard|[a-z]{0,2}\d\w*|[a-z])\b|\W")
NOTHING_FITS = "No option surely means that."


def one_a_line(requests: Sequence[str]) -> str:
    """A cell that holds exactly these requests."""
    return "".join(f"{' '.join(request.split())}\n" for request in requests) or "\n"


def split(cell: str, options: Sequence[Option]) -> list[str]:
    from showonce.meaning.splitting import split_requests

    if cell.endswith("\n"):
        return [line.strip() for line in cell.splitlines() if line.strip()]
    labels = [text for option in options if not option.seat for text in (option.label, option.group) if text]
    return split_requests(cell, dict.fromkeys([*labels, *phrases_in(cell)]))


def requests_in(cell: str, snapshot: Snapshot | None = None) -> list[str]:
    """A cell's requests, never cut inside a label of the page."""
    return split(cell, options_of(snapshot) if snapshot else ())


def as_meant(options: Sequence[Option]) -> list[meant.Option]:
    """Those that are chosen by meaning. A seat is one only if it is more than its number."""
    return [
        meant.Option(one.label, one.group, one.texts, _KINDS[one.kind], one.on, key=one)
        for one in options
        if one.kind in _KINDS and not (one.seat and not _PLAIN_SEAT.sub("", " ".join(one.texts)))
    ]


def _want(choice: meant.Choice, request: str) -> Want:
    option = choice.option.key
    assert isinstance(option, Option)
    if option.kind != "counter":
        return Want(option, choice.on)
    count = choice.quantity
    if not choice.on:
        count = 0
    elif _ONE_MORE.search(request) and not _ONE_MORE.search(f"{option.group} {option.label}"):
        count = option.count + (count or 1)
    count = max(option.count, 1) if count is None else count
    return Want(option, count > 0, count)


def _by_meaning(request: str, options: Sequence[Option]) -> Fit:
    from showonce.meaning.matching import match

    offered = as_meant(options)
    if not offered:
        return Fit(doubt=NOTHING_FITS, fits_nothing=True)
    found = match(request, offered)
    candidates = tuple(_want(choice, request) for choice in found.candidates)
    if any(one.option.kind != "counter" and (one.quantity or 1) > 1 for one in found.choices):
        return Fit(candidates=candidates, doubt="The page has no place for that number.")
    wants = tuple(_want(choice, request) for choice in found.choices)
    return Fit(wants, candidates, found.doubt, found.exact, fits_nothing=not wants)


def available(fit: Fit) -> Fit:
    """What is sold out is still what was meant, so the next best does not stand in for it."""
    free = tuple(want for want in fit.candidates if not want.option.disabled)
    if gone := next((want for want in fit.wants if want.option.disabled and not want.is_met), None):
        return Fit(candidates=free, doubt=f'"{gone.option.label}" is not available.')
    return replace(fit, candidates=free)


def fit(request: str, options: Sequence[Option], today: date) -> Fit:
    as_text = text_fit(request, options)
    if as_text and as_text.wants:
        return as_text
    literal = seat_fit(request, options) or date_fit(request, options, today)
    if literal and literal.wants:
        return literal
    found = _by_meaning(request, options)
    # "Vitamin B12" is no seat, and "Saturday 6 March" may be a radio button.
    if literal and not found.exact:
        return literal
    if as_text and not found.exact:
        candidates = (*as_text.candidates, *found.candidates)[:3]
        return Fit(candidates=candidates, doubt="It is not clear where the text goes.", fits_nothing=True)
    return found


def memo_fit(request: str, options: Sequence[Option]) -> Fit:
    memos = [option for option in options if option.kind == "memo"]
    if not memos:
        return Fit(doubt="The page has no memo box.", fits_nothing=True)
    return Fit((Want(memos[0], value=request),), exact=True)


def answered(request: str, answer: Answer, options: Sequence[Option], today: date) -> Fit:
    """What the request means by the person's answer, where that is not to leave it out."""
    if answer.memo:
        return memo_fit(request, options)
    if answer.say:
        fits = [fit(part, options, today) for part in split(answer.say, options)] or [Fit(doubt=NOTHING_FITS)]
        unsure = next((one for one in fits if not one.wants), None)
        wants = tuple(want for one in fits for want in one.wants)
        return unsure or Fit(wants, wants[:3], exact=all(one.exact for one in fits))
    found = {name: named(name, options) for name in answer.choose}
    if wrong := next((name for name, wants in found.items() if len(wants) != 1), None):
        has = "several options" if found[wrong] else "no option"
        candidates = tuple(found[wrong][:3]) or fit(wrong, options, today).candidates
        return Fit(
            candidates=candidates,
            doubt=f'The answer was "{wrong}", and the page has {has} of that name.',
            fits_nothing=not found[wrong],
        )
    return Fit(tuple(wants[0] for wants in found.values()), exact=True)


def best_matches(request: str, snapshot: Snapshot) -> tuple[list[Candidate], bool]:
    """The likeliest options of a page, best first, and whether the first is sure."""
    options = options_of(snapshot)
    found = fit(request, options, date.today())
    ranked = dict.fromkeys(candidate(want, options) for want in (*found.wants, *found.candidates))
    return list(ranked), bool(found.wants)
