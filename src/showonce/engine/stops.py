"""The ways in which a row stops short, named for their effect."""

from collections.abc import Mapping
from typing import Literal

from showonce.errors import ShowonceError
from showonce.program.steps import Entering


class Stop(ShowonceError):
    state: Literal["failed", "parked", "uncertain", "pending"] = "failed"
    step: object = None
    """The innermost step that was under way."""


class Failed(Stop):
    """The step could not be done, and sent nothing."""


class Rejected(Failed):
    """The site refused what was entered."""


class Parked(Stop):
    """The row needs an answer from a person."""

    state = "parked"


class Undecided(Parked):
    """The demonstrations leave open what to enter for this row."""

    def __init__(
        self, message: str, *, step: Entering, options: Mapping[str, str], code: str | None = None
    ) -> None:
        super().__init__(message)
        self.step = self.entering = step
        self.options = options
        """What each rival template gives."""
        self.code = code
        """The cell that the step has no code for."""


class Uncertain(Stop):
    """A commit was sent, and nothing shows whether the site kept it."""

    state = "uncertain"


class SignedOut(Stop):
    """The site wants a sign-in, and kept nothing of this step."""


class Throttled(Stop):
    """The site asked for a pause, and kept nothing of this step."""

    def __init__(self, wait_s: float) -> None:
        super().__init__(
            "The site answers that it gets too many requests. Try later, or with a lower --rate."
        )
        self.wait_s = wait_s


class Halted(Stop):
    """No row can go on. This one is handed back untried."""

    state = "pending"


class StartOver(Halted):
    """The row begins again on a new page, as when a person has taken a step back."""


class Rehearsed(Stop):
    """A dry run has come to the commit."""

    state = "pending"


class HumanNeeded(Halted):
    """The site tests whether it is dealing with a person, and only a person may answer."""

    def __init__(self) -> None:
        super().__init__("The site shows a CAPTCHA. Run again with --watch, and answer it in the window.")
