"""The commands of Selenium IDE, versions 3 and 4."""

import re
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser

from showonce.errors import Ask
from showonce.interop.recordings import side
from showonce.interop.recordings.deeds import Deed, Recording, Verb
from showonce.interop.recordings.elements import Element
from showonce.interop.recordings.side import VARIABLE, Command, Project
from showonce.page.wording import SAVES
from showonce.program.steps import Dialog
from showonce.program.template import Slot, literal

_IDLE = (
    "setWindowSize", "pause", "setSpeed", "echo", "debugger", "mouseOut", "mouseMoveAt",
    "waitForElementEditable", "assertEditable", "verifyEditable",
)  # fmt: skip
_ON_AN_ELEMENT: dict[str, Verb] = {
    **dict.fromkeys(("click", "clickAt", "mouseDown", "mouseDownAt"), "click"),
    **dict.fromkeys(("doubleClick", "doubleClickAt"), "double click"),
    "mouseOver": "hover",
    **dict.fromkeys(("assertElementPresent", "verifyElementPresent"), "shows"),
    **dict.fromkeys(("waitForElementPresent", "waitForElementVisible"), "shows"),
    **dict.fromkeys(("assertElementNotPresent", "verifyElementNotPresent"), "hides"),
    **dict.fromkeys(("waitForElementNotPresent", "waitForElementNotVisible"), "hides"),
}
# The first group says that the dialog is still to come.
_ANSWER = re.compile(
    r"(?:choose(?:Ok|Cancel)|answer)(OnNext)(?:Confirmation|Prompt)|(?:accept|dismiss)(?:Alert|Confirmation)"
    r"|(?:answer|dismiss)Prompt|webdriver(?:Choose(?:Ok|Cancel)|Answer)OnVisible(?:Confirmation|Prompt)"
)
_SCROLLS = re.compile(r"window\.scroll(?:To|By)?\([\d\s,.-]*\);?")
_KEY = re.compile(r"\$\{KEY_(\w+)\}")
_KEYS = {"RETURN": "Enter", "ESC": "Escape", "BKSP": "Backspace", "BACK_SPACE": "Backspace", "DEL": "Delete"}
_KEYS |= {way.upper(): f"Arrow{way}" for way in ("Up", "Down", "Left", "Right")}
_WHY_NOT = (
    (r"(execute|run)\w*Script", "a program holds no code"),
    (
        r"if|else(If)?|end|while|do|repeatIf|times|forEach",
        "a recording cannot branch or loop. The rows repeat it",
    ),
    (r"store\w+", "values cannot be read from a recording's pages. Pick them while teaching"),
    (r"run", "the project has no test of that name"),
)


class _Refused(Exception):
    """The text is the reason."""


def _is_a_wrapper(element: Element) -> bool:
    return element.tag in ("body", "div", "span", "form", "fieldset", "ul", "td") and not element.mentions(
        SAVES
    )


