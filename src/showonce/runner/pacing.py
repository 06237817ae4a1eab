"""Backing off together when the site is in trouble, and coming back.

As in TCP, trouble halves the number of rows at once, and each round without it adds one. Trouble is a
pause that the site asks for, an outage, a lost sign-in, or steps that take much longer than they used to.
"""

import math
import time
from collections import deque
from collections.abc import Callable
from statistics import median

from showonce.engine.patience import Pace

# Slow is both so many times the usual and so much more: a busy processor doubles a quick step by itself.
_SLOW_TIMES, _SLOW_BY_S = 3.0, 0.25
_FEWEST_STEPS, _MOST_STEPS = 3, 5
# Refusals that come within this time of a pause were sent before anyone knew of it.
_SAME_TROUBLE_S = 0.25
# After a pause the workers must not all start at once. The gap doubles with each pause, and wears off.
_FIRST_GAP_S, _WIDEST_GAP_S, _NO_GAP_S, _WEARS_TO = 0.05, 2.0, 0.01, 0.97


class Width:
    """How many rows may be under way at once."""

    def __init__(self) -> None:
        self.most = 1
        """How many could be. The run keeps this up to date."""
        self.limit: int | None = None
        self.era = 0
        """Counts the narrowings. A row that began before one says nothing about the width after it."""
        self._usual_s = math.inf
        self._recent: deque[float] = deque(maxlen=_MOST_STEPS)
        self._good = 0

    def narrow(self) -> None:
        self.limit = max(min(self.limit or self.most, self.most) // 2, 1)
        self.era, self._good = self.era + 1, 0
        self._recent.clear()

    def note(self, era: int, step_s: float | None, *, signed_out: bool = False) -> None:
        """A row that began in that era has ended."""
        if era != self.era:
            return
        if signed_out:
            self.narrow()
        elif step_s is not None:
            self._recent.append(step_s)
            if len(self._recent) >= _FEWEST_STEPS:
                self._judge(median(self._recent))

    def _judge(self, step_s: float) -> None:
        if step_s > max(_SLOW_TIMES * self._usual_s, self._usual_s + _SLOW_BY_S):
            if self.limit != 1:
                return self.narrow()
            # It is slow for one row at a time too, so we are not the cause.
            self._usual_s = step_s
        self._usual_s = min(self._usual_s, step_s)
        self._good += 1
        if self.limit and self._good >= self.limit:
            wider = self.limit + max(self.limit // 8, 1)
            self.limit, self._good = wider if wider < self.most else None, 0
        return None


class Throttle(Pace):
    """The pace of a whole run."""

    def __init__(self, *, per_minute: float | None) -> None:
        super().__init__(per_minute=per_minute)
        self.width = Width()
        self.on_hold: Callable[[float], None] = lambda seconds: None
        self._least_gap_s = self._gap_s
        self._caution_s = 0.0
        self._troubled_until = 0.0

    @property
    def is_spacing(self) -> bool:
        return self._gap_s > 0

    def hold(self, seconds: float) -> None:
        now = time.monotonic()
        if now > self._troubled_until:
            self.width.narrow()
            self._be_cautious(min(max(2 * self._caution_s, _FIRST_GAP_S), _WIDEST_GAP_S))
        self._troubled_until = max(self._troubled_until, now + seconds + _SAME_TROUBLE_S)
        super().hold(seconds)
        self.on_hold(seconds)

    async def turn(self) -> None:
        await super().turn()
        self._be_cautious(self._caution_s * _WEARS_TO if self._caution_s > _NO_GAP_S else 0.0)

    def _be_cautious(self, gap_s: float) -> None:
        self._caution_s, self._gap_s = gap_s, max(gap_s, self._least_gap_s)


class Stopwatch(Pace):
    """One worker's way to the run's pace. It times the steps of a row."""

    def __init__(self, pace: Pace) -> None:
        super().__init__()
        self._pace = pace
        self.start()

    def start(self) -> None:
        self._began, self._turns = time.monotonic(), 0

    @property
    def step_s(self) -> float | None:
        return (time.monotonic() - self._began) / self._turns if self._turns else None

    def hold(self, seconds: float) -> None:
        self._pace.hold(seconds)

    async def turn(self) -> None:
        asked = time.monotonic()
        await self._pace.turn()
        self._began += time.monotonic() - asked
        self._turns += 1
