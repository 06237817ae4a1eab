"""From some elements that are records, and some that are not, to a shape that tells them apart."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from showonce.page.records.finding import count_marks
from showonce.page.records.likeness import LOOKED_AT
from showonce.page.records.marks import classes_of, is_advert, is_generated, naming_attribute
from showonce.page.records.paths import Step, line_to, shared_step, write
from showonce.page.records.tables import cells_of, is_row
from showonce.page.snapshot import Node

# Enough to tell a record from an advert, and few enough to read.
MOST_MARKS = 5
# A part is typical when at least this share of the records has it.
TYPICAL = 0.5
# One or two named parts may be a badge and a rating, which a record on a later page lacks.
FEWEST_TELLING = 3

_COMMON_TAGS = ("a", "img", "div", "span", "p", "br", "b", "i")
_TITLES = ("h1", "h2", "h3", "h4", "h5", "h6")


def item_fields(container: Node, members: Sequence[Node], others: Sequence[Node]) -> dict[str, Any]:
    """The fields of a shape that accept `members` and, as far as their build allows, none of `others`."""
    lines = [line_to(member, container) for member in members]
    if len({len(line) for line in lines}) == 1:
        path = [shared_step(level, child=True) for level in zip(*lines, strict=True)]
    else:
        path = [shared_step(members)]
        if not path[0].named:
            parents = [member.parent for member in members if member.parent is not None]
            if container not in parents:
                path = [shared_step(parents), path[0]._replace(child=True)]
    # All records of this page may be "featured" or "in-stock", so only classes that are needed stay.
    last = path[-1]
    path = [step._replace(classes=step.classes[:1]) for step in path]
    for name in last.classes[1:]:
        if any(path[-1].matches(other) and name not in classes_of(other) for other in others):
            path[-1] = path[-1]._replace(classes=(*path[-1].classes, name))
    fields: dict[str, Any] = {"item": write(path), "adverts": is_advert(members[0])}
    others = [other for other in others if path[-1].matches(other)]

    if is_row(members[0]):
        # Two cells leave out dividers and adverts, and keep rows that a span has shortened.
        sizes = [len(cells_of(member)) for member in members]
        fields["cells"] = min(2, *sizes)
        # Where each record has two rows, the other row may differ in nothing but its number of cells.
        rest = [size for other in others if (size := len(cells_of(other))) >= fields["cells"]]
        if any(size < min(sizes) for size in rest):
            fields["cells"] = min(sizes)
        if any(size > max(sizes) for size in rest):
            fields["most_cells"] = max(sizes)
        others = [other for other in others if min(sizes) <= len(cells_of(other)) <= max(sizes)]
    if others or fields.get("cells", 0) < 2:
        marks = _typical_parts(members, others)
        fewest = min(count_marks(member, marks, enough=MOST_MARKS) for member in members)
        counts = [count_marks(other, marks, enough=MOST_MARKS) for other in others]
        # As few as keep the known adverts out: a stray row shows in the results, and a lost one does not.
        needs = min(fewest, max([1, *(count + 1 for count in counts if count < fewest)]))
        if needs:
            fields |= {"has": tuple(map(str, marks)), "needs": needs}
            others = [other for other, count in zip(others, counts, strict=True) if count >= needs]
    if others:
        fields["unless"] = tuple(dict.fromkeys(filter(None, (ban(other, members) for other in others))))
    return fields


def _parts(node: Node) -> list[Step]:
    inside = node.document.nodes[node.index + 1 : min(node.end, node.index + 1 + LOOKED_AT)]
    parts: dict[Step, None] = {}
    for inner in inside:
        classes = classes_of(inner) if inner.attrs else ()
        attribute = naming_attribute(inner) if inner.attrs and not classes else None
        parts[Step(inner.tag, "", classes[:1], attribute)] = None
    return list(parts)


def _typical_parts(members: Sequence[Node], others: Sequence[Node]) -> list[Step]:
    counts = Counter(part for member in members for part in _parts(member))
    foreign = {part for other in others for part in _parts(other)}
    typical = [part for part, count in counts.items() if count >= TYPICAL * len(members)]
    # Any advert has a link and an image, so those count only where a record may have nothing else.
    telling = [part for part in typical if part.named or part.tag not in _COMMON_TAGS]
    if len(telling) >= FEWEST_TELLING and all(count_marks(member, telling, enough=1) for member in members):
        typical = telling
    typical.sort(
        key=lambda part: (
            part in foreign,
            -counts[part],
            part.tag not in _TITLES,
            any(map(is_generated, part.classes)),
        )
    )
    return typical[:MOST_MARKS]


def ban(other: Node, members: Sequence[Node]) -> str | None:
    """Something that `other` is or holds, and no member."""
    steps = [Step(node.tag, classes=(name,)) for node in other.subtree() for name in classes_of(node)]
    steps += [Step(node.tag) for node in other.subtree()[1:]]
    for step in list(dict.fromkeys(steps))[:LOOKED_AT]:
        if not any(step.matches(node) for member in members for node in member.subtree()):
            return str(step)
    return None
