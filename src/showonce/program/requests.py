"""What the user has said about requests, beyond what the steps show."""

from typing import Literal, Self

from pydantic import Field, model_validator

from showonce.program.base import Part
from showonce.values.text import fold

OPTION = "the option"
"""In a known way, stands for the option that a request means."""
REQUEST = "the request"
"""In a known way, stands for the number, date or text that a request gives."""

Kind = Literal["box", "radio", "button", "counter", "date", "text", "memo"]


def wording(request: str) -> str:
    """The form in which two spellings of a request are the same wording."""
    return fold(request).strip(" .!")


class Answer(Part):
    """What one request means: options to `choose`, other words to `say`, the `memo` box, or nothing."""

    choose: list[str] = Field(default_factory=list)
    say: str = ""
    memo: bool = False
    leave_out: bool = False
    keep: bool = Field(default=False, exclude=True)
    """It is to hold for every row with this wording, and so joins the program."""

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if sum(map(bool, (self.choose, self.say.strip(), self.memo, self.leave_out))) != 1:
            raise ValueError("an answer needs exactly one of `choose`, `say`, `memo` and `leave_out`")
        return self

    def __str__(self) -> str:
        if self.choose or self.say:
            return f"means {' and '.join(self.choose) or self.say}"
        return "goes into the memo box" if self.memo else "is left out"


class Offer(Part):
    """Options that a later page had while teaching. By them a row is judged before it gets there."""

    kind: Kind
    group: str = Field(default="", alias="in")
    labels: list[str]


class Requests(Part):
    memo: bool = False
    """A request that fits no option may go into the page's memo box."""
    wordings: dict[str, Answer] = Field(default_factory=dict)
    """The answers that the user chose to keep."""

    def keeping(self, request: str, answer: Answer) -> "Requests":
        others = {said: kept for said, kept in self.wordings.items() if wording(said) != wording(request)}
        return self.model_copy(update={"wordings": {**others, wording(request): answer}})
