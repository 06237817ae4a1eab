"""Custom drop-downs, autocompletes and tag fields.

Typing, waiting for the exact option and clicking it are one act: Enter would take whichever option a
stale list has highlighted, and text that is typed but not picked is saved as nothing.

1. Open the list, unless it is open, or earlier rows have shown that typing opens it.
2. If it has a search field, and that was shown or the option is not in view, type and wait for the answer.
3. Click the one option that fits. Without one, scroll through the list.
4. Once the page is still, try the other ways in which such lists are opened and searched; then stop.
"""

import re
from collections.abc import AsyncIterator

from showonce.engine.choices import no_option
from showonce.engine.entries import Entry
from showonce.engine.finder import Finder
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.scrolling import Scroller
from showonce.engine.stops import Failed, Parked
from showonce.engine.surface import Op
from showonce.page.calling import options_for
from showonce.page.finding import innermost, reading
from showonce.page.sections import surroundings, takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import (
    blank_spots,
    counterpart,
    divided_text,
    label_of,
    like,
    matching,
    other_choices,
    remover_of,
    says,
    shown_by,
)
from showonce.program.template import slots
from showonce.values.lists import split_list
from showonce.values.spoken import split_spoken
from showonce.values.text import fold


def _is_disabled(option: Node) -> bool:
    return option.disabled or any(name.endswith("disabled") for name in option.classes)


