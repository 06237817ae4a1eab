"""A template that explains one row must hold for the next."""

from hypothesis import given
from hypothesis import strategies as st

from showonce.engine.inputs import Inputs
from showonce.engine.messages import Message
from showonce.learn.explanations import Row, from_one_cell, joined, template_of
from showonce.learn.signs import with_wildcards

NAMES = ("A", "B", "C")
# Each column has letters of its own, so that no cell is a part of another.
rows = st.fixed_dictionaries(
    {
        name: st.text(letters, min_size=3, max_size=8)
        for name, letters in zip(NAMES, ("abcé", "ghij", "uvwß"), strict=True)
    }
)
templates = st.builds(
    lambda names, joint, lead: lead + joint.join(f"{{{name}}}" for name in names),
    st.lists(st.sampled_from([*NAMES, "A|upper", "B|title"]), min_size=1, max_size=3),
    st.sampled_from([" ", ", ", "-", " / ", "@"]),
    st.sampled_from(["", "No. ", "#"]),
)


def ways(text, cells):
    return [*from_one_cell(text, Row(cells)), *joined(text, Row(cells))]


@given(templates, rows, rows)
def test_the_simplest_explanation_of_one_row_gives_the_next(template, shown, unseen):
    best = min(ways(Inputs(shown).render(template), shown), key=lambda way: way.cost)
    assert Inputs(unseen).render(best.template) == Inputs(unseen).render(template)


@given(st.dates(), st.sampled_from(["dd/MM/yyyy", "M/d/yyyy", "d MMMM yyyy", "yyyy-MM-dd", "MMM d, yyyy"]))
def test_every_explanation_of_a_date_gives_the_shown_text(shown, pattern):
    cells = {"Day": shown.replace(year=1904 + shown.year % 48 * 4).isoformat()}
    text = Inputs(cells).render(f"{{Day|date:{pattern}}}")
    found = list(from_one_cell(text, Row(cells)))
    assert found
    assert {Inputs(cells).render(way.template) for way in found} == {text}


@given(rows, rows, st.integers(1, 10**6), st.integers(1, 10**6))
def test_a_learned_message_fits_the_next_rows_message_and_not_its_denial(shown, unseen, number, next_number):
    def said(cells, serial, verb="was"):
        return f"Order #{serial} for {cells['A']} {verb} saved at {serial % 24}:{serial % 60:02}."

    message = Message(
        with_wildcards(said(shown, number), lambda text: template_of(text, Row(shown))), Inputs(unseen)
    )
    assert message.is_in(said(unseen, next_number))
    assert not message.is_in(said(unseen, next_number, "was not"))


def test_a_message_about_another_key_or_no_rows_does_not_count():
    inputs = Inputs({"Key": "INV-12"})
    assert not Message("Saved {Key}", inputs).is_in("Saved INV-120")
    assert not Message("Saved", inputs).is_in("Not saved")
    assert Message("* row changed", inputs).is_in("2 rows changed")
    assert not Message("* row changed", inputs).is_in("0 rows changed")


def test_an_empty_cell_takes_its_punctuation_with_it():
    inputs = Inputs({"First": "Ada", "Middle": "", "Last": "Byron"})
    assert inputs.render("{First} {Middle} {Last}") == "Ada Byron"
    assert inputs.render("{Last}, {Middle}") == "Byron"
