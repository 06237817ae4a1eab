"""Finding all of a page's options, and bringing one into view, without choosing anything.

1. The markup often says what a closed section holds, so that nothing needs a click.
2. Otherwise each tab, section, menu and drop-down is opened in turn, and what appears is noted with the way
   to it. What lies over the page is closed again.
3. After each click, every option must be as it was.
"""

import re
from dataclasses import replace

from showonce.engine.entries import click_when_free
from showonce.engine.finder import Finder
from showonce.engine.form import Form
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.requests.catalogue import Catalogue
from showonce.engine.requests.notes import Notes, Way
from showonce.engine.stops import Failed
from showonce.page.finding import Query
from showonce.page.options import Known, Option, openers_of, options_of
from showonce.page.options.dropdowns import entries_of
from showonce.page.options.openers import is_dropdown, is_open
from showonce.page.options.scope import is_dialog, scope_of
from showonce.page.snapshot import Node, Snapshot
from showonce.page.states import is_busy
from showonce.page.widgets import blank_spots, counterpart
from showonce.values.text import fold

# A page with more is a catalogue of products, whose every line would be opened for every row.
_MOST_OPENINGS = 40
_DEEPEST = 3
_CLOSES = re.compile(r"\W*(?:done|close|ok|apply|[x×✕✖])\W*|close .*", re.IGNORECASE)


def _name(opener: Node) -> tuple[str, str]:
    """A heading may count the choices under it."""
    return opener.tag, re.sub(r"[\W\d]+", "", fold(opener.words))


