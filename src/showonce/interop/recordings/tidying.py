"""From every click and key to what was meant: each field once, with what it held last."""

import re
from dataclasses import replace

from showonce.interop.recordings.deeds import ENTRIES, Deed, Recording
from showonce.interop.recordings.elements import Element

ARROWS = ("ArrowDown", "ArrowUp")
_PRESSED = ("Enter", "Escape", "Space")
# These move the caret or the view. What they do to a field's text is recorded as a change.
_EDITING = re.compile(
    r"((Shift|Control|Meta|Alt)\+)*(Arrow(Left|Right)|Home|End|Page(Up|Down)|Delete|Insert|CapsLock|NumLock"
    r"|Dead|Process|Unidentified|AltGraph)|((Shift|Control|Meta|Alt)\+)+(Backspace|Arrow(Up|Down))"
    r"|(Shift\+)?(Control|Meta)\+(Shift\+)?[acvxyzACVXYZ]|Shift\+Enter|(Alt|Meta)\+Tab"
)
_TYPED = re.compile(r"(?:Shift\+|Control\+Alt\+|Alt\+)?(.|Backspace|Space)", re.DOTALL)
_MOST_TABS = 100


class _Tidier:
    def __init__(self, recording: Recording) -> None:
        self.kept: list[Deed] = []
        self._recording = recording
        self._fields = [deed.on for deed in recording.deeds if deed.verb in ("fill", "choose")]
        self._focus: Element | None = None
        self._tabs = 0
        self._hover: Deed | None = None

    @property
    def _last(self) -> Deed | None:
        return self.kept[-1] if self.kept else None

    def _follows_its_label(self, field: Element) -> bool:
        """A click on a label is passed on to its field, and may be recorded for both."""
        last = self._last
        if last is None or last.verb != "click" or last.on.tag != "label" or field.tag == "label":
            return False
        return last.on.label == field.label != "" or last.on.attribute("for") == field.attribute("id") != ""

    def _enter(self, deed: Deed) -> None:
        last = self._last
        breaks_a_line = last and last.is_key("Enter") and last.is_on(deed.on) and "\n" in deed.value
        if breaks_a_line or self._follows_its_label(deed.on):
            self.kept.pop()
        for at in reversed(range(len(self.kept))):
            earlier = self.kept[at]
            if not (earlier.verb in ENTRIES or earlier.is_key(*ARROWS)) or earlier.arrives_at is not None:
                break
            if earlier.is_on(deed.on):
                del self.kept[at]
        self.kept.append(deed)

    def _click(self, deed: Deed) -> None:
        element, last = deed.on, self._last
        in_select = element.tag == "option" and last is not None and last.verb in ENTRIES
        if in_select or any(map(element.is_same, self._fields)):
            return None
        if element.tag in ("body", "html"):
            return self._recording.idle.append("click on the background")
        if deed.verb == "double click":
            return self._recording.refuse(deed.place, "a double click can be taught, but not imported")
        if self._follows_its_label(element):
            self.kept.pop()
        hover, self._hover = self._hover, None
        self.kept.append(replace(deed, hover=hover.element if hover and not hover.is_on(element) else None))
        return None

    def _type(self, deed: Deed, key: str, following: Deed | None) -> None:
        """A player types such a key into the field that has the focus."""
        if following and following.verb in ENTRIES and (self._tabs or following.is_on(self._focus)):
            return None
        if self._focus is None or self._tabs:
            return self._recording.refuse(
                deed.place, "it types into a field that the recording does not name"
            )
        last, field = self._last, self._focus.as_field()
        text = last.value if last and last.verb == "fill" and last.is_on(field) else ""
        if last and last.verb == "click" and last.is_on(field):
            self.kept.pop()
        text = text[:-1] if key == "Backspace" else text + (" " if key == "Space" else key)
        return self._enter(Deed("fill", deed.place, field, [text]))

    def _key(self, deed: Deed, following: Deed | None) -> None:
        key, last = deed.value, self._last
        if deed.element and not deed.is_on(self._focus):
            self._focus, self._tabs = deed.element, 0
        in_text = not self._tabs and last is not None and last.verb == "fill"
        if key in ("Tab", "Shift+Tab"):
            self._tabs += 1 if key == "Tab" else -1
        elif (typed := _TYPED.fullmatch(key)) and (key != "Space" or in_text):
            self._type(deed, typed[1], following)
        elif key in (*_PRESSED, *ARROWS) and self._focus and 0 <= self._tabs <= _MOST_TABS:
            self.kept.append(replace(deed, element=self._focus, tabs=self._tabs))
        elif key in (*_PRESSED, *ARROWS):
            self._recording.refuse(deed.place, f"{key} goes to an element that the recording does not name")
        elif not _EDITING.fullmatch(key):
            self._recording.refuse(deed.place, f"a program cannot press {key[:40]}")
        elif self._tabs and key.startswith("Arrow") and not (following and following.verb in ENTRIES):
            self._recording.refuse(deed.place, "the recording does not say what the arrow key chose")

    def take(self, deed: Deed, following: Deed | None) -> None:
        """`following` is the next deed that is no key."""
        if deed.verb == "hover":
            self._hover = deed
            return self._recording.idle.append("hovering")
        if deed.verb == "key":
            self._key(deed, following)
        elif deed.verb in ENTRIES:
            self._enter(deed)
        elif deed.verb in ("click", "double click"):
            self._click(deed)
        else:
            self.kept.append(deed)
        if deed.verb in (*ENTRIES, "click", "double click", "go", "close"):
            self._focus, self._tabs = deed.element, 0
        if deed.arrives_at is not None:
            self._focus = None
        return None


def tidied(recording: Recording) -> list[Deed]:
    tidier, following = _Tidier(recording), None
    pairs: list[tuple[Deed, Deed | None]] = []
    for deed in reversed(recording.deeds):
        pairs.append((deed, following))
        following = following if deed.verb == "key" else deed
    for pair in reversed(pairs):
        tidier.take(*pair)
    return tidier.kept
