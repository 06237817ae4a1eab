"""Which of a new event's fields say when it ends: its end, or its length."""

from collections.abc import Sequence

from showonce.learn.states.names import kin_of
from showonce.learn.states.rows import Match, RowLearner
from showonce.trace.states import Added


def without_redundant(
    learner: RowLearner, examples: Sequence[Added], matches: Sequence[Match]
) -> list[Added]:
    def columns(name: str) -> list[set[str]]:
        return [set(way.explanation.columns) for way in learner.fitting(examples, matches, name)]

    timed = any(added["Start time"].text for added in examples)
    day = columns("Date")
    # On the same day as the start, only a column of its own says that an end date was copied.
    own_end = any(found and found not in day[:1] for found in columns("End date"))
    own_end &= len({frozenset(found) for found in day}) > 1 or columns("End date") != day
    if timed:
        by_end = any(columns("End time"))
        dropped = ["Duration", *["End date"] * (not own_end)] if by_end else ["End time", "End date"]
    else:
        one_day = all(added["Date"] == added["End date"] for added in examples)
        counted = any(kin_of("Duration", found) for found in columns("Duration"))
        dropped = ["Duration"] if own_end else ["End date", *["Duration"] * (one_day and not counted)]
    return [{name: shown for name, shown in added.items() if name not in dropped} for added in examples]
