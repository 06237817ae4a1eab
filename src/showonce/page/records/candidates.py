"""Every way in which a picked element could lie in a record of a list."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from showonce.page.records.likeness import Builds, same_kind, sample
from showonce.page.records.marks import classes_of
from showonce.page.records.paths import Step, line_to, select
from showonce.page.records.reading import is_blank
from showonce.page.records.tables import Tables, continues, is_row, table_around
from showonce.page.snapshot import Node

# Lists come in grid rows, tabs or panels that are each a few wrappers deep.
GROUP_DEPTH = 12
# How many elements of a list are compared in full. The shape made from them then judges all.
COMPARED = 12
# And how many more for having classes that none of those has.
ODD_ONES = 12


@dataclass
class Candidate:
    root: Node
    """The picked record's element."""
    container: Node
    members: list[Node]
    """A sample of the elements that are like the root."""
    others: list[Node]
    """A sample of those that stand in such a place and are not."""
    exact_groups: bool = True
    """The groups that hold the members are all built alike."""


Groups = dict[tuple[Node, Node], list[Node]]
"""For a container and an element in it, all that stand there as that element does."""


def candidates_at(
    root: Node, tops: Sequence[Node], include: Sequence[Node], builds: Builds, tables: Tables, groups: Groups
) -> Iterator[Candidate]:
    """The root among its siblings, then among its cousins in ever wider circles."""
    known, depth = 0, 0
    first = table_around(root) if root.tag == "tr" else None
    for container in root.ancestors():
        depth += 1
        if first is not None and not container.holds(first):
            continue
        inside = any(top.holds(container) for top in tops)
        if not inside and root not in tops:
            return
        if depth > GROUP_DEPTH and not include:
            return
        if known and inside and len(container.children) == 1:
            continue
        peers = _peers(root, container, groups) if inside else [top for top in tops if top.tag == root.tag]
        peers = _with_included(peers, root, container, include)
        # Where each group holds one peer, the groups are the records.
        grouped = not known or bool(include) or len({peer.parent for peer in peers}) < len(peers)
        if len(peers) > known and grouped:
            candidate = _judged(root, container, peers, include, builds, tables)
            wider = any(not _within(member, root, container) for member in candidate.members)
            if not known or (wider and (include or any(_has_twin(m, builds) for m in candidate.members))):
                yield candidate
            known = len(peers)
        if not inside:
            return


def _has_twin(node: Node, builds: Builds) -> bool:
    siblings = node.parent.children[:COMPARED] if node.parent else []
    return any(other is not node and builds.alike(node, other) for other in siblings)


def _within(member: Node, root: Node, container: Node) -> bool:
    return line_to(root, container)[0].holds(member)


def _level(model: Node, container: Node, groups: Groups) -> list[Node]:
    if model is container or model.parent is None:
        return [container]
    if (container, model) not in groups:
        above = _level(model.parent, container, groups)
        groups[container, model] = [
            child
            for node in above
            for child in node.children
            if child.tag == model.tag and (child is model or _same_group(model, child))
        ]
    return groups[container, model]


def _peers(root: Node, container: Node, groups: Groups) -> list[Node]:
    """The elements that stand in the container as the root does."""
    level = _level(root.parent or root, container, groups)
    peers = [c for node in level for c in node.children if c.tag == root.tag or same_kind(root, c)]
    # A "show more" part wraps the rest of a list in one more element, which is hidden.
    folded = [
        child
        for node in {container, *level}
        for child in node.children
        if child.children and (not child.visible or child.tag == "details") and not child.holds(root)
    ]
    if folded and root.visible:
        known = set(peers)
        step = Step(root.tag, classes=classes_of(root)[:1])
        extra = [
            node
            for node in select((step,), [c for wrapper in folded for c in wrapper.children])
            if node not in known and (step.named or root.tag in ("li", "article"))
        ]
        wrappers = {up for node in extra for up in node.ancestors()}
        # A hidden record may hold a list of its own.
        if extra and not any(step.matches(peer) for peer in known & wrappers):
            peers = sorted([*(known - wrappers), *extra], key=lambda node: node.index)
    return peers


def _same_group(model: Node, other: Node) -> bool:
    if model.attrs.get("class") == other.attrs.get("class"):
        return True
    mine, theirs = classes_of(model), classes_of(other)
    return mine == theirs or not set(mine).isdisjoint(theirs) or not other.visible or model.tag == "tbody"