class _Dropdown:
    def __init__(self, finder: Finder, entry: Entry, control: Node) -> None:
        self._finder = finder
        self._surface = finder.surface
        self._entry = entry
        self._target = entry.query.target
        self._control = control
        self._snapshot = finder.snapshot
        # The list of the field before may still be fading out.
        self._stale = set() if self._expanded() else finder.snapshot.seen_ids
        self._lists: set[int] = set()
        self._labels: dict[str, None] = {}

    def _expanded(self) -> bool | None:
        """None if the page does not say."""
        shown = (node for node in surroundings(self._control).subtree() if node.visible)
        states = {node.attrs.get("aria-expanded") for node in shown}
        return True if "true" in states else False if "false" in states else None

    async def _look(self) -> None:
        self._snapshot = await self._finder.look(or_last=True)
        self._control = counterpart(self._control, self._snapshot) or self._control

    def _new(self) -> list[Node]:
        return [node for node in self._snapshot.nodes if node.seen and node.id not in self._stale]

    def _is_open(self) -> bool:
        stated = self._expanded()
        return bool(self._lists & self._snapshot.seen_ids) if stated is None else stated

    def _options(self, value: str) -> list[Node]:
        new = self._new()
        part = self._target.parts.get("option")
        wrapper = surroundings(self._control)
        found = (part and like(new, part)) or [node for node in new if node.role == "option"]
        if not (found or part) and self._target.fits != "exactly":
            found = [node for node in new if node.tag == "li"]
        found = found or [node for node in reading(new, value) if not (part or wrapper.holds(node))]
        return [node for node in found if not node.holds(self._control)]

    def _fitting(self, options: list[Node], value: str) -> list[Node]:
        found = options_for(
            list(map(label_of, options)), value, self._target.model_copy(update={"label": None})
        )
        if not found and self._target.label:
            found = matching([divided_text(option) for option in options], value, self._target.label)
        return innermost([options[index] for index in found])

    def _search_field(self) -> Node | None:
        focused = filter(None, (self._snapshot.get(document.focus) for document in self._snapshot.documents))
        wrapper = surroundings(self._control)
        fields = (node for node in [*focused, *self._new(), self._control] if takes_text(node))
        own = (node for node in fields if wrapper.holds(node) or node.id not in self._stale)
        return next((node for node in own if "readonly" not in node.attrs), None)

    async def _open(self) -> None:
        if not await self._finder.click_node(self._control, loose=True):
            await self._finder.click(self._entry.query, from_row=self._entry.from_row, loose=True)

    async def _search(self, field: Node, text: str, *, by_keys: bool = False) -> bool:
        """Type, and wait until the list is no longer that of the text before. False if that never showed."""

        def listed() -> list[tuple[int, str]]:
            return [(option.id, option.text) for option in self._options(text)]

        before, asked = listed(), len(self._surface.requests)
        was_open = field.id != self._control.id or self._expanded() is not False
        await self._surface.operate([Op("type", field.id, "" if by_keys else text, typed=True)])
        if by_keys:
            await self._surface.type_keys(text)
        patience = self._finder.patience()
        while True:
            answered = len(self._surface.requests) > asked
            await self._surface.settle()
            await self._look()
            now = listed()
            # A list that the typing opens may first show what it had before any was done.
            is_narrowed = was_open or all(fold(text) in fold(label) for _, label in now)
            if answered or (now != before and is_narrowed and (now or not self._target.searches)):
                return True
            if patience.quiet_for(STILL_S if self._target.searches else CALM_S):
                return False
            if len(self._surface.requests) == asked:
                await patience.wait()

    async def _search_at_once(self, text: str) -> bool:
        """Type without opening the list, which would first draw all its options."""
        known = self._finder.opens_by_typing
        if not known.get(id(self._target)) or self._expanded() is not False or self._control.disabled:
            return False
        if self._target.searches:
            # The focus may set off a search of its own, which must not pass for ours.
            await self._surface.operate([Op("focus", self._control.id)])
            await self._surface.settle()
        known[id(self._target)] = await self._search(self._control, text) and self._is_open()
        return known[id(self._target)]

    async def _attempts(self, value: str) -> AsyncIterator[None]:
        """Each further way to bring the option into view."""
        text = value.partition("*")[0] if self._target.fits == "by its start" else value
        if await self._search_at_once(text) and self._fitting(self._options(value), value):
            yield
        if not self._is_open():
            await self._open()
        await self._look()
        field = self._search_field()
        if not (field and (self._target.typed or not self._fitting(self._options(value), value))):
            yield
        if field := self._search_field():
            if await self._search(field, text) and field.id == self._control.id:
                self._finder.opens_by_typing.setdefault(id(self._target), True)
            yield
        if not self._options(value) and (field := self._search_field()):
            # Some fields search only on real keys, and some only in the first part of a label.
            await self._search(field, re.split(r" [-–—·|(<]|, ", value)[0], by_keys=True)
            yield

    async def _click_if_offered(self, value: str) -> Node | None:
        patience, scroller = self._finder.patience(), Scroller(self._surface)
        last_try = False
        while True:
            options = self._options(value)
            fitting = self._fitting(options, value)
            self._lists = {option.parent.id for option in fitting or options if option.parent}
            known = len(self._labels)
            self._labels.update(dict.fromkeys(map(label_of, innermost(options))))
            if (
                len(fitting) == 1
                and not _is_disabled(fitting[0])
                and await self._finder.click_node(fitting[0])
            ):
                return fitting[0]
            if len(fitting) > 1 and patience.quiet_for(CALM_S):
                raise no_option(self._entry.query.words, value, [], fitting=len(fitting))
            boxes = (o for option in options[-1:] for o in option.ancestors() if o.id not in self._stale)
            box = None if fitting else next((outer for outer in boxes if outer.scrolls), None)
            if box and not patience.over and await scroller.advance(box):
                # A long list earns more time for as long as it brings new options.
                patience = self._finder.patience() if len(self._labels) > known else patience
            elif last_try:
                if fitting:
                    raise Failed(f'The option "{value}" of {self._entry.query.words} is disabled or covered.')
                return None
            else:
                await patience.wait()
                last_try = patience.quiet_for(STILL_S)
            await self._look()

    async def pick(self, value: str) -> list[str]:
        """Return the texts by which the control may show the choice."""
        async for _ in self._attempts(value):
            if option := await self._click_if_offered(value):
                await self._look()
                return [value, option.text, divided_text(option).split(" | ")[0]]
        raise no_option(self._entry.query.words, value, list(self._labels))

    async def close(self) -> None:
        """A list that takes several choices stays open, over the next field."""
        closer = self._target.parts.get("closer")
        buttons = [node for node in like(self._new(), closer) if node.words == closer.name] if closer else []
        if len(buttons) == 1:
            await self._finder.click_node(buttons[0])
        elif self._expanded():
            await self._surface.press("Escape")
        else:
            # Escape is not tried here: without a list that listens for it, it closes the dialog around it.
            control = [] if takes_text(self._control) else [self._control]
            for node in [*control, *blank_spots(self._snapshot)]:
                if self._is_open() and await self._finder.click_node(node, loose=node is self._control):
                    await self._look()

    def shown(self, snapshot: Snapshot) -> list[str] | None:
        """None if the control has left the page."""
        now = counterpart(self._control, snapshot)
        now = now or next(iter(self._finder.matches(snapshot, self._entry.query)), None)
        if now is None or not now.visible:
            return None
        texts = shown_by(now, apart=self._lists)
        return [text for text in texts if text.strip(" :*") != self._entry.query.words]

    def has(self, *texts: str) -> bool:
        return any(says(one, text) for one in self.shown(self._snapshot) or () for text in texts)

    def has_ticked(self, value: str) -> bool:
        options = self._fitting(self._options(value), value)
        return any(node.checked for option in options for node in option.subtree())

    async def pick_each(self, values: list[str]) -> list[list[str]]:
        choices = []
        for value in values:
            # A second click on a chosen option would take it away again.
            is_chosen = self.has(value) or self.has_ticked(value)
            choices.append([value] if is_chosen else await self.pick(value))
        await self.close()
        return choices

    async def drop_others(self, values: list[str], before: Snapshot) -> None:
        """A cell says all that the field is to hold, so what a record had beside that must go."""
        step, words = self._entry.step, self._entry.query.words
        if self._target.adds or not (isinstance(step.value, str) and slots(step.value)):
            return
        had = self.shown(before) or []
        for _ in range(len(had) + 1):
            await self._look()
            now = counterpart(self._control, self._snapshot)
            tags = [
                tag
                for tag in (other_choices(now, values) if now else ())
                if any(text in tag.own_text for text in had)
            ]
            if not tags:
                return
            if (cross := remover_of(tags[0])) is None or not await self._finder.click_node(cross):
                break
            await self._look()
            await self.close()
        raise Parked(f'{words} holds "{tags[0].own_text}", which is not in the row and cannot be removed.')

    def read_back(self, choices: list[list[str]], before: Snapshot) -> None:
        """Have the entry check that the choices are shown, and that the form has not let go of them."""
        mirrors = [
            node.id
            for node in self._snapshot.nodes
            if node.input_type == "hidden" and node.value and (old := before.get(node.id)) and not old.value
        ]

        def check(snapshot: Snapshot) -> str | None:
            if any((node := snapshot.get(mirror)) and not node.value for mirror in mirrors):
                return ""
            shown = None if self._target.unreadable else self.shown(snapshot)
            if shown is None or all(any(says(s, t) for s in shown for t in texts) for texts in choices):
                return None
            return ", ".join(shown)

        self._entry.check = check


