"""The steps of the language. Each is written as a mapping whose first key is its verb."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal, Self, Union

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from showonce.program.base import Part
from showonce.program.requests import OPTION, REQUEST, Offer
from showonce.program.rules import Rule, Total
from showonce.program.template import Slot, checked, slots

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
    twice: bool = False
    """A double click."""
    download: Template | None = None
    """The name, without its ending, for the file that the click fetches."""
    nth: Template | None = None
    """Which of those that fit, such as `3rd` or `last`, counted across pages."""
    take: Template | None = None
    """How many of those that fit: a number, or `all`."""
    until: Condition | None = None
    """It is clicked for as long as this does not hold."""

    def templates(self) -> Iterator[str]:
        yield from super().templates()
        yield from filter(None, (self.download, self.nth, self.take))
        yield from self.until.templates() if self.until else ()


class Press(Aimed):
    verb = "press"
    press: Literal["Enter", "Escape", "Space"]
    at: Template
    tabs: int = Field(default=0, ge=0, le=100)
    """How often Tab is pressed first."""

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
    field: Template | None = None
    """The field to read, by the page's name for it, where that is not always the shown one."""
    total: Total | None = None
    """Makes one value of those of all the records that a rule chooses."""
    attribute: str | None = None
    target: str | None = None

    @property
    def key(self) -> str:
        return self.target or self.pick

    def templates(self) -> Iterator[str]:
        yield from filter(None, (self.field, self.total))


class Sign(Part):
    """A sign of success other than a message."""

    address: Template | None = None
    form: Literal["emptied", "gone", "accepted"] | None = None
    shows: str | None = None
    """A target to wait for; `hides` is one that is to go. Neither is the sign of a commit."""
    hides: str | None = None

    @property
    def watched(self) -> str | None:
        return self.shows or self.hides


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
    rule: Rule | None = None
    pages: Literal["this", "all"] = "this"
    steps: list[Step]

    def templates(self) -> Iterator[str]:
        if self.where:
            yield self.where.equals
        if self.rule:
            yield from self.rule.templates()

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


class Way(Part):
    """How a request was shown to be fulfilled: what was opened, the option itself, and what was closed."""

    like: str
    """The option that it was shown on."""
    steps: list[Step]
    offers: list[Offer] = Field(default_factory=list)
    """The options that its first step, a tick, brings onto the page."""

    def _around(self) -> tuple[list[Aimed], Aimed, list[Aimed]]:
        steps: list[Aimed] = [step for step in self.steps if isinstance(step, Aimed)]
        given = [{slot.name for text in step.templates() for slot in slots(text)} for step in steps]
        places = [at for at, names in enumerate(given) if names & {OPTION, REQUEST}]
        others = (step for at, step in enumerate(steps) if at not in places)
        if len(places) != 1 or steps != self.steps or not all(isinstance(x, Click | Check) for x in others):
            raise ValueError(f"a known way is one step with {{{OPTION}}} or {{{REQUEST}}}, among clicks")
        return steps[: places[0]], steps[places[0]], steps[places[0] + 1 :]

    @model_validator(mode="after")
    def _has_a_core(self) -> Self:
        self._around()
        return self

    @property
    def before(self) -> list[Aimed]:
        return self._around()[0]

    @property
    def core(self) -> Aimed:
        return self._around()[1]

    @property
    def after(self) -> list[Aimed]:
        return self._around()[2]


class ForEachRequest(Base):
    """Chooses, on this page, the options that the requests in a column mean."""

    verb = "for_each_request"
    for_each_request: str
    known: list[Way] = Field(default_factory=list)
    offers: list[Offer] = Field(default_factory=list)

    @property
    def key(self) -> str:
        return f"the requests in {self.for_each_request}"

    def templates(self) -> Iterator[str]:
        yield str(Slot(self.for_each_request))

    def blocks(self) -> dict[str, list[Step]]:
        return {f"known {number}": way.steps for number, way in enumerate(self.known, 1)}


class MatchMeaning(Base):
    """From here on, the column's cell stands for the page's own words for it."""

    verb = "match_meaning"
    match_meaning: str
    section: str | None = Field(default=None, alias="in")
    """The field among whose options it is sought. Without one, among names built like the shown one."""

    @property
    def key(self) -> str:
        return f"the names for {self.match_meaning}"

    def templates(self) -> Iterator[str]:
        yield str(Slot(self.match_meaning))


class VerifyBasket(Base):
    """Stops before the checkout unless the basket has a line with this text for each row."""

    verb = "verify_basket"
    verify_basket: Template
    only: bool = False
    """It may have no other line."""

    @property
    def key(self) -> str:
        return "the lines of the basket"

    def templates(self) -> Iterator[str]:
        yield self.verify_basket


class Filing(Entering):
    """A step on the row's file. Its value is a path inside the target folder."""

    value: Template = Field(alias="to")
    beside: bool = False
    """The path counts from the folder that the file is in."""

    @property
    def words(self) -> str:
        return {"copy_file": "the copy's path", "move_file": "the new path"}.get(self.verb, "the new folder")


class CopyFile(Filing):
    verb = "copy_file"
    copy_file: Literal["{Name}"]


class MoveFile(Filing):
    verb = "move_file"
    move_file: Literal["{Name}"]


class MakeFolder(Filing):
    verb = "make_folder"
    make_folder: Literal["new"]
    value: Template = Field(alias="at")


RequestStep = ForEachRequest | MatchMeaning | VerifyBasket

KINDS: tuple[type[Base], ...] = (
    Fill, Choose, Check, Upload, Click, Press, Drag, Go, Leave, Pick, Expect, Verify, If, ForEach, ForEachOf,
    ForEachRequest, MatchMeaning, VerifyBasket, CopyFile, MoveFile, MakeFolder,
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
        Annotated[ForEachRequest, Tag("for_each_request")],
        Annotated[MatchMeaning, Tag("match_meaning")],
        Annotated[VerifyBasket, Tag("verify_basket")],
        Annotated[CopyFile, Tag("copy_file")],
        Annotated[MoveFile, Tag("move_file")],
        Annotated[MakeFolder, Tag("make_folder")],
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
