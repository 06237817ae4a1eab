import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showonce.meaning.names import direction_for, implied, resolve


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("vladimir guerrero", "V Guerrero Jr."),
        ("Vladimir Guerrero Jr.", "V Guerrero"),
        ("Vlad Guerrero", "Vladimir Guerrero"),
        ("V. Guerrero", "Vladimir Guerrero"),
        ("Ada Lovelace", "Lovelace, Ada"),
        ("Lovelace", "Ada Lovelace"),
        ("Breidablik", "Breiðablik"),
        ("cote divoire", "Côte d’Ivoire"),
        ("China", "China (CHN)"),
        ("CHN", "China (CHN)"),
        ("USA", "United States"),
        ("Birch and Sons", "Birch & Sons Ltd"),
        ("Saint Louis", "St. Louis"),
        ("Matrix", "The Matrix (1999)"),
        ("spiderman", "Spider-Man"),
        ("Circular No. 3", "Circular No. 3 - Wedding Halls"),
        ("first successful side project", "I've built my first successful side project, and I hate it"),
        ("1042", "INV-1042"),
        ("three", "3"),
        ("18 September 1977", "September 18, 1977"),
        ("Toronto Blue Jays", ("TOR", "Toronto Blue Jays")),
    ],
)
def test_a_name_is_found_in_other_forms(said, name):
    assert resolve(said, ["R Devers", name, "Other Name"]).index == 1


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("Austria", "Australia"),
        ("Niger", "Nigeria"),
        ("Guinea", "Papua New Guinea"),
        ("Guinea", "Guinea-Bissau"),
        ("Virginia", "West Virginia"),
        ("Mexico", "Mexico City"),
        ("North Korea", "South Korea"),
        ("North Korea", "Korea"),
        ("Wilton Guerrero", "V Guerrero Jr."),
        ("Ken Griffey Sr.", "Ken Griffey Jr."),
        ("Ken Griffey Jr.", "Ken Griffey"),
        ("Paul Smith", "Paula Smith"),
        ("Jon Smith", "John Smith"),
        ("iPhone 15", "iPhone 15 Pro"),
        ("iPhone 1", "iPhone 15"),
        ("Cape Cod Hospital", "Emergency Center at Cape Cod Hospital"),
        ("Wound Healing Center", "Wound Healing Center - Catskills"),
        ("Rocky", "Rocky II"),
        ("Alien", "Aliens"),
        ("Dune", "Dune: Part Two"),
        ("Apple", "Apple pie"),
        ("C", "C++"),
        ("15", "1.5"),
        ("5", "-5"),
        ("042", "42"),
        ("R Devers in 2019", "R Devers"),
    ],
)
def test_a_neighbour_is_a_candidate_and_never_the_answer(said, name):
    found = resolve(said, [name])
    assert (found.indices, found.nearest) == ((), (name,))


def test_a_name_that_fits_two_is_ambiguous_and_the_same_name_twice_is_both():
    found = resolve("Turner", ["T Turner", "J Soto", "J Turner"])
    assert (found.ambiguous, found.nearest) == (True, ("T Turner", "J Turner"))
    assert resolve("tor", ["TOR", "BOS", "TOR"]).indices == (0, 2)
    assert resolve("Acme", ["Acme Ltd", "Acme"]).index == 1


HEADINGS = [
    "Player",
    ("G", "Games Played"),
    "HR",
    "R",
    "GF",
    "GA",
    "Gold",
    "Population",
    "start_date",
    "Directed by",
    "Area (km²)",
    "Price per night",
    "Motto",
    "Buyer",
]


@pytest.mark.parametrize(
    ("said", "heading"),
    [
        ("home runs", "HR"),
        ("runs", "R"),
        ("games", ("G", "Games Played")),
        ("goals conceded", "GA"),
        ("goals scored", "GF"),
        ("gold medals", "Gold"),
        ("number of inhabitants", "Population"),
        ("popluation", "Population"),
        ("Start Date", "start_date"),
        ("director", "Directed by"),
        ("area", "Area (km²)"),
        ("cost", "Price per night"),
        ("slogan", "Motto"),
        ("silver", None),
        ("seller", None),
        ("earned runs", None),
        ("population density", None),
        ("population in 2019", None),
        ("end date", None),
        ("area in square miles", None),
        ("price per week", None),
    ],
)
def test_a_heading_is_found_by_its_meaning_and_by_nothing_near_it(said, heading):
    assert resolve(said, HEADINGS, headings=True).index == (heading and HEADINGS.index(heading))


@pytest.mark.parametrize(
    ("said", "heading"), [("runs", "Home Runs"), ("home runs", "Runs"), ("GDP", "GDP per capita")]
)
def test_a_part_of_a_heading_is_another_heading(said, heading):
    assert resolve(said, [heading], headings=True).index is None


def test_a_superlative_implies_its_heading_and_its_end():
    assert implied("youngest", ["Name", "Age"]) == (1, "least")
    assert implied("youngest", ["Name", "Born"]) == (1, "most")
    assert implied("least expensive", ["Name", "Weight", "Price"]) == (2, "least")
    assert implied("latest", ["Name", "Seen"], [None, "date"]) == (1, "most")
    assert implied("largest", ["Area", "Population"]) is None
    assert implied("tallest", ["Name", "Age"]) is None
    assert [direction_for("best", heading) for heading in ("Rating", "Rank", "Weight")] == [
        "most",
        "least",
        None,
    ]


@given(
    st.lists(st.text(min_size=1, max_size=12), min_size=1, max_size=5), st.text(max_size=12), st.booleans()
)
def test_every_name_finds_itself(names, other, headings):
    for at, name in enumerate(names):
        assert not name.strip() or at in resolve(name, names, headings=headings, paraphrase=False).indices
    assert set(resolve(other, names, headings=headings, paraphrase=False).indices) <= set(range(len(names)))


def test_the_model_is_not_loaded_for_a_name_or_a_known_heading():
    script = (
        "import sys; from showonce.meaning.names import resolve;"
        "assert resolve('homers', ['H', 'HR'], headings=True).index == 1; resolve('Nobody', ['Ada']);"
        "assert 'onnxruntime' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
