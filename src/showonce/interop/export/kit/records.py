"""The records that a list shows at one moment."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from playwright.sync_api import Locator

from showonce.interop.export.kit.session import (
    CALM_S,
    STILL_S,
    Failed,
    check_replies,
    js_locator,
    js_values,
    looks,
    session,
    wait_until,
)
from showonce.page.wording import NOTHING_FOUND
from showonce.values.text import fold


def with_columns(tables: Locator, *headings: str) -> Locator:
    """The tables that have most of these headings."""
    return js_locator(tables, "hasColumns", headings)


def list_under(lists: Locator, heading: str | None, number: int | None = None, of: int = 0) -> Locator:
    """One of several lists that are built alike: by its heading, or by its place while none has gone."""
    wait_until(lambda: lists.count() >= max(of, 1), STILL_S)
    headings = js_values(lists, "headingAbove")
    if heading and fold(heading) in map(fold, headings):
        return lists.nth([fold(text) for text in headings].index(fold(heading)))
    if number and len(headings) not in (0, of):
        raise Failed(f"The page has {len(headings)} such lists, where it had {of} when it was shown.")
    return lists.nth(number - 1) if number else lists


class Item(NamedTuple):
    at: int
    """Its place among the matches of the list's locator."""
    key: tuple[str, int]
    """What it is known by, and which of the records that are known by that it is."""
    text: str
    stated: str | None
    """The id or address that the page gives it."""
    place: int | None


class Records:
    """A list: the matches of the selector `item` that are no headings, totals or adverts.

    A table has most of the `columns`. In a grid that is no table, `headings` tell its first row.
    A record holds `needs` of the elements in `has`, none in `unless`, and has from `cells[0]` to `cells[1]`
    cells. Hidden ones count unless they are `filtered`. It is `known_by` its "link", "links", "box", "id",
    "data id" or "text", or by what a function reads from it.
    """

    def __init__(
        self,
        inside: Locator,
        item: str,
        *,
        columns: Sequence[str] = (),
        headings: Sequence[str] = (),
        known_by: str | Callable[[Locator], object] = "text",
        has: Sequence[str] = (),
        needs: int = 1,
        unless: Sequence[str] = (),
        cells: tuple[int, int | None] = (0, None),
        skip: tuple[int, int] = (0, 0),
        adverts: bool = False,
        filtered: bool = False,
    ) -> None:
        inside = with_columns(inside, *columns) if columns else inside
        self.inside, self.item, self.items = inside, item, inside.locator(item)
        self.known_by, self.skip, self.filtered = known_by, skip, filtered
        self.tests = {"has": has, "needs": needs, "unless": unless, "cells": cells}
        self.tests |= {"columns": columns or headings, "adverts": adverts}
        self.names: dict[str, str] = {}
        self.gone: Counter[str] = Counter()
        """How many namesakes of a record have left the list."""

    def _wanted(self) -> list[tuple[int, Any]]:
        found = [
            (at, one) for at, one in enumerate(js_values(self.items, "describeRecord", self.tests)) if one
        ]
        found = found[self.skip[0] : len(found) - self.skip[1]]
        shown = [(at, one) for at, one in found if one["shown"]]
        texts, last = {one["text"] for _, one in shown}, {one["group"]: at for at, one in shown}
        hidden = [
            (at, one) for at, one in found if not (one["shown"] or one["template"] or one["text"] in texts)
        ]
        # Folding hides a whole group or the end of one. A gap before a shown record is a filter's work.
        searched = hidden and self.items.page.locator("input:visible").evaluate_all(
            "(all) => all.some((el) => /^(text|search)$/.test(el.type) && el.value)"
        )
        if self.filtered or searched or any(at < last.get(one["group"], -1) for at, one in hidden):
            return shown
        return sorted([*shown, *hidden], key=lambda pair: pair[0])

    def view(self) -> list[Item]:
        counts, view = Counter(self.gone), []
        for at, one in self._wanted():
            stated = one.get(self.known_by) if self.known_by != "text" else None
            if callable(self.known_by) and one["text"] not in self.names:
                self.names[one["text"]] = str(self.known_by(self.items.nth(at)))
            name = stated or self.names.get(one["text"], one["text"])
            counts[name] += 1
            view.append(Item(at, (name, counts[name]), one["text"], stated, one["place"]))
        return view

    def element(self, item: Item) -> Locator:
        session.item = item.text
        return self.items.nth(item.at)

    def changed(self, old: list[Item], quiet_s: float) -> list[Item]:
        """The list once it shows other records and has come to rest, or as it is after a quiet time."""
        loaded = all(request.is_navigation_request() for request in session.requests) and session.requests
        for quiet in looks():
            view = self.view()
            if quiet >= quiet_s or (view and (loaded or (view != old and quiet >= CALM_S))):
                break
        check_replies()
        return view

    def check_is_empty(self, *, may_be_empty: bool) -> None:
        """A list that has gone is an error, and so is an empty one where nothing was searched for."""
        bodies = (
            body
            for frame in self.inside.page.frames
            for body in js_values(frame.locator("body"), "contentText")
        )
        says_so = any(NOTHING_FOUND.search(text) for body in bodies for text in body)
        if not (says_so or (may_be_empty and self.inside.count())):
            raise Failed("The list is not on the page, and the page does not say that it is empty.")

    def first_view(self, *, may_be_empty: bool) -> list[Item]:
        """A search may begin a moment after the typing."""
        if not session.requests:
            self.changed(self.view(), STILL_S)
        if not (view := self.changed([], STILL_S)):
            self.check_is_empty(may_be_empty=may_be_empty)
        if len(set(js_values(self.inside, "regionOf", self.item)) - {None}) > 1:
            raise Failed("Several lists fit, and nothing says which one is meant.")
        return view
