"""Which deeds save something, when no request was recorded.

The one that ends the typing commits, and must show that it was accepted. Any other that could write is
guarded like a commit, and the run sees whether it does. Only what plainly cannot save goes unguarded: the
links that lead to the form, ticks and tabs, and searches.
"""

import re
from collections.abc import Sequence

from showonce.interop.recordings.deeds import ENTRIES, Deed
from showonce.page import wording

_TOGGLES = ("radio", "checkbox", "switch", "option", "tab")
_ABOUT_A_SIGN_IN = re.compile(
    r"remember|(?:keep|stay).*(?:signed|logged)|(?:show|toggle|reveal).*pass|\beye\b", re.IGNORECASE
)
_SEARCH_FIELD = re.compile(r"search|filter|query|^q$|such|recherche|buscar", re.IGNORECASE)
# As a link, this leads to a blank form.
_BEGINS = re.compile(r"\W*(?:add|create|new|register)\b", re.IGNORECASE)
_CONFIRMS = re.compile(r"\W*(?:yes|ok(?:ay)?|ja|oui|s[ií]|continue|proceed)\b", re.IGNORECASE)


def _searches(deed: Deed) -> bool:
    return deed.on.role == "searchbox" or deed.on.mentions(_SEARCH_FIELD)


def leaves_the_form_alone(deed: Deed) -> bool:
    """Whether it is a click or a key that cannot send the form."""
    if deed.arrives_at is not None:
        return False
    if deed.verb == "key":
        return not deed.is_key("Enter")
    element = deed.on
    plain = element.role in _TOGGLES or element.tag in ("label", "select", "textarea", "summary")
    return plain or element.mentions(_ABOUT_A_SIGN_IN)


def _is_link(deed: Deed) -> bool:
    return deed.verb == "click" and deed.on.role == "link"


def _says_save(deed: Deed) -> bool:
    if deed.verb == "key":
        return False
    if _is_link(deed):
        return bool(wording.SAVES.search(deed.on.words)) and not _BEGINS.match(deed.on.words)
    return deed.on.mentions(wording.SAVES)


def _only_looks(deed: Deed) -> bool:
    if deed.verb == "key":
        return _searches(deed)
    return bool(wording.LOOKS.search(deed.on.words)) and not wording.SAVES.search(deed.on.words)


def _final(senders: Sequence[Deed]) -> Deed | None:
    """Which of the deeds after the typing saves it. "Save" may only ask, and "Yes" do it."""
    named = [at for at, deed in enumerate(senders) if _says_save(deed)]
    if not named:
        return next((deed for deed in reversed(senders) if not _is_link(deed)), None)
    confirming = (deed for deed in reversed(senders[named[-1] :]) if _CONFIRMS.match(deed.on.words))
    return next(confirming, senders[named[-1]])


def find_commits(deeds: Sequence[Deed]) -> tuple[set[Deed], set[Deed]]:
    """Those that save, and those that may."""
    entries = [at for at, deed in enumerate(deeds) if deed.verb in ENTRIES]
    kept = [at for at in entries if not _searches(deeds[at])]
    begun, typed = ((kept or entries)[0], (kept or entries)[-1]) if entries else (0, -1)
    acts = [(at, deed) for at, deed in enumerate(deeds) if deed.verb in ("click", "key")]
    senders = [
        (at, deed)
        for at, deed in acts
        if not (leaves_the_form_alone(deed) or _only_looks(deed) or (at < begun and _is_link(deed)))
    ]
    late = [deed for at, deed in senders if at > typed]
    final = _final(late)
    if final is None and kept:
        # Something has to save what was typed: a link, a tick, or the field itself.
        looked = any(at > typed and _only_looks(deed) for at, deed in acts)
        others = [deeds[typed], *(deed for at, deed in acts if at > typed)]
        final = late[-1] if late else None if looked else others[-1]
    elif final is None and acts and leaves_the_form_alone(acts[-1][1]):
        final = acts[-1][1]
    # A site may save through a plain address, which no request would give away.
    sure = {deed for at, deed in senders if at > begun and _says_save(deed) and deed.arrives_at is not None}
    sure |= {final} if final else set()
    return sure, {deed for _, deed in senders} - sure
