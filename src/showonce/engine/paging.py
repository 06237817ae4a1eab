"""Going through the items of a list, over all its pages, while it may shrink, reorder or scroll."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from functools import partial
from typing import Any

from showonce.engine.actions import Actions
from showonce.engine.finder import Finder
from showonce.engine.items import Item, keys_of
from showonce.engine.listed import Listed, View
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.stops import Failed
from showonce.engine.turning import More, Turner, extends, scroller_of, seen_before
from showonce.page.pager import find_pager, stated_total
from showonce.page.records import Record
from showonce.page.snapshot import Snapshot
from showonce.page.states import open_dialogs

# An item's steps lead at most this many pages away from its list.
_MOST_STEPS_BACK = 4


class Walk:
    """One pass over one list. It remembers one page of it, unless its items are changed by the loop."""

    def __init__(
        self, finder: Finder, actions: Actions, listed: Listed, turner: Turner, *, acts: bool, commits: bool
    ) -> None:
        self._finder = finder
        self._surface = finder.surface
        self._actions = actions
        self._listed = listed
        self._turner = turner
        self._acts = acts
        self._commits = commits
        self.view: View
        self.count = 0
        self.total: int | None = None
        self.upcoming: Callable[[], Iterator[Item]]
        """The items of this page that come after the last one that `items` gave."""
        self._done: set[str] = set()
        self._gone: Counter[str] = Counter()
        self._passed: set[int] = set()
        """The signatures of the pages that were left behind."""
        self._first_page = 0
        self._address = ""
        """The last one that loads this list."""
        self._turns = 0
        """How many pages were turned since."""
        self._here = ""
        self._posted = False
        self._windowed = False
        self._away: Item | None = None
        """The item on whose page the tab was left, if it does not show the list."""
        self._returns = 0
        self._gains = self._changes = False
        """Whether opening items has brought other ones into the list, and whether it did anything to it."""

    def _keys(self, view: View) -> list[str]:
        return keys_of(view.names, self._gone)

    def _locate(self, key: str, snapshot: Snapshot) -> Record | None:
        view = self._listed.view(snapshot)
        records = dict(zip(self._keys(view), view.records, strict=True))
        return records.get(key)

    def begin(self, view: View) -> None:
        self.view, self._first_page = view, view.signature
        self._address = self._surface.url
        self._posted = self._was_posted()
        self.total = None if self._listed.listing.nested else stated_total(view.snapshot, view.records)

    def _was_posted(self) -> bool:
        return any(r.writes and r.loads_page and not r.location for r in self._surface.requests)

    @property
    def place(self) -> Mapping[str, Any] | None:
        """What `resume` needs. None in a virtual list, where nothing leads back to the same view."""
        if self._windowed:
            return None
        where = {"address": self._address, "turns": self._turns, "first": self._first_page}
        return {**where, "done": sorted(self._done), "count": self.count}

    async def resume(self, place: Mapping[str, Any]) -> None:
        if place["address"] != self._address:
            await self._actions.go(place["address"])
            self.view = await self._listed.first(None, lags=False, may_be_empty=False)
            self._address = place["address"]
        while self._turns < place["turns"]:
            if not await self._advance():
                raise Failed(f'The list "{self._listed.name}" is shorter than when the last run was cut off.')
        self._done, self.count = set(place["done"]), place["count"]
        self._passed.add(place["first"])

    async def items(
        self, can_reach: Callable[[Record], bool] | None = None, *, may_end_away: bool = False
    ) -> AsyncIterator[Item | None]:
        """Each item once, and None after each page. The tab shows the list unless `can_reach` the item."""
        while True:
            view = self.view
            keys = self._keys(view)
            for at, (key, record) in enumerate(zip(keys, view.records, strict=True)):
                if key not in self._done:
                    if self._away is None:
                        self._here = self._surface.url
                    elif not (can_reach and can_reach(record)):
                        await self.come_back(self._away)
                        break
                    self._done.add(key)
                    self.count += 1
                    self.upcoming = partial(self._left, view, keys, at + 1)
                    yield self._item(key, record, view)
                if self.view is not view:
                    break
            else:
                yield None
                if self._away is None:
                    if not await self._advance():
                        return
                elif may_end_away and not self._changes and self._is_surely_last():
                    return
                else:
                    await self._go_on_from(self._away)

    def _item(self, key: str, record: Record, view: View) -> Item:
        return Item(key, record, view.snapshot, partial(self._locate, key))

    def _left(self, view: View, keys: list[str], start: int) -> Iterator[Item]:
        places = (at for at in range(start, len(keys)) if keys[at] not in self._done)
        return (self._item(keys[at], view.records[at], view) for at in places)

    @property
    def _complete(self) -> bool:
        return self.total is not None and self.count >= self.total

    def _is_surely_last(self) -> bool:
        return self._turner.is_surely_last(self._listed, self.view, complete=self._complete)

    async def _go_on_from(self, item: Item) -> None:
        """Go straight to the next page if that is sure to work, and otherwise back to this one."""
        old = self.view
        new = None if self._changes or self._turns else await self._turner.leap(self._listed, old)
        if new and new.signature not in {*self._passed, old.signature}:
            self._away = None
            self._take(More(new, scrolled=False), old)
        else:
            await self.come_back(item)

    @property
    def may_stay_away(self) -> bool:
        """Once the list has been seen to keep its items' names. Only Back leads to the reply to a form."""
        return self._returns > 0 and not (self._gains or self._posted)

    def stay_away(self, item: Item) -> None:
        """Put off `come_back` until the list is needed."""
        self._away = item

    async def once_more(self, item: Item) -> None:
        """Return to the list, where this item is still to do."""
        self._done.discard(item.key)
        self.count -= 1
        await self.come_back(item)

    async def _advance(self) -> bool:
        old = self.view
        # The item that takes the place of the last one may be drawn a moment after the message.
        if self._commits and self.count and (later := await self._listed.changed(old, quiet_s=CALM_S)):
            self.view = later
            if not self._done.issuperset(self._keys(later)):
                return True
            old = later
        if not old.records or self._listed.listing.nested:
            return False
        more = await self._turner.more(self._listed, old, complete=self._complete)
        return more is not None and self._take(more, old)

    def _take(self, more: More, old: View) -> bool:
        """False if it is nothing new: a last page whose "next" leads to itself, or round to the first."""
        new = more.view
        replaced = not more.scrolled and not extends(new, old)
        if replaced:
            self._passed.add(old.signature)
            if new.signature in self._passed or not new.records:
                return False
            self._turned()
        moved_on = more.scrolled and not extends(new, old)
        self._windowed |= moved_on and not self._acts
        if (replaced and not self._commits) or (moved_on and not self._acts):
            self._done, self._gone = set(), Counter()
        if not (self._acts and (moved_on or self._commits)):
            keys = self._keys(new)
            self._done.update(keys[at] for at in seen_before(new, old, scrolled=more.scrolled))
        self.view = new
        return True

    def _turned(self) -> None:
        if self._surface.url == self._address or self._was_posted():
            self._turns += 1
        else:
            self._address, self._turns, self._posted = self._surface.url, 0, False

    def shortfall(self, *, all_pages: bool) -> str | None:
        if self.total is None or self.count >= self.total:
            return None
        if not all_pages and find_pager(self.view.snapshot) is not None:
            return None
        return f"The page says that its list has {self.total:,} records, but only {self.count:,} were found."

    async def come_back(self, item: Item) -> None:
        """Return to the list after an item's steps, which may have ended anywhere."""
        old, self._away = self.view, None
        try:
            view = await self._find_again(old)
        except Failed:
            # The last item of a shrinking list can take the whole table, or its page, with it.
            if not self._commits or len(old.records) > 1:
                raise
            view = self._listed.view(Snapshot([]))
        if self._commits:
            self._passed.clear()
        elif self._turns:
            view = await self._turn_again(view, old)
        self._reconcile(item, old, view)
        self._returns += 1
        self._gains |= not set(old.names).issuperset(view.names)
        self._changes |= old.names != view.names
        self.view = view

    async def return_to(self, item: Item, place: Mapping[str, Any] | None, *, again: bool) -> Item:
        """An item that was met at `place`, on the live page. `again` after the steps for another one."""
        if again:
            self.view = await self._find_again(self.view)
        elif self._finder.snapshot is not self.view.snapshot:
            self.view = await self._listed.look()
        found = self._meet(item)
        if found is None:
            self._address = place["address"] if place else self._address
            await self._actions.go(self._address, fresh=True)
            self.view = await self._listed.first(None, lags=False, may_be_empty=False)
            self._passed, self._turns, self.count = set(), 0, 0
            while (found := self._meet(item)) is None:
                if not await self._advance():
                    raise Failed(f'Nothing leads back to the chosen record of "{self._listed.name}".')
        self._here = self._surface.url
        return found

    def _meet(self, item: Item) -> Item | None:
        view = self.view
        # A name from the record's text may also be that of another record, on another page.
        for key, record in zip(self._keys(view), view.records, strict=True):
            if key == item.key and (record.stated_key or record.text == item.record.text):
                return self._item(key, record, view)
        return None

    async def _find_again(self, old: View) -> View:
        surface, listed = self._surface, self._listed
        while surface.use_window(listed.listing.window + 1):
            await surface.close_windows(newest_only=True)
        surface.use_window(listed.listing.window)
        for _ in range(_MOST_STEPS_BACK if self._posted and not self._commits else 0):
            if surface.url != self._here:
                await surface.back()
                await surface.settle()
        if surface.url != self._here:
            await self._actions.go(self._address)
        view = await listed.look()
        if self._commits and not view.differs_from(old) and view.texts == old.texts:
            view = await listed.changed(view, quiet_s=CALM_S) or view
        if open_dialogs(view.snapshot) > open_dialogs(old.snapshot):
            await surface.press("Escape")
            view = await listed.look()
        if view.vanished:
            view = await listed.changed(view, quiet_s=STILL_S) or view
        if view.vanished or not _is_shown(view, old):
            await self._actions.go(self._address, fresh=True)
            view = await listed.look()
        return await listed.present(view, may_be_empty=self._commits or len(old.records) == 1)

    async def _turn_again(self, view: View, old: View) -> View:
        """Pages without an address of their own start from the first one again after a page load."""
        for _ in range(self._turns):
            if view.signature == old.signature or (
                view.signature not in self._passed and _overlaps(view, old)
            ):
                break
            more = await self._turner.more(self._listed, view, complete=False) if view.records else None
            view = more.view if more else view
        if not _overlaps(view, old):
            raise Failed(f'Nothing leads back to the page of "{self._listed.name}" that was being worked on.')
        return view

    def _reconcile(self, item: Item, old: View, new: View) -> None:
        """Note what working on the item did to the list, so that no item is met twice and none is missed."""
        at, name = item.record.number, old.names[item.record.number]
        known = set(old.names)
        same_size = len(new.records) == len(old.records)
        renamed = same_size and new.names[at] not in known and new.names[at + 1 :] == old.names[at + 1 :]
        if renamed and at == len(old.records) - 1:
            # The last place is also where an item from the next page arrives.
            renamed = new.records[at].texts[:1] == item.record.texts[:1]
        if 0 < new.names.count(name) < old.names.count(name):
            self._gone[name] += 1
        keys = self._keys(new)
        if renamed:
            self._done.add(keys[at])
        if not self._commits or not new.records or scroller_of(new):
            return
        strangers = [key for key, one in zip(keys, new.names, strict=True) if one not in known]
        strangers = [key for key in strangers if key not in self._done]
        if len(new.records) > len(old.records) and _overlaps(new, old):
            # What the action made, or what a lost filter had hidden, was not asked for.
            self._done.update(strangers)
        elif len(strangers) > 1 and self._listed.listing.searched:
            if not self._done.issuperset(keys_of(old.names, self._gone)):
                raise Failed("The page lost the search after an item, so the other items were left alone.")
            self._done.update(strangers)


def _overlaps(first: View, second: View) -> bool:
    return not set(first.names).isdisjoint(second.names)


def _is_shown(view: View, old: View) -> bool:
    """A page that draws itself may only hide its list while it shows an item."""
    return (
        not view.records
        or not old.records[0].nodes[0].visible
        or any(r.nodes[0].visible for r in view.records)
    )
