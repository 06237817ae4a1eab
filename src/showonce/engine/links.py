"""Loading a link's address in place of a click, so that its page need not be loaded again first.

A script can make a click do anything, and a snapshot does not show that. So links are clicked until their
kind has proved plain: the page left the click to the browser, stored nothing for the next page, and asked its
site for that address before anything else.
"""

import asyncio
import re
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import unquote, urldefrag

from showonce.engine.actions import Actions
from showonce.engine.patience import CALM_S
from showonce.engine.stops import Failed
from showonce.engine.surface import Surface
from showonce.page.request import same_site
from showonce.page.snapshot import Node

# What Python and a browser resolve alike, whatever the page's encoding: ASCII, and no \ or // in the path.
_ORDINARY = re.compile(r"(https?://)?(?!.*//)[!-\[\]-~]+")
_TABS = {"": 0, "_self": 0, "_blank": 1}

_Kind = tuple[str, ...]


def link_at(node: Node | None) -> Node | None:
    """The link that a click on this element follows, if nothing in the markup says that it does more."""
    if node is None or node.document.frame is not None:
        return None
    for inner in node.lineage():
        if inner.disabled or any(name.startswith("on") for name in inner.attrs):
            return None
        if inner.tag == "a":
            return inner if _is_ordinary(inner) else None
    return None


def _is_ordinary(link: Node) -> bool:
    attrs = link.attrs
    if not _ORDINARY.fullmatch(attrs.get("href", "")) or attrs.get("target", "") not in _TABS:
        return False
    same_origin = link.address("href").split("/")[:3] == link.document.url.split("/")[:3]
    return same_origin and not {"download", "ping", "referrerpolicy"} & attrs.keys()


def _kind(link: Node) -> _Kind:
    """Scripts choose the links that they handle by class or attribute."""
    told = (re.sub(r"\d+", "", link.attrs.get(name, "")) for name in ("class", "target", "rel"))
    return *told, *sorted(link.attrs)


async def follow(link: Node, surface: Surface, actions: Actions) -> None:
    actions.may_not_exist = False
    referrer = "" if "noreferrer" in link.attrs.get("rel", "") else link.document.url
    address, loads = link.address("href"), surface.loads
    await actions.go(address, fresh=True, referrer=referrer)
    # After a download, the tab still shows the page of the item before.
    if surface.loads == loads:
        raise Failed(f"{address} is not a page.")


class Links:
    """What one run has found out about the links in one place: the items of a list, or its pager."""

    def __init__(self, surface: Surface, *, window: int, proofs: int) -> None:
        """`proofs` is how many clicks, to different addresses, it takes."""
        self._needed = proofs
        self._surface = surface
        self._window = window
        self._proofs: defaultdict[_Kind, set[str]] = defaultdict(set)
        self._scripted: set[_Kind] = set()

    def _is_plain(self, link: Node) -> bool:
        kind = _kind(link)
        return kind not in self._scripted and len(self._proofs[kind]) >= self._needed

    def can_follow(self, link: Node) -> bool:
        """If so, this turns to the tab in which it opens. Only a click opens a new tab."""
        tab = self._window + _TABS[link.attrs.get("target", "")]
        return self._is_plain(link) and self._surface.use_window(tab)

    def distrust(self, link: Node) -> None:
        self._scripted.add(_kind(link))

    @asynccontextmanager
    async def watching(self, link: Node | None) -> AsyncIterator[None]:
        """Learn from the click on this link that is made meanwhile."""
        if link is None or self._is_plain(link) or _kind(link) in self._scripted:
            yield
            return
        self._surface.use_window(self._window)
        verdict = asyncio.create_task(self._surface.next_click_is_plain(link.attrs["href"]))
        try:
            yield
            await asyncio.wait([verdict], timeout=CALM_S)
            # On a busy machine, the page can be gone before it has answered.
            if verdict.done() and (plain := verdict.result()) is not None:
                self._judge(link, plain=plain)
        finally:
            verdict.cancel()

    def _judge(self, link: Node, *, plain: bool) -> None:
        address = unquote(urldefrag(link.address("href")).url)
        first = next((request for request in self._surface.requests if same_site(request.url, address)), None)
        if plain and first and first.loads_page and not first.writes and unquote(first.url) == address:
            self._proofs[_kind(link)].add(address)
        else:
            self.distrust(link)
