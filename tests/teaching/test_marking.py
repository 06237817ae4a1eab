"""Marking the parameters of a question, and the options that lead there."""

from contextlib import suppress

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from showonce.api.guided.marking import Marking
from showonce.cli import main
from showonce.errors import BadInput

QUESTION = "How many home runs did V Guerrero have?"
PLACES = st.integers(0, len(QUESTION))


@given(st.lists(st.tuples(PLACES, PLACES, st.sampled_from(["stat", "Stat", "player", "{x}", " "]))))
def test_whatever_is_highlighted_the_parts_spell_the_question(highlights):
    marking = Marking(QUESTION, {})
    for start, end, name in highlights:
        with suppress(BadInput):
            marking.mark(start, end, name)
    assert "".join(part if isinstance(part, str) else part.words for part in marking.parts()) == QUESTION
    names = [mark.name.lower() for mark in marking.marks]
    assert sorted(names) == sorted({"stat", "player"} & set(names))


def test_a_list_that_was_edited_goes_to_the_learner():
    marking = Marking("What is the {most/least} {stat}?", {"most/least": "least", "stat": "Hits"})
    marking.marks[1].edit(["Walks", " position ", "", "Walks"])
    asked = marking.asked()
    assert (asked.example, asked.values) == (
        {"most/least": "least", "stat": "Walks"},
        {"stat": ["Walks", "position"]},
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--question", " "], "The question is empty"),
        (["--question", "How old is {name}?"], "--example 'name=VALUE'"),
        (["--question", "How old is {name}?", "--example", "age=3"], "no {age}"),
        (["--question", "How old is {name}?", "--example", "name"], "NAME=VALUE"),
        (["--example", "name=Ada"], "goes with --question"),
        (["--question", "Who?", "--instruction", "Go"], "only one of"),
        (["--requests", "Notes"], "rows"),
        (["--requests", "Notes", "--rows", "customers.csv"], "Notes"),
    ],
)
def test_options_that_do_not_fit_are_refused_before_a_browser_opens(folder, site, options, message):
    ended = CliRunner().invoke(main, ["teach", site.form_url, "-o", "job.yaml", *options])
    assert (ended.exit_code, message in ended.output) == (2, True), ended.output
