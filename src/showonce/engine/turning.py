"""Getting more of a list: by its pager, or by scrolling."""

from typing import NamedTuple

from showonce.engine.actions import Actions, Send
from showonce.engine.finder import Finder, part_query
from showonce.engine.links import Links, follow, link_at
from showonce.engine.listed import Listed, View
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.stops import Failed
from showonce.engine.surface import Op, Unreachable
from showonce.page.finding import find
from showonce.page.pager import find_pager
from showonce.page.snapshot import Node


class More(NamedTuple):
    view: View
    scrolled: bool


def extends(new: View, old: View) -> bool:
    """Whether records were added behind the old ones."""
    return len(new.records) > len(old.records) and new.texts[: len(old.records)] == old.texts


def seen_before(new: View, old: View, *, scrolled: bool) -> set[int]:
    """The places in the new view of the records that the old one had. Equal records are not the same one."""
    stated = {(record.stated_key, record.text) for record in old.records if record.stated_key}
    seen = {one.number for one in new.records if stated and (one.stated_key, one.text) in stated}
    if extends(new, old):
        return seen | set(range(len(old.records)))
    if seen or not scrolled:
        return seen
    placed = {(record.position, record.text) for record in old.records if record.position is not None}
    seen = {one.number for one in new.records if placed and (one.position, one.text) in placed}
    return seen or set(range(_overlap(old.texts, new.texts)))


def _overlap(old: list[str], new: list[str]) -> int:
    return next((size for size in range(min(len(old), len(new)), 0, -1) if old[-size:] == new[:size]), 0)


def scroller_of(view: View) -> Node | None:
    """The box that the list scrolls in, unless that is the whole page."""
    around = view.records[-1].nodes[-1].ancestors()
    return next((node for node in around if node.scrolls and node.tag not in ("html", "body")), None)


def _may_be_windowed(view: View) -> bool:
    return scroller_of(view) is not None or view.records[-1].position is not None


class Turner:
    """It lasts as long as the run, and so comes to know whether its list has pages."""

    def __init__(self, finder: Finder, actions: Actions, *, all_pages: bool, window: int) -> None:
        self._finder = finder
        self._surface = finder.surface
        self._actions = actions
        self._all_pages = all_pages
        self._has_pages = False
        # One proof is enough, as a page that brings no other records is asked for again with a click.
        self._links = Links(finder.surface, window=window, proofs=1)

    async def more(self, listed: Listed, view: View, *, complete: bool) -> More | None:
        """None at the end of the list. `complete` says that the stated total has been reached."""
        box, windowed = scroller_of(view), _may_be_windowed(view)
        if windowed and (later := await self._reveal_last(listed, view)):
            return More(later, scrolled=True)
        if self._all_pages and (pager := self._pager(listed, view)):
            later = await self._turn(listed, view, pager)
            return More(later, scrolled=False) if later else None
        endless = self._may_be_endless(view, complete=complete)
        later = await self._scroll_on(listed, view, box, revealed=windowed) if endless else None
        return More(later, scrolled=True) if later else None

    def _may_be_endless(self, view: View, *, complete: bool) -> bool:
        return (self._all_pages or scroller_of(view) is not None) and not (self._has_pages or complete)

    def is_surely_last(self, listed: Listed, view: View, *, complete: bool) -> bool:
        """Whether `more` would find nothing, and would not need the page for that."""
        scrolls = _may_be_windowed(view) or self._may_be_endless(view, complete=complete)
        return not (scrolls or (self._all_pages and self._pager(listed, view)))

    async def leap(self, listed: Listed, view: View) -> View | None:
        """The page after `view`, from whatever the tab shows. None unless a plain link gives its records."""
        link = link_at(self._pager(listed, view)) if self._all_pages and not _may_be_windowed(view) else None
        if link is None or not self._links.can_follow(link):
            return None
        try:
            await follow(link, self._surface, self._actions)
            later = await self._turned_to(listed, view)
        except (Failed, Unreachable):
            later = None
        if later and later.records:
            return later
        self._links.distrust(link)
        return None

    def _pager(self, listed: Listed, view: View) -> Node | None:
        if listed.listing.pager:
            found = find(view.snapshot, part_query(listed.listing.pager))
            return next((node for node in found if not node.disabled), None)
        pager = find_pager(view.snapshot, near=[record.nodes[0] for record in view.records])
        return pager.node if pager else None

    async def _turn(self, listed: Listed, view: View, pager: Node) -> View | None:
        tries = 0

        async def prepare() -> Send:
            nonlocal tries
            node = self._pager(listed, await listed.look()) if tries else pager
            tries += 1
            aimed = (await self._surface.operate([Op("aim", node.id)]))[0] if node else None
            if aimed and aimed.point:
                return lambda: self._surface.click([aimed])
            await self._finder.obstacles.clear(tries)
            await self._surface.changed(CALM_S)
            return _withheld

        async with self._links.watching(link_at(pager)):
            await self._actions.do(prepare, loads=True)
        return await self._turned_to(listed, view)

    async def _turned_to(self, listed: Listed, view: View) -> View | None:
        later = await listed.changed(view, quiet_s=STILL_S)
        if later is None:
            listed.check_replies()
            return None
        if not later.records and not all(request.loads_page for request in self._surface.requests):
            later = await listed.changed(later, quiet_s=STILL_S) or later
        later = await listed.present(later, may_be_empty=True)
        self._has_pages |= not extends(later, view)
        return later

    async def _scroll(self, op: Op) -> None:
        async def scroll() -> None:
            await self._surface.operate([op])

        self._surface.forget()
        await scroll()
        await self._actions.arrive(scroll)

    async def _reveal_last(self, listed: Listed, view: View) -> View | None:
        """With the last record at the top, a virtual list draws the next ones and skips none."""
        last = max(reversed(view.records), key=lambda record: record.position or 0)
        await self._scroll(Op("reveal", last.nodes[0].id))
        return await self._drawn(listed, view, quiet_s=CALM_S)

    async def _scroll_on(
        self, listed: Listed, view: View, box: Node | None, *, revealed: bool
    ) -> View | None:
        scroller = box or view.records[-1].nodes[0].document.nodes[0]
        if later := None if revealed else await self._reveal_last(listed, view):
            return later
        # A slow virtual list must have its say before the jump to the end, which would leave a gap.
        if _has_room_below(view, box) and (later := await self._drawn(listed, view, quiet_s=STILL_S)):
            return later
        await self._scroll(Op("scroll", scroller.id, "end"))
        later = await self._drawn(listed, view, quiet_s=STILL_S if self._all_pages else CALM_S)
        if later is None:
            listed.check_replies()
        return later

    async def _drawn(self, listed: Listed, view: View, *, quiet_s: float) -> View | None:
        later = await listed.changed(view, quiet_s=quiet_s)
        await self._actions.arrive()
        return later and await listed.present(later, may_be_empty=False)


def _has_room_below(view: View, box: Node | None) -> bool:
    """Whether the scrolled content goes on for several records' height after the last one."""
    last = view.records[-1].nodes[-1]
    around = [node.box for node in last.ancestors() if node.box and (box is None or box.holds(node))]
    around += [node.box for node in (box.children if box else ()) if node.box]
    if last.box is None or not around or view.records[-1].position is None:
        return False
    return max(one.y + one.height for one in around) > last.box.y + 4 * last.box.height


async def _withheld() -> bool:
    return False
