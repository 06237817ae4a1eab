"""Telling a tab from an option by what a click on it did, where nothing in the markup tells them apart."""

import re

from showonce.page.options.model import Known
from showonce.page.options.survey import options_of
from showonce.page.snapshot import Snapshot


def turnover(before: Snapshot, after: Snapshot, known: Known) -> tuple[bool, bool]:
    """Whether options came into view, and whether others left it. A new price makes no new option."""
    old, new = (
        {re.sub(r"[\W\d]+", "", one.label) for one in options_of(snapshot, known) if one.shown}
        for snapshot in (before, after)
    )
    return bool(new - old), bool(old - new)
