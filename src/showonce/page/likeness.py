"""Scoring an element against a fingerprint. Whether it may be acted on is decided in `healing`."""

from __future__ import annotations

import math
import re
from functools import cached_property

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from showonce.page import traits
from showonce.page.fingerprints import WITHHELD
from showonce.page.relabelling import Change, change, similarity
from showonce.page.snapshot import Node
from showonce.program.fingerprint import Fingerprint
from showonce.values.text import split_camel_case

# The points that each trait earns when it is unchanged.
WEIGHTS = {
    "words": 3.0,  # What the person went by.
    "name": 2.5,  # The server reads it, so it outlives a redesign.
    "test": 2.5,  # Put there in order to stay.
    "href": 2.0,  # Lasts well, but several links can share it.
    "id": 1.5,  # Often generated.
    "icon": 1.5,  # Stands in for words, but a new theme replaces it.
    "hint": 0.7,  # Placeholders and tool tips are reworded freely.
    "class": 0.7,  # Shared by every element of one style.
    "type": 0.5,  # Few buttons submit a form, and few open a menu.
    "tag": 0.5,  # Links become buttons and back.
    "near": 2.0,  # Groups tend to move together.
    "under": 1.0,  # Tells billing from shipping.
    "path": 0.7,  # Place counts least: it is what a neighbour inherits from a removed element.
    "box": 0.7,
}
# An element this many pixels from its old place keeps about a third of the points for it.
_DRIFT_PX = 200


def is_field(fingerprint: Fingerprint) -> bool:
    return fingerprint.kind != "" and fingerprint.kind not in traits.PRESSED


def _pieces(text: str) -> str:
    return " ".join(re.findall(r"[a-z]+|\d+", split_camel_case(text).lower()))


def _attr_likeness(key: str, old: str, new: str) -> float:
    if old == new:
        return 1.0
    if key == "href" and old.partition("?")[0] == new.partition("?")[0]:
        return 0.8
    if key == "type":
        return 0.0
    if key == "class":
        return len({*old.split()} & {*new.split()}) / len({*old.split(), *new.split()})
    # Half of the letters of any two addresses or ids agree by chance.
    return max(0.0, fuzz.token_sort_ratio(_pieces(old), _pieces(new)) / 100 - 0.5) * 1.5


class Likeness:
    """One element beside a fingerprint. Each trait is read only when it is needed."""

    def __init__(self, fingerprint: Fingerprint, node: Node) -> None:
        self.fingerprint = fingerprint
        self.node = node
        self.kind = traits.kind_of(node)
        self.words = traits.words_of(node)
        self.attrs = traits.attrs_of(node)

    def keeps(self, key: str) -> bool:
        return key in self.attrs and self.attrs[key] == self.fingerprint.attrs.get(key)

    def differs_in(self, key: str) -> bool:
        return key in self.attrs and key in self.fingerprint.attrs and not self.keeps(key)

    @cached_property
    def change(self) -> Change | None:
        """How its label changed. None if the fingerprint has no words."""
        old = self.fingerprint
        return change(old.words, self.words, acts=not is_field(old)) if old.words else None

    @cached_property
    def own(self) -> dict[str, float]:
        """From 0 to 1 for each trait of the element itself that the fingerprint knows."""
        old = self.fingerprint
        found = {"tag": float(old.tag == self.node.tag)}
        if old.words:
            found["words"] = max(similarity(old.words, self.words), 0.7 * (self.change == Change.REWORDED))
        for key, text in old.attrs.items():
            if key in WEIGHTS:
                found[key] = _attr_likeness(key, text, self.attrs[key]) if key in self.attrs else 0.0
        return found

    @cached_property
    def _sides(self) -> list[tuple[list[str], list[str]]]:
        """The old and the new marks before it, then after it, nearest first."""
        before, _, after = self.fingerprint.near.partition("|")
        now = ([traits.mark(text) for text in side] for side in traits.neighbours_of(self.node))
        return list(zip((before.split()[::-1], after.split()), now, strict=True))

    @cached_property
    def next_to(self) -> dict[str, bool]:
        """Whether the very same words come `before` and `after` it, for the sides that are known."""
        sides = zip(("before", "after"), self._sides, strict=True)
        return {side: old[:1] == new[:1] for side, (old, new) in sides if old and old[0] != WITHHELD}

    @cached_property
    def setting(self) -> dict[str, float]:
        """From 0 to 1 for its neighbours and its section."""
        found = {}
        kept = [
            (1 / rank, mark in new)
            for old, new in self._sides
            for rank, mark in enumerate(old, 1)
            if mark != WITHHELD
        ]
        if kept:
            found["near"] = sum(weight for weight, there in kept if there) / sum(weight for weight, _ in kept)
        if self.fingerprint.under:
            found["under"] = similarity(
                self.fingerprint.under, traits.section_of(self.node)[: traits.LONGEST_SECTION]
            )
        return found

    @cached_property
    def place(self) -> dict[str, float]:
        old, box = self.fingerprint, self.node.box
        found = {"path": Indel.normalized_similarity(_steps(old.path), _steps(traits.path_of(self.node)))}
        was = [int(number) for number in re.findall(r"-?\d+", old.box)]
        if len(was) == 4:
            found["box"] = math.exp(-math.dist(was, box) / _DRIFT_PX) if box else 0.0
        return found

    @cached_property
    def score(self) -> float:
        return points(self.own) + points(self.setting) + points(self.place)

    @property
    def share(self) -> float:
        """The score as a part of what the unchanged element would get."""
        return self.score / sum(WEIGHTS[key] for key in (*self.own, *self.setting, *self.place))


def _steps(path: str) -> list[str]:
    return re.findall(r"[^/\[\]]+", path)


def points(likenesses: dict[str, float]) -> float:
    return sum(WEIGHTS[key] * likeness for key, likeness in likenesses.items())
