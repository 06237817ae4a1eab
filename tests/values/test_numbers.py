from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showonce.values.conventions import Ambiguous
from showonce.values.numbers import format_number, number_patterns, parse_number, settle_decimal_mark


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(text, "1234.50") for text in ("1234.50", "1,234.50", "1.234,50", "1\u202f234,50", "CHF 1'234.50")],
        *[(text, "-12.5") for text in ("-12.5", "\u221212,5", "(12.5)", "-$12.5", "$ (12.5)", "12,5-")],
        *[(text, "15") for text in ("15%", "+15", "15 €", "US$15", "15 kr.", "EUR15", "0015")],
        *[("1.23450E+03", "1234.50"), ("-2,5e-2", "-0.025"), ("１２．５", "12.5")],
        *[("12,34,567.8", "1234567.8"), ("0,125", "0.125"), (".5", "0.5"), ("1.234.567", "1234567")],
    ],
)
def test_numbers_that_need_no_mark(text, expected):
    assert str(parse_number(text, None)) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("", "-", "NaN", "1,23,4", "1.2.3", "12 34", "1,234 567.8", "2024-03-05", "ABC 12", "PEN-100", "(5"),
        *("--5", "5 kg", "1.2E+11", "$5%", "1_000", "No.5"),
    ],
)
def test_other_text_is_no_number(text):
    assert parse_number(text, "point") is parse_number(text, "comma") is None


def test_an_ambiguous_number_is_read_only_with_a_mark():
    assert [parse_number("1,234", mark) for mark in (None, "point", "comma")] == [
        None,
        1234,
        Decimal("1.234"),
    ]


def test_a_number_never_falls_back_on_the_other_mark():
    assert parse_number("12,5", "point") is None


def test_one_cell_settles_the_mark_of_its_column():
    assert settle_decimal_mark(["1.234", "free", "12,5"]) == "comma"
    assert settle_decimal_mark(["1,234", "1,234,567"]) == "point"
    assert settle_decimal_mark(["12", "1 234", ""]) is None


@pytest.mark.parametrize(
    ("cells", "example", "contradictory"), [(["7", "1,234"], "1,234", False), (["1.5", "2,5"], "2,5", True)]
)
def test_an_unsettled_mark_is_reported_with_a_cell(cells, example, contradictory):
    with pytest.raises(Ambiguous, match=example) as caught:
        settle_decimal_mark(cells)
    assert (caught.value.example, caught.value.contradictory) == (example, contradictory)


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        ("9876.10", "1234.5", "9876.10"),
        ("7", "1234.50", "7.00"),
        ("7.125", "1234.50", "7.125"),
        ("-9876543.2", "1,234.50", "-9,876,543.20"),
        ("9876.5", "1.234,50", "9.876,50"),
        ("9876.5", "1 234,50", "9 876,50"),
        ("7.00", "1234", "7"),
        ("7.25", "1234", "7.25"),
        ("7.50", "1234(,5)", "7,5"),
        ("700", "01234", "00700"),
        ("1E+3", "1234.5", "1000"),
    ],
)
def test_writing_after_a_sample(value, pattern, text):
    assert format_number(Decimal(value), pattern) == text


def test_an_unknown_sample_is_refused():
    with pytest.raises(ValueError, match="not a number format"):
        format_number(Decimal(1), "#,##0")


@pytest.mark.parametrize(
    ("value", "text", "patterns"),
    [
        ("12.5", "12.50", ["1234.50"]),
        ("12.5", "12,5", ["1234,5"]),
        ("12.50", "12.5", ["1234"]),
        ("9876.5", "9.876,50", ["1.234,50"]),
        ("9876", "9,876", ["1,234.5"]),
        ("12", "12", ["1234.5", "1234,5"]),
        ("12.00", "12", ["1234", "1234(,5)"]),
        ("700", "00700", ["01234"]),
        *[("12.55", text, []) for text in ("12.6", "13", "", "twelve")],
    ],
)
def test_samples_found_for_a_text(value, text, patterns):
    assert number_patterns(Decimal(value), text) == patterns


VALUES = st.builds(lambda n, places: Decimal(f"{n}E-{places}"), st.integers(), st.integers(0, 6))
SAMPLES = st.sampled_from(
    [(sample, "point") for sample in ("1234.5", "1234.50", "1,234.50", "1234", "01234", "1'234.0")]
    + [(sample, "comma") for sample in ("1234,5", "1.234,50", "1 234,50", "1.234", "1234(,5)")]
)


@given(VALUES, SAMPLES)
def test_writing_never_changes_the_value(value, sample):
    pattern, mark = sample
    assert parse_number(format_number(value, pattern), mark) == value


@given(VALUES, SAMPLES)
def test_every_sample_found_gives_the_text(value, sample):
    text = format_number(value, sample[0])
    assert {format_number(value, found) for found in number_patterns(value, text)} == {text}


@given(st.text("0123456789.,' -+()$%E²٣"))
def test_no_text_raises(text):
    parse_number(text, None)
    number_patterns(Decimal(1), text)
