"""Going through the records of a list, over all its pages, while it may shrink, reorder or scroll."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playwright.sync_api import Error, Locator

from showonce.interop.export.kit.acting import click, close_tabs, go, go_back
from showonce.interop.export.kit.cells import Row
from showonce.interop.export.kit.records import Item, Records
from showonce.interop.export.kit.running import explain
from showonce.interop.export.kit.session import (
    CALM_S,
    STILL_S,
    Failed,
    js_values,
    page_texts,
    session,
    wait_until,
    writes,
)

Pager = Callable[[], Locator | None]


class Walk:
    """Where a loop is in its list, and the way back there."""

    def __init__(self, records: Records, pager: Pager | None, *, may_be_empty: bool) -> None:
        self.records, self.pager, self.page = records, pager, records.items.page
        self.view = records.first_view(may_be_empty=may_be_empty)
        self.address, self.windows = self.page.url, len(self.page.context.pages)
        self.posted = any(status < 300 for status in writes())
        self.turns = 0
        """How many pages were turned since the last one with an address of its own."""
        self.has_pages = self.scrolled = False

    def more(self) -> list[Item]:
        """The list after scrolling on or turning the page."""
        records, view = self.records, self.view
        self.scrolled = True
        if view[-1].place is not None:
            session.forget()
            js_values(records.items.nth(max(view, key=lambda item: item.place or 0).at), "scrollPast", False)
            if (later := records.changed(view, 2 * CALM_S)) != view:
                return later
        if self.pager and (control := self.pager()):
            self.has_pages, self.scrolled = True, False
            click(control)
            return records.changed(view, STILL_S)
        if self.pager and not self.has_pages:
            session.forget()
            js_values(records.items.nth(view[-1].at), "scrollPast", True)
            return records.changed(view, STILL_S)
        return view

    def advance(self, passed: list[list[Item]]) -> bool:
        """False on the last page, whose "next" may lead to itself or round to the first."""
        passed.append(self.view)
        if (later := self.more()) in passed:
            return False
        if not later:
            self.records.check_is_empty(may_be_empty=True)
        if self.page.url != self.address and not writes():
            self.address, self.turns, self.posted = self.page.url, 0, False
        else:
            self.turns += 1
        self.view = later
        return True

    def come_back(self) -> None:
        """Return to the list after an item's steps, which may have ended anywhere."""
        page, records = self.page, self.records
        close_tabs(keep=self.windows)
        # A page that came as the reply to a form cannot be loaded by its address.
        for _ in range(4 if self.posted else 0):
            if page.url != self.address:
                go_back()
        if page.url != self.address:
            go(page, self.address)
        elif page.locator("dialog[open], [role=dialog]:visible").count():
            page.keyboard.press("Escape")
        if len(self.view) > 1 and not wait_until(records.items.filter(visible=True).count, STILL_S):
            go(page, self.address)
        self.view = records.changed([], STILL_S)


