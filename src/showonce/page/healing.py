"""Finding a target again on a page that has changed, or refusing to.

The best-scoring element is often the neighbour of one that is gone, so a score never decides alone:

1. Keep the elements of a kind that can do the step, and score them (`likeness`).
2. Drop those that are known to be something else: they stood beside the original, or mean something else.
3. Ask what ties each to the original: its words, or a key (an attribute that identifies it). The weaker the
   tie, the higher the score it needs. With no tie, no score is enough.
4. The best of the rest wins if it is clearly ahead.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

from showonce.page import traits
from showonce.page.likeness import Likeness, is_field, points
from showonce.page.relabelling import Change, action, numbers, terms
from showonce.page.snapshot import Node, Snapshot
from showonce.program.fingerprint import Fingerprint

# The share of the unchanged element's score that a winner needs.
_ENOUGH = 0.25  # With the same words or key. A redesign leaves a field little more than its label.
_ENOUGH_TO_COMMIT = 0.45  # Words alone do not reach this when the attributes and neighbours are gone.
_ENOUGH_IF_LOOSE = 0.5  # With only similar words, half of everything has to agree.
_ENOUGH_IF_NAMELESS = 0.7  # With neither words nor key, most things have to.
_NEVER = math.inf
# The lead over the runner-up that a winner needs, in points.
_LEAD = 0.6  # More than a shared tag, or one far neighbour.
_LEAD_TO_COMMIT = 1.2  # More than any one weak trait.
_LEAD_IF_ALIKE = 0.15  # Between links to one address a mistake is harmless, so place may decide.
# Likenesses, from 0 to 1.
_SAME_SECTION = 0.6  # "Billing" and "Billing address" pass; "Billing address" and "Shipping address" do not.
_SIMILAR_ADDRESS = 0.5  # Most of the host and path is kept.
# Reading an element's surroundings is the slow part, so only this many get that far.
_SHORTLIST = 60
_SHOWN = 3

# The kinds that can take what was meant for another. Any kind not listed is only replaced by itself.
_STAND_INS = {
    **dict.fromkeys(traits.PRESSED, traits.PRESSED),
    "": traits.PRESSED | {""},
    "text": frozenset({"text", "typeahead"}),
    "number": frozenset({"number", "text"}),
    "choice": frozenset({"choice", "typeahead"}),
    "typeahead": frozenset({"typeahead", "choice", "text"}),
}
# A counted id or name passes to the next element when one is removed. Some count in letters: `:rb:`.
_COUNTED = re.compile(r"\d|(?<![a-z])[:«_]r_?[a-z]{1,2}[:»_]")


@dataclass(frozen=True)
class Healing:
    winner: Node | None
    """The element to act on. None if it is gone or hidden, or if no element is clearly it."""
    candidates: list[Node]
    """The best few, to show the user. The winner, if any, comes first."""


def heal(
    snapshot: Snapshot, fingerprint: Fingerprint, *, strict: bool = False, among: Iterable[Node] | None = None
) -> Healing:
    """Find the element that `fingerprint` was taken of.

    `strict` is for a step that commits, and demands more. `among` limits who may win.
    """
    kinds = _STAND_INS.get(fingerprint.kind, {fingerprint.kind})
    found = [
        Likeness(fingerprint, node)
        for node in (snapshot.nodes if among is None else dict.fromkeys(among))
        if traits.kind_of(node) in kinds
        and (fingerprint.kind in ("", "clickable") or traits.opens(node) or not traits.is_part(node))
    ]
    found.sort(key=lambda one: points(one.own), reverse=True)
    drawn = [one for one in found if one.node.visible or not fingerprint.box]
    ranked = sorted(drawn[:_SHORTLIST], key=lambda one: one.score, reverse=True)
    fit = [one for one in ranked if one.share >= _needed(one, strict=strict) and not _is_another(one, ranked)]
    clear = (
        bool(fit)
        and all(_beats(fit[0], other, strict=strict) for other in fit[1:])
        and not _stands_in_for_hidden(fit[0], found)
    )
    shown = [one.node for one in dict.fromkeys([*fit, *ranked])][:_SHOWN]
    return Healing(shown[0] if clear else None, shown)


def _is_another(one: Likeness, ranked: list[Likeness]) -> bool:
    """Whether there is evidence that this is not the original, however well it scores."""
    old = one.fingerprint
    if one.change != Change.NONE:
        if one.words and traits.mark(one.words) in (*old.near.split(), *old.others.split()):
            return True
        was, now = numbers(old.words), numbers(one.words)
        if is_field(old) and was and now and was != now:
            return True
    if one.change == Change.CONTRADICTED and not (
        one.keeps("href") and action(old.words) == action(one.words)
    ):
        return True
    if old.twins:
        return not _told_from_twins(one, ranked)
    # A link means the same anywhere on a page, but "City" and "Save" take their meaning from their section.
    if old.under and old.kind != "link" and not _keyed(one) and not _same_section(one):
        return bool(traits.section_of(one.node)) and any(map(_same_section, ranked))
    return False


def _told_from_twins(one: Likeness, ranked: list[Likeness]) -> bool:
    """Where others had the same words, most of what set the original apart has to be there still."""
    old = one.fingerprint
    apart = old.apart.split()
    keys = [key for key in apart if key in old.attrs]
    if any(_identifies(one, key) for key in keys):
        return True
    votes = [same for side, same in one.next_to.items() if side in apart]
    if "under" in apart and old.under:
        votes.append(_same_section(one))
    # An attribute that no element has any longer was renamed, and says nothing about this one.
    if lasting := [key for key in keys if any(other.keeps(key) for other in ranked)]:
        votes.append(any(map(one.keeps, lasting)))
    return 2 * sum(votes) > len(votes)


def _same_section(one: Likeness) -> bool:
    return one.setting.get("under", 0) >= _SAME_SECTION


def _in_place(one: Likeness) -> bool:
    """Whether it has both of the original's next neighbours. One that slid into a gap has only one."""
    return all(one.next_to.values())


