"""The steps of the language. Each is written as a mapping whose first key is its verb."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal, Self, Union

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from showonce.program.base import Part
from showonce.program.template import checked

Template = Annotated[str, AfterValidator(checked)]


class Secret(Part):
    secret: str = Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")


class Dialog(Part):
    """A message box that the browser shows, and how it was answered."""

    says: Template
    answer: Literal["ok", "cancel"] = "ok"
    text: Template | None = Field(default=None, alias="with")


class Base(Part):
    verb: ClassVar[str]

    def templates(self) -> Iterator[str]:
        """Every text of this step in which cells may stand, apart from those of inner steps."""
        yield from ()

    def blocks(self) -> dict[str, list[Step]]:
        """The inner steps, by the field that holds them."""
        return {}


class Aimed(Base):
    """A step that acts on one element of the page."""

    section: Template | None = Field(default=None, alias="in")
    """The heading above the element, or a cell that its record holds."""
    target: str | None = None
    """The entry under `targets`, when that is not simply the step's words."""
    commits: bool = False
    dialogs: list[Dialog] = Field(default_factory=list)

    @property
    def words(self) -> str:
        return str(getattr(self, self.verb))

    @property
    def key(self) -> str:
        return self.target or (f"{self.words} in {self.section}" if self.section else self.words)

    def templates(self) -> Iterator[str]:
        yield self.words
        if self.section:
            yield self.section
        yield from (dialog.text for dialog in self.dialogs if dialog.text)


class Entering(Aimed):
    """A step that puts a value into a field."""

    value: Template | Secret = Field(alias="with")
    rivals: list[Template] = Field(default_factory=list, alias="or")
    """Other values that fitted every shown row. A row on which they differ is asked about."""
    codes: dict[str, str] | None = None
    """What to enter for each cell value. Any other value is asked about."""

    def templates(self) -> Iterator[str]:
        yield from super().templates()
        if isinstance(self.value, str):
            yield self.value
        yield from self.rivals


class Fill(Entering):
    verb = "fill"
    fill: Template


class Choose(Entering):
    verb = "choose"
    choose: Template


class Check(Entering):
    verb = "check"
    check: Template
    value: Template | Secret = Field(default="yes", alias="with")


class Upload(Entering):
    verb = "upload"
    upload: Template


class Click(Aimed):
    verb = "click"
    click: Template
    download: Template | None = None
    """The name, without its ending, for the file that the click fetches."""

    def templates(self) -> Iterator[str]:
        yield from super().templates()
        if self.download:
            yield self.download


class Press(Aimed):
    verb = "press"
    press: Literal["Enter", "Escape"]
    at: Template

    @property
    def words(self) -> str:
        return self.at


class Drag(Aimed):
    verb = "drag"
    drag: Template
    to: Template

    def templates(self) -> Iterator[str]:
        yield from super().templates()
        yield self.to


EnteringStep = Fill | Choose | Check | Upload
AimedStep = EnteringStep | Click | Press | Drag


class Go(Base):
    verb = "go"
    go: Template

    def templates(self) -> Iterator[str]:
        yield self.go


class Leave(Base):
    """Go back a page, or close the newest tab."""

    verb = "leave"
    leave: Literal["page", "tab"]


class Pick(Base):
    verb = "pick"
    pick: str
    attribute: str | None = None
    target: str | None = None

    @property
    def key(self) -> str:
        return self.target or self.pick


class Sign(Part):
    """A sign of success other than a message."""

    address: Template | None = None
    form: Literal["emptied", "gone"] | None = None


class Expect(Base):
    """What shows that the commit before it was accepted. `*` stands for any text."""

    verb = "expect"
    expect: Template | Sign


class Verify(Base):
    """Parks the row unless the page shows this text, or the named field holds it."""

    verb = "verify"
    verify: Template
    field: str | None = Field(default=None, alias="in")

    def templates(self) -> Iterator[str]:
        yield self.verify