class Explorer:
    def __init__(self, finder: Finder, form: Form, catalogue: Catalogue, button: Query | None) -> None:
        """`button` is what the next step aims at. It tells this form's options from those of others."""
        self._finder = finder
        self._form = form
        self._catalogue = catalogue
        self._button = button
        self._notes = Notes(catalogue)
        self._opened: set[tuple[tuple[str, str], ...]] = set()
        self._over: tuple[Node, Snapshot] | None = None
        """The opener of what now lies over the page, and the page before that."""
        self._first_open: list[Node] | None = None
        self.snapshot = Snapshot([])

    @property
    def _known(self) -> Known:
        return self._catalogue.known

    async def look(self) -> Snapshot:
        self.snapshot = await self._finder.look()
        return self.snapshot

    def _the_button(self) -> Node | None:
        found = self._finder.matches(self.snapshot, self._button) if self._button else []
        return found[0] if len(found) == 1 else None

    def _in_scope(self, node: Node) -> bool:
        record, snapshot = self._button and self._button.target.record, self.snapshot
        test = snapshot.remember(
            self, lambda: scope_of(self._the_button(), record, options_of(snapshot, self._known))
        )
        return test(node)

    async def survey(self, *, patient: bool = False) -> list[Option]:
        """The options, once the page has drawn them. `patient` also waits until it is calm."""
        patience = self._finder.patience()
        while True:
            every, button = options_of(await self.look(), self._known), self._the_button()
            drawn = bool(every or openers_of(self.snapshot, self._known))
            if drawn and (button or self._button is None) and not patient and not is_busy(self.snapshot):
                break
            if patience.quiet_for(CALM_S if drawn and not is_busy(self.snapshot) else STILL_S):
                self._finder.check_sign_in(self.snapshot, quiet=True)
                break
            await patience.wait()
        if self._first_open is None:
            self._first_open = [one for one in openers_of(self.snapshot, self._known) if is_open(one)]
        here = [option for option in every if option.node and self._in_scope(option.node)]
        return self._notes.with_those_in_view(here)

    def _is_read(self, opener: Node) -> bool:
        """Whether the markup has already said all that is behind it."""
        behind = [one for one in options_of(self.snapshot, self._known) if one.via[-1:] == (opener,)]
        if not behind or behind[0].node is None:
            return False
        section = [outer for outer in behind[0].node.lineage() if not outer.seen][-1:]
        return not any(
            n.role in ("button", "combobox") and n.tag != "select" for s in section for n in s.subtree()
        )

    async def explore(self) -> bool:
        """Open whatever may hold more options. False if there was nothing new to open."""
        count = len(self._opened)
        openers = [one for one in openers_of(self.snapshot, self._known) if self._in_scope(one)]
        # A drop-down that a step has filled is that step's.
        lists = (entry for entry in self._form.held if entry.query.target.widget in ("list", "tags"))
        filled = [node for entry in lists for node in self._finder.matches(self.snapshot, entry.query)]
        await self._explore((), [one for one in openers if one not in filled])
        await self.tidy()
        return len(self._opened) > count

    async def _explore(self, way: Way, openers: list[Node]) -> None:
        for opener in [one for one in openers if not is_open(one) and not self._is_read(one)]:
            twins = [one for one in openers if _name(one) == _name(opener)]
            names = (*map(_name, (*way, opener)), ("", str(twins.index(opener))))
            if names in self._opened:
                continue
            if len(self._opened) >= _MOST_OPENINGS:
                raise Failed(
                    f"The page has over {_MOST_OPENINGS} closed sections, which is too many to look into."
                )
            self._opened.add(names)
            if not way:
                await self._uncover()
            if (now := await self._bring(opener, way)) is None:
                continue
            before = self.snapshot
            await self._open(now)
            if is_dropdown(now, self._known):
                entries = entries_of(now, before, self.snapshot, self._known)
                self._notes.add_entries(entries, way)
                await self._close(now, before)
                continue
            self._notes.add(before, self.snapshot, (*way, now))
            old = {_name(one) for one in openers_of(before, self._known)}
            inner = [one for one in openers_of(self.snapshot, self._known) if _name(one) not in old]
            if len(way) + 1 < _DEEPEST:
                await self._explore((*way, now), [one for one in inner if not self._is_same(one, now)])

    def _is_same(self, one: Node, earlier: Node) -> bool:
        return counterpart(earlier, self.snapshot) is one

    async def _open(self, opener: Node) -> None:
        before, surface = self.snapshot, self._finder.surface
        if self._form.held:
            # A tab may take its fields off the page, after which they cannot be read.
            await self._form.read_back(leave=False)
        if not await self._finder.click_node(opener, loose=is_dropdown(opener, self._known)):
            await click_when_free(self._finder, opener)
        patience = self._finder.patience()
        while True:
            now = await self.look()
            inside = now.get(opener.id) or opener
            new = [n for n in now.nodes if n.seen and n.id not in before.seen_ids and not inside.holds(n)]
            busy = is_busy(now)
            if (any(n.own_text for n in new) and not busy) or patience.quiet_for(STILL_S if busy else CALM_S):
                break
            await patience.wait()
        if not now.is_same_load(before) and before.documents[0].id != now.documents[0].id:
            raise Failed(f'"{opener.words}" was opened to look for options, and led to {surface.url}.')
        was = {option.key: (option.on, option.count) for option in options_of(before, self._known)}
        for option in options_of(now, self._known):
            same = option.node is not None and before.get(option.node.id) is not None
            if (
                same
                and option.kind != "button"
                and was.get(option.key) not in (None, (option.on, option.count))
            ):
                raise Failed(
                    f'"{opener.words}" was opened to look for options, and changed "{option.label}".'
                )
        lies_over = opener.attrs.get("aria-haspopup", "false") != "false" or any(map(is_dialog, new))
        if lies_over and not is_dropdown(opener, self._known):
            self._over = opener, before

    async def _close(self, opener: Node, before: Snapshot) -> None:
        def is_up() -> bool:
            return any(not opener_now.holds(node) and node.own_text for node in appeared())

        def appeared() -> list[Node]:
            return [node for node in self.snapshot.nodes if node.seen and node.id in up]

        up = self.snapshot.seen_ids - before.seen_ids
        opener_now = counterpart(opener, self.snapshot) or opener
        buttons = [node for node in appeared() if node.role in ("button", "link") or node.clickable]
        closers = [node for node in buttons if fold(node.words) in self._catalogue.closers]
        closers += [node for node in buttons if _CLOSES.fullmatch(node.words)]
        in_dialog = any(map(is_dialog, opener_now.ancestors()))
        # Without a list that listens for it, Escape closes the dialog around the opener.
        escape: list[Node | None] = [None] if not in_dialog or is_open(opener_now) else []
        for node in [*closers[:1], *escape, opener_now, *blank_spots(self.snapshot)[:1]]:
            if node is None:
                await self._finder.surface.press("Escape")
            elif not await self._finder.click_node(node, loose=node is opener_now):
                continue
            patience = self._finder.patience()
            await self.look()
            says_closed = is_open(opener_now) and not is_open(counterpart(opener, self.snapshot) or opener)
            while is_up() and not patience.quiet_for(CALM_S * (4 if says_closed or node in closers else 1)):
                await patience.wait()
                await self.look()
            if not is_up() or says_closed or node in closers:
                return

    async def _uncover(self) -> None:
        if self._over:
            over, self._over = self._over, None
            if self._form.held:
                await self._form.read_back(leave=False)
            await self.look()
            await self._close(*over)

    def _here(self, opener: Node) -> Node | None:
        same = self.snapshot.get(opener.id)
        named = [one for one in openers_of(self.snapshot, self._known) if _name(one) == _name(opener)]
        now = same or (named[0] if len(named) == 1 else counterpart(opener, self.snapshot))
        return now if now and now.seen else None

    async def _bring(self, opener: Node, way: Way) -> Node | None:
        """The opener as it is now, with those opened that lead to it."""
        if self._here(opener) is None and way and (outer := await self._bring(way[-1], way[:-1])):
            await self._open(outer)
        return self._here(opener)

    def in_view(self, option: Option) -> Option | None:
        """The option as it is in the last snapshot, if it can be worked there."""
        assert option.node is not None
        if option.entry is not None and option.node.tag != "select":
            control = self._here(option.node)
            return replace(option, node=control) if control else None
        shown = [one for one in options_of(self.snapshot, self._known) if one.shown and one.node]
        alike = [one for one in shown if one.label == option.label and one.key[0] == option.key[0]]
        same = [one for one in alike if one.node and one.node.id == option.node.id]
        tab = self._here(option.via[-1]) if option.via else None
        if not same and tab and (tab.role == "tab" or "aria-expanded" in tab.attrs) and not is_open(tab):
            return None
        fitting = same or [one for one in alike if one.group == option.group]
        if not fitting and option.via and option.group == option.via[-1].words:
            fitting = alike
        if len(fitting) > 1:
            fitting = [one for one in fitting if one.node and self._in_scope(one.node)]
        return fitting[0] if len(fitting) == 1 else None

    async def reach(self, option: Option) -> Option:
        """Open what hides the option."""
        if self._over and self._over[0].id not in {opener.id for opener in option.via}:
            await self._uncover()
        if found := self.in_view(option):
            return found
        stated = (one.via for one in options_of(self.snapshot, self._known) if one.key == option.key)
        # A tab that does not say it is open was not seen to open its options.
        others = [one for one in openers_of(self.snapshot, self._known) if not is_dropdown(one, self._known)]
        others = [one for one in others if self._in_scope(one) and not option.via]
        ways = [option.via, *stated, *((opener,) for opener in (*(self._first_open or ()), *others))]
        for way in filter(None, ways):
            # The first click may have closed what the page did not say was open.
            for _ in range(2):
                opener = await self._bring(way[-1], way[:-1])
                if opener and not is_open(opener):
                    await self._open(opener)
                if found := self.in_view(option):
                    return found
        raise Failed(f'The option "{option.label}" is no longer on the page.')

    async def tidy(self) -> None:
        """Leave the page so that the next step finds its target."""
        await self._uncover()
        for opener in self._first_open or () if self._opened else ():
            if self._button and not self._the_button() and (now := self._here(opener)) and not is_open(now):
                await self._open(now)
