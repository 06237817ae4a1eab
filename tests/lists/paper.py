"""A browser on paper: pages are trees in memory, for tests that need thousands of them."""

import asyncio
import itertools
from dataclasses import dataclass, field

from showonce.engine.surface import Report
from showonce.page.glance import Glance
from showonce.page.request import Request
from showonce.page.snapshot import Snapshot
from showonce.trace.events import Event, Picking
from showonce.trace.trace import Trace

ORIGIN = "http://site.test"
_DRAWN, _BLOCK, _CLICKABLE = 1, 2, 4
_LINE = 20
_loads = itertools.count(1)


@dataclass(eq=False)
class Element:
    tag: str
    children: list = field(default_factory=list)
    text: str = ""
    kind: str = ""
    href: str = ""


class Tab:
    def __init__(self, pages):
        self._pages = pages
        self._history = []
        self.visit(ORIGIN + "/")

    def visit(self, url):
        self._history.append(url)
        self.url, self.document = url, next(_loads)
        self.ids, self._nodes, self._top = {}, [], 0
        self._add(self._pages[url], -1)

    def go_back(self):
        self._history.pop()
        self.visit(self._history.pop())

    def _add(self, element, parent):
        index = len(self._nodes)
        self.ids[element] = self.document * 100_000 + index
        attributes = {name: text for name, text in (("class", element.kind), ("href", element.href)) if text}
        flags = _DRAWN | (_CLICKABLE if element.href else _BLOCK)
        control = {"role": "link", "name": element.text} if element.href else None
        box = [0, self._top, 600, 0]
        self._nodes.append(
            [self.ids[element], parent, element.tag, attributes, element.text, "", flags, box, control]
        )
        self._top += _LINE * bool(element.text)
        for child in element.children:
            self._add(child, index)
        box[3] = self._top - box[1]

    def view(self):
        page = {"id": self.document, "url": self.url, "base": self.url, "title": "Site", "frame": None}
        return Snapshot([{**page, "focus": 0, "nodes": self._nodes}])


class Teacher:
    """Leaves the events that the recorder would."""

    def __init__(self, pages, after_action=lambda: None):
        self.tab = Tab(pages)
        self.trace = Trace(self.tab.url)
        self.actions = 0
        self._after_action = after_action

    def _add(self, kind, **facts):
        time = float(len(self.trace.events))
        self.trace.events.append(Event(kind, time, document=self.tab.document, **facts))

    def _glance(self):
        return Glance(url=self.tab.url, document=self.tab.document)

    def _acted(self):
        self.actions += 1
        self._after_action()

    def pick(self, element, name, *, every=False):
        self._add(
            "pick", node=self.tab.ids[element], snapshot=self.tab.view(), picking=Picking(name, every=every)
        )
        self._acted()

    def click(self, link):
        self._add("down", node=self.tab.ids[link], snapshot=self.tab.view(), glance=self._glance())
        self._add("request", request=Request("GET", ORIGIN + link.href, loads_page=True, status=200))
        self.tab.visit(ORIGIN + link.href)
        self._arrive()

    def back(self):
        self._add("back")
        self.tab.go_back()
        self._arrive()

    def _arrive(self):
        self._add("rest", snapshot=self.tab.view(), glance=self._glance())
        self._acted()


class PaperSurface:
    """As much of `Surface` as reading and following links needs."""

    window = 0
    pages_ahead = 0

    def __init__(self, pages):
        self._tab = Tab(pages)
        self.marked = Glance()
        self.clicked = []
        self.forget()

    url = property(lambda self: self._tab.url)
    loads = property(lambda self: self._tab.document)

    def forget(self):
        self.requests, self.dialogs = [], []

    def use_window(self, depth):
        return depth == 0

    async def go(self, url, **options):
        self.requests.append(Request("GET", url, loads_page=True, status=200))
        self._tab.visit(url)

    async def renew_if_worn(self):
        return False

    async def back(self):
        self._tab.go_back()

    async def settle(self):
        pass

    async def changed(self, timeout_s):
        await asyncio.sleep(timeout_s)
        return False

    async def snapshot(self, **options):
        return self._tab.view()

    async def glance(self, **options):
        return Glance()

    async def operate(self, ops, **options):
        return [
            Report("ok", op.at, point=(0, 0)) if isinstance(op.at, int) else Report("missing") for op in ops
        ]

    async def next_click_is_plain(self, href):
        return False

    async def click(self, aimed, *, twice=False):
        self.clicked.append(self._tab.view().get(aimed[0].id).attrs["href"])
        await self.go(ORIGIN + self.clicked[-1])
        return True


class PaperJournal:
    resume = bookmark = None

    def __init__(self):
        self.records = []
        self.emit = self.records.append

    def set_bookmark(self, bookmark):
        pass

    def fell_short(self, reason):
        self.records.append(reason)
