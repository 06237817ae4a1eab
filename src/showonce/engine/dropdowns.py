"""Custom drop-downs, autocompletes and tag fields.

Typing, waiting for the exact option and clicking it are one act: Enter would take whichever option a
stale list has highlighted, and text that is typed but not picked is saved as nothing.
"""

from showonce.engine.choices import no_option
from showonce.engine.entries import Entry
from showonce.engine.finder import Finder
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.stops import Failed
from showonce.engine.surface import Op
from showonce.page.finding import reading
from showonce.page.sections import surroundings, takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import divided_text, like, matching, shown_by, shows
from showonce.values.lists import split_list


class _Dropdown:
    def __init__(self, finder: Finder, entry: Entry, control: Node) -> None:
        self._finder = finder
        self._surface = finder.surface
        self._entry = entry
        self._target = entry.query.target
        self._control = control
        # The list of the field before may still be fading out.
        self._stale = set() if self._expanded() else finder.snapshot.seen_ids

    def _expanded(self) -> bool:
        wrapper = surroundings(self._control)
        return any(node.attrs.get("aria-expanded") == "true" for node in wrapper.subtree())

    async def _look(self) -> Snapshot:
        snapshot = await self._finder.look()
        self._control = snapshot.get(self._control.id) or self._control
        return snapshot

    def _options(self, snapshot: Snapshot, value: str) -> list[Node]:
        new = [node for node in snapshot.nodes if node.seen and node.id not in self._stale]
        if (part := self._target.parts.get("option")) and (built_alike := like(new, part)):
            return built_alike
        wrapper = surroundings(self._control)
        return [node for node in new if node.role == "option"] or [
            n for n in reading(new, value) if not wrapper.holds(n)
        ]

    def _fitting(self, options: list[Node], value: str) -> list[Node]:
        found = matching([option.text for option in options], value)
        if not found and self._target.label:
            found = matching([divided_text(option) for option in options], value, self._target.label)
        return [options[index] for index in found]

    def _search_field(self, snapshot: Snapshot) -> Node | None:
        focused = [node for document in snapshot.documents if (node := snapshot.get(document.focus))]
        appeared = [node for node in snapshot.nodes if node.seen and node.id not in self._stale]
        wrapper = surroundings(self._control)
        for node in [*focused, *appeared]:
            if (
                takes_text(node)
                and "readonly" not in node.attrs
                and (wrapper.holds(node) or node.id not in self._stale)
            ):
                return node
        return None

    async def _scroll(self, options: list[Node], *, to_top: bool) -> bool:
        scroller = next(
            (outer for option in options[:1] for outer in option.ancestors() if outer.scrolls), None
        )
        if scroller is None or scroller.id in self._stale:
            return False
        (report,) = await self._surface.operate([Op("scroll", scroller.id, "top" if to_top else "")])
        return bool(report.detail)

    async def pick(self, value: str) -> str:
        """Return the label of the option that was clicked."""
        finder, query = self._finder, self._entry.query
        if not self._expanded():
            await finder.click(query, from_row=self._entry.from_row, loose=True)
        patience = finder.patience()
        searches = 0
        labels: dict[str, None] = {}
        rewound = scrolled = False
        while True:
            snapshot = await self._look()
            options = self._options(snapshot, value)
            fitting = self._fitting(options, value)
            search = self._search_field(snapshot)
            if search and not searches and (self._target.typed or (options and not fitting)):
                searches = 1
                await self._surface.operate([Op("type", search.id, value, typed=True)])
                await self._surface.settle()
                continue
            if len(fitting) == 1 and await finder.click_node(fitting[0]):
                return fitting[0].text
            if len(fitting) > 1 and patience.quiet_for(CALM_S):
                raise no_option(query.words, value, [], fitting=len(fitting))
            known = len(labels)
            labels.update(dict.fromkeys(option.text for option in options))
            if options and not fitting and (not searches or scrolled or patience.quiet_for(CALM_S)):
                moved = await self._scroll(options, to_top=not rewound)
                if moved or not rewound:
                    rewound, scrolled = True, True
                    # A long list earns more time for as long as it brings new options.
                    patience = finder.patience() if len(labels) > known else patience
                    await patience.wait(0.05 if moved else 0)
                    continue
            if patience.quiet_for(STILL_S):
                if search and searches == 1 and not options and not patience.over:
                    # Some fields search only on real key presses.
                    searches = 2
                    await self._surface.operate([Op("focus", search.id)])
                    await self._surface.type_keys(value)
                    patience = finder.patience()
                elif fitting:
                    raise Failed(f'The option "{value}" of {query.words} is disabled or covered.')
                else:
                    raise no_option(query.words, value, list(labels))
            await patience.wait()

    async def close(self) -> None:
        await self._look()
        if self._expanded():
            await self._surface.press("Escape")

    async def has(self, value: str) -> bool:
        await self._look()
        return shows(self._control, value)


def _check_shown(finder: Finder, entry: Entry, control: Node, choices: list[tuple[str, ...]]) -> None:
    def check(snapshot: Snapshot) -> str | None:
        now = snapshot.get(control.id) or next(iter(finder.matches(snapshot, entry.query)), None)
        if now is None or all(any(shows(now, text) for text in texts) for texts in choices):
            return None
        return ", ".join(text for text in shown_by(now) if text.strip(" :*") != entry.query.words)

    entry.check = None if entry.query.target.unreadable else check


async def choose_in_list(finder: Finder, entry: Entry, control: Node) -> None:
    dropdown = _Dropdown(finder, entry, control)
    several = entry.query.target.several
    entry.before = next((text for text in shown_by(control) if text.strip(" :*") != entry.query.words), "")
    choices: list[tuple[str, ...]] = []
    for value in split_list(entry.value) if several else [entry.value]:
        # A second click on a chosen option would take it away again.
        chosen_already = several and await dropdown.has(value)
        choices.append((value,) if chosen_already else (value, await dropdown.pick(value)))
    if several:
        await dropdown.close()
    _check_shown(finder, entry, control, choices)


async def add_tags(finder: Finder, entry: Entry, control: Node) -> None:
    values = split_list(entry.value)
    for value in values:
        if not shows(control, value):
            await finder.work(entry.query, Op("type", 0, value, typed=True), from_row=entry.from_row)
            await finder.surface.press("Enter")
    _check_shown(finder, entry, control, [(value,) for value in values])
