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
_SEARCH_FIELD = re.compile(r"\b(?:search\w*|filter|query|q|such\w*|recherche|buscar)\b", re.IGNORECASE)
_HARMLESS = re.compile(
    r"search|find|filter|look ?up|preview|such|vorschau|cherche|aperçu|buscar", re.IGNORECASE
)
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


def _is_harmless(deed: Deed) -> bool:
    """Unlike a search, "Verify" or "Review" may well change a record."""
    return _only_looks(deed) and (deed.verb == "key" or bool(_HARMLESS.search(deed.on.words)))


def _final(senders: Sequence[Deed]) -> Deed | None:
    """Which of the deeds after the typing saves it. "Save" may only ask, and "Yes" do it."""
    named = [at for at, deed in enumerate(senders) if _says_save(deed) and not _BEGINS.match(deed.on.words)]
    if not named:
        return next((deed for deed in reversed(senders) if not _is_link(deed)), None)
    last = named[-1]
    return next((deed for deed in reversed(senders[last:]) if _CONFIRMS.match(deed.on.words)), senders[last])


def find_commits(deeds: Sequence[Deed]) -> tuple[set[Deed], set[Deed]]:
    """Those that save, and those that may."""
    entries = [at for at, deed in enumerate(deeds) if deed.verb in ENTRIES]
    kept = [at for at in entries if not _searches(deeds[at])]
    begun, typed = ((kept or entries)[0], (kept or entries)[-1]) if entries else (0, -1)
    acts = {at: deed for at, deed in enumerate(deeds) if deed.verb in ("click", "key")}
    last = max(acts, default=-1)

    def could_write(at: int, deed: Deed) -> bool:
        leads_to_the_form = at < begun and _is_link(deed) and not _says_save(deed)
        return not (leaves_the_form_alone(deed) or leads_to_the_form or (_is_harmless(deed) and at < last))

    senders = {at: deed for at, deed in acts.items() if could_write(at, deed)}
    late = [deed for at, deed in senders.items() if at > typed]
    saving = [deed for deed in late if not _only_looks(deed)]
    final = _final(saving)
    if final is None and kept and saving:
        final = saving[-1]
    elif final is None and not late and (kept or (acts and last > typed)):
        # Something has to save it: the last tick, or the field itself.
        final = deeds[max(last, typed)]
    # A site may save through a plain address, which no request would give away. "Add" brings another line.
    loading = (deed for at, deed in senders.items() if at > begun and deed.arrives_at is not None)
    sure = {deed for deed in loading if _says_save(deed) and not _BEGINS.match(deed.on.words)}
    sure |= {final} if final else set()
    return sure, set(senders.values()) - sure
