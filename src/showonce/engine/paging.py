"""Going through the items of a list, over all its pages, while it may shrink, reorder or scroll."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any, NamedTuple

from showonce.engine.actions import Actions, Send
from showonce.engine.finder import Finder, part_query
from showonce.engine.journal import Journal
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.stops import Failed, SignedOut
from showonce.engine.surface import Op
from showonce.page import wording
from showonce.page.finding import find
from showonce.page.pager import find_pager, stated_total
from showonce.page.records import Record, find_records
from showonce.page.snapshot import Node, Snapshot
from showonce.program.steps import ForEach
from showonce.program.targets import Listing

Scope = Callable[[Snapshot], Record | None]


class Item(NamedTuple):
    key: str
    record: Record
    snapshot: Snapshot


def _first_words(record: Record) -> str:
    return next((node.own_text for root in record.nodes for node in root.subtree() if node.own_text), "")


def keys_of(records: list[Record], *, changing: bool) -> list[str]:
    """What tells each record from the others, equal ones included."""
    names = [record.key for record in records]
    if changing:
        # Acting on a record changes its text, though hardly its first words.
        firsts = [_first_words(record) if record.key == record.text else record.key for record in records]
        names = firsts if len(set(firsts)) == len(set(names)) else names
    counts: Counter[str] = Counter()
    keys = []
    for name, record in zip(names, records, strict=True):
        counts[name] += 1
        keys.append(
            f"{name}#{counts[name]}" if record.position is None or changing else f"{name}@{record.position}"
        )
    return keys


class Walk:
    """One pass over one list."""

    def __init__(
        self,
        finder: Finder,
        actions: Actions,
        step: ForEach,
        listing: Listing,
        *,
        outer: Scope | None,
        acts: bool,
        commits: bool,
    ) -> None:
        self._finder = finder
        self._surface = finder.surface
        self._actions = actions
        self._step = step
        self._listing = listing
        self._outer = outer if listing.nested else None
        self._acts = acts
        self._commits = commits
        self._done: set[str] = set()
        self._pages: set[int] = set()
        self._url = ""
        self._bookmarked_url = ""
        self._count = 0
        self._scrolled = False

    def _records(self, snapshot: Snapshot) -> list[Record] | None:
        if self._outer is None:
            return find_records(snapshot, self._listing.shape)
        outer = self._outer(snapshot)
        return (find_records(snapshot, self._listing.shape, scope=outer.nodes) or []) if outer else None

    def locate(self, item: Item) -> Scope:
        def scope(snapshot: Snapshot) -> Record | None:
            if snapshot is item.snapshot:
                return item.record
            records = self._records(snapshot) or []
            return dict(zip(keys_of(records, changing=self._commits), records, strict=True)).get(item.key)

        return scope

    async def _first_look(self, known: Snapshot | None) -> tuple[Snapshot, list[Record]]:
        patience = self._finder.patience()
        self._surface.use_window(self._listing.window)
        snapshot = known or await self._finder.look()
        while not (records := self._records(snapshot)):
            if self._finder.wants_sign_in(snapshot, quiet=patience.quiet_for(CALM_S)):
                raise SignedOut("The site asks for a sign-in again.")
            says_none = any(
                wording.NOTHING_FOUND.search(node.own_text) for node in snapshot.nodes if node.seen
            )
            if self._outer or (says_none and patience.quiet_for(CALM_S)):
                return snapshot, []
            if (
                records is not None
                and patience.quiet_for(STILL_S)
                and (self._listing.searched or self._commits)
            ):
                return snapshot, []
            if not await patience.wait():
                raise Failed(
                    f'The list "{self._step.for_each}" is not on the page, and the page does not say that it is empty. '
                    "If the site has changed, teach the job again."
                )
            snapshot = await self._finder.look()
        return snapshot, records

    async def _come_back(self) -> tuple[Snapshot, list[Record]]:
        """The list as it is after an item's steps, which may have ended anywhere."""
        surface = self._surface
        while surface.window > self._listing.window:
            await surface.close_windows(newest_only=True)
        if surface.url != self._url:
            await self._actions.go(self._url)
        snapshot = await self._finder.look()
        records = self._records(snapshot)
        if records:
            return snapshot, records
        try:
            return await self._first_look(snapshot)
        except Failed:
            # The last item of a shrinking list can take the whole table, or its page, with it.
            if not self._commits:
                raise
            return snapshot, []

    async def items(
        self, known: Snapshot | None, journal: Journal, *, outermost: bool
    ) -> AsyncIterator[Item]:
        resumed = journal.bookmark if outermost else None
        if resumed:
            await self._actions.go(resumed["url"])
            known, self._done, self._count = None, set(resumed["done"]), resumed["count"]
        snapshot, records = await self._first_look(known)
        total = (
            resumed["total"]
            if resumed
            else stated_total(snapshot, records)
            if records and not self._outer
            else None
        )
        self._url = self._bookmarked_url = self._surface.url

        def bookmark() -> None:
            # Only an address can be gone back to. Pages without one are read again after a crash.
            if outermost and not self._commits and not self._scrolled and self._url == self._bookmarked_url:
                place: Mapping[str, Any] = {
                    "url": self._url,
                    "done": sorted(self._done),
                    "count": self._count,
                    "total": total,
                }
                journal.set_bookmark(place)

        while True:
            fresh = [
                pair
                for pair in zip(keys_of(records, changing=self._commits), records, strict=True)
                if pair[0] not in self._done
            ]
            for key, record in fresh[:1] if self._acts else fresh:
                self._done.add(key)
                self._count += 1
                yield Item(key, record, snapshot)
            # On a long page, noting every single item would take longer than the items do.
            if fresh and (
                len(fresh) == 1 or not self._acts or len(self._done) % (1 + len(records) // 200) == 0
            ):
                bookmark()
            if fresh and self._acts:
                if self._commits:
                    self._pages.clear()
                snapshot, records = await self._come_back()
                continue
            more = await self._more(snapshot, records) if records and not self._outer else None
            if more is None:
                break
            snapshot, records = more
        whole = self._step.pages == "all" or find_pager(snapshot) is None
        if total is not None and whole and self._count < total:
            journal.fell_short(
                f"The page says that there are {total:,} {self._step.for_each}, but only {self._count:,} were found."
            )

    def _pager(self, snapshot: Snapshot, records: list[Record]) -> Node | None:
        if self._step.pages != "all":
            return None
        if self._listing.pager:
            found = [node for node in find(snapshot, part_query(self._listing.pager)) if not node.disabled]
            return found[0] if found else None
        pager = find_pager(snapshot, near=[record.nodes[0] for record in records])
        return pager.node if pager else None

    async def _changed_list(
        self, old: list[Record], *, quiet_s: float, loads: int
    ) -> tuple[Snapshot, list[Record]] | None:
        before = [(record.key, record.position) for record in old]
        patience = self._finder.patience()
        while True:
            snapshot = await self._finder.look()
            records = self._records(snapshot)
            differs = [(record.key, record.position) for record in records or []] != before
            if records and (differs or self._surface.loads != loads):
                return snapshot, records
            if not records and self._surface.loads != loads:
                return await self._first_look(snapshot)
            if patience.quiet_for(quiet_s if records else self._finder.timeout_s):
                return None if records else await self._first_look(snapshot)
            await patience.wait()

    async def _more(self, snapshot: Snapshot, records: list[Record]) -> tuple[Snapshot, list[Record]] | None:
        if scrolled := await self._scroll(records, within_box=True):
            return scrolled
        pager = self._pager(snapshot, records)
        if pager is None:
            return await self._scroll(records, within_box=False) if self._step.pages == "all" else None
        keys = keys_of(records, changing=self._commits)
        self._pages.add(hash(tuple(keys)))
        loads = self._surface.loads

        async def prepare() -> Send:
            node = self._pager(await self._finder.look(), records) if tries else pager
            tries.append(node)
            aimed = (await self._surface.operate([Op("aim", node.id)]))[0] if node else None
            if aimed and aimed.point:
                return lambda: self._surface.click([aimed])
            await self._finder.clear_the_way(len(tries))
            await self._surface.changed(CALM_S)
            return _withheld

        tries: list[Node | None] = []
        await self._actions.do(prepare, loads=True)
        more = await self._changed_list(records, quiet_s=STILL_S, loads=loads)
        if more is None or not more[1]:
            return None
        new_keys = keys_of(more[1], changing=self._commits)
        # A last page whose "next" leads to itself, or round to the first.
        if hash(tuple(new_keys)) in self._pages:
            return None
        appended = len(new_keys) > len(keys) and new_keys[: len(keys)] == keys
        if not appended and not self._commits:
            # An equal record on another page is another record.
            self._done = set()
        if not appended and self._surface.url != self._url:
            self._bookmarked_url = self._surface.url
        else:
            self._bookmarked_url = ""
        self._url = self._surface.url
        return more

    async def _scroll(
        self, records: list[Record], *, within_box: bool
    ) -> tuple[Snapshot, list[Record]] | None:
        """A virtual list draws only what is in view, and an endless one loads more at its end."""
        last = records[-1].nodes[-1]
        box = next(
            (outer for outer in last.ancestors() if outer.scrolls and outer.tag not in ("html", "body")), None
        )
        virtual = records[-1].position is not None
        if within_box and not (virtual or box):
            return None
        self._surface.forget()
        loads = self._surface.loads
        await self._surface.operate([Op("reveal", last.id)])
        quiet_s = STILL_S if self._step.pages == "all" and not within_box else CALM_S
        for _ in range(2):
            await self._actions.arrive(lambda: self._nudge(box or last.document.nodes[0]))
            if more := await self._changed_list(records, quiet_s=CALM_S, loads=loads):
                self._scrolled = True
                return more
            if not within_box:
                await self._nudge(box or last.document.nodes[0])
        more = None if within_box else await self._changed_list(records, quiet_s=quiet_s, loads=loads)
        self._scrolled |= more is not None
        return more

    async def _nudge(self, scroller: Node) -> None:
        await self._surface.operate([Op("scroll", scroller.id, "end")])


async def _withheld() -> bool:
    return False
