from datetime import datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showonce.values.conventions import Ambiguous
from showonce.values.dates import (
    date_patterns,
    date_readings,
    format_date,
    parse_date,
    parse_time,
    settle_date_order,
)

MARCH_5 = datetime(2024, 3, 5)
AFTERNOON = datetime(2024, 11, 15, 14, 30)


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-05", "2024/3/5", "2024.03.05.", "5 March 2024", "MARCH 5, 2024", "05-mar-24", "05MAR2024"),
        *(
            "Mar. 5th, 2024",
            "Tuesday, the 5th of March 2024",
            "Tues Mar 5 '24",
            "2024-Mar-05",
            "5. März 2024",
        ),
        *("mardi 5 mars 2024", "mar., 5 de marzo de 2024", "5 marca 2024", "5\u00a0mrt\u00a02024"),
        *("terça-feira, 5 de marco de 2024", "5. Mrz 2024"),
    ],
)
def test_dates_that_need_no_order(text):
    assert parse_date(text, None) == parse_date(text, "month first") == MARCH_5


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2024-11-15T14:30",
            "2024-11-15T14:30:00.000Z",
            "2024-11-15 14:30:00+02:00",
            "15.11.2024 14:30 Uhr",
        ),
        *("11/15/24 2:30 PM", "Nov 15, 2024 at 2:30\u202fp.m.", "Fri, 15 Nov 2024 14:30:00 GMT"),
    ],
)
def test_dates_keep_their_clock_time_as_written(text):
    assert parse_date(text, None) == AFTERNOON


@pytest.mark.parametrize(
    "text",
    [
        *("", "2024", "45356", "20240305", "1.5", "1.2.3", "1.234.567", "March 2024", "May", "31/02/2024"),
        *("12 Main 2024", "Due 5 March 2024", "05/03-2024", "2024-03-05 25:00", "14:30", "10 11 12"),
    ],
)
def test_other_text_is_no_date(text):
    assert date_readings(text) == {}


def test_an_ambiguous_date_is_read_only_with_an_order():
    assert parse_date("05/03/2024", None) is None
    assert parse_date("05/03/2024", "day first") == MARCH_5
    assert parse_date("05/03/2024", "month first") == datetime(2024, 5, 3)


def test_a_date_never_falls_back_on_the_other_order():
    assert parse_date("13/03/2024", "month first") is None


def test_two_digit_years_run_from_1950_to_2049():
    assert [parse_date(f"1/1/{year}", None).year for year in ("50", "99", "00", "49")] == [
        1950,
        1999,
        2000,
        2049,
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(text, time(14, 30)) for text in ("14:30", "2:30 PM", "2.30pm", "14h30", "14.30 Uhr")],
        *[("12 am", time(0)), ("12:05 p.m.", time(12, 5)), ("9:05:07.25", time(9, 5, 7, 250000))],
        *[(text, None) for text in ("14", "14.30", "25:00", "13:00 pm", "1:2", "", "8h")],
    ],
)
def test_times_of_day(text, expected):
    assert parse_time(text) == expected


def test_one_cell_settles_the_order_of_its_column():
    assert settle_date_order(["01/02/2024", "soon", "", "13/02/2024"]) == "day first"
    assert settle_date_order(["01/02/2024", "02/13/2024"]) == "month first"


def test_no_order_is_needed_when_it_changes_nothing():
    assert settle_date_order(["2024-01-02", "05/05/2024", "3 May 2024", "n/a"]) is None


@pytest.mark.parametrize(
    ("cells", "example", "contradictory"),
    [(["05/05/2024", "01/02/2024"], "01/02/2024", False), (["13/02/2024", "02/13/2024"], "02/13/2024", True)],
)
def test_an_unsettled_order_is_reported_with_a_cell(cells, example, contradictory):
    with pytest.raises(Ambiguous, match=example) as caught:
        settle_date_order(cells)
    assert (caught.value.example, caught.value.contradictory) == (example, contradictory)


@pytest.mark.parametrize(
    ("moment", "text", "patterns"),
    [
        (AFTERNOON, "15/11/2024", ["dd/MM/yyyy"]),
        (AFTERNOON, "November 15, 2024", ["MMMM d, yyyy"]),
        (AFTERNOON, "15-Nov-24", ["dd-MMM-yy"]),
        (AFTERNOON, "2024-11-15T14:30", ["yyyy-MM-dd'T'HH:mm"]),
        (AFTERNOON, "20241115", ["yyyyMMdd"]),
        (AFTERNOON, "2:30 PM", ["h:mm a"]),
        (AFTERNOON, "2:30pm", ["h:mmaaaaa'm'"]),
        (AFTERNOON, "2024", ["yyyy"]),
        (AFTERNOON, "11", ["MM"]),
        (AFTERNOON, "11/24", ["MM/yy"]),
        (datetime(2024, 11, 5), "11/5/2024", ["M/d/yyyy"]),
        (datetime(2024, 5, 5), "05/05/2024", ["dd/MM/yyyy", "MM/dd/yyyy"]),
        (datetime(2024, 5, 5), "May", ["MMMM", "MMM"]),
        (MARCH_5, "5", ["d"]),
        (time(10, 30), "10:30", ["HH:mm"]),
        *[(MARCH_5, text, []) for text in ("12", "00", "5.3", "-5", "", "6 March 2024", "Room 5")],
    ],
)
def test_patterns_found_for_a_text(moment, text, patterns):
    assert date_patterns(moment, text) == patterns


MOMENTS = st.datetimes(datetime(1950, 1, 1), datetime(2049, 12, 31))
DAY_FIRST = st.sampled_from(
    ["dd/MM/yyyy", "d.M.yy", "yyyy-MM-dd'T'HH:mm:ss", "EEEE, MMMM d, yyyy", "dd-MMM-yy", "d/M/yyyy h:mm a"]
)


@given(MOMENTS, DAY_FIRST)
def test_a_written_date_reads_back(moment, pattern):
    text = format_date(moment, pattern)
    assert text.isascii()
    assert parse_date(text, "day first").date() == moment.date()


@given(MOMENTS, DAY_FIRST)
def test_every_pattern_found_gives_the_text(moment, pattern):
    text = format_date(moment, pattern)
    assert {format_date(moment, found) for found in date_patterns(moment, text)} == {text}


@given(st.text("0123456789/-.: TMarchpm,²٣"))
def test_no_text_raises(text):
    date_readings(text)
    parse_time(text)
    date_patterns(datetime(2011, 11, 11, 11, 11, 11), text)
