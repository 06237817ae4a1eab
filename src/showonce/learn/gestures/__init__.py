"""Recognising the runs of actions with which custom widgets are worked.

Each recogniser looks at the actions from one index on, and gives one move for as many of them as it
explains. They go by roles and by what changed between snapshots, since many widgets send no events.
"""

from collections.abc import Sequence

from showonce.learn.gestures.cells import edited_cell
from showonce.learn.gestures.dates import calendar, segments
from showonce.learn.gestures.dials import counter, slider, switch
from showonce.learn.gestures.lists import dropdown
from showonce.learn.moves import Move
from showonce.trace.actions import Action

# Paging a calendar from today to a date of birth takes many clicks.
_LONGEST_GESTURE = 600
_RECOGNISERS = (segments, edited_cell, calendar, counter, slider, dropdown, switch)


def recognise(actions: Sequence[Action]) -> Move | None:
    return next(filter(None, (recogniser(actions[:_LONGEST_GESTURE]) for recogniser in _RECOGNISERS)), None)
