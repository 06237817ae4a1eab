"""The cells of a table or grid, known by the heading that is drawn above them."""

from collections.abc import Sequence

from showonce.page.sections import takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.values.text import fold


def _is_cell(node: Node) -> bool:
    return node.tag == "td" or node.role in ("gridcell", "cell")


def _is_heading(node: Node) -> bool:
    return node.seen and (
        node.role == "columnheader" or (node.tag == "th" and node.attrs.get("scope") != "row")
    )


def _grid_of(node: Node) -> Node | None:
    """A grid may draw its headings in a table of their own."""
    outers = list(node.ancestors())
    stated = (outer for outer in outers if outer.role in ("grid", "treegrid", "table"))
    return next(stated, None) or next((outer for outer in outers if outer.tag == "table"), None)


def cell_of(node: Node) -> Node | None:
    return next(filter(_is_cell, node.lineage()), None)


def _is_above(heading: Node, cell: Node) -> bool:
    top, own = heading.box, cell.box
    return bool(top and own and top.x <= own.x + own.width / 2 < top.x + top.width)


def heading_of(cell: Node) -> str:
    grid = _grid_of(cell)
    above = [one for one in (grid.subtree() if grid else ()) if _is_heading(one) and _is_above(one, cell)]
    return next((one.text for one in reversed(above) if any(map(str.isalnum, one.text))), "")


def cells_under(nodes: Sequence[Node], heading: str) -> list[Node]:
    found: list[Node] = []
    for top in nodes:
        if _is_heading(top) and fold(top.text) == fold(heading) and (grid := _grid_of(top)):
            found += [one for one in grid.subtree() if one.seen and _is_cell(one) and _is_above(top, one)]
    return list(dict.fromkeys(found))


def lies_on(field: Node, cell: Node) -> bool:
    """Some grids have one editor, which they move over the cell."""
    one, own = field.box, cell.box
    if cell.holds(field) or not (one and own):
        return cell.holds(field)
    return (
        one.x <= own.x + own.width / 2 <= one.x + one.width
        and one.y <= own.y + own.height / 2 <= one.y + one.height
    )


def editor_of(cell: Node, snapshot: Snapshot) -> Node | None:
    """The field that has opened for a cell."""
    fields = [node for node in snapshot.nodes if node.seen and takes_text(node) and lies_on(node, cell)]
    return fields[0] if len(fields) == 1 else None
