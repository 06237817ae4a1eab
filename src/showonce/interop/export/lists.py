"""A loop's list and its pager."""

from functools import partial

from showonce.interop.export import locators
from showonce.interop.export.code import Code, Inexpressible, call, literal
from showonce.page.records import paths
from showonce.program import steps as s
from showonce.program.lists import ListShape
from showonce.program.model import Program
from showonce.program.targets import Listing, Target


def _container(shape: ListShape, scope: Code, *, nested: bool) -> Code:
    """The element around a list's records. In a record, the path to it starts at the record itself."""
    if shape.every > 1:
        raise Inexpressible("a grid of cells that has no element for each record")
    if nested:
        scope = call("part", scope, shape.inside, itself=True) if shape.inside else scope
    else:
        first, *rest = paths.parse(shape.inside or "html")
        scope = scope.call("locator", locators.path_css((first._replace(child=False), *rest)))
    if shape.columns and (shape.under or shape.nth):
        scope = call("with_columns", scope, *shape.columns)
    if shape.under or shape.nth:
        scope = call("list_under", scope, shape.under, *[shape.nth, shape.of or 0] if shape.nth else [])
    return scope


def _item_css(shape: ListShape) -> str:
    """From the container to the main element of each record."""
    path = paths.parse(shape.item)
    path = path[1:] if not shape.inside and path[0].child else path
    return locators.path_css(path) if path else ":scope"


def _headings(program: Program, loop: s.ForEach) -> list[str]:
    """Those of the columns that the loop reads or clicks in its own items."""
    targets = (program.target_of(step) for step in loop.steps if isinstance(step, s.Aimed | s.Pick))
    used = [target.path for target in targets if target.path and not target.anywhere]
    used += program.lists[loop.for_each].fields.values()
    return list(dict.fromkeys(path.column for path in used if isinstance(path.column, str)))


def records_of(program: Program, loop: s.ForEach, outer: Code | None) -> Code:
    """`outer` is the item of the loop around this one."""
    listing = program.lists[loop.for_each]
    shape, saves = listing.shape, s.any_commit(loop.steps)
    if listing.nested and outer:
        inside = _container(shape, outer, nested=True)
    else:
        find = partial(_container, shape, nested=False)
        inside = locators.in_window(listing.window, shape.in_frame, find)
    known_by: object = None if shape.known_by == "text" else shape.known_by
    if saves and shape.named_by and not (shape.before or shape.after):
        names = [call("read", locators.in_item(Code("one"), path)) for path in shape.named_by]
        known_by = (names[0] if len(names) == 1 else literal(names)).after("lambda one: ")
    return call(
        "Records",
        inside,
        _item_css(shape),
        columns=list(shape.columns) or None,
        headings=None if shape.columns else _headings(program, loop) or None,
        known_by=known_by,
        has=[one.split()[-1] for one in shape.has] if shape.has and shape.needs else None,
        needs=shape.needs if shape.has and shape.needs > 1 else None,
        unless=[one.split()[-1] for one in shape.unless] or None,
        cells=(shape.cells, shape.most_cells) if shape.cells else None,
        skip=(shape.skip_first, shape.skip_last) if shape.skip_first or shape.skip_last else None,
        adverts=shape.adverts or None,
        filtered=shape.filtered or None,
    )


def pager_of(listing: Listing, records: str) -> Code:
    if listing.pager:
        owner = Target(window=listing.window, framed=listing.shape.in_frame)
        return call("lambda: usable", locators.locate_part(listing.pager, owner))
    return Code(f"lambda: next_page({records}.items)")
