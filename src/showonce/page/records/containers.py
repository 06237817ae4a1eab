"""Describing the element around a list, and finding it on another page of the same template."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from showonce.page.records.likeness import texts_in
from showonce.page.records.marks import classes_of
from showonce.page.records.paths import Path, Step, landmark_step, line_to, parse, select, write
from showonce.page.records.reading import text_of
from showonce.page.records.tables import Tables
from showonce.page.snapshot import Node
from showonce.program.lists import ListShape
from showonce.values.text import fold

# One name may also be that of a list of recommendations elsewhere; two seldom are.
FEWEST_NAMES = 2
MOST_STEPS = 6
# A table is still the same one when this share of its headings is left.
SHARED_COLUMNS = 0.6
# How many elements before a list its heading may stand.
HEADING_REACH = 40

_LANDMARKS = ("main", "nav", "aside", "header", "footer", "dialog")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption", "legend", "summary")
_COUNT = re.compile(r"\s*\(?\d[\d,.]*\)?\s*$")


def describe_container(
    container: Node,
    tops: Sequence[Node],
    columns: tuple[str, ...],
    tables: Tables,
    has_records: Callable[[Node], bool],
) -> dict[str, Any]:
    """The fields of a shape that lead from `tops` to this element and to no other."""
    top = next(top for top in tops if top.holds(container))
    line = line_to(container, top.parent)
    if top.parent is not None and len(tops) == 1 and container is top:
        return {"inside": f"> {top.tag}"}
    # The outer record's own classes vary from one record to the next.
    steps = [Step(top.tag), *map(landmark_step, line[1:])]
    path: Path = (steps[-1],)
    rivals = _with_columns(select(path, tops), columns, tables)
    names, adjacent = int(steps[-1].named), True
    for step in reversed(steps[:-1]):
        if len(path) >= MOST_STEPS or (len(rivals) == 1 and (names >= FEWEST_NAMES or path[0].id)):
            break
        if step.named or step.tag in _LANDMARKS or (adjacent and (not names or step is steps[0])):
            longer = (step, path[0]._replace(child=adjacent), *path[1:])
            left = [rival for rival in rivals if _ends_with(longer, rival)]
            if names < FEWEST_NAMES or len(left) < len(rivals):
                path, rivals, adjacent = longer, left, True
                names += step.named or step.tag in _LANDMARKS
                continue
        adjacent = False
    rivals = _with_columns(select(path, tops), columns, tables) if len(rivals) > 1 else rivals
    place: dict[str, Any] = {"inside": write(path)}
    # A rival that is full of other things will never be mistaken for the list. An empty one may fill up.
    if any(r is not container and (len(texts_in(r)) <= 1 or has_records(r)) for r in rivals):
        place |= {"nth": rivals.index(container) + 1, "of": len(rivals)}
        heading = heading_above(container)
        if heading and sum(heading_above(rival) == heading for rival in rivals) == 1:
            place["under"] = heading
    return place


def find_containers(shape: ListShape, tops: Sequence[Node], tables: Tables, *, loosely: bool) -> list[Node]:
    """The elements that fit the description. Loosely, a step needs only one of its names."""
    path = parse(shape.inside)
    if not loosely:
        found = select(path, tops)
    else:
        found = select((Step(path[-1].tag),), tops)
        if not shape.columns:
            found = [node for node in found if _ends_with(path, node, loosely=True)]
    found = _with_columns(found, shape.columns, tables)
    headed = [node for node in found if shape.under and fold(heading_above(node)) == fold(shape.under)]
    if headed or shape.nth is None:
        return headed or found
    # A heading may hold the words that were searched for. Counting is safe while no list has gone.
    countable = len(found) == shape.of or (not shape.under and len(found) > (shape.of or 0))
    return found[shape.nth - 1 : shape.nth] if countable else []


def _with_columns(nodes: list[Node], columns: tuple[str, ...], tables: Tables) -> list[Node]:
    if not columns:
        return nodes
    wanted = set(map(fold, columns))
    present = [set(map(fold, filter(None, tables.at(node).headings))) for node in nodes]
    fits = [(len(wanted & names), -len(names - wanted)) for names in present]
    best = max(fits, default=(0, 0))
    enough = best[0] >= SHARED_COLUMNS * len(wanted)
    return [node for node, fit in zip(nodes, fits, strict=True) if enough and fit == best]


def _ends_with(path: Path, node: Node, *, loosely: bool = False) -> bool:
    step = path[-1]
    if not step.matches(node) and not (loosely and set(step.classes) & set(classes_of(node))):
        return False
    if len(path) == 1:
        return True
    if step.child and not (loosely and (step.named or path[-2].named)):
        return node.parent is not None and _ends_with(path[:-1], node.parent, loosely=loosely)
    return any(_ends_with(path[:-1], up, loosely=loosely) for up in node.ancestors())


def heading_above(node: Node) -> str:
    """The nearest heading at the start of the element or before it, without a count at its end."""
    heading = _heading_before(node)
    return _COUNT.sub("", text_of(heading)) if heading else ""


def _heading_before(node: Node) -> Node | None:
    nodes = node.document.nodes
    near = [*node.children[:1], *reversed(nodes[max(0, node.index - HEADING_REACH) : node.index])]
    return next((other for other in near if other.tag in _HEADINGS), None)


def _kind(node: Node) -> tuple[str, ...]:
    return node.tag, *node.classes[:1]


def titles_of(tables: Sequence[Node]) -> set[str]:
    """The headings over several tables, without those of the adverts between them."""
    first, *later = sorted(tables, key=lambda table: table.index)
    model, titles = _heading_before(first), {heading_above(first)}
    for table in later:
        heading = _heading_before(table)
        if heading is None or heading.parent is None:
            continue
        boxed = not heading.parent.holds(table)
        like_first = model and model.parent and _kind(model.parent) == _kind(heading.parent)
        if not boxed or like_first:
            titles.add(heading_above(table))
    return titles
