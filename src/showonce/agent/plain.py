"""One plain step, such as "click Sign in", with no language model.

The ranking only suggests. A step is done where the sentence's words fit exactly one element.
"""

import re
from dataclasses import dataclass

from showonce.agent.commands import Command, Reading, is_quoted, read_command, unquoted
from showonce.agent.elements import Element, Kind, elements
from showonce.agent.ranking import place_fit, rank
from showonce.agent.vocabulary import AGAIN, notions, other_words, stems
from showonce.engine.stops import Parked
from showonce.page.snapshot import Snapshot
from showonce.program import steps as s
from showonce.program.template import literal
from showonce.values.text import fold

REFERENCE = "e1"
_TAKES: dict[str, tuple[Kind, ...]] = {
    "click": ("button", "link", "box", "field", "select"),
    "fill": ("field", "select"),
    "choose": ("select", "box", "button", "link"),
    "check": ("box",),
    "uncheck": ("box",),
}
_NEGATIONS = {"no", "not", "don", "never", "without", "undo", "cancel"}
# "my name" describes a value, and "Li and click Save" goes on to a second step.
_NO_VALUE = re.compile(r"^(?:my|the|your|our) |\b(?:and|then) |[,;] |[\"“]", re.IGNORECASE)
# Near enough to rank by, but "Offers" is not "Subscribe".
_LOOSE = {"newsletter", "terms", "subject", "message", "recover"}
_KEY = re.compile(r"(?:press|hit) (?:the )?(enter|escape)(?: key)?(?: (?:in|on) (.+?))?\.?", re.IGNORECASE)
_MOST_SHOWN = 3
_SAME, _SYNONYM, _PART = 3, 2, 1


@dataclass
class PlainStep:
    step: s.Step
    element: Element
    exact: bool
    """The sentence has the element's very words."""


def is_plain(sentence: str) -> bool:
    return bool(read_command(sentence).verb)


def _option(element: Element, text: str) -> str | None:
    return next((option.label for option in element.node.options if fold(option.label) == fold(text)), None)


def _closeness(target: str, element: Element) -> int:
    wanted, meant = stems(target), notions(target)
    if not wanted:
        return _SAME * (target == element.label)
    if any("".join(stems(name)) == "".join(wanted) for name in element.names):
        return _SAME - (fold(target) not in map(fold, element.names)) * (element.kind in ("button", "link"))
    said = element.said_notions or (element.notions if not element.names else frozenset())
    is_all = not other_words(target) and (element.kind == "box" or not other_words(element.label))
    is_tight = meant and (element.kind == "box" or not meant & _LOOSE)
    if is_tight and is_all and meant == said | ({AGAIN} if element.repeats else set()):
        return _SYNONYM
    spare = set(stems(element.label)) - set(wanted)
    is_part = set(wanted) <= set(stems(element.label)) and not spare & _NEGATIONS
    return _PART * (is_part and (not meant or meant == said or element.kind == "box"))


def _step(command: Command, reading: Reading, element: Element) -> s.Step | None:
    value = reading.value
    if command.verb in ("check", "uncheck"):
        return s.Check(check=REFERENCE, value="yes" if command.verb == "check" else "no")
    if command.verb == "click" or (command.verb == "choose" and element.kind != "select" and value is None):
        ticks = command.verb == "choose" and element.kind == "box"
        return s.Check(check=REFERENCE) if ticks else s.Click(click=REFERENCE)
    if (
        element.node.secret
        and not is_quoted(value or "")
        and notions(value or reading.target) == {"password"}
    ):
        return s.Fill(fill=REFERENCE, value=s.Secret(secret="password"))
    if value is None or (not is_quoted(value) and _NO_VALUE.search(value)):
        return None
    if element.kind == "select":
        return s.Choose(choose=REFERENCE, value=literal(unquoted(value)))
    return s.Fill(fill=REFERENCE, value=literal(unquoted(value))) if element.kind == "field" else None


def _lies_in(place: str, element: Element) -> bool:
    """Every word has to count, or "in the login form and click Go" would be half done."""
    return place_fit(place, element, by_purpose=not other_words(place) and len(notions(place)) == 1) == 1


def _fitting(snapshot: Snapshot, command: Command, reading: Reading) -> list[tuple[int, Element, s.Step]]:
    found: list[tuple[int, Element, s.Step]] = []
    for element in elements(snapshot):
        is_text = element.kind == "text" and command.verb == "click"
        if not element.node.visible or not (is_text or element.kind in _TAKES[command.verb]):
            continue
        option = (
            _option(element, reading.target) if (command.verb, reading.value) == ("choose", None) else None
        )
        closeness = _SAME if option else _closeness(reading.target, element)
        if not closeness or (is_text and closeness < _SAME):
            continue
        step = (
            s.Choose(choose=REFERENCE, value=literal(option)) if option else _step(command, reading, element)
        )
        if step and (not reading.place or _lies_in(reading.place, element)):
            found.append((closeness, element, step))
    for preferred in ({reading.kind}, _TAKES[command.verb][:3], _TAKES[command.verb]):
        found = [one for one in found if one[1].kind in preferred] or found
    found = [one for one in found if one[0] == max(closeness for closeness, *_ in found)]
    if reading.nth:
        return found[-1:] if reading.nth < 0 else found[reading.nth - 1 : reading.nth]
    return found


def _is_one_link(found: list[Element]) -> bool:
    addresses = {one.node.address("href") if one.kind == "link" else "#" for one in found}
    return len(addresses) == 1 and not any("#" in one or "javascript:" in one for one in addresses)


def _key_step(snapshot: Snapshot, key: str, field: str | None) -> PlainStep | None:
    """In the field that is named, or else in the one that has the focus."""
    if field:
        at = plain_step(snapshot, f'type "" into {field}').element
    else:
        focus = {document.focus for document in snapshot.documents}
        focused = [one for one in elements(snapshot) if one.node.id in focus and one.kind == "field"]
        if len(focused) != 1:
            return None
        at = focused[0]
    return PlainStep(
        s.Press(press="Enter" if key.lower() == "enter" else "Escape", at=REFERENCE), at, exact=False
    )


def plain_step(snapshot: Snapshot, sentence: str) -> PlainStep:
    """Raises `Parked`, with the likeliest elements, unless it is sure."""
    if (key := _KEY.fullmatch(sentence.strip())) and (pressed := _key_step(snapshot, key[1], key[2])):
        return pressed
    command = read_command(sentence)
    found = [one for reading in command.readings for one in _fitting(snapshot, command, reading)]
    best = max((closeness for closeness, *_ in found), default=0)
    ways = {(element, repr(step)): step for closeness, element, step in found if closeness == best}
    fitting = [element for element, _ in ways]
    if len(ways) == 1 or (ways and _is_one_link(fitting)):
        return PlainStep(next(iter(ways.values())), fitting[0], exact=best == _SAME)
    likeliest = fitting or [one.element for one in rank(snapshot, command) if one.score > 0]
    listed = ", ".join(
        f'the {one.kind} "{one.label[:60]}"' + (f' under "{one.section}"' if one.section else "")
        for one in likeliest[:_MOST_SHOWN]
    )
    raise Parked(
        f'No program fits "{sentence}", and it is unsure which step is meant, so nothing was done.'
        + (f" The likeliest: {listed}." if listed else "")
        + " Give one step in the words of the page, teach it with --instruction, or add --model."
    )
