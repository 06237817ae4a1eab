"""What lies around the work on a row: the first address, notices, and the way out."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from showonce.errors import BadInput
from showonce.interop.recordings.deeds import CHECKS, ENTRIES, Deed, Recording
from showonce.page import wording

_BLANK_TAB = ("about:", "chrome:", "edge:", "data:,")
_CONSENT = re.compile(
    r"cookie|onetrust|cookiebot|didomi|consent[-_ ]?(?:banner|bar|dialog|modal)", re.IGNORECASE
)
_SIGNS_OUT = re.compile(r"(?:log|sign) ?(?:out|off)|abmelden|déconnexion|cerrar sesión", re.IGNORECASE)


def _check_address(deed: Deed, recording: Recording) -> None:
    try:
        parts = urlsplit(deed.value)
    except ValueError:
        return recording.refuse(deed.place, "that is no address")
    if parts.password:
        recording.refuse(deed.place, "its address holds a password")
    elif not parts.scheme:
        recording.refuse(deed.place, "its address is not whole, and there is no base URL")
    elif parts.scheme != "file" and not (parts.scheme in ("http", "https") and parts.netloc):
        recording.refuse(deed.place, "only http, https and file addresses can be opened")
    return None


def split_start(deeds: Sequence[Deed], recording: Recording) -> tuple[str, list[Deed]]:
    """The first address, and what is done from there. Raises `BadInput` with all that was refused."""
    rest = list(deeds)
    while rest[1:] and rest[0].verb == rest[1].verb == "go" and rest[0].value.startswith(_BLANK_TAB):
        del rest[0]
    for deed in rest:
        if deed.verb == "go":
            _check_address(deed, recording)
    recording.check()
    if not rest or rest[0].verb != "go":
        raise BadInput(
            f"{recording.name} does not begin by opening an address. Record the job from its first page."
        )
    return rest[0].value, rest[1:]


def dismisses(deed: Deed) -> bool:
    """Whether it answers a cookie banner, which a run does only when that is in the way."""
    if deed.verb != "click" or deed.on.role in ("checkbox", "radio") or deed.on.tag == "label":
        return False
    about_cookies = any(map(_CONSENT.search, deed.on.selectors))
    agrees = deed.on.mentions(wording.AGREES) or wording.DISMISSES.fullmatch(deed.on.label)
    return bool(about_cookies and agrees)


def without_way_out(deeds: Sequence[Deed], recording: Recording) -> list[Deed]:
    """A run returns to where rows begin by itself, and stays signed in for the next."""
    rest = list(deeds)
    acts = [at for at, deed in enumerate(rest) if deed.verb not in (*CHECKS, "go", "close")]
    if acts and rest[acts[-1]].verb == "click" and rest[acts[-1]].on.mentions(_SIGNS_OUT):
        del rest[acts[-1] :]
        recording.idle.append("signing out")
    while rest and rest[-1].verb == "go" and any(deed.verb in (*ENTRIES, "click") for deed in rest):
        del rest[-1]
        recording.idle.append("opening a last address")
    return rest
