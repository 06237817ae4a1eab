"""One shown row, then a whole sheet from the command line, in real applications."""

import pytest

from tests.apps import datasette as books
from tests.apps import django_admin as office
from tests.support.jobs import command, read_csv, taught, write_csv

pytestmark = pytest.mark.slow


def by(column, rows):
    return sorted(rows, key=lambda row: row[column])


async def sign_in_and_add(page, row):
    await office.sign_in(page)
    await office.add_customer(page, row)


async def test_django_stores_each_of_200_rows_once_with_exact_values(django_admin, tmp_path, monkeypatch):
    django_admin.reset()
    rows = office.customer_rows(201)
    sheet, path, out = write_csv(tmp_path / "customers.csv", rows), tmp_path / "p.yaml", tmp_path / "out.csv"
    (await taught(django_admin.url, sheet, sign_in_and_add)).save(path)
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)

    first = await command("run", path, "--rows", sheet, "-o", out)

    assert first.status == 0, first.output
    assert by("Email", django_admin.customers()) == by("Email", rows)
    assert [row["showonce_status"] for row in read_csv(out)] == ["done"] * 201
    posts = django_admin.posts()
    second = await command("run", path, "--rows", write_csv(sheet, rows[::-1]))
    assert (second.status, django_admin.posts()) == (0, posts)
    assert "201 done earlier" in second.output


async def test_a_row_that_django_rejects_fails_with_its_message(django_admin, tmp_path, monkeypatch):
    django_admin.reset()
    rows = office.customer_rows(6)
    path, out = tmp_path / "p.yaml", tmp_path / "out.csv"
    (await taught(django_admin.url, rows[:2], sign_in_and_add)).save(path)
    rows[3]["Email"] = rows[2]["Email"]
    rows[4]["Code"] = "fifteen letters"
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)

    finished = await command("run", path, "--rows", write_csv(tmp_path / "customers.csv", rows), "-o", out)

    results = read_csv(out)
    assert finished.status == 1
    assert [row["showonce_status"] for row in results] == ["done", "done", "done", "failed", "failed", "done"]
    assert "Email: Customer with this Email already exists." in results[3]["showonce_note"]
    assert '"fifteen letters" to "fifteen le"' in results[4]["showonce_note"]
    assert len(list((tmp_path / "p.showonce" / "screenshots").glob("*.png"))) == 2
    assert by("Email", django_admin.customers()) == by("Email", [*rows[:3], rows[5]])


@pytest.mark.parametrize(("form", "count"), [("form_url", 201), ("custom_form_url", 12)])
async def test_datasette_stores_each_row_once_and_its_refusal_is_told_from_success(
    datasette, tmp_path, form, count
):
    datasette.reset()
    rows = books.book_rows(count)
    clash = {**rows[-1], "Title": "Another title"}
    sheet, path, out = (
        write_csv(tmp_path / "books.csv", [*rows, clash]),
        tmp_path / "p.yaml",
        tmp_path / "out.csv",
    )
    (await taught(getattr(datasette, form), sheet, books.add_book)).save(path)

    finished = await command("run", path, "--rows", sheet, "-o", out)

    results = read_csv(out)
    assert [row["showonce_status"] for row in results] == ["done"] * count + ["failed"], finished.output
    assert "The site says:" in results[-1]["showonce_note"]
    assert by("Isbn", datasette.books()) == by("Isbn", rows)
    await command("run", path, "--rows", sheet)
    assert len(datasette.books()) == count
