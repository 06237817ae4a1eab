"""The JSON of Chrome DevTools Recorder, as the schema of @puppeteer/replay defines it."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from showonce.interop.recordings.deeds import MOST_STEPS, Deed, Recording
from showonce.interop.recordings.elements import HOP, Element
from showonce.page.request import same_site

_IDLE = ("setViewport", "scroll", "emulateNetworkConditions")
_WHY_NOT = {
    "waitForExpression": "a program holds no code. Wait for an element instead",
    "customStep": "only the extension that made it knows what it does",
}
_KEYS = {"NumpadEnter": "Enter", "\r": "Enter", "\n": "Enter", " ": "Space"}
_MODIFIER = re.compile(r"(Shift|Control|Meta|Alt)(?:Left|Right)?")
_TEXT_PROPERTIES = {"textContent", "innerText"}
_PSEUDO = re.compile(r"""::-p-(aria|text|xpath)\(\s*(["']?)(.*)\2\s*\)""", re.DOTALL)

_Part = Annotated[str, Field(min_length=1)]


class _Event(BaseModel):
    type: Literal["navigation"]
    url: str = ""


class _Step(BaseModel):
    type: str
    target: str = "main"
    frame: list[int] = []
    selectors: list[_Part | Annotated[list[_Part], Field(min_length=1)]] = []
    asserted: list[_Event] = Field(default=[], alias="assertedEvents")
    url: str | None = None
    value: str | None = None
    key: str | None = None
    button: str = "primary"
    operator: Literal[">=", "==", "<="] = ">="
    count: int = 1
    visible: bool = True
    properties: dict[str, Any] = {}
    attributes: dict[str, str] = {}


class Flow(BaseModel):
    steps: list[_Step] = Field(max_length=MOST_STEPS)


def _part(written: str) -> str:
    """One spelling for the several that Puppeteer reads."""
    if pseudo := _PSEUDO.fullmatch(written):
        inner = re.sub(r"\\(.)", r"\1", pseudo[3])
        return f"{pseudo[1]}/{inner}"
    written = re.sub(r"^(aria|text|xpath|pierce)=", r"\1/", written)
    if re.match("(aria|text|xpath)/", written):
        return written
    return re.sub(r"\s*>>>(>?)\s*", lambda deep: HOP if deep[1] else f"{HOP}pierce/", written)


class _Reader:
    def __init__(self, flow: Flow, name: str) -> None:
        self.recording = Recording(name)
        self._closed = {step.target for step in flow.steps if step.type == "close"}
        self._address = ""
        self._held: list[str] = []
        self._place = ""

    def _is_a_tab(self, step: _Step) -> bool:
        """`target` is the address of another tab, or of a frame that comes from another site."""
        is_other = step.target not in ("main", "")
        return is_other and (step.target in self._closed or same_site(step.target, self._address))

    def _element(self, step: _Step) -> Element:
        chains = ([one] if isinstance(one, str) else one for one in step.selectors)
        is_tab = self._is_a_tab(step)
        framed = bool(step.frame) or not (is_tab or step.target in ("main", ""))
        return Element(tuple(HOP.join(map(_part, chain)) for chain in chains), (), int(is_tab), framed)

    def _key(self, step: _Step, key: str) -> Deed | None:
        modifier = _MODIFIER.fullmatch(key)
        if modifier:
            self._held = [one for one in self._held if one != modifier[1]]
            self._held += [modifier[1]] * (step.type == "keyDown")
        if modifier or step.type == "keyUp":
            return None
        return Deed("key", self._place, values=["+".join([*self._held, _KEYS.get(key, key)])])

    def _wait(self, step: _Step) -> Deed | str:
        element, said = self._element(step), list(map(str, step.properties.values()))
        if step.attributes or not (
            step.properties.keys() <= _TEXT_PROPERTIES or [*step.properties] == ["value"]
        ):
            return "of an element's attributes and properties, only its text and its value can be checked"
        if step.count not in (0, 1) or (step.count, step.operator) in ((0, ">="), (1, "<=")):
            return "elements cannot be counted. Wait for one to be there, or to be gone"
        is_there = step.visible == bool(step.count)
        if said and is_there:
            return Deed("holds" if "value" in step.properties else "says", self._place, element, said[:1])
        if said:
            return "a text can be waited for, but not its going"
        return Deed("shows" if is_there else "hides", self._place, element)

    def _deed(self, step: _Step) -> Deed | str | None:
        """A text says why there is none."""
        place = self._place
        match step.type:
            case "click" | "doubleClick" | "hover" | "change" | "waitForElement" if not step.selectors:
                return 'it has no "selectors"'
            case "click" | "doubleClick" if step.button != "primary":
                return "only the primary mouse button can be clicked"
            case "click" | "doubleClick":
                return Deed("click" if step.type == "click" else "double click", place, self._element(step))
            case "hover":
                return Deed("hover", place, self._element(step))
            case "change" if step.value is not None:
                # The recorder drops the key that went with a change, and can miss its modifier's release.
                self._held = []
                return Deed("fill", place, self._element(step).as_field(), [step.value], by_value=True)
            case "keyDown" | "keyUp" if step.key is not None:
                return self._key(step, step.key)
            case "navigate" if step.url is not None:
                self._address = step.url
                return Deed("go", place, values=[step.url])
            case "close" if self._is_a_tab(step):
                return Deed("close", place)
            case "waitForElement":
                return self._wait(step)
            case "change" | "keyDown" | "keyUp" | "navigate":
                return f'it has no "{ {"change": "value", "navigate": "url"}.get(step.type, "key") }"'
            case kind if kind in (*_IDLE, "close"):
                self.recording.idle.append(kind)
                return None
        return _WHY_NOT.get(step.type, "the Recorder's schema has no such step")

    def read(self, number: int, step: _Step) -> None:
        self._place = f"step {number} ({step.type[:40]})"
        deed, deeds = self._deed(step), self.recording.deeds
        if isinstance(deed, str):
            return self.recording.refuse(self._place, deed)
        deeds += [deed] if deed else []
        # A page that Enter loads is noted on whatever was recorded last, such as the key's release.
        if step.asserted and deeds and deeds[-1].verb != "go":
            deeds[-1].arrives_at = step.asserted[0].url
            self._held = []
            if step.target == "main" and not step.frame:
                self._address = step.asserted[0].url or self._address
        return None


def read_flow(flow: Flow, name: str) -> Recording:
    reader = _Reader(flow, name)
    for number, step in enumerate(flow.steps, 1):
        reader.read(number, step)
    return reader.recording
