"""Reading sentences, without a browser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showonce.api.choosing import Unclear, as_taught, best
from showonce.api.programs import Program
from showonce.meaning.aligning import alignments
from showonce.meaning.deeds import Job
from showonce.meaning.gist import gists
from showonce.meaning.sentences import read
from showonce.program import file
from showonce.program.instructions import Instruction
from showonce.runner.folder import Folder
from showonce.values.colours import closeness
from showonce.values.ordinals import LAST, parse_ordinal
from showonce.values.spoken import split_spoken

WORDS = st.text("abcdefgXYZ019é", min_size=2, max_size=8).filter(lambda word: word != "and")


def values(sentence, says, **kinds):
    found = read(sentence, Instruction(says=says, kinds=kinds))
    return found and {name: span.text for name, span in found.items()}


@given(st.text(st.characters(exclude_characters='"“”\n', codec="utf-8"), max_size=30), WORDS)
def test_a_quoted_value_comes_out_as_it_went_in(text, name):
    said = values(f'Send "{text}" to {name}.', 'Send "{Text}" to {Name}.')
    assert said == {"Text": text, "Name": name}


@given(st.lists(WORDS, min_size=1, max_size=9, unique=True))
def test_a_spoken_list_has_any_length(items):
    spoken = " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
    assert split_spoken(spoken) == items


def test_a_list_keeps_a_label_whole_and_may_be_empty():
    assert split_spoken("fries, mac and cheese and tea", ["Mac and cheese"]) == [
        "fries",
        "mac and cheese",
        "tea",
    ]
    assert split_spoken("nothing") == []
    assert split_spoken("nothing", ["Nothing"]) == ["nothing"]


@pytest.mark.parametrize(
    "sentence",
    ["Order two mugs but not today", "Order many mugs", "Don't order 2 mugs", "Order 2 mugs, then pay"],
)
def test_a_sentence_that_says_more_or_else_has_no_reading(sentence):
    assert values(sentence, "Order {Count} {Item}", Count="number") is None


def test_politeness_case_and_plurals_make_no_other_wording():
    assert values("please like 1 post by @ada", "Like {Count} posts by {User}.") == {
        "Count": "1",
        "User": "@ada",
    }


def test_places_and_colours():
    assert [parse_ordinal(word) for word in ("3rd", "Twelfth", "last", "0th", "soon")] == [
        3,
        12,
        LAST,
        None,
        None,
    ]
    assert [closeness((0, 0, 255), "blue"), closeness((90, 140, 230), "blue")] == [0, 1]
    assert closeness((128, 0, 128), "blue") is None


def job(says, *steps):
    return Job(Instruction(says=says, kinds={"Sender": "name"}), (says,), steps)


JOBS = [
    job("Forward the email from {Sender} to {To}.", "Forward"),
    job("Delete the email from {Sender}.", "trash"),
]


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        ("Could you pass on Ada's latest message to Grace?", [(0, {"Sender": "Ada", "To": "Grace"})]),
        ("Send Grace the mail that Ada wrote", [(0, {"Sender": "Ada", "To": "Grace"})]),
        ("Get rid of the email Ada sent me", [(1, {"Sender": "Ada"})]),
        ("Forward Grace's email to Ada", []),
        ("Archive the email from Ada", []),
        ("Don't delete the email from Ada", []),
        ("Delete the attachment of Ada's email", []),
        ("Print and delete the email from Ada", []),
        ("Delete the email from Ada if it is spam", []),
        ("Delete the email from Grace", []),
        ("Delete the email that Ada sent yesterday", []),
        ("Delete Ada's unread email", []),
        ("Permanently delete the email from Ada", []),
        ("Delete the email that I sent to Ada", []),
    ],
)
def test_other_wording_is_read_only_where_it_asks_for_the_same(sentence, meant):
    assert list(gists(sentence, JOBS, ["Inbox", "Ada"])) == meant


HOUSES = "Search for {Beds}-bedroom houses in {City} under {Price}"


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        ("Find 3-bedroom houses in San Jose below $5,000", True),
        ("Look for houses under $5,000 in San Jose with 3 bedrooms, please", True),
        ("Search for 3-bedroom houses in San Jose over $5,000", False),
        ("Search for 3-bedroom houses in San Jose for $5,000", False),
        ("Find 3-bedroom houses in San Jose under $5,000 with a garden", False),
        ("Buy 3-bedroom houses in San Jose under $5,000", False),
    ],
)
def test_typed_values_are_found_in_other_words_and_order(sentence, meant):
    wording = Instruction(says=HOUSES, kinds={"Beds": "number", "Price": "number"})
    found = [values for values, _ in alignments(sentence, Job(wording, (HOUSES,), ("Search",)))]
    assert found == [{"Beds": "3", "City": "San Jose", "Price": "$5,000"}] * meant


def program(button):
    steps = f'[{{fill: Title, with: "{{Title}}"}}, {{click: {button}}}]'
    text = f'showonce: 1\ninstructions: [{{says: "Store {{Title}}"}}]\nsteps: {steps}'
    return Program(file.loads(text), Folder(None))


def test_programs_that_fit_alike_and_do_different_things_are_not_chosen_between():
    assert best(list(as_taught([program("Save"), program("Save")], "Store Dune")), None).cells == {
        "Title": "Dune"
    }
    with pytest.raises(Unclear, match="several ways"):
        best(list(as_taught([program("Save"), program("Publish")], "Store Dune")), None)


@pytest.mark.parametrize(
    ("said", "city"),
    [
        ("San Luis Obispo", "San Luis Obispo"),
        ("Stoke under Ham", "Stoke under Ham"),
        ('"Reno with a garden"', "Reno with a garden"),
        ("Reno with a garden", None),
        ("reno near the lake", None),
    ],
)
def test_a_proper_name_swallows_no_further_wish(said, city):
    found = read(f"Find homes in {said}", Instruction(says="Find homes in {City}", proper=["City"]))
    assert (found and found["City"].text) == city
