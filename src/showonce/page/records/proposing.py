"""From one picked record to the lists that it may belong to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from showonce.page.records.candidates import Candidate, Groups, candidates_at
from showonce.page.records.containers import describe_container
from showonce.page.records.finding import gather
from showonce.page.records.identity import key_source
from showonce.page.records.likeness import Builds, sample
from showonce.page.records.marks import classes_of
from showonce.page.records.paths import parse, select
from showonce.page.records.ranking import Option, ranked
from showonce.page.records.shaping import item_fields
from showonce.page.records.spans import lines_of, span_of
from showonce.page.records.tables import Tables, is_cell, is_row, table_around
from showonce.page.records.view import Listing, Record
from showonce.page.snapshot import Node, Snapshot
from showonce.program.lists import ListShape

# Nobody leafs through more.
MOST_PROPOSALS = 6
# A link or id that is not a record's own repeats within this many.
KEYS_COMPARED = 12

_ITEM_WORDS = ("item", "result", "card", "row", "entry", "product", "post", "record", "hit")


class Proposal:
    """A list that the picks may belong to. Most proposals are passed over, so the work is put off."""

    def __init__(self, option: Option, search: _Search) -> None:
        self._option, self._search = option, search

    @cached_property
    def records(self) -> list[Record]:
        return Listing(self._option.rows, self._search.tables, self._keyed).records

    @cached_property
    def shape(self) -> ListShape:
        """What `find_records` needs to find exactly these records."""
        return self._search.placed(self._keyed, self._option)

    @cached_property
    def _keyed(self) -> ListShape:
        known_by = key_source(sample(self._option.rows, KEYS_COMPARED))
        return self._option.shape.model_copy(update={"known_by": known_by})


def propose_lists(
    snapshot: Snapshot,
    picked: Sequence[Node],
    *,
    scope: Sequence[Node] | None = None,
    include: Sequence[Node] = (),
    exclude: Sequence[Node] = (),
    filtered: bool = False,
) -> list[Proposal]:
    """The lists of which one record holds all of `picked`, best first. One of a single record comes last.

    `include` and `exclude` are elements of other records that must and must not be in the list. `scope`
    holds the nodes of an outer record to search in. With `filtered`, hidden records are never included.

    1. Each ancestor of the pick may be the record. Its look-alikes are sought among its siblings, then
       among its cousins, for a list in groups (`candidates`).
    2. A sample of them gives a shape (`shaping`, `spans`), and the shape gives the records (`finding`).
    3. The lists are ranked, which mostly means telling records from their fields and groups (`ranking`).
    """
    if not picked:
        return []
    picked = _without_shared_cells(picked)
    tops = list(scope) if scope is not None else picked[0].document.nodes[:1]
    search = _Search(picked, tops, include, exclude, filtered=filtered)
    options: dict[tuple[Node, ...], Option] = {}
    for option in search.options():
        options.setdefault(tuple(roots[0] for roots in option.rows), option)
    order = ranked(list(options.values()), picked[0], search.builds, search.tables)
    return [Proposal(option, search) for option in order[:MOST_PROPOSALS]]


def _without_shared_cells(picked: Sequence[Node]) -> Sequence[Node]:
    """A cell that spans rows belongs to each of them, so it does not say which one was picked."""
    cells = [next(filter(is_cell, node.lineage()), None) for node in picked]
    own = [n for n, c in zip(picked, cells, strict=True) if c is None or c.attrs.get("rowspan", "1") == "1"]
    return sorted(own or picked[-1:], key=lambda node: node.index)


class _Search:
    def __init__(
        self,
        picked: Sequence[Node],
        tops: Sequence[Node],
        include: Sequence[Node],
        exclude: Sequence[Node],
        *,
        filtered: bool,
    ) -> None:
        self.picked, self.tops, self.include, self.exclude = picked, tops, include, exclude
        self.filtered = filtered
        self.builds, self.tables = Builds(), Tables()
        self._groups: Groups = {}

    def options(self) -> Iterator[Option]:
        for root in self.picked[0].lineage():
            if root.parent is None or root.tag == "body" or not any(top.holds(root) for top in self.tops):
                return
            if root in self.tops and len(self.tops) == 1:
                return
            if all(map(root.parent.holds, self.picked)) and not any(map(root.holds, self.include)):
                yield from self._options_at(root)

    def _options_at(self, root: Node, *, reopened: bool = False) -> Iterator[Option]:
        for candidate in candidates_at(root, self.tops, self.include, self.builds, self.tables, self._groups):
            if len(candidate.members) == 1 and not is_marked_as_item(root):
                continue
            unwanted = [m for m in candidate.members if m is not root and any(map(m.holds, self.exclude))]
            fields = item_fields(candidate.container, candidate.members, candidate.others)
            if self.exclude:
                fields = self._excluding(candidate, fields, unwanted)
            shape = ListShape(**fields, filtered=self.filtered)
            rows = gather(shape, self._children(candidate), self.tables)
            beside = [node for node in self.picked if not root.holds(node)]
            lines = lines_of([roots[0] for roots in rows], beside)
            if lines is not None:
                lined = shape.model_copy(update={"every": lines.cells, "skip_first": int(lines.header)})
                yield from self._option(
                    candidate, lined, gather(lined, self._children(candidate), self.tables)
                )
            span = span_of(root, [roots[0] for roots in rows], beside, self.tables.of(root))
            if span.opener is not None and not reopened:
                yield from self._options_at(span.opener, reopened=True)
            if span.before or span.after:
                shape = shape.model_copy(update={"before": span.before, "after": span.after})
                rows = gather(shape, self._children(candidate), self.tables)
            yield from self._option(candidate, shape, rows)

    def _option(
        self, candidate: Candidate, shape: ListShape, rows: list[tuple[Node, ...]]
    ) -> Iterator[Option]:
        if self.exclude:
            shape, rows = self._trimmed(shape, rows)
        own = next((roots for roots in rows if candidate.root in roots), None)
        if own is not None and self._allows(rows, own):
            yield Option(candidate, shape, rows, own)

    def _children(self, candidate: Candidate) -> Sequence[Node]:
        return self.tops if candidate.root in self.tops else candidate.container.children

    def _excluding(
        self, candidate: Candidate, fields: dict[str, Any], unwanted: list[Node]
    ) -> dict[str, Any]:
        items = select(parse(fields["item"]), self._children(candidate))
        unwanted = [
            *unwanted,
            *(i for i in items if i is not candidate.root and any(map(i.holds, self.exclude))),
        ]
        members = [member for member in candidate.members if member not in unwanted]
        # What sets an excluded item apart sets its like apart too.
        odd = {name for node in unwanted for name in classes_of(node)} - set(classes_of(candidate.root))
        members = [m for m in members if odd.isdisjoint(classes_of(m)) or any(map(m.holds, self.include))]
        return item_fields(candidate.container, members, [*candidate.others, *unwanted])

    def _trimmed(
        self, shape: ListShape, rows: list[tuple[Node, ...]]
    ) -> tuple[ListShape, list[tuple[Node, ...]]]:
        """Excluded items that are built like the rest can still be left out at either end."""
        kept = [not any(root.holds(node) for root in roots for node in self.exclude) for roots in rows]
        if True not in kept:
            return shape, rows
        first, last = kept.index(True), kept[::-1].index(True)
        return shape.model_copy(update={"skip_first": shape.skip_first + first, "skip_last": last}), rows[
            first : len(rows) - last
        ]

    def _allows(self, rows: list[tuple[Node, ...]], own: tuple[Node, ...]) -> bool:
        def listed(node: Node) -> bool:
            return any(root.holds(node) for roots in rows for root in roots)

        return (
            all(any(root.holds(node) for root in own) for node in self.picked)
            and all(listed(node) and not any(root.holds(node) for root in own) for node in self.include)
            and not any(map(listed, self.exclude))
        )

    def placed(self, shape: ListShape, option: Option) -> ListShape:
        """The shape, with the way to its container."""
        root, container = option.candidate.root, option.candidate.container
        if root in self.tops:
            return shape
        columns: tuple[str, ...] = ()
        if is_row(root) and table_around(root) is container:
            columns = tuple(filter(None, self.tables.at(container).headings))
        place = describe_container(
            container,
            self.tops,
            columns,
            self.tables,
            lambda rival: bool(gather(shape, rival.children, self.tables)),
        )
        in_frame = self.tops[0].parent is None and root.document.frame is not None
        return shape.model_copy(update={**place, "columns": columns, "in_frame": in_frame})


def is_marked_as_item(root: Node) -> bool:
    """Whether the markup says that this is an item, though nothing like it stands beside it."""
    if is_row(root) or root.tag in ("li", "article", "dt") or root.role in ("listitem", "article", "option"):
        return True
    names = [name.lower() for name in classes_of(root)]
    if any(name.endswith(_ITEM_WORDS) for name in names):
        return True
    around = root.parent.attrs if root.parent and len(root.parent.children) == 1 else {}
    plural = tuple(f"{word}s" for word in (*_ITEM_WORDS, *names))
    return any(
        name.endswith((*plural, "list"))
        for name in f"{around.get('id', '')} {around.get('class', '')}".split()
    )
