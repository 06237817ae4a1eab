from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showonce.values.quantities import Incomparable, is_blank, read_column


@pytest.mark.parametrize(
    "rising",
    [
        ["$87", "$950K", "$950M", "$1.2B"],
        ["987", "1,204", "12,000"],
        [".099", ".312", "1.000"],
        ["58m", "1h", "2h 22m"],
        ["58:10", "1:02:03", "10:00:00"],
        ["9.58", "9.6", "10.1"],
        ["1st", "T-2nd", "3rd", "11th"],
        ["-4.5%", "0%", "+2%", "11%"],
        ["(1,200)", "−3", "7"],
        ["-$5.00", "Free", "$0.99"],
        ["9[1]", "10*", "11†", "12[note 2]"],
        ["890 g", "1.1 kg", "3 lbs"],
        ["5' 11\"", "6' 0\"", "6' 10\""],
        ["1.80 m (5 ft 11 in)", "2.01 m (6 ft 7 in)"],
        ["900 MB", "1.2 GB"],
        ["150 m", "1.2 km"],
        ["1 point", "87 points", "1.2k points"],
        ["96,20 €", "310,50 €", "1.250,00 €"],
        ["ab CHF 9.95", "CHF 12.50"],
        ["9 m²", "80 m²"],
        ["1½", "2", "2¼"],
        ["1e-5", "0.5", "2e3"],
        ["an hour ago", "5 hours ago", "2 days ago"],
        ["9 am", "11:30 am", "1 pm"],
        ["3 March 2015", "2021-06-14", "May 2022"],
        ["13/01/2024", "02/03/2024"],
        ["Posted on 9 May 2020", "Posted on 1 June 2020"],
        ["2 May 1990 (age 34)", "1 June 1991 (age 33)"],
        ["March 18, 2016", "March 19 - 20, 2016", "21–22 March 2016", "30 Dec - 2 Jan 2017", "1 Jan 2017"],
        ["September 18", "October 2", "November 27"],
        ["Oct 9", "Nov 6", "Dec 26", "Jan 1", "Jan 15"],
    ],
)
def test_cells_compare_as_what_they_are(rising):
    values = read_column(rising).values
    assert list(values) == sorted(set(values))


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        (["$5", "€7"], "€7"),
        (["5 €", "7 USD"], "7 USD"),
        (["$5", "7 €"], "7 €"),
        (["5 kg", "7 km"], "7 km"),
        (["5%", "0.3"], "0.3"),
        (["1.5", "2,5"], "2,5"),
        (["1.204", "987"], "1.204"),
        (["01/02/2024", "02/01/2024"], "01/02/2024"),
        (["3 May 2024", "June 4"], "June 4"),
        (["10", "10–20"], "10–20"),
        (["$10 $8", "$5"], "$10 $8"),
        (["5", "9", "Unlimited"], "Unlimited"),
        (["INV-1", "INV-2"], "INV-1"),
        (["Leeds", "York"], "Leeds"),
    ],
)
def test_a_column_that_cannot_be_compared_is_refused_with_the_cell(cells, named):
    with pytest.raises(Incomparable) as refusal:
        read_column(cells)
    assert named in str(refusal.value)


def test_blanks_have_no_value_and_a_tie_gives_every_place():
    column = read_column(["4", "—", "", None, "n/a", "DNF", "9", "9.0", "2"])
    assert (column.extreme("most"), column.extreme("least")) == ([6, 7], [8])
    assert column.extreme("least", among=[1, 2]) == []
    assert is_blank("–") and not is_blank("0")


@pytest.mark.parametrize(
    ("cells", "total", "average"),
    [
        (["$1.2B", "$950M"], "$2.15B", "$1.075B"),
        (["1,204", "987", "—"], "2,191", "1,095.5"),
        ([".312", ".279"], ".591", ".296"),
        (["$899.00", "$1,649.00"], "$2,548.00", "$1,274.00"),
        (["1.250,00 €", "96,20 €"], "1.346,20 €", "673,10 €"),
        (["2h 22m", "58m"], "3h 20m", "1h 40m"),
        (["1:02:03", "57:59"], "2:00:02", "1:00:01"),
        (["800 g", "1.2 kg"], "2 kg", "1 kg"),
        (["-5%", "2%"], "-3%", "-1.5%"),
        (["1", "1", "2"], "4", "1.33"),
    ],
)
def test_totals_are_written_like_the_cells(cells, total, average):
    column = read_column(cells)
    assert (column.total(), column.average()) == (total, average)


def test_dates_are_not_added_up():
    with pytest.raises(Incomparable):
        read_column(["2024-01-01", "2024-01-02"]).total()


@given(
    st.lists(st.integers(-(10**11), 10**11), min_size=1),
    st.sampled_from(["{}", "${}", "{} kg"]),
    st.booleans(),
)
def test_a_sum_reads_back_as_the_sum(cents, style, european):
    def written(number):
        digits = f"{Decimal(abs(number)).scaleb(-2):,}"
        return "-" * (number < 0) + style.format(digits.translate({44: 46, 46: 44}) if european else digits)

    column = read_column([*map(written, cents), written(10**6)])
    assert column.total(range(len(cents))) == written(sum(cents))


@given(st.lists(st.text("0123456789.,:-+$€%()[]hmkBe' /½²٣", max_size=12), max_size=4))
def test_any_cells_are_read_or_refused(cells):
    try:
        column = read_column(cells)
        assert column.extreme("most") and column.average()
    except Incomparable as refusal:
        assert str(refusal)