async def choose_in_list(finder: Finder, entry: Entry, control: Node) -> None:
    dropdown, before, target = _Dropdown(finder, entry, control), finder.snapshot, entry.query.target
    entry.before = next(iter(dropdown.shown(before) or ()), "")
    values = (split_spoken if target.listed else split_list)(entry.value)
    if target.several:
        choices = await dropdown.pick_each(values)
        await dropdown.drop_others([text for texts in choices for text in texts], before)
    else:
        try:
            choices = [await dropdown.pick(entry.value)]
        except Parked as refusal:
            # One shown choice does not say that the list takes only one. The read-back will.
            if len(values) < 2 or target.unreadable:
                raise
            try:
                choices = await dropdown.pick_each(values)
            except Parked:
                raise refusal from None
    dropdown.read_back(choices, before)


async def add_tags(finder: Finder, entry: Entry, control: Node) -> None:
    tags, before = _Dropdown(finder, entry, control), finder.snapshot
    values = split_list(entry.value)
    for value in values:
        if not tags.has(value):
            await finder.work(entry.query, Op("type", 0, value, typed=True), from_row=entry.from_row)
            await finder.surface.press(entry.query.target.tag_key)
    # Text that the field would not make a tag of is still in it, where it would pass for one.
    await finder.work(entry.query, Op("type", 0, ""), from_row=entry.from_row)
    await tags.drop_others(values, before)
    tags.read_back([[value] for value in values], before)