class Condition(Part):
    """One of: a value that `is` or `is_not` some text, or a target that the page `shows`."""

    value: Template | None = None
    equals: str | None = Field(default=None, alias="is")
    differs: str | None = Field(default=None, alias="is_not")
    shows: Template | None = None
    section: Template | None = Field(default=None, alias="in")
    target: str | None = None

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        compared = (self.equals is None) != (self.differs is None)
        if (self.shows is None) == (self.value is None) or compared != (self.value is not None):
            raise ValueError("a condition needs either `shows`, or `value` with one of `is` and `is_not`")
        return self

    def templates(self) -> Iterator[str]:
        yield from filter(None, (self.value, self.shows, self.section))

    def probe(self) -> Click:
        """A step that aims at what the page is to show."""
        return Click(click=self.shows or "", section=self.section, target=self.target)


class If(Base):
    verb = "if"
    condition: Condition = Field(alias="if")
    then: list[Step] = Field(default_factory=list)
    otherwise: list[Step] | Literal["ask"] = Field(default_factory=list, alias="else")
    """`ask` parks the row: no demonstration has shown what to do with it."""

    def templates(self) -> Iterator[str]:
        return self.condition.templates()

    def blocks(self) -> dict[str, list[Step]]:
        return {"then": self.then, **({} if self.otherwise == "ask" else {"otherwise": self.otherwise})}


class Where(Part):
    """Keeps the items whose field reads this text."""

    field: str
    equals: Template = Field(alias="is")


class ForEach(Base):
    """Repeats its steps for each item of a list on the page."""

    verb = "for_each"
    for_each: str
    where: Where | None = None
    pages: Literal["this", "all"] = "this"
    steps: list[Step]

    def templates(self) -> Iterator[str]:
        if self.where:
            yield self.where.equals

    def blocks(self) -> dict[str, list[Step]]:
        return {"steps": self.steps}


class ForEachOf(Base):
    """Repeats its steps for each element of an array in the row."""

    verb = "for_each_of"
    for_each_of: str
    between: list[Step] = Field(default_factory=list)
    """Done before every element but the first, such as a click on "Add a line"."""
    steps: list[Step]

    def blocks(self) -> dict[str, list[Step]]:
        return {"between": self.between, "steps": self.steps}


KINDS: tuple[type[Base], ...] = (
    Fill, Choose, Check, Upload, Click, Press, Drag, Go, Leave, Pick, Expect, Verify, If, ForEach, ForEachOf,
)  # fmt: skip
VERBS = tuple(kind.verb for kind in KINDS)


def _verb_of(step: Any) -> str | None:
    if isinstance(step, Base):
        return step.verb
    return next((key for key in step if key in VERBS), None) if isinstance(step, dict) else None


Step = Annotated[
    Union[  # noqa: UP007 - one kind a line
        Annotated[Fill, Tag("fill")],
        Annotated[Choose, Tag("choose")],
        Annotated[Check, Tag("check")],
        Annotated[Upload, Tag("upload")],
        Annotated[Click, Tag("click")],
        Annotated[Press, Tag("press")],
        Annotated[Drag, Tag("drag")],
        Annotated[Go, Tag("go")],
        Annotated[Leave, Tag("leave")],
        Annotated[Pick, Tag("pick")],
        Annotated[Expect, Tag("expect")],
        Annotated[Verify, Tag("verify")],
        Annotated[If, Tag("if")],
        Annotated[ForEach, Tag("for_each")],
        Annotated[ForEachOf, Tag("for_each_of")],
    ],
    Discriminator(
        _verb_of,
        custom_error_type="unknown_step",
        custom_error_message=f"a step needs one of these keys: {', '.join(VERBS)}",
    ),
]


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """Each step, followed by its inner steps."""
    for step in steps:
        yield step
        for block in step.blocks().values():
            yield from walk(block)


def any_commit(steps: Iterable[Step]) -> bool:
    return any(isinstance(step, Aimed) and step.commits for step in walk(steps))
