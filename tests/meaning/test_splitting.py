"""Cutting a cell into requests."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showonce.meaning.splitting import split_requests

LABELS = ["Baked Mac & Cheese", "Salt, pepper and vinegar", "Plus one", "Bacon, lettuce, and tomato"]


@pytest.mark.parametrize(
    ("cell", "requests"),
    [
        ("side salad, no onions, and make it a double", "side salad|no onions|make it a double"),
        ("Hi there, mac and cheese and a Dr. Pepper. Many thanks :)", "mac and cheese|a Dr. Pepper"),
        ("salt, pepper and vinegar, plus one", "salt, pepper and vinegar|plus one"),
        ("bacon, lettuce and tomato and fries", "bacon, lettuce and tomato|fries"),
        ("- bacon\n- no onions\n\n- large", "bacon|no onions|large"),
        ("1) bacon 2) fries", "bacon|fries"),
        ("bacon + cheese / fries; large", "bacon|cheese|fries|large"),
        ('["bacon", "no onions, large"]', "bacon|no onions|large"),
        ("no onions or pickles", "no onions|no pickles"),
        ("Without onions, pickles or ham; tea", "Without onions|Without pickles|Without ham|tea"),
        ("allergic to nuts, eggs and milk", "allergic to nuts|allergic to eggs|allergic to milk"),
        ("no onions and a side salad", "no onions|a side salad"),
        ("seats B4, B5 and B6", "seats B4|seats B5|seats B6"),
        ("onions? no. bacon", "onions? no|bacon"),
        ("ibuprofen, 600 mg, no leaflet", "ibuprofen, 600 mg|no leaflet"),
        ("£1,000 limit, on March 3, 2027", "£1,000 limit|on March 3, 2027"),
        ('write "Hi, Sam and Jo", wrap (red, not blue)', 'write "Hi, Sam and Jo"|wrap (red, not blue)'),
        ("large, if possible, and hot", "large|hot"),
        ("oat if you have it, otherwise soy. large", "oat if you have it, otherwise soy|large"),
    ],
)
def test_lists_are_cut_as_people_write_them(cell, requests):
    assert split_requests(cell, LABELS) == requests.split("|")


@pytest.mark.parametrize(
    "cell", ["no onions and pickles", "fries or rice", "nut and gluten free", "anything but ham", "- onions"]
)
def test_a_cut_that_could_change_the_sense_is_not_made(cell):
    assert split_requests(cell) == [cell]


@pytest.mark.parametrize("cell", ["", " - ", "None", "n/a", "No thanks!", "no special requests", "Thank you"])
def test_an_empty_cell_has_no_requests(cell):
    assert split_requests(cell) == []


def test_none_is_a_request_where_the_page_has_that_label():
    assert split_requests("none", ["None"]) == ["none"]


@pytest.mark.timeout(10)
def test_a_huge_cell_is_not_slow():
    assert split_requests("x" * 200_000 + ", tea") == ["x" * 200_000, "tea"]


THINGS = ["onions", "bacon", "rye bread", "2 colas", "600 mg", "seat B4", "no ham", "hold the mayo", "olé"]
LINKS = [", ", " and ", "; ", "\n", ". ", " or ", " but ", ", and ", " + ", " (", ") ", ", thanks, ", "? "]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(THINGS), st.sampled_from(LINKS)), max_size=8))
def test_no_word_of_a_request_is_dropped(pairs):
    requests = " ".join(split_requests("".join(thing + link for thing, link in pairs)))
    for thing, _ in pairs:
        assert len(re.findall(thing, requests)) >= [one for one, _ in pairs].count(thing)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from(LABELS), st.sampled_from(THINGS), st.sampled_from(LINKS), st.sampled_from(LINKS))
def test_a_label_is_never_cut(label, thing, before, after):
    requests = split_requests(f"{thing}{before}{label}{after}{thing}", LABELS)
    assert any(label in request for request in requests)
