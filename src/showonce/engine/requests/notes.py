"""The options that opening has shown, or has taken off the page, each with the way back to it."""

from collections.abc import Sequence
from dataclasses import replace

from showonce.engine.requests.catalogue import Catalogue
from showonce.page.options import Option, openers_of, options_of
from showonce.page.options.openers import is_open
from showonce.page.snapshot import Node, Snapshot

Way = tuple[Node, ...]


class Notes:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._noted: dict[Option, object] = {}
        """Each with the key that it has on the page, where it may stand under no title."""

    def _keep(self, option: Option, way: Way) -> None:
        behind = [opener.words for opener in way[-1:]]
        same = (noted for noted, key in self._noted.items() if key == option.key)
        if any([opener.words for opener in noted.via[-1:]] in (behind, []) for noted in same):
            return
        # Two tabs may each have a "Large", so the tab's own words serve as the title.
        is_titled = option.group and option.key not in self._noted.values()
        group = option.group if is_titled or not way else way[-1].words or option.group
        self._noted[replace(option, group=group, via=way, shown=False)] = option.key

    def _has(self, option: Option) -> bool:
        return any(one.node and option.node and one.node.id == option.node.id for one in self._noted)

    def add_entries(self, entries: Sequence[Option], way: Way) -> None:
        self._noted |= {replace(entry, via=way): entry.key for entry in entries}

    def add(self, before: Snapshot, after: Snapshot, way: Way) -> None:
        """Note what the click on the last of `way` has changed."""
        known = self._catalogue.known
        old, new = (options_of(snapshot, known) for snapshot in (before, after))
        redrawn = after.get(way[-1].id) is None

        def is_among(option: Option, others: Sequence[Option]) -> bool:
            assert option.node is not None
            same = (one for one in others if one.key == option.key and one.node)
            return any(redrawn or (one.node and one.node.id == option.node.id) for one in same)

        still_open = {opener.words for opener in openers_of(after, known) if is_open(opener)}
        closed = [one for one in openers_of(before, known) if is_open(one) and one.words not in still_open]
        for option in old:
            is_noted = self._has(option) or (redrawn and option.key in self._noted.values())
            if option.shown and not (is_noted or is_among(option, new)):
                self._keep(option, tuple(closed[:1]))
        for option in new:
            if option.shown and not is_among(option, old):
                self._keep(option, way)

    def with_those_in_view(self, here: Sequence[Option]) -> list[Option]:
        """One list, in which an option has the same title whether its section is open or not."""
        options, left = [], dict(self._noted)
        for option in here:
            same = [noted for noted, key in self._noted.items() if key == option.key]
            if len(same) == 1:
                options.append(replace(option, group=same[0].group, via=option.via or same[0].via))
                left.pop(same[0], None)
            elif not same:
                options.append(option)
        return [*options, *left]
