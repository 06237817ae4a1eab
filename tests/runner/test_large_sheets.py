"""The short cuts that a large sheet takes change no result."""

from hypothesis import given
from hypothesis import strategies as st

from showonce.documents.reading import read_rows
from showonce.documents.sheet import Sheet
from showonce.engine.inputs import Inputs
from showonce.program import file
from showonce.runner.binding import Binding
from showonce.runner.undecided import decide, worth_checking
from showonce.values.conventions import Ambiguous, settle
from showonce.values.dates import date_readings, settle_date_order
from showonce.values.numbers import number_readings, settle_decimal_mark

PROGRAM = """
showonce: 1
steps:
  - {fill: Name, with: "{Name}"}
  - {choose: Size, with: "{Size}", codes: {S: Small}}
"""


def test_a_new_code_far_down_a_sheet_is_asked_about_without_checking_every_row():
    rows = [(f"Person {n}", "L" if n == 19_000 else "S") for n in range(20_000)]
    binding = Binding(file.loads(PROGRAM), Sheet(["Name", "Size"], rows, range(2, len(rows) + 2)))
    checked, questions = list(worth_checking(binding, range(len(rows)))), []
    due = ((at + 2, Inputs(binding.cells(at))) for at in checked)
    decide(binding.program, due, lambda question: questions.append(question.text), amend=None)
    assert len(checked) < 6_000
    assert [text.partition(",")[0] for text in questions] == ['Row 19002: Size is "L"']


def test_equal_cells_are_held_once_and_rows_of_any_length_stay_as_they_are(tmp_path):
    rows = [(f"Person {n}", f"City {n % 3}", "" if n == 600 else "x") for n in range(1_000)]
    path = tmp_path / "people.csv"
    path.write_text("Name,City,Note\n" + "".join(",".join(row).rstrip(",") + "\n" for row in rows))
    sheet = read_rows(path)
    assert sheet.rows == rows
    assert sheet.rows[0][1] is sheet.rows[300][1]


def verdict(settling, *arguments):
    try:
        return settling(*arguments)
    except Ambiguous as doubt:
        return doubt.example, doubt.contradictory


NUMBERS = st.from_regex(r"[0129]{1,4}([., ][0129]{1,3}){0,2}(E\+[0-4])?", fullmatch=True)
MOMENTS = st.from_regex(r"(3|13)/(4|14)/2024( (9|13|25):(05|61)( pm)?)?", fullmatch=True)


@given(st.lists(NUMBERS, max_size=6), st.lists(MOMENTS, max_size=6))
def test_looking_at_one_cell_of_each_shape_settles_a_column_as_looking_at_all_does(numbers, moments):
    wording = dict.fromkeys(["point", "comma", "day first", "month first"], "")
    assert verdict(settle_decimal_mark, numbers) == verdict(settle, numbers, number_readings, wording)
    assert verdict(settle_date_order, moments) == verdict(settle, moments, date_readings, wording)
