from datetime import date, datetime
from decimal import Decimal

import pytest

from showonce.documents.reading import read_rows
from showonce.errors import BadInput, Unanswered


def test_json_values_keep_their_written_form(read_text):
    record = (
        '{"n": 1.50, "id": 12345678901234567890, "ok": true, "no": null, "a": {"b": "x"}, "l": [1.0, "é"]}'
    )
    sheet = read_text(f"[{record}]", "rows.json")
    assert sheet.row(0) == {
        "n": "1.50", "id": "12345678901234567890", "ok": "true", "no": "", "a.b": "x", "l": '[1.0, "é"]'
    }  # fmt: skip
    assert sheet.decimal_marks["n"] == "point"


def test_a_number_in_a_string_proves_no_decimal_mark(read_text):
    assert read_text('[{"n": 1.5}, {"n": "1.234"}]', "rows.json").decimal_marks == {}


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.json", "rows.txt"])
def test_json_lines_may_differ_in_keys_and_their_spelling(read_text, name):
    sheet = read_text('{"Name": "Ann"}\n\n{"City": "Oslo", "name": "Bob"}\n', name)
    assert (sheet.columns, sheet.rows) == (["Name", "City"], [("Ann", ""), ("Bob", "Oslo")])
    assert list(sheet.lines) == [1, 3]


def test_the_list_inside_a_wrapper_holds_the_rows(read_text):
    assert read_text('{"count": 2, "data": {"items": [{"a": 1}, {"a": 2}]}}', "r.json").rows == [
        ("1",),
        ("2",),
    ]


def test_a_lone_object_with_the_expected_keys_is_one_row(read_text):
    sheet = read_text('{"Name": "Ann", "Items": [{"Sku": 1}]}', "rows.json", expected=["Name"])
    assert sheet.rows == [("Ann", '[{"Sku": 1}]')]


def test_several_lists_are_chosen_like_worksheets(read_text):
    text = '{"orders": [{"a": 1}], "people": [{"b": 2}]}'
    with pytest.raises(Unanswered, match="--sheet"):
        read_text(text, "rows.json")
    assert read_text(text, "rows.json", sheet="people").row(0) == {"b": "2"}


def test_a_list_of_lists_starts_with_its_header(read_text):
    assert read_text('[["Name", "Age"], ["Ann", 42]]', "rows.json").row(0) == {"Name": "Ann", "Age": "42"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": 1}\n{"a": }\n', "not valid JSON at line 2"),
        ('[{"a": 1}, 7]', "row 2 is 7"),
        ('[{"a": 1, "a": 2}]', '"a" twice'),
        ('[{"a.b": 1, "a": {"b": 2}}]', '"a.b" twice'),
        ("[]", "is empty"),
    ],
)
def test_json_that_holds_no_clear_rows_is_refused(read_text, text, message):
    with pytest.raises(BadInput, match=message):
        read_text(text, "rows.json")


def test_python_values_become_the_text_a_person_would_type():
    values = [
        42.0,
        1e-7,
        Decimal("1.50"),
        float("nan"),
        None,
        False,
        date(2024, 3, 5),
        datetime(2024, 3, 5, 9, 30),
    ]
    sheet = read_rows({"Id": index, "Value": value} for index, value in enumerate(values))
    assert [row[1] for row in sheet.rows] == [
        *("42", "0.0000001", "1.50", "", "", "false", "2024-03-05", "2024-03-05 09:30:00")
    ]
    assert (sheet.path, sheet.lines[0]) == (None, 1)


def test_records_are_never_taken_for_headers_or_totals():
    assert read_rows([{"Name": "Name"}, {"Name": "Total"}]).rows == [("Name",), ("Total",)]
