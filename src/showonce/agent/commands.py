"""Reading a sub-instruction such as `type "Oslo" into City in the billing form`.

Prepositions also stand inside labels ("Sign in", "Add to basket"), so a sentence has several readings,
and the page decides between them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from showonce.agent.elements import Kind
from showonce.values.text import QUOTED

Verb = Literal["click", "fill", "choose", "check", "uncheck", ""]

_VERBS: dict[Verb, str] = {
    "uncheck": r"un-?check|un-?tick|deselect|(?:turn|switch) off",
    "check": r"check(?! ?out)|tick|(?:turn|switch) on",
    "fill": r"type(?: in)?|enter|fill(?: in| out)?|write|input|put|set",
    "choose": r"choose|pick|select",
    "click": r"(?:click|tap|press|hit|push)(?: on)?|open|follow|go to",
}
# These say something about the element too, so they stay a part of its name.
_LEANINGS: dict[Verb, str] = {
    "click": r"submit|send|run|start|perform|save|finish|complete",
    "fill": r"re-?type|re-?enter|repeat|provide|supply|give|specify|paste|key in",
    "check": r"toggle|enable|disable|mark",
}
_OPENING = re.compile(
    r"(?:(?:please|now|then),? )*(?:"
    + "|".join(f"(?P<{verb}>{said})" for verb, said in _VERBS.items())
    + r") (?P<rest>.+)",
    re.IGNORECASE,
)
_NOUNS: dict[Kind, str] = {
    "box": r"check ?box|tick ?box|radio(?: button)?|switch|toggle",
    "select": r"drop-? ?down(?: list| menu)?|select box",
    "field": r"(?:text |input )?(?:field|box|area|bar)|textbox|textarea|input",
    "link": r"link",
    "button": r"button|icon|tab",
}
_CALLED = r"(?:with|to|for|under|named|called|label+ed|that says|saying)"
_PLACE = re.compile(r" (?:in|on|under|for|of|from|inside|within|next to|beside|near) ", re.IGNORECASE)
_INTO = re.compile(r" (?:in|into|in to|as|for|from|under|on) ", re.IGNORECASE)
_WITH = re.compile(r" (?:with|to|as) ", re.IGNORECASE)
_A_PLACE = re.compile(r"\b(?:form|section|dialog|panel|page|row|card|header|footer)$", re.IGNORECASE)
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": -1}
_ORDINAL = re.compile(rf"({'|'.join(_ORDINALS)}) (.+)", re.IGNORECASE)
_LONGEST = 400
_MOST_READINGS = 40


@dataclass(frozen=True)
class Reading:
    target: str
    place: str = ""
    """The form, section or record that holds the target."""
    value: str | None = None
    """As written, with its quotes."""
    kind: Kind | None = None
    nth: int = 0


@dataclass(frozen=True)
class Command:
    verb: Verb
    """Empty where the sentence begins with no verb of a single step."""
    readings: tuple[Reading, ...]
    leaning: Verb = ""
    """The kind of step that another verb suggests."""


def is_quoted(text: str) -> bool:
    return (quote := QUOTED.match(text)) is not None and quote[0] == text


def unquoted(text: str) -> str:
    return text[1:-1] if is_quoted(text) else text


def _cuts(text: str, joint: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    masked = QUOTED.sub(lambda quote: "_" * len(quote[0]), text)
    # Joints overlap in "Sign in on the left".
    for at in range(len(masked)):
        if found := joint.match(masked, at):
            yield text[:at], text[found.end() :]


def _bare(text: str) -> str:
    return re.sub(r"^(?:the|a|an) ", "", text, flags=re.IGNORECASE)


def _named(reading: Reading) -> Iterator[Reading]:
    """As it stands, and without a noun such as "button" or an ordinal, which may also be in the label."""
    text = _bare(reading.target)
    yield replace(reading, target=unquoted(text))
    for kind, noun in _NOUNS.items():
        found = re.fullmatch(rf"(.+?) (?:{noun})", text, re.IGNORECASE) or re.fullmatch(
            rf"(?:{noun})(?: {_CALLED})? (.+)", text, re.IGNORECASE
        )
        if found:
            text, reading = _bare(found[1]), replace(reading, kind=kind)
            yield replace(reading, target=unquoted(text))
            break
    if counted := _ORDINAL.fullmatch(text):
        yield replace(reading, target=unquoted(counted[2]), nth=_ORDINALS[counted[1].lower()])


def _placed(text: str, value: str | None = None) -> Iterator[Reading]:
    cuts = list(_cuts(text, _PLACE))
    if not (cuts and _A_PLACE.search(text)):
        yield from _named(Reading(text, value=value))
    for target, place in cuts:
        if not re.fullmatch("|".join(_NOUNS.values()), _bare(target), re.IGNORECASE):
            yield from _named(Reading(target, unquoted(_bare(_A_PLACE.sub("", place).strip())), value))


def _valued(text: str) -> Iterator[Reading]:
    for value, target in _cuts(text, _INTO):
        if not _A_PLACE.search(target) or any(_cuts(target, _PLACE)):
            yield from _placed(target, value)
    for target, value in _cuts(text, _WITH):
        if not any(_cuts(target, _INTO)) or is_quoted(value) or _A_PLACE.search(target):
            yield from _placed(target, value)


def read_command(sentence: str) -> Command:
    text = re.sub(r"[.!]$", "", sentence.strip()[:_LONGEST].replace("\n", " "))
    opening = _OPENING.fullmatch(text)
    if opening is None:
        leaning: Verb = next(
            (verb for verb, said in _LEANINGS.items() if re.match(rf"(?i:{said})\b", text)), ""
        )
        return Command("", tuple(dict.fromkeys(_placed(text)))[:_MOST_READINGS], leaning)
    verb = next(verb for verb in _VERBS if opening[verb])
    readings = list(_valued(opening["rest"])) if verb in ("fill", "choose") else []
    # Where the sentence plainly says which part is the value, that part names no field.
    plain = [one for one in readings if one.kind or (verb == "fill" and is_quoted(one.value or ""))]
    if not plain:
        readings += _placed(opening["rest"])
    return Command(verb, tuple(dict.fromkeys(readings))[:_MOST_READINGS])
