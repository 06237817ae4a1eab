"""How a program finds the records of a list, and the fields of a record, again.

Elements are named by paths that read like CSS: `div.card > span.price`, `ul#results li`,
`span[itemprop=name]`. `span:2/3` is the second of three such siblings. A closing dot, as in `span.` or
`span.price.`, means that the element has no other class.
"""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainSerializer

from showonce.program.base import Part

_PLACE = re.compile(r"cell (\d+)")

KeySource = Literal["data id", "box", "link", "id", "links", "text"]


def _write_place(column: str | int | None) -> str | None:
    """A bare number would be read back as a heading, such as 2024."""
    return f"cell {column}" if isinstance(column, int) else column


def _read_place(column: object) -> object:
    place = _PLACE.fullmatch(column) if isinstance(column, str) else None
    return int(place[1]) if place else column


Column = Annotated[str | int | None, BeforeValidator(_read_place), PlainSerializer(_write_place)]


class FieldPath(Part):
    """One element of a record or of a detail page. With nothing set, it is the record's own element."""

    column: Column = None
    """A table cell, by its heading or else by its place, counted from 1. The file says `cell 4`."""
    label: str | None = None
    """The constant words that stand before the value, or at its start."""
    field: str | None = None
    """A form field, by its label."""
    above: str | None = None
    """The last such element before the record: the heading of its group."""
    at: str = ""
    """The way to the element from the cell, the labelled element or the record."""
    otherwise: str | None = None
    """The way without generated class names, for when a new release of the site has changed them."""
    like: str | None = None
    """The sort of text it holds, to find it among look-alikes when one of them is missing."""


class ListShape(Part):
    """A list's place and the build of its records, without any of their data.

    ```yaml
    inside: div#content ul.products
    item: "> li.product"
    has: [h3.name, span.price]
    ```
    """

    inside: str = ""
    """The element around all records. Empty for the outer record of a nested list."""
    item: str
    """From there to the main element of each record."""
    columns: tuple[str, ...] = ()
    """A table's headings, which tell it from the page's other tables."""
    under: str | None = None
    """The heading above the list, where the page has several lists that are built alike."""
    nth: int | None = Field(default=None, ge=1)
    of: int | None = Field(default=None, ge=1)
    """Which of how many such lists it is, for when the heading does not tell."""
    in_frame: bool = False
    has: tuple[str, ...] = ()
    """Elements that a record typically holds. They tell it from adverts and dividers."""
    needs: int = Field(default=1, ge=0)
    """How many of them a record holds at least."""
    cells: int = Field(default=0, ge=0)
    most_cells: int | None = Field(default=None, ge=1)
    """How many cells a table row has at least, and at most."""
    unless: tuple[str, ...] = ()
    """An item that is or holds one of these is no record."""
    adverts: bool = False
    """Items that are classed as adverts are records too."""
    before: tuple[str, ...] = ()
    """Siblings in front of the main element that belong to the record."""
    after: tuple[str, ...] = ()
    """Siblings behind it that do."""
    every: int = Field(default=1, ge=1)
    """In a grid of cells without row elements, how many items make one record."""
    skip_first: int = Field(default=0, ge=0)
    skip_last: int = Field(default=0, ge=0)
    known_by: KeySource = "text"
    """What identifies a record. It is settled once, so that keys stay the same while the list shrinks."""
    named_by: tuple[FieldPath, ...] = ()
    """For records known by their text: the fields that stay as they are when one is worked on."""
    filtered: bool = False
    """Hidden records were hidden by a filter, and are left out."""