def _identifies(one: Likeness, key: str) -> bool:
    """Whether it has kept an attribute that belongs to one element only."""
    if key not in ("name", "test", "href", "id") or not one.keeps(key):
        return False
    if key == "id":
        return not (_COUNTED.search(one.attrs[key]) or one.differs_in("name"))
    if key == "name" and one.kind == "radio":
        return False
    return key == "href" or not _COUNTED.search(one.attrs[key]) or _in_place(one)


def _keyed(one: Likeness) -> bool:
    return any(_identifies(one, key) for key in one.fingerprint.attrs)


def _needed(one: Likeness, *, strict: bool) -> float:
    """The share of the full score that this element needs, by what ties it to the original."""
    if strict:
        return _ENOUGH_TO_COMMIT if _may_commit(one) else _NEVER
    old = one.fingerprint
    if one.change == Change.NONE:
        return _ENOUGH
    if _keyed(one):
        # A button with new words may do something new under its old id. An address says what a link does.
        reused = old.kind in traits.PRESSED and one.change == Change.REPLACED and not one.keeps("href")
        return _NEVER if reused else _ENOUGH
    if one.change == Change.REWORDED:
        return _ENOUGH_IF_LOOSE if _same_verb(one) or _same_button(one) else _NEVER
    if old.kind == "" and (old.private or numbers(old.words)):
        # A value on display differs from row to row, and is known by the label before it.
        labelled = one.next_to.get("before") and one.node.tag == old.tag and bool(one.words)
        return _ENOUGH_IF_LOOSE if labelled and (_in_place(one) or one.keeps("class")) else _NEVER
    if one.change == Change.EXTENDED and not is_field(old):
        # With other words and another address, a link is a different link.
        moved = one.differs_in("href") and one.own["href"] < _SIMILAR_ADDRESS
        return _NEVER if moved else _ENOUGH_IF_LOOSE
    if one.change is None and not old.private and _in_place(one):
        other_picture = one.differs_in("icon") if "icon" in old.attrs else one.differs_in("class")
        return _NEVER if other_picture else _ENOUGH_IF_NAMELESS
    return _NEVER


def _same_verb(one: Likeness) -> bool:
    verb = terms(one.fingerprint.words)[0]
    return is_field(one.fingerprint) or not action(verb) or verb in terms(one.words)


def _same_button(one: Likeness) -> bool:
    """Whether it submits the same fields as the original did, or fills exactly its place."""
    submits = one.keeps("type") and one.attrs["type"] == "submit"
    return (submits and any(one.next_to.values())) or (_in_place(one) and (submits or one.place["path"] == 1))


def _may_commit(one: Likeness) -> bool:
    """A commit needs the same meaning, and a second sign that this is the same form."""
    if one.change == Change.NONE:
        return _keyed(one) or _in_place(one) or _same_section(one) or one.setting.get("near", 0) > 0
    if one.change == Change.REWORDED:
        return _keyed(one) or _same_button(one)
    if is_field(one.fingerprint):
        return _keyed(one) and _in_place(one)
    return one.change is None and not one.words and _keyed(one) and not one.differs_in("icon")


def _beats(best: Likeness, other: Likeness, *, strict: bool) -> bool:
    nested = best.node.holds(other.node) or other.node.holds(best.node)
    if nested and terms(best.words) == terms(other.words):
        return True
    if "href" in best.attrs and best.attrs["href"] == other.attrs.get("href") and not strict:
        return best.score - other.score >= _LEAD_IF_ALIKE
    # Of two equal elements one is always nearer to the old place, so being nearer settles nothing.
    lead = best.score - other.score - max(0.0, points(best.place) - points(other.place))
    return lead >= (_LEAD_TO_COMMIT if strict else _LEAD)


def _stands_in_for_hidden(best: Likeness, found: list[Likeness]) -> bool:
    """Whether the original is still on the page, on a closed tab say, while one like it is showing."""
    hidden = (one for one in found if not one.node.visible and one.change == Change.NONE)
    return bool(best.fingerprint.box) and not _keyed(best) and any(map(_keyed, hidden))
