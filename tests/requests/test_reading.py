"""Seats, dates, texts and answers, which are read by rule. None of this needs a browser."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showonce.engine.requests.change import Change
from showonce.engine.requests.leftovers import Leftovers
from showonce.engine.requests.literals import date_fit, text_fit
from showonce.engine.requests.reading import one_a_line, split
from showonce.engine.requests.wants import Want, name_of, named
from showonce.engine.stops import Parked
from showonce.errors import BadInput
from showonce.page.options import Option
from showonce.page.options.seats import seats_asked
from showonce.program import file

TODAY = date(2031, 3, 10)
DELIVERY = [Option("date", "Delivery date")]


@pytest.mark.parametrize(
    ("said", "seats"),
    [
        ("seat c12", "C12"),
        ("seats C4, C5 and D1", "C4 C5 D1"),
        ("E10-E12", "E10 E11 E12"),
        ("row B seats 1 to 3 please", "B1 B2 B3"),
        ("seats 5 and 6 in row AA", "AA5 AA6"),
        ("12A", "A12"),
        ("row C seat 4, 2 adults", "C4"),
        ("two seats together", ""),
    ],
)
def test_seats_are_read_as_written(said, seats):
    assert [f"{row}{number}" for row, number in seats_asked(said)[0]] == seats.split()


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("deliver on 14 March", date(2031, 3, 14)),
        ("March 2nd please", date(2032, 3, 2)),
        ("Friday the 14th of March", date(2031, 3, 14)),
        ("13/04/2031", date(2031, 4, 13)),
        ("03/04/2031", None),
        ("Monday 14 March", None),
        ("not on 14 March", None),
        ("before 14 March", None),
        ("14 March at 5 pm", None),
    ],
)
def test_a_date_is_taken_only_if_it_is_the_whole_request_and_has_one_reading(said, day):
    assert [want.value for want in date_fit(said, DELIVERY, TODAY).wants] == [day] * bool(day)


@given(st.dates(date(1990, 1, 1), date(2049, 1, 1)), st.sampled_from(["%d %B %Y", "%b %d, %Y", "%Y-%m-%d"]))
def test_a_written_date_is_that_date_and_is_never_cut(day, layout):
    (request,) = split(f"on {day:{layout}}", DELIVERY)

    assert [want.value for want in date_fit(request, DELIVERY, TODAY).wants] == [day]


def test_given_words_go_to_the_field_that_is_named_and_never_to_the_memo_box():
    fields = [Option("text", "Gift message"), Option("text", "Engraving"), Option("memo", "Notes")]

    def taken(said):
        return [(want.option.label, want.value) for want in text_fit(said, fields).wants]

    assert taken('engrave "To Sam: no regrets"') == [("Engraving", "To Sam: no regrets")]
    assert taken("gift message: Happy birthday") == [("Gift message", "Happy birthday")]
    assert taken("notes: ring twice") == []


@given(st.lists(st.text("ab ,;and.", min_size=1).map(lambda text: " ".join(text.split())).filter(bool)))
def test_edited_requests_are_not_split_again(requests):
    assert split(one_a_line(requests), []) == requests


PAGE = [
    Option("box", "Onions", "Toppings", on=True),
    Option("radio", "Large", "Size"),
    Option("radio", "Large", "Drink"),
    Option("radio", "2", "Tickets"),
    Option("counter", "Adults", on=True, count=1),
    Option("button", "Donate $10"),
    Option("button", "Donate $20"),
    Option("text", "Card: front"),
    *DELIVERY,
]
VALUES = {"counter": st.integers(1, 99), "date": st.dates(date(2000, 1, 1)), "text": st.just("Hi: you")}


@given(st.data(), st.sampled_from(PAGE))
def test_the_name_of_a_candidate_leads_back_to_it_and_to_nothing_else(data, option):
    on = option.kind != "box" or data.draw(st.booleans())
    want = Want(option, on, data.draw(VALUES.get(option.kind, st.none())))

    assert named(name_of(want, PAGE), PAGE) == [want]


def test_what_a_stopped_row_chose_is_taken_back_only_if_the_page_has_kept_all_of_it():
    before = [Option("box", "Cot"), Option("counter", "Towels")]
    changes = [Change.of(Want(before[0]), before), Change.of(Want(before[1], value=2), before)]
    kept = [Option("box", "Cot", on=True), Option("counter", "Towels", on=True, count=2)]

    assert Leftovers(changes).to_undo(kept, []) == [Want(kept[0], False), Want(kept[1], False, 0)]
    assert Leftovers(changes).to_undo([kept[0], before[1]], []) == []
    with pytest.raises(Parked, match="cannot be taken back"):
        radio = Option("radio", "Suite")
        Leftovers([Change.of(Want(radio), [radio])]).to_undo([Option("radio", "Suite", on=True)], [])


@pytest.mark.parametrize(
    ("rest", "complaint"),
    [
        ("    known: [{like: Cot, steps: [{click: Extras}]}]", "line 4.*a known way is one step"),
        ("requests: {wordings: {usual: {say: cot, memo: true}}}", "line 4.*exactly one of"),
    ],
)
def test_a_mistake_in_the_catalogue_is_reported_with_its_line(rest, complaint):
    with pytest.raises(BadInput, match=complaint):
        file.loads(f"showonce: 1\nsteps:\n  - for_each_request: Notes\n{rest}\n")
