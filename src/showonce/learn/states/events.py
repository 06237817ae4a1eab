"""Which of a new event's fields say when it ends: its end, or its length."""

from collections.abc import Sequence

from showonce.learn.states.names import kin_of
from showonce.learn.states.rows import Match, RowLearner
from showonce.program.template import slots
from showonce.trace.states import Added


def without_redundant(
    learner: RowLearner, examples: Sequence[Added], matches: Sequence[Match]
) -> list[Added]:
    def columns(name: str) -> set[str]:
        ways = learner.fitting(examples, matches, name)
        return {
            way.explanation.columns[0]
            for way in ways
            if len(slots(way.template)) == 1 and way.explanation.columns
        }

    timed = any(added["Start time"].text for added in examples)
    one_day = all(added["Date"] == added["End date"] for added in examples)
    # On the same day as the start, only a second column with that day says that an end date was copied.
    days, last_days = columns("Date"), columns("End date")
    own_end = bool(last_days) and (len(days | last_days) > 1 or not one_day)
    if timed:
        by_end = bool(columns("End time"))
        dropped = ["Duration", *["End date"] * (not own_end)] if by_end else ["End time", "End date"]
    else:
        counted = bool(kin_of("Duration", columns("Duration")))
        dropped = ["Duration"] if own_end else ["End date", *["Duration"] * (one_day and not counted)]
    return [{name: shown for name, shown in added.items() if name not in dropped} for added in examples]
