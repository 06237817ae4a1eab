"""The state in which a request wants an option, and the name by which a person chooses that."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from showonce.engine.requests.talk import Candidate
from showonce.page.options import Option
from showonce.page.options.naming import without_price
from showonce.values.dates import parse_date
from showonce.values.text import fold


@dataclass(frozen=True)
class Want:
    option: Option
    on: bool = True
    value: int | date | str | None = None
    """The number for a counter, the day for a date, or the words for a text field."""

    @property
    def is_met(self) -> bool:
        """Whether the page is so already."""
        option = self.option
        if option.kind == "counter":
            return self.value == option.count
        return option.kind in ("box", "radio") and option.on == self.on

    def contradicts(self, other: "Want") -> bool:
        if self.option.key == other.option.key:
            return self.option.kind != "memo" and (self.on, self.value) != (other.on, other.value)
        return self.option.kind == other.option.kind == "radio" and self.option.family == other.option.family


@dataclass(frozen=True)
class Fit:
    """What a request means among some options."""

    wants: tuple[Want, ...] = ()
    """Together they meet the whole request. Empty if that is not sure."""
    candidates: tuple[Want, ...] = ()
    doubt: str = ""
    exact: bool = False
    """No option that is still out of sight could fit better."""
    fits_nothing: bool = False
    """Another page may still have it. It is not that its option is sold out or in dispute."""


def _full(option: Option) -> str:
    return f"{option.group}: {option.label}" if option.group else option.label


def name_of(want: Want, among: Sequence[Option]) -> str:
    """The label, with its group where that is needed to understand it."""
    option = want.option
    twins = any(other.label == option.label and other.group != option.group for other in among)
    is_bare = not re.search(r"[^\W\d_]{4}", option.label) or fold(option.label) == "none"
    name = _full(option) if twins or is_bare or option.entry is not None else option.label
    if want.value is not None and option.kind != "memo":
        return f"{name}: {want.value}"
    return name if want.on else f"{name}: no"


def candidate(want: Want, among: Sequence[Option]) -> Candidate:
    option = want.option
    node = option.node if option.shown or not option.via else option.via[0]
    return Candidate(name_of(want, among), (node.id,) if node else ())


def _plain(name: str) -> str:
    return fold(without_price(name))


def _with_value(option: Option, text: str | None) -> Want | None:
    match option.kind:
        case "counter" if text is None or text.isdecimal() or fold(text) == "no":
            count = max(option.count, 1) if text is None else int(text) if text.isdecimal() else 0
            return Want(option, count > 0, count)
        case "date" if text and (moment := parse_date(text, None)):
            return Want(option, value=moment.date())
        case "text" if text:
            return Want(option, value=text)
        case "box" if text and fold(text) == "no":
            return Want(option, on=False)
    return Want(option) if text is None and option.kind in ("box", "radio", "button") else None


def named(name: str, among: Sequence[Option]) -> list[Want]:
    """Every state of an option that goes by this name. An answer needs exactly one."""
    cuts = [(name, None), *((name[: at.start()], name[at.end() :]) for at in re.finditer(": ", name))]
    for head, value in cuts:
        # "Donate $10" and "Donate $20" differ only in what looks like a price.
        fitting = [one for one in among if fold(head) in (fold(one.label), fold(_full(one)))]
        fitting = fitting or [one for one in among if _plain(head) in (_plain(one.label), _plain(_full(one)))]
        if found := list(filter(None, (_with_value(option, value) for option in fitting))):
            return found
    return []
