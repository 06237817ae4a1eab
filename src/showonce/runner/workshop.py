"""What the workers of one process have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime

from showonce.engine.inputs import Inputs
from showonce.engine.patience import Pace
from showonce.program.model import Program
from showonce.runner.answers import Answers
from showonce.runner.basket import Basket
from showonce.runner.books import Shared
from showonce.runner.files import Files
from showonce.runner.secrets import teller
from showonce.runner.sessions import Sessions
from showonce.runner.settings import Observer, Settings
from showonce.runner.sharing import SignInSource
from showonce.values.conventions import DateOrder, DecimalMark


@dataclass(frozen=True)
class Terms:
    """What every worker of a run goes by, in whichever process."""

    program: Program
    settings: Settings
    dates: Mapping[str, DateOrder]
    decimals: Mapping[str, DecimalMark]
    started: datetime
    """"Today" is the same for every row, in whatever time zone its worker is."""


@dataclass(kw_only=True)
class Workshop:
    terms: Terms
    shared: Shared
    sessions: Sessions
    secrets: Mapping[str, str]
    observer: Observer
    pace: Pace
    answers: Answers
    new_files: Callable[[], Files]
    is_over: Callable[[], bool]
    """No further row is to begin."""
    on_browser: Callable[[], None]
    on_open: Callable[[], None]
    """A worker has got as far as the rows."""
    basket: Basket | None = None
    sign_in: SignInSource | None = None
    """The sign-in that the workers share. Without it, each makes its own."""

    def inputs(self, cells: dict[str, str]) -> Inputs:
        return Inputs(cells, self.terms.dates, self.terms.decimals, self.terms.started, teller(self.secrets))
