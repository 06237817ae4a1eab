"""The filters that cut a cell up or measure time."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showonce.engine.inputs import Inputs
from showonce.engine.stops import Stop
from showonce.values.durations import format_duration, parse_duration

CELLS = {"Title": "Acme - Site survey - INV1041", "In": "22:00", "Out": "6:15 am", "Day": "2026-03-12"}


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{Title|part:2..-1 by ' - '}", "Site survey - INV1041"),
        ("{Title|part:-1 by ' - '|run:2}", "1041"),
        ("{Title|part:2 by '-'|replace:' ' by '_'|lower}", "site_survey"),
        ("{Title|letters:1..2}", "Ac"),
        ("{Day|date:d|ordinal} {Day|date:M|ordinal}", "12th 3rd"),
        ("{Out|since:In}", "8:15"),
        ("{Out|since:In|duration:hours} or {Out|since:In|duration:1 h 05 min}", "8.25 or 8 h 15 min"),
    ],
)
def test_each_filter_gives_its_text(template, text):
    assert Inputs(CELLS).render(template) == text


@pytest.mark.parametrize(
    "template", ["{Title|part:1 by ':'}", "{Title|part:4 by '-'}", "{Title|duration:days}", "{Day|since:In}"]
)
def test_a_cell_that_a_filter_does_not_fit_stops_the_row(template):
    with pytest.raises(Stop):
        Inputs(CELLS).render(template)


@given(st.integers(0, 100_000), st.sampled_from(["h:mm", "hh:mm:ss", "1h 5m", "1 hours 05 minutes"]))
def test_a_written_duration_is_read_back(minutes, pattern):
    assert parse_duration(format_duration(timedelta(minutes=minutes), pattern)) == timedelta(minutes=minutes)