class _Reader:
    def __init__(self, project: Project, name: str) -> None:
        self.recording = Recording(name)
        self._deeds = self.recording.deeds
        self._base = project.url or ""
        self._variables: dict[str, str] = {}
        self._windows: dict[str, int] = {}
        self._window = self._frames = 0
        self._pressed: Deed | None = None
        self._next_dialog: Dialog | None = None
        self._place = ""

    def _text(self, text: str | None) -> str:
        return side.interpolated(text, self._variables)

    def _known(self, text: str | None) -> str:
        if unknown := VARIABLE.search(meant := self._text(text)):
            raise _Refused(f"the variable {unknown[1][:40]} is never stored")
        return meant

    def _element(self, command: Command) -> Element:
        first = side.selector_for(self._known(command.target))
        if first is None:
            raise _Refused("its locator is none of id=, name=, css=, xpath=, linkText= and partialLinkText=")
        others = filter(None, (side.selector_for(self._text(one[0])) for one in command.targets or () if one))
        alternatives = tuple(dict.fromkeys(others))
        selectors, outdated = (alternatives, ()) if first in alternatives else ((), alternatives)
        return Element(tuple(dict.fromkeys((first, *selectors))), outdated, self._window, self._frames > 0)

    def _add(self, verb: Verb, element: Element | None = None, *values: str) -> Deed:
        self._pressed = None
        self._deeds.append(deed := Deed(verb, self._place, element, list(values)))
        if self._next_dialog and verb in ("click", "key"):
            deed.dialogs, self._next_dialog = [self._next_dialog], None
        return deed

    def _select(self, command: Command) -> None:
        element, option = self._element(command).as_field(), self._text(command.value)
        kind, _, rest = option.partition("=")
        if kind in ("index", "id") and rest:
            raise _Refused("an option must be named by label= or value=")
        option = rest.removeprefix("mostly-equals:") if kind in ("label", "value") and rest else option
        last = next((deed for deed in reversed(self._deeds) if deed.verb != "click"), None)
        chosen = last.values if last and last.verb == "choose" and last.is_on(element) else []
        if command.command == "removeSelection" and option not in chosen:
            raise _Refused("only an option that the recording has chosen can be taken away")
        if command.command == "removeSelection":
            chosen.remove(option)
        elif command.command == "addSelection" and chosen:
            chosen.append(option)
        else:
            self._add("choose", element, option).by_value = kind == "value"

    def _send_keys(self, command: Command) -> None:
        element = self._element(command).as_field()
        for at, piece in enumerate(_KEY.split(self._text(command.value))):
            last = self._deeds[-1] if self._deeds else None
            typing = last if last and last.verb == "fill" and last.is_on(element) else None
            key = _KEYS.get(piece, piece.title().replace("_", "")) if at % 2 else None
            if typing and key in (None, "Backspace", "Space"):
                typing.values = [
                    typing.value[:-1] if key == "Backspace" else typing.value + (" " if key else piece)
                ]
            elif key:
                self._add("key", element, key)
            elif piece and at > 0 and last and last.is_key("Tab"):
                raise _Refused("text after a Tab goes to a field that the recording does not name")
            elif piece:
                self._add("fill", element, piece)

    def _answer(self, name: str, command: Command, *, to_come: bool) -> None:
        declines = re.search("Cancel|dismiss", name) is not None
        reply = self._text(command.target) if "answer" in name.lower() else None
        answer = Dialog(says="*", answer="cancel" if declines else "ok")
        # The text is made a template later, like the question.
        answer = answer.model_copy(update={"text": reply})
        if to_come:
            self._next_dialog = answer
        elif "Alert" not in name:
            self._amend_dialog(answer=answer.answer, text=reply)

    def _amend_dialog(self, **changes: object) -> None:
        deed = next((one for one in reversed(self._deeds) if one.verb in ("click", "key", "choose")), None)
        if deed is None:
            raise _Refused("no step before it could have opened a dialog")
        deed.dialogs = [(deed.dialogs or [Dialog(says="*")])[0].model_copy(update=changes)]

    def _mouse(self, name: str, command: Command) -> None:
        """A press that redraws what it lands on is recorded as a press, a release and a click around both."""
        element, pressed = self._element(command), self._pressed
        if name.startswith("mouseUp"):
            if pressed is None or (name == "mouseUpAt" and not pressed.is_on(element)):
                raise _Refused("a drag cannot be imported")
        elif name == "click" and pressed and (pressed.is_on(element) or _is_a_wrapper(element)):
            self._pressed = None
        else:
            deed = self._add(_ON_AN_ELEMENT[name], element)
            self._pressed = deed if name.startswith("mouseDown") else None

    def _go_to_window(self, name: str, command: Command) -> None:
        target = (command.target or "").strip()
        if name == "storeWindowHandle":
            self._windows[target] = self._window
        elif name == "selectFrame":
            self._frames = {"relative=top": 0, "relative=parent": max(self._frames - 1, 0)}.get(
                target, self._frames + 1
            )
        elif name == "close":
            self._add("close") if self._window else self.recording.idle.append(name)
        elif (handle := re.fullmatch(r"handle=\$\{(.*)\}", target)) and handle[1] in self._windows:
            self._window, self._frames = self._windows[handle[1]], 0
        else:
            raise _Refused("it names no window that the recording has opened or stored")

    def _read(self, name: str, command: Command) -> None:
        if name in _ON_AN_ELEMENT or name in ("mouseUp", "mouseUpAt"):
            return self._mouse(name, command)
        if answer := _ANSWER.fullmatch(name):
            return self._answer(name, command, to_come=bool(answer[1]))
        match name:
            case "open":
                self._frames = 0
                self._add("go", None, urljoin(self._base, self._known(command.target)))
            case "store":
                self._variables[(command.value or "").strip()] = self._text(command.target)
            case "type" if _KEY.search(command.value or ""):
                self._send_keys(command)
            case "type" | "assertValue" | "verifyValue" | "assertSelectedLabel" | "verifySelectedLabel":
                element = self._element(command).as_field()
                self._add("fill" if name == "type" else "holds", element, self._text(command.value))
            case "assertText" | "verifyText" | "waitForText":
                self._add("says", self._element(command), self._text(command.value))
            case "editContent":
                text = LexborHTMLParser(
                    re.sub(r"</(p|div|li)>|<br\s*/?>", "\n", self._text(command.value))
                ).text()
                self._add("fill", self._element(command).as_field(), text.strip())
            case "check" | "uncheck":
                self._add("check", self._element(command), "yes" if name == "check" else "no")
            case "select" | "addSelection" | "removeSelection":
                self._select(command)
            case "sendKeys":
                self._send_keys(command)
            case "submit":
                self._add("key", None, "Enter")
            case "assertTitle" | "verifyTitle":
                text = side.xpath_text(self._known(command.target))
                title = f"xpath//html[contains(normalize-space(//title), {text})]"
                self._add("shows", Element((title,), (), self._window))
            case "assertAlert":
                self._add("says", None, self._text(command.target))
            case "assertConfirmation" | "assertPrompt":
                self._amend_dialog(says=self._text(command.target))
            case "storeWindowHandle" | "selectWindow" | "selectFrame" | "close":
                self._go_to_window(name, command)
            case _ if name in _IDLE:
                self.recording.idle.append(name)
            case "runScript" if _SCROLLS.fullmatch(self._text(command.target)):
                self.recording.idle.append("runScript that scrolls")
            case _:
                reasons = (reason for pattern, reason in _WHY_NOT if re.fullmatch(pattern, name))
                raise _Refused(next(reasons, "a program has no such step"))
        return None

    def read(self, place: str, command: Command) -> None:
        self._place, name = place, (command.command or "").strip()
        if command.skip or name.startswith("//"):
            self.recording.idle.append(f"{name.lstrip('/')[:40]} that is switched off")
        elif name:
            try:
                self._read(name, command)
            except _Refused as refusal:
                self.recording.refuse(place, str(refusal))
            if command.opensWindow:
                self._windows[command.windowHandleName] = self._window + 1


def read_project(project: Project, name: str, *, test: str | None, ask: Ask) -> Recording:
    reader = _Reader(project, name)
    for place, command in side.commands_of(project, side.chosen_tests(project, name, test, ask), name):
        reader.read(place, command)
    for deed in reader.recording.deeds:
        # A variable that nothing stores is one that a runner would be given: a column.
        pieces = VARIABLE.split(deed.value)
        if len(pieces) > 1 and all(name.strip() for name in pieces[1::2]):
            parts = (str(Slot(text.strip())) if at % 2 else literal(text) for at, text in enumerate(pieces))
            deed.template = "".join(parts)
    return reader.recording