def stated_total(shown: int) -> int | None:
    """The number in "1-20 of 134" or "134 results", if the page has one such."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", page_texts())
    ranges = re.findall(r"(?<![Pp]age )\b(\d+) ?(?:[-–]|to) ?(\d+) (?:\w+ )?of (\d+)\b(?!\+)", text)
    counts = re.findall(r"(?im)^(\d+) (?:results|rows|records|entries|matches)(?: found)?\.?$", text)
    totals = {total for start, end, total in ranges if int(end) - int(start) + 1 == shown} or set(counts)
    return int(totals.pop()) if len(totals) == 1 else None


def inner(records: Records) -> Iterator[Locator]:
    """Each record of a list inside a record."""
    for item in records.view():
        yield records.element(item)


def each(records: Records, pager: Pager | None = None, *, searched: bool = False) -> Iterator[Locator]:
    """Each record once, on every page that `pager` leads to. A list that was `searched` may be empty."""
    walk = Walk(records, pager, may_be_empty=searched)
    total, count = stated_total(len(walk.view)) if pager else None, 0
    done: set[object] = set()
    passed: list[list[Item]] = []

    def mark(item: Item) -> object:
        return item.key if item.place is None or item.stated else (item.text, item.place)

    while old := walk.view:
        if item := next((item for item in old if mark(item) not in done), None):
            done.add(mark(item))
            count, actions = count + 1, session.actions
            yield records.element(item)
            if session.actions > actions:
                walk.come_back()
                # Pages without an address of their own start from the first one again after a page load.
                for _ in range(walk.turns):
                    if walk.view and (walk.view in passed or item.key not in [one.key for one in walk.view]):
                        walk.view = walk.more()
                if not {one.key for one in old} & {one.key for one in walk.view}:
                    raise Failed("Nothing leads back to the page of the list that was being worked on.")
        elif walk.advance(passed):
            grew = [one.text for one in walk.view[: len(old)]] == [one.text for one in old]
            # A feed may send a record again at the start of its next batch.
            sent = {(one.stated, one.text) for one in old if one.stated}
            again = {mark(one) for one in walk.view if (one.stated, one.text) in sent}
            if grew and not walk.scrolled:
                again |= {mark(one) for one in walk.view[: len(old)]}
            done = again | (done if grew or walk.scrolled else set())
            del passed[1:-1]
        else:
            break
    if pager and count and not (walk.turns or walk.has_pages or searched):
        print("No further page of the list was found.", file=sys.stderr)
    if total and count < total:
        raise Failed(f"The page says that its list has {total:,} records, but only {count:,} were found.")


def only_look_new(item: Item, old: list[Item], new: list[Item]) -> list[Item]:
    """After an item was saved: that item under another name, or the records that saving it made."""
    before, after = [one.key[0] for one in old], [one.key[0] for one in new]
    strangers, at = [one for one in new if one.key[0] not in before], old.index(item)
    renamed = len(new) == len(old) and new[at] in strangers and after[at + 1 :] == before[at + 1 :]
    # The last place is also where an item from the next page arrives.
    if renamed and (at + 1 < len(old) or new[at].text.split()[:2] == item.text.split()[:2]):
        return [new[at]]
    return strangers if len(new) > len(old) and len(strangers) < len(new) else []


def each_to_save(
    records: Records, pager: Pager | None = None, *, searched: bool = False
) -> Iterator[Locator]:
    """Each record once, though saving one may take it off the list, move it or change its text."""
    walk = Walk(records, pager, may_be_empty=True)
    done: set[tuple[str, int]] = set()
    passed: list[list[Item]] = []
    while old := walk.view:
        if (item := next((item for item in old if item.key not in done), None)) is None:
            if not walk.advance(passed):
                break
            continue
        done.add(item.key)
        actions, walk.posted = session.actions, False
        yield records.element(item)
        if session.actions == actions:
            continue
        walk.come_back()
        # The item that takes the place of the last one may be drawn a moment after the message.
        new = records.changed(walk.view, CALM_S)
        if (
            0
            < [one.key[0] for one in new].count(item.key[0])
            < [one.key[0] for one in old].count(item.key[0])
        ):
            records.gone[item.key[0]] += 1
        walk.view, passed = records.view(), []
        done |= {one.key for one in only_look_new(item, old, walk.view)}
        known = done | {one.key for one in old}
        if searched and sum(one.key not in known for one in walk.view) > 1:
            raise Failed("The page lost the search after an item, so the other items were left alone.")


@contextmanager
def record(row: Row) -> Iterator[None]:
    """One item's steps, whose picks make a record. The loop outlives a failure, but not five in a row."""
    cells, picked, records = row.cells, row.picked, row.records
    row.cells, row.picked, row.records = dict(cells), {}, []
    try:
        yield
        row.failures = 0
    except (Failed, Error) as error:
        row.failures += 1
        row.picked = row.picked if row.records else {}
        session.entries.clear()
        if row.failures >= 5:
            raise
        row.problems.append(f'"{session.item[:60]}": {explain(error)}')
    finally:
        records += row.results()
        row.cells, row.picked, row.records = cells, picked, records
