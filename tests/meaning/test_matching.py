"""Matching a request to a page's options, with the real models."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showonce.meaning import checker
from showonce.meaning.matching import LONGEST, Option, match, match_cell


def offered(kind, group, labels):
    """A label that starts with * is on."""
    return [Option(one.lstrip("*"), group, kind=kind, on=one[0] == "*") for one in labels.split("|")]


DINER = [
    *offered("box", "Toppings", "*Onions|*Pickles|Bacon +$1.50|Shrimp"),
    *offered("radio", "Size", "Small|*Medium|Large"),
    *offered("radio", "Mayo", "None|Light|Extra"),
    *offered("radio", "Gift wrap", "Yes|No"),
    *offered("box", "Remove", "Tomato"),
    *offered("counter", "Sides", "Garlic bread|Lemonade 2 L"),
    *offered("counter", "", "Quantity"),
    *offered("button", "", "No cheese|Extra cheese|Mac and cheese|Diet cola|Soup of the day"),
    Option("", texts=("Chocolate brownie",)),
]
CLINIC = [
    *offered("radio", "Medicine", "Prednisone 5 mg|Prednisone 20 mg|Levothyroxine 50 mcg|Eye drops"),
    *offered("radio", "Supply", "30-day supply|90-day supply"),
    *offered("radio", "Time", "9:00 AM|2:30 PM|9:00 PM"),
    *offered("radio", "Doctor", "Jon Smith|Dr. Anna Meyer"),
    *offered("button", "", "Row 3, seat 12|London to Paris"),
]


def chosen(request, options=DINER, how=match):
    return [
        "-" * (not one.on)
        + (one.option.label or one.option.texts[0])
        + f" x{one.quantity}" * bool(one.quantity)
        for one in how(request, options).choices
    ]


@pytest.fixture(params=["with the checker", "without it"])
def either_way(request, monkeypatch):
    if request.param == "without it":
        monkeypatch.setattr(checker, "load", lambda: None)


@pytest.mark.usefixtures("either_way")
class TestWithOrWithoutTheChecker:
    @pytest.mark.parametrize(
        "wording",
        [
            "no {}",
            "hold the {}",
            "w/o {}",
            "skip the {} please",
            "I don't want any {}",
            "leave the {} off",
            "{}: no",
            "{} not needed",
            "allergic to {}",
            "-{}",
        ],
    )
    def test_a_refusal_takes_the_form_that_the_page_gives_it(self, wording):
        things = ["onions", "cheese", "mayo", "gift wrap", "tomato"]
        expected = [["-Onions"], ["No cheese"], ["None"], ["No"], ["Tomato"]]
        assert [chosen(wording.format(thing)) for thing in things] == expected

    @pytest.mark.parametrize(
        ("asked", "choices"),
        [
            ("could you add some bacon please", ["Bacon +$1.50"]),
            ("don't forget the onions", ["Onions"]),
            ("cheese-free", ["No cheese"]),
            ("lots of cheese", ["Extra cheese"]),
            ("easy on the mayo", ["Light"]),
            ("giftwrap it", ["Yes"]),
            ("garlik bread", ["Garlic bread"]),
            ("put prawns in it", ["Shrimp"]),
            ("a daily soup", ["Soup of the day"]),
            ("chocolate brownie", ["Chocolate brownie"]),
            ("two lemonades", ["Lemonade 2 L x2"]),
            ("half a dozen garlic breads", ["Garlic bread x6"]),
            ("make it three", ["Quantity x3"]),
            ("the large one", ["Large"]),
            ("mac & cheese", ["Mac and cheese"]),
            ("large with bacon but no pickles", ["Large", "Bacon +$1.50", "-Pickles"]),
            ("no onions and pickles", ["-Onions", "-Pickles"]),
            ("no onions and garlic bread", ["-Onions", "Garlic bread"]),
            ("bacon instead of onions", ["Bacon +$1.50", "-Onions"]),
        ],
    )
    def test_sure_choices(self, asked, choices):
        assert chosen(asked) == choices

    @pytest.mark.parametrize(
        "asked",
        [
            *("bacon and mushrooms", "vegan bacon", "bacon on the side", "ketchup on the garlic bread"),
            *("extra large", "a cola", "less onions", "tomato", "no soup of the day", "not large"),
            *("small and large", "bacon or shrimp", "bacon if it is crispy", "bacon only", "pull the bacon"),
            *("I have bacon", "don't want no onions", "at least 2 lemonades", "leave it at the door"),
        ],
    )
    def test_what_is_met_only_in_part_or_is_unclear_gets_a_question(self, asked):
        found = match(asked, DINER)
        assert not found.sure and found.doubt and len(found.candidates) == 3

    @pytest.mark.parametrize(
        ("asked", "label"),
        [
            ("prednisone, twenty milligrams", "Prednisone 20 mg"),
            ("levothyroxine 0.05mg", "Levothyroxine 50 mcg"),
            ("a three month supply", "90-day supply"),
            ("14:30", "2:30 PM"),
            ("seat 12 in row 3", "Row 3, seat 12"),
            *(
                (asked, None)
                for asked in ("prednisone", "prednisone 10 mg", "prednisolone 5 mg", "ear drops")
            ),
            *((asked, None) for asked in ("levothyroxine 50 mg", "at 9", "before 9 pm", "row 12, seat 3")),
            *((asked, None) for asked in ("John Smith", "Jon Smiht", "Anna Mayer", "Paris to London")),
        ],
    )
    def test_numbers_units_and_names_match_exactly(self, asked, label):
        assert chosen(asked, CLINIC) == [label] * bool(label)

    def test_a_topping_is_not_the_dish_that_is_named_after_it(self):
        assert chosen("add bacon", offered("button", "", "Bacon burger|Veggie burger")) == []

    def test_a_cell_names_one_option(self):
        menu = offered("button", "", "Margherita pizza|Chicken Tikka Masala|Veggie Burger|Fish & Chips")
        cells = ["Margherita", "Chiken Tikka", "fish and chips", "Chicken Korma", "2 veggie burgers"]
        found = [chosen(cell, menu, match_cell) for cell in cells]
        assert found == [["Margherita pizza"], ["Chicken Tikka Masala"], ["Fish & Chips"], [], []]


def test_the_checker_understands_what_the_rules_do_not():
    if checker.load() is None:
        pytest.skip("the checker cannot be downloaded here")
    assert chosen("I detest pickles") == ["-Pickles"]
    assert checker.opinion("shiny finish", "glossy finish").yes > 0.9
    assert checker.opinion("ear drops", "eye drops").no > 0.9


def test_a_number_does_not_carry_a_stray_clause_along():
    storage = offered("box", "Storage", "64 GB|128 GB|256 GB")
    assert chosen("the 256gb model", storage) == ["256 GB"]
    assert not match("insure it against theft, 256gb", storage).sure


def test_both_forms_of_a_refusal_are_met_where_a_page_has_both():
    assert chosen("no onions", offered("box", "", "*Onions|No onions")) == ["No onions", "-Onions"]


def test_equal_labels_are_told_apart_by_their_groups_or_asked_about():
    options = [*offered("radio", "Burger", "Small|Large"), *offered("radio", "Drink", "Small|Large")]
    assert [one.option for one in match("large drink", options).choices] == [options[3]]
    tied = match("Large", options)
    assert not tied.sure and [one.option for one in tied.candidates[:2]] == [options[1], options[3]]


def test_a_request_that_is_too_long_is_refused_with_the_limit():
    assert str(LONGEST) in match("bacon " * 100_000, DINER).doubt


def test_the_order_of_the_options_does_not_matter():
    shuffled = random.Random(1).sample(DINER, len(DINER))
    for request in ["no onions", "put prawns in it", "large with bacon", "cheese", "something sweet", "x2"]:
        assert chosen(request, shuffled) == chosen(request)


WORDS = (
    "no not onions bacon and or with , 2 x 0 1/2 7:30 $ mg extra large free the off one a . ? - é 🙂 \ud800"
)
PHRASES = st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join) | st.text(max_size=12)


@settings(max_examples=250, derandomize=True, deadline=None)
@given(
    PHRASES,
    st.lists(
        st.builds(Option, PHRASES, PHRASES, kind=st.sampled_from(["box", "radio", "counter"])), max_size=3
    ),
)
def test_any_text_gives_choices_that_the_page_can_take(request_text, odd):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checker, "load", lambda: None)
        found = match(request_text, [*DINER, *odd])
    assert found.sure != bool(found.doubt) and len(found.candidates) <= 3
    radios = [one.option.group for one in found.choices if one.option.kind == "radio"]
    assert len(radios) == len(set(radios))
    for one in found.choices:
        assert one.on or one.option.kind in ("box", "counter")
        assert one.quantity is None or one.option.kind in ("button", "counter")
