"""Looking at a list on the live page, and waiting until it shows what it is going to."""

import zlib
from dataclasses import dataclass
from functools import cached_property

from showonce.engine.finder import Finder
from showonce.engine.items import Item, name_of
from showonce.engine.patience import CALM_S, STILL_S, Patience
from showonce.engine.stops import Failed
from showonce.page.records import Record, find_records
from showonce.page.records.emptiness import says_no_results
from showonce.page.snapshot import Snapshot
from showonce.page.states import is_busy, says_nothing_found
from showonce.program.lists import ListShape
from showonce.program.targets import Listing


@dataclass
class View:
    """What a page shows of a list at one moment."""

    snapshot: Snapshot
    shape: ListShape
    records: list[Record]
    vanished: bool

    @cached_property
    def names(self) -> list[str]:
        return [name_of(record, self.shape) for record in self.records]

    @cached_property
    def texts(self) -> list[str]:
        return [record.text for record in self.records]

    @cached_property
    def signature(self) -> int:
        """Equal for two views of the same records, in this process or another."""
        texts = self.texts if self.shape.known_by != "text" else []
        return zlib.crc32("\n".join([*self.names, *texts]).encode(errors="replace"))

    def differs_from(self, other: "View") -> bool:
        if self.signature != other.signature:
            return True
        # A virtual list of equal records has moved on, though it reads the same.
        return bool(self.records) and self.records[0].position != other.records[0].position


class Listed:
    def __init__(self, finder: Finder, name: str, listing: Listing, outer: Item | None) -> None:
        self.name = name
        self.listing = listing
        self._finder = finder
        self._surface = finder.surface
        self._outer = outer if listing.nested else None

    def view(self, snapshot: Snapshot) -> View:
        shape = self.listing.shape
        if self._outer is None:
            records = find_records(snapshot, shape)
        else:
            around = self._outer(snapshot)
            records = (find_records(snapshot, shape, scope=around.nodes) or []) if around else None
        return View(snapshot, shape, records or [], vanished=records is None)

    async def look(self) -> View:
        self._surface.use_window(self.listing.window)
        return self.view(await self._finder.look())

    async def first(self, known: Snapshot | None, *, lags: bool, may_be_empty: bool) -> View:
        """The list when its loop begins. With `lags`, the page may not have reacted to the last step yet."""
        if known and (view := self.view(known)) and (view.records or (self._outer and not view.vanished)):
            return view
        earlier = self._finder.snapshot
        view = await self.look()
        if lags and not (earlier.is_same_load(view.snapshot) and view.differs_from(self.view(earlier))):
            view = await self.changed(view, quiet_s=STILL_S) or view
        elif view.records and not all(request.loads_page for request in self._surface.requests):
            view = await self._calm(view)
        return await self.present(view, may_be_empty=may_be_empty)

    async def present(self, view: View, *, may_be_empty: bool) -> View:
        """Wait for records, or for the certainty that there are none. A list that has gone is an error."""
        patience = self._finder.patience()
        while not view.records:
            self._finder.check_sign_in(view.snapshot, quiet=patience.quiet_for(CALM_S))
            if self._is_empty(view, patience, may_be_empty=may_be_empty):
                self.check_replies()
                break
            if not await patience.wait():
                raise Failed(
                    f'The list "{self.name}" is not on the page, and the page does not say that it is empty. '
                    "If the site has changed, teach the job again."
                )
            view = await self.look()
        return view

    def _is_empty(self, view: View, patience: Patience, *, may_be_empty: bool) -> bool:
        snapshot = view.snapshot
        if not patience.quiet_for(CALM_S) or is_busy(snapshot):
            return False
        if self._outer:
            return not view.vanished
        if not view.vanished and any(
            says_no_results(one.nodes[0]) for one in snapshot.documents if one.nodes
        ):
            return True
        said = says_nothing_found(snapshot)
        if said and not view.vanished:
            return True
        return may_be_empty and (said or not view.vanished) and patience.quiet_for(STILL_S)

    def check_replies(self) -> None:
        """A list that is empty or ends because a request broke is not empty and has not ended."""
        site = self._surface.url.split("/")[:3]
        for request in self._surface.requests:
            refused = request.status >= 500 or request.status in (401, 403, 408)
            broken = request.failure and "ABORTED" not in request.failure
            if (refused or broken) and request.url.split("/")[:3] == site:
                raise Failed(f"The site did not send the list ({request.status or request.failure}).")

    async def changed(self, old: View, *, quiet_s: float) -> View | None:
        """The list once it shows other records. None if the page comes to rest without."""
        patience = self._finder.patience()
        while True:
            view = await self.look()
            loading = is_busy(view.snapshot) and not is_busy(old.snapshot)
            reloaded = not old.snapshot.is_same_load(view.snapshot)
            if reloaded or (view.differs_from(old) and not loading):
                return view
            if patience.over and loading:
                raise Failed(f'The list "{self.name}" was still loading after {self._finder.timeout_s:g} s.')
            if patience.quiet_for(quiet_s) and not loading:
                return None
            await patience.wait()

    async def _calm(self, view: View) -> View:
        """A script may draw a list in several goes."""
        while later := await self.changed(view, quiet_s=CALM_S):
            if len(later.records) <= len(view.records):
                return later
            view = later
        return view
