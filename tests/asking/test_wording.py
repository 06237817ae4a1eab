import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rewordings import questions, sites
from showonce.meaning.wording import Parameter, Wording, choose, readings
from showonce.meaning.wording.asking import is_answer_to

STAT = Parameter("heading", ["Team", "Age", "Hits", "Runs", ("HR", "Home Runs"), "Salary"], "Hits")
PLAYER = Parameter("name", ["R Devers", "V Guerrero Jr.", "Top Gun"], "R Devers")
ORDER = Parameter("word", ["most", "least"])
TOWN = Parameter("name", ["Oslo", "Bergen"])
LOOK_UP = Wording("How many {stat} did {player} have?", {"stat": STAT, "player": PLAYER}, things=["Player"])
PLAIN = Wording("What is the {stat} of {player}?", LOOK_UP.parameters)
MOST = Wording("Who had the {order} {stat}?", {"order": ORDER, "stat": STAT}, things=["Player"])
OF_MOST = Wording(
    "What is the {a} of the player with the {order} {b}?", {"a": STAT, "order": ORDER, "b": STAT}
)
YOUNGEST = Wording(
    "Who is the {end} player?", {"end": Parameter("word", ["youngest", "oldest"])}, about="Age"
)
YEAR = Wording(
    "How many homers did {player} hit in {year}?",
    {"player": PLAYER, "year": Parameter("option", ["2020", "2021"])},
)
PLAYOFFS = Wording("How many {stat} did {player} have in the playoffs?", LOOK_UP.parameters)
OVER = Wording(
    "How many players have more than {n} {stat}?", {"n": Parameter("number"), "stat": STAT}, total="count"
)
MEAN = Wording("What is the average {stat} in {town}?", {"stat": STAT, "town": TOWN}, total="average")
FARE = Wording("How much is a ticket from {a} to {b}?", {"a": TOWN, "b": TOWN}, about="Price")
WEATHER = Wording("What's the weather in {city}?", {"city": Parameter("text", example="Paris")}, acts=False)
DELETE = Wording("Delete the email from {name}", {"name": Parameter("text", example="Ada")})


def values(sentence, wording):
    reading = choose(sentence, [wording])
    return list(reading.values.values()) if reading and not reading.unknown else None


@pytest.mark.parametrize(
    ("wording", "sentence", "wanted"),
    [
        (LOOK_UP, "How many homers did V Guerrero Jr. have?", ["HR", "V Guerrero Jr."]),
        (LOOK_UP, "Would you mind telling me how old Top Gun is?", ["Age", "Top Gun"]),
        (MOST, "Who is the youngest?", ["least", "Age"]),
        (MOST, "Who has fewer hits than anyone else?", ["least", "Hits"]),
        (OF_MOST, "What team is the home run leader on?", ["Team", "most", "HR"]),
        (OF_MOST, "What's the salary of the youngest player?", ["Salary", "least", "Age"]),
        (YOUNGEST, "Who has the highest age?", ["oldest"]),
        (YEAR, "In 2020, how many home runs did Devers have?", ["Devers", "2020"]),
        (PLAYOFFS, "Devers's playoff hits", ["Hits", "Devers"]),
        (OVER, "Number of players with over ten homers", ["10", "HR"]),
        (MEAN, "Mean salary for Oslo", ["Salary", "Oslo"]),
        (FARE, "What's the fare to Oslo from Bergen?", ["Bergen", "Oslo"]),
        (WEATHER, "weather for San Francisco", ["San Francisco"]),
        (WEATHER, "What's the weather in Trinidad and Tobago?", ["Trinidad and Tobago"]),
        (DELETE, "Please trash the mail from Grace Hopper", ["Grace Hopper"]),
    ],
)
def test_other_words_fill_the_parameters(wording, sentence, wanted):
    assert values(sentence, wording) == wanted


