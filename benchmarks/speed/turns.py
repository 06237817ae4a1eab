"""Taking turns, timing them, and saying how they compare."""

import statistics
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

OURS, PLAYWRIGHT, SELENIUM, FLOOR = "showonce", "Playwright", "Selenium", "floor"


class Cost(NamedTuple):
    ms: float
    cpu_ms: float | None = None


def _cpu_s():
    """Of this process and all below it. One that has ended is counted by its parent."""
    total, this = 0.0, psutil.Process()
    for process in (this, *this.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


class Stopwatch:
    def start(self):
        self._cpu_s = _cpu_s()
        self._started = time.perf_counter()

    def stop(self, count):
        spent_s = time.perf_counter() - self._started
        self.cost = Cost(1000 * spent_s / count, 1000 * (_cpu_s() - self._cpu_s) / count)


async def take_turns(sides, turns):
    """Each side's costs. The side that goes first changes, so that none always follows the same other."""
    names, costs = list(sides), {name: [] for name in sides}
    for turn in range(turns):
        first = turn % len(names)
        for name in names[first:] + names[:first]:
            costs[name].append(await sides[name]())
    return costs


def spread(numbers, digits=0):
    numbers = sorted(numbers)
    low, middle, high = (f"{n:.{digits}f}" for n in (numbers[0], statistics.median(numbers), numbers[-1]))
    return f"{middle} ({low} to {high})"


async def compare(title, sides, options, *, turns=3):
    """`sides` maps a name to a coroutine function that does the job once, checks it, and gives its `Cost`."""
    print(title, flush=True)
    wanted = {name: side for name, side in sides.items() if name not in options.without}
    costs = await take_turns(wanted, options.turns or turns)
    for name, theirs in costs.items():
        ratios = [other.ms / ours.ms for other, ours in zip(theirs, costs[OURS], strict=True)]
        if name == FLOOR:
            verdict = f"showonce takes {spread((1 / ratio for ratio in ratios), 2)} times as long"
        else:
            verdict = f"showonce is {spread(ratios, 2)} times as fast" * (name != OURS)
        cpu = "" if theirs[0].cpu_ms is None else f"CPU {statistics.median(c.cpu_ms for c in theirs):.0f}"
        print(f"  {name:<11}{spread(cost.ms for cost in theirs):<22}{cpu:<10}{verdict}".rstrip(), flush=True)