def _with_included(peers: list[Node], root: Node, container: Node, include: Sequence[Node]) -> list[Node]:
    """Add the records of the elements that must be in the list, wherever and however they are built."""
    for node in include:
        depth = len(line_to(root, container))
        if container.holds(node) and node is not container and not any(p.holds(node) for p in peers):
            line = line_to(node, container)
            named = [n for n in line if n.tag == root.tag and set(classes_of(n)) & set(classes_of(root))]
            found = named[-1] if named else line[depth - 1] if len(line) >= depth else None
            if found is not None and found.parent is not None and not found.holds(root):
                extra = [sibling for sibling in found.parent.children if sibling.tag == found.tag]
                peers = sorted({*peers, *extra}, key=lambda peer: peer.index)
    return peers


def _judged(
    root: Node, container: Node, peers: list[Node], include: Sequence[Node], builds: Builds, tables: Tables
) -> Candidate:
    by_class = {(peer.attrs.get("class"), len(peer.children)): peer for peer in peers}
    forced = [peer for peer in peers if any(map(peer.holds, include))] if include else []
    judged = dict.fromkeys([root, *forced, *sample(peers, COMPARED), *sample([*by_class.values()], ODD_ONES)])
    own_table = tables.of(root) if is_row(root) else None
    members = [root, *(peer for peer in forced if peer is not root)]
    others: list[Node] = []
    unlike: list[Node] = []
    models = list(members)
    first_rows = [row for row in peers[:COMPARED] if own_table.is_record(row)] if own_table else []
    # Under headings every row is a record, whatever its cells' classes say about their values.
    looks = (_size,) if own_table and own_table.header else (_size, _dress)
    alternating = next((look for look in looks if _in_pairs(first_rows, look)), None)
    for peer in judged:
        table = tables.of(peer)
        if peer in models or is_blank(peer) or (table is not None and not table.is_record(peer)):
            continue
        if own_table is not None and table is not None and not continues(table, own_table):
            return Candidate(root, container, models, [])
        if alternating and alternating(peer) != alternating(root):
            unlike.append(peer)
        else:
            (members if any(builds.alike(model, peer) for model in models) else others).append(peer)
    # The picked record may be the odd one: sparse, or rich in badges.
    if len(members) > 1:
        typical = max(members[1:], key=lambda member: len(builds.parts(member)))
        members += [other for other in others if builds.alike(typical, other)]
        others = [other for other in others if other not in members]
    strangers = [member for member in _strangers(root, members) if member not in forced]
    members, unlike = [member for member in members if member not in strangers], unlike + strangers
    return Candidate(
        root, container, members, others + unlike, exact_groups=_groups_agree(members, container)
    )


def _strangers(root: Node, members: list[Node]) -> list[Node]:
    """Members of other groups that have none of the classes which the root's whole group shares."""
    own = [set(classes_of(member)) for member in members if member.parent is root.parent]
    shared = set.intersection(*own) if len(own) > 2 else set()
    return [member for member in members if shared and shared.isdisjoint(classes_of(member))]


def _size(row: Node) -> object:
    return len(row.children)


def _dress(row: Node) -> object:
    """The classes of its cells. Stripes are on the rows themselves, or the same on each cell."""
    dresses = [classes_of(cell) for cell in row.children]
    return [bool(dress) for dress in dresses] if len(set(dresses)) > 1 else []


def _in_pairs(rows: list[Node], look: Callable[[Node], object]) -> bool:
    """Whether rows that differ in this take turns, and no spanning cell explains it."""
    sizes = list(map(look, rows))
    spanning = any("rowspan" in cell.attrs for row in rows for cell in row.children)
    return len(rows) > 3 and not spanning and sizes[0] != sizes[1] and sizes[2:] == sizes[:-2]


def _groups_agree(members: list[Node], container: Node) -> bool:
    """False for two groups that differ in their classes, as a page's main column and side bar do."""
    shown = {member.parent: line_to(member, container)[:-1] for member in members if member.visible}
    if len(shown) != 2:
        return True
    widths = {parent.box.width if parent and parent.box else 0 for parent in shown}
    wrappers = {tuple(name for up in line for name in classes_of(up)) for line in shown.values()}
    return len(wrappers) == 1 or (
        len(widths) == 1 and len({re.sub(r"\d", "", str(w)) for w in wrappers}) == 1
    )
