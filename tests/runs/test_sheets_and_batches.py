"""Which rows a run sends."""

import json
from datetime import date

import openpyxl
import pytest

import showonce
from tests.apps.desk import Desk, add_order, order_rows
from tests.runs.support import TIMEOUT_S, Answering, each_once
from tests.support.jobs import notes, statuses, taught, write_csv


async def test_sent_rows_stay_sent_in_a_sorted_extended_or_saved_again_sheet(desk, teach, tmp_path):
    rows = order_rows(6)
    job = await teach(desk, rows[:4])
    await job.run(limit=2)
    assert desk.orders == rows[:3]

    respelled = [{"item ": row["Item"], "Remark": "x", "CUSTOMER": row["Customer"]} for row in rows[::-1]]
    (tmp_path / "rows.json").write_text(json.dumps(respelled))
    result = await job.run(tmp_path / "rows.json")

    assert result.ok and statuses(result) == ["done"] * 6
    assert each_once(desk.orders) == each_once(rows)


async def test_an_edit_to_the_program_sends_no_row_again(desk, teach):
    rows = order_rows(3)
    job = await teach(desk, rows)
    await job.run(limit=1)
    job.path.write_text(job.path.read_text().replace('with: "{Item}"', "with: Bolt"))

    await job.run()

    assert desk.orders == [*rows[:2], {**rows[2], "Item": "Bolt"}]


async def test_identical_rows_are_separate_entries(desk, teach):
    rows = order_rows(1) * 3
    job = await teach(desk, rows)
    await job.run()
    await job.run(rows + rows[:1])
    assert desk.orders == rows + rows[:1]


async def test_a_corrected_row_is_not_entered_twice(desk, teach):
    rows = order_rows(4)
    rows[3]["Item"] = "sold out"
    job = await teach(desk, rows)
    await job.run()
    edited = [rows[0], {**rows[1], "Customer": "José Pena"}, rows[2], {**rows[3], "Item": "Nut"}]

    with pytest.raises(showonce.BadInput, match="--continue"):
        await job.run(edited)
    result = await job.run(edited, batch="continue")

    assert statuses(result) == ["done", "parked", "done", "done"]
    assert desk.orders == [*rows[:3], edited[3]]


async def test_an_equal_row_in_the_next_sheet_is_asked_about(desk, teach):
    rows = order_rows(3)
    job = await teach(desk, rows)
    await job.run()
    later, person = [rows[1], *order_rows(2, first=10)], Answering("again")

    await job.run(later, observer=person)

    assert rows[1]["Item"] in person.questions[0].text
    assert desk.orders == rows + later


async def test_a_sheet_of_other_rows_is_a_new_batch_and_again_repeats_one(desk, teach):
    first, second = order_rows(1), order_rows(2, first=10)
    job = await teach(desk, first)
    await job.run(second)
    await job.run(second, batch="again")
    assert desk.orders == first + second + second


async def test_an_unsaved_program_remembers_and_so_does_each_copy_of_it(desk, page, tmp_path):
    rows = order_rows(4)
    program = await taught(desk.url, rows, add_order)
    for _ in range(2):
        await showonce.run(program, rows[:2], page, timeout_s=TIMEOUT_S)
    program.save(tmp_path / "a.yaml")
    await showonce.run(showonce.load(tmp_path / "a.yaml"), rows[:3], page, timeout_s=TIMEOUT_S)
    showonce.load(tmp_path / "a.yaml").save(tmp_path / "b.yaml")
    await showonce.run(tmp_path / "b.yaml", rows, page, timeout_s=TIMEOUT_S)
    assert desk.orders == rows


async def test_the_row_that_the_teacher_entered_counts_not_the_one_that_was_offered(desk, teach):
    rows = order_rows(3)
    job = await teach(desk, rows, lambda page, row: add_order(page, rows[2]))
    await job.run()
    assert desk.orders == [rows[2], *rows[:2]]


async def test_a_dry_run_sends_and_records_nothing(desk, teach):
    rows = order_rows(4)
    job = await teach(desk, rows[:1])

    result = await job.run(rows, dry_run=True)

    assert result.ok and statuses(result) == ["done", "pending", "pending", "pending"]
    assert desk.orders == rows[:1] and showonce.unsettled(job.path) == []
    await job.run(rows)
    assert desk.orders == rows


async def test_like_failures_stop_a_run_and_the_next_goes_on_past_them(desk, teach):
    good = order_rows(2)
    bad = [{"Customer": "Ann", "Item": f"sold out {n}"} for n in range(5)]
    job = await teach(desk, [good[0], *bad, good[1]])

    result = await job.run()

    assert statuses(result) == ["done", *["failed"] * 5, "pending"]
    assert "sold out 0 cannot be ordered" in notes(result)[1] and "same way" in result.stopped
    await job.run()
    assert desk.orders == good


async def test_rival_values_are_asked_about_once_and_the_answer_is_kept(desk, teach):
    same = {"Customer": "Ann Lee", "Payer": "Ann Lee", "Item": "Nut"}
    rows = [{"A": same["Customer"], "B": same["Payer"], "Item": "Nut"}]
    rows += [{"A": f"Bo {n}", "B": f"Cy {n}", "Item": f"Bolt {n}"} for n in "xy"]
    job = await teach(desk, rows, lambda page, row: add_order(page, same))
    assert statuses(await job.run()) == ["done", "parked", "parked"]
    person = Answering("{B}")

    await job.run(observer=person)

    assert len(person.questions) == 1 and 'with: "{B}"' in job.path.read_text()
    assert [order["Customer"] for order in desk.orders] == ["Ann Lee", "Cy x", "Cy y"]


async def test_an_unseen_code_is_asked_about(desk, teach):
    rows = [{"Customer": name, "Item": code} for name, code in [("Ann", "N"), ("Bo", "B"), ("Cy", "B")]]
    job = await teach(desk, rows)
    job.path.write_text(job.path.read_text().replace('with: "{Item}"', 'with: "{Item}", codes: {"N": Nut}'))
    assert statuses(await job.run()) == ["done", "parked", "parked"]

    await job.run(observer=Answering("Bolt"))

    assert [order["Item"] for order in desk.orders[1:]] == ["Bolt", "Bolt"]


class Dated(Desk):
    labels = ("Customer", "Item", "Due")


async def test_dates_are_settled_for_a_column_and_a_respelled_date_is_the_same_row(serve, teach, tmp_path):
    async def add(page, row):
        await page.get_by_label("Due").fill("25 March 2026")
        await add_order(page, row)

    desk, rows = serve(Dated()), order_rows(2)
    job = await teach(desk, [rows[0] | {"Due": "2026-03-25"}], add)
    unclear = write_csv(tmp_path / "unclear.csv", [rows[1] | {"Due": "03/04/2026"}])
    with pytest.raises(showonce.BadInput, match="--dates day-first"):
        await job.run(unclear)
    await job.run(unclear, dates="day first")
    book = openpyxl.Workbook()
    book.active.append(Dated.labels)
    for row, day in zip(rows, [date(2026, 3, 25), date(2026, 4, 3)], strict=True):
        book.active.append([*row.values(), day])
    book.save(tmp_path / "rows.xlsx")

    assert (await job.run(tmp_path / "rows.xlsx")).ok
    assert [order["Due"].lstrip("0") for order in desk.orders] == ["25 March 2026", "3 April 2026"]