@pytest.mark.parametrize(
    ("wording", "sentence"),
    [
        (LOOK_UP, "How many hits did Drew Guerrero get?"),
        (LOOK_UP, "How many earned runs did Devers get?"),
        (LOOK_UP, "How many hits did Devers get in the US?"),
        (LOOK_UP, "How many hits does Devers need?"),
        (LOOK_UP, "Did Devers hit a home run?"),
        (LOOK_UP, "How did Devers get his hits?"),
        (LOOK_UP, "Where were the hits of Devers?"),
        (MOST, "What is the highest salary?"),
        (MOST, "Which team has the most hits?"),
        (MOST, "What is the salary of the top player?"),
        (OF_MOST, "Who has the most hits?"),
        (YOUNGEST, "Who is the tallest player?"),
        (YOUNGEST, "Who is the newest player?"),
        (YEAR, "How many home runs did Devers hit?"),
        (YEAR, "How many home runs did Devers hit by 2021?"),
        (PLAYOFFS, "How many hits did Devers have?"),
        (OVER, "How many players have at least 30 hits?"),
        (OVER, "Which players have more than 30 hits?"),
        (MEAN, "What is the salary in Oslo?"),
        (MEAN, "What is the total salary in Oslo?"),
        (FARE, "How much is a return ticket from Oslo to Bergen?"),
        (WEATHER, "What's the weather in Oslo tomorrow?"),
        (DELETE, "Don't delete the email from Bob"),
        (DELETE, "Did you delete the email from Bob?"),
        (DELETE, "Delete the email from Bob and log out"),
        (DELETE, "Delete all emails from Bob"),
        (DELETE, "Delete the email to Bob"),
        (DELETE, "Find the email from Bob"),
    ],
)
def test_a_sentence_that_says_more_less_or_something_else_is_refused(wording, sentence):
    assert values(sentence, wording) is None


def test_a_name_that_is_not_known_is_left_for_the_page_to_check():
    reading = readings("Tell me the homers of Bobby Witt", [LOOK_UP])[0]
    assert (reading.values, reading.unknown) == ({"stat": "HR", "player": "Bobby Witt"}, ("player",))


def test_two_wordings_that_fit_alike_leave_the_choice_open():
    other = Wording("Which player has the {order} {stat}?", MOST.parameters)
    assert choose("Hits leader?", [MOST, other]) is None
    assert choose("Which player has the most hits?", [MOST, other]).index == 1


WORDS = "the most of 's \" ( - ? 3 é how who than Devers hits at least"
SITES = sites()
MACROS = {name: [(macro, site.wording(macro)) for macro in site.macros] for name, site in SITES.items()}


@pytest.mark.parametrize(("question", "label"), questions("tuning"))
def test_a_rewording_is_read_as_it_is_labelled(question, label):
    name, _, rule = label.partition("; ")
    reading = choose(question, [wording for _, wording in MACROS[name]])
    assert SITES[name].rule(MACROS[name][reading.index][0], reading.values) == rule


CONDITIONS = [
    "in 2019",
    "last year",
    "at home",
    "per game",
    "after the break",
    "against Boston",
    "in May",
    "or not",
]


@given(st.sampled_from(questions("tuning")), st.sampled_from(CONDITIONS), st.booleans())
def test_an_added_condition_is_never_ignored(case, condition, in_front):
    question, name = case[0].rstrip("?."), case[1].partition(";")[0]
    sentence = f"{condition}, {question}?" if in_front else f"{question} {condition}?"
    for reading in readings(sentence, [wording for _, wording in MACROS[name]]):
        assert SITES[name].rule(MACROS[name][reading.index][0], reading.values) is None


@given(st.lists(st.sampled_from([*WORDS.split(), "", "\u0301"])))
def test_any_sentence_has_whole_readings_or_none(words):
    wordings = [LOOK_UP, MOST, OF_MOST, YOUNGEST, OVER, FARE, DELETE]
    for reading in readings(" ".join(words), wordings):
        assert reading.values.keys() == wordings[reading.index].parameters.keys()


@pytest.mark.parametrize("word", ["Devers ", "Oslo to ", "most hits ", "A, ", "did have "])
def test_a_long_sentence_is_settled_quickly(word):
    start = time.process_time()
    for times in (390 // len(word), 990 // len(word)):
        readings("How many " + word * times, [LOOK_UP, MOST, OF_MOST, FARE])
    assert time.process_time() - start < 5


@pytest.mark.parametrize(
    ("sentence", "answer", "fits"),
    [
        ("When did Devers get his hits?", "165", False),
        ("What are the names of Devers's hits?", "165", False),
        ("How many teams does Devers have?", "Boston", False),
        ("Which team does Devers have?", "Boston", True),
    ],
)
def test_the_answer_must_be_of_the_kind_that_is_asked_for(sentence, answer, fits):
    assert is_answer_to(choose(sentence, [PLAIN]).asks, answer) == fits
