"""How to find and work the element that a step names. These stand apart, at the end of the file."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from showonce.program.base import Part
from showonce.program.fingerprint import Fingerprint
from showonce.program.lists import FieldPath, ListShape
from showonce.program.steps import Step
from showonce.values.conventions import DateOrder

Widget = Literal[
    "select", "radios", "boxes", "chips", "list", "tags", "chooser",
    "calendar", "segments", "stepper", "slider", "toggle", "editor", "cell",
]  # fmt: skip
Fits = Literal["exactly", "by a part", "by its start", "by meaning"]


class Target(Part):
    """A step without a target is found by its words alone."""

    role: str = ""
    name: str | None = None
    """The element's name, where the step's words are not that."""
    tag: str = ""
    attributes: dict[str, str] = Field(default_factory=dict)
    classes: list[str] = Field(default_factory=list)
    labelled: bool = False
    """Its name stands before it on the page. Its own text is its value, and so changes."""
    twins: int = 0
    """How many others had the same role, name and section. With any, the attributes must match."""
    nth: int | None = None
    """Which of the twins, from 1, where nothing else tells them apart."""
    stride: int | None = None
    """In a loop over an array, how much `nth` grows with each element."""
    record: str | None = None
    """The tag of the record that holds both the element and the step's `in` text."""
    path: FieldPath | None = None
    """Where it lies inside the current item of a loop, or on the page if `anywhere`."""
    anywhere: bool = False
    window: int = 0
    """0 for the first tab, 1 for one that it opened, and so on."""
    framed: bool = False
    shadow: bool = False

    selectors: list[str] = Field(default_factory=list)
    """Of an imported step, in Puppeteer's syntax. With these, its words are only for people."""
    spare: list[str] = Field(default_factory=list)
    """Less telling selectors, which choose among several matches, and stand in where there is none."""

    pattern: str | None = None
    """Its words, with `*` for what changes. It stands in for the step's words."""
    also: list[Target] = Field(default_factory=list)
    """How it looked in other demonstrations."""
    sought: bool = False
    """An instruction names it, so it goes by whatever a person would call it."""
    goes_by: Literal["words", "hint", "colour"] = "words"
    """What is tried first for one that is sought."""
    any: bool = False
    """Where several fit, any will do."""
    paged: bool = False
    """The teacher turned pages to find it."""

    widget: Widget | None = None
    fits: Fits = "exactly"
    """How the value says which option. A start may be followed by `*` and an ending."""
    dates: DateOrder | None = None
    """How a calendar's field writes the day that is clicked."""
    several: bool = False
    """It takes more than one choice, from a cell such as `red, blue`."""
    listed: bool = False
    """A sentence lists the choices, as in `red, green and blue`."""
    adds: bool = False
    """The teacher left the choices that it had, so a run does too."""
    by: Literal["label", "value"] = "label"
    label: str | None = None
    """How an option's label is built around the value, as in `{} (*`."""
    parts: dict[str, Target] = Field(default_factory=dict)
    """The other elements of a widget, and the one to hover over before this one shows."""
    steps: list[Step] = Field(default_factory=list)
    """How a chooser is worked once it is open."""

    typed: bool = False
    """It was filled key by key."""
    needs_keys: bool = False
    """The page builds the value from key presses, and takes no text in one piece."""
    searches: bool = False
    """Typing made the page ask its server for the options."""
    tag_key: Literal["Enter", ",", ";", " "] = "Enter"
    """The key that makes a tag of the typed text."""
    secret: bool = False
    reformats: bool = False
    """The page adds punctuation or changes letter case in what is typed."""
    unreadable: bool = False
    """The widget did not show the choice afterwards, so it cannot be read back."""
    copies: bool = False
    """The editor copied its text to a hidden field."""
    loads: bool = False
    """Using it made the page fetch something."""
    ends_form: bool = False
    """The fields filled before it were gone or emptied after it."""
    stays: bool = False
    """It is known to leave the form as it is, though its `tag` is not known."""
    may_save: bool = False
    """Nobody saw what it sends. The ledger guards it, but it counts as a commit only if it writes."""
    fingerprint: Fingerprint | None = None


class Listing(Part):
    """A list on the page that a loop goes through."""

    shape: ListShape
    fields: dict[str, FieldPath] = Field(default_factory=dict)
    """Those that a condition reads."""
    pager: Target | None = None
    """The control that was clicked for more, where the pager that showonce finds was not it."""
    window: int = 0
    nested: bool = False
    """It lies inside the current item of the loop around it."""
    searched: bool = False
    """It follows a search or belongs to an item, so that an empty one is ordinary."""
