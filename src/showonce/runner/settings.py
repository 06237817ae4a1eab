"""What the caller of a run decides, and how the run reaches a person."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal

from showonce.engine.gate import Gate
from showonce.engine.inputs import Inputs
from showonce.engine.requests.talk import Chosen, Doubt
from showonce.errors import Ask, BadInput, nobody
from showonce.program.requests import Answer
from showonce.runner.secrets import AskSecret
from showonce.runner.store.entry import Entry

DEFAULT_TIMEOUT_S = 15.0
# Each worker is a browser session of 50 MB or more.
MOST_WORKERS = 64
_MOST_ON_A_CLUSTER = 10_000


@dataclass(frozen=True, kw_only=True)
class Settings:
    workers: int | None = None
    """The most rows at once. Without it, one on this machine, and one for each thread of a cluster."""
    processes: int | None = None
    """Without it, more than one only once a core is the limit."""
    cluster: str | None = None
    timeout_s: float = DEFAULT_TIMEOUT_S
    limit: int | None = None
    """The most rows to try or, for a job without rows, the most records to read."""
    rate: float | None = None
    """The most page loads and commits a minute."""
    dry_run: bool = False
    watch: bool = False
    batch: Literal["auto", "again", "continue"] = "auto"
    only_new: bool = False

    def __post_init__(self) -> None:
        most = MOST_WORKERS if self.cluster is None else _MOST_ON_A_CLUSTER
        if self.workers is not None and not 1 <= self.workers <= most:
            raise BadInput(f"The number of workers must be from 1 to {most}, not {self.workers}.")
        if self.processes is not None and not 1 <= self.processes <= (self.workers or 1):
            raise BadInput(
                f"The number of processes must be from 1 to that of the workers, not {self.processes}."
            )
        for name, number in (("timeout", self.timeout_s), ("limit", self.limit), ("rate", self.rate)):
            if number is not None and not 0 < number < float("inf"):
                raise BadInput(f"The {name} must be a number above 0, not {number}.")


class Observer:
    """Follows a run, and speaks for the person. This one is silent, and nobody is there."""

    ask: Ask = staticmethod(nobody)
    ask_secret: AskSecret | None = None
    wait_for_person: Callable[[str], Awaitable[bool]] | None = None
    """Shows a request, and waits until the person has seen to it. False if they will not."""
    ask_request: Callable[[int, Doubt], Awaitable[Answer | None]] | None = None
    """Given a row's number, says what one of its requests means. None parks the row."""
    gate: Gate | None = None
    """Awaited before each step, and before each option that a request chooses."""
    stopping: bool = False
    """Set this to let the rows in flight finish, and start no more."""
    stop_at_once: Callable[[], None] = staticmethod(lambda: None)
    """The run sets this. Calling it gives up the rows in flight; one that is being sent ends uncertain."""

    @property
    def follows_steps(self) -> bool:
        """It takes part in each row, which it can do only in its own process."""
        return self.gate is not None or type(self).row_begins is not Observer.row_begins

    def started(self, *, to_do: int, earlier: int) -> None:
        """The browser is up, or none is needed. `earlier` rows were settled before this run."""

    async def row_begins(self, index: int, entry: Entry, inputs: Inputs) -> None:
        """The row's cells may still be changed, in `inputs`."""

    def request_done(self, line: int, chosen: Chosen) -> None: ...

    def row_ended(self, line: int, state: str, note: str) -> None: ...

    def told(self, line: str) -> None:
        """Something to say at once, such as a step that a model has done."""

    def record_read(self) -> None: ...
