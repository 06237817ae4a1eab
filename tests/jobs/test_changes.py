"""Pages that have changed, records that are updated, and demonstrations that add to a program."""

import pytest

import showonce
from tests.apps import django_admin as office
from tests.apps.support.web import redirect
from tests.support.jobs import notes, statuses, taught
from tests.support.sites import field, form, select, site, table, types

ROWS = table("Last|Phone", "Byron|111 222", "Stone|333 444", "Young|555 666")
TEACHER = types(Surname="{Last}", Phone="{Phone}")
ORIGINAL = form(field("Surname"), field("Phone"), field("Fax"))


async def test_a_relabelled_page_is_healed_and_the_results_say_so():
    with site(ORIGINAL) as shop:
        program = await taught(shop.url, ROWS, TEACHER)
        shop.pages["/"] = form(
            field("Phone", name="tel"),
            field("Last name", name="surname"),
            field("Fax"),
            button="Save changes",
        )
        result = await showonce.run(program, ROWS, timeout_s=5)

    assert shop.stored[1:] == [{"tel": row["Phone"], "surname": row["Last"], "fax": ""} for row in ROWS[1:]]
    assert all('"Surname" is now the textbox "Last name"' in note for note in notes(result)[1:])


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        (form(field("Surname"), field("Fax")), 'no textbox "Phone"'),
        (form(field("Surname"), field("Phone"), button="Delete"), 'no button "Save"'),
        (
            ORIGINAL.replace("</form>", "<h2>Archive</h2><button>Save</button></form>"),
            '2 things fit the button "Save"',
        ),
    ],
    ids=["a field is gone", "the button does something else", "two buttons"],
)
async def test_without_a_clear_winner_nothing_is_sent(changed, said):
    with site(ORIGINAL) as shop:
        program = await taught(shop.url, ROWS[:2], TEACHER)
        shop.pages["/"] = changed
        result = await showonce.run(program, ROWS[:2], timeout_s=2)

    assert said in notes(result)[1]
    assert len(shop.stored) == 1


async def test_a_second_demonstration_repairs_the_step_that_broke(tmp_path):
    with site(ORIGINAL) as shop:
        (await taught(shop.url, ROWS, TEACHER)).save(tmp_path / "p.yaml")
        shop.pages["/"] = form(field("Surname"), field("Fax"), field("Reach me on", name="x9"))
        repaired = await taught(
            shop.url,
            ROWS,
            types(Surname="{Last}", Reach_me_on="{Phone}"),
            extend=showonce.load(tmp_path / "p.yaml"),
        )
        repaired.save(tmp_path / "p.yaml")
        result = await showonce.run(tmp_path / "p.yaml", ROWS, timeout_s=5)

    assert result.ok, notes(result)
    assert shop.column("surname") == ["Byron", "Stone", "Young"]
    assert shop.column("x9")[2] == "555 666"


async def test_a_cell_decides_between_two_ways_and_a_third_kind_is_parked():
    rows = table("Kind|Name", "Person|Ada", "Firm|Acme", "Firm|Zeta", "Club|Chess", "Person|Bob")

    async def teacher(page, row):
        await page.get_by_role(
            "link", name="New contact" if row["Kind"] == "Person" else "Register business"
        ).click()
        await types(**{"Name" if row["Kind"] == "Person" else "Legal name": row["Name"]})(page, row)

    front = '<a href="/a">New contact</a> <a href="/b">Register business</a>'
    with site(front, a=form(field("Name")), b=form(field("Legal name"))) as shop:
        program = await taught(shop.url, rows, teacher, extend=await taught(shop.url, rows, teacher))
        result = await showonce.run(program, rows, timeout_s=5)

    assert statuses(result) == ["done", "done", "done", "parked", "done"], program.explain()
    assert shop.stored == [{"name": "Ada"}, {"legal_name": "Acme"}, {"legal_name": "Zeta"}, {"name": "Bob"}]


def register(records, *, result_row, jumps=False):
    """A site that searches by a part of the key. One that `jumps` opens the first match at once."""

    def find(request):
        found = [(at, key) for at, (key, _) in enumerate(records) if request.query["find"] in key]
        if jumps and found:
            return redirect(f"/edit?id={found[0][0]}")
        return (
            f"<h1>Results for {request.query['find']}</h1><table>"
            + "".join(result_row.format(id=at, key=key) for at, key in found)
            + "</table>"
        )

    def edit(request):
        key, state = records[int(request.query["id"])]
        choice = select("State", ["Open", "Paid"]).replace(f'value="{state}"', f'value="{state}" selected')
        return f"<h1>Invoice {key}</h1>" + form(
            choice, f'<input type="hidden" name="id" value="{request.query["id"]}">'
        )

    def save(request):
        sent = request.form()
        records[int(sent["id"])][1] = sent["state"]
        return redirect("/saved")

    return site(
        f'<form action="/find">{field("Find")}<button>Search</button></form>', find=find, edit=edit, save=save
    )


@pytest.mark.parametrize(
    ("result_row", "jumps"),
    [
        ('<tr><td><a href="/edit?id={id}">{key}</a><td>due', False),
        ('<tr><td>{key}<td><a href="/edit?id={id}">Edit</a>', False),
        ("""<tr onclick="location='/edit?id={id}'"><td>{key}<td>due""", False),
        ("", True),
    ],
    ids=["the key is the link", "a link beside the key", "the whole row", "the search opens the record"],
)
async def test_only_the_record_with_the_rows_key_is_changed(result_row, jumps):
    records = [[key, "Open"] for key in ("INV-7", "INV-120", "INV-3", "INV-30", "INV-5", "INV-5")]
    rows = table("Number|State", "INV-7|Paid", "INV-12|Paid", "INV-3|Paid", "INV-5|Paid")[: 3 if jumps else 4]

    async def teacher(page, row):
        await types("Search", Find="{Number}")(page, row)
        if not jumps:
            await page.locator("table a, tr[onclick] td:last-child").click()
        await page.get_by_label("State").select_option(row["State"])
        await page.get_by_role("button", name="Save").click()

    with register(records, result_row=result_row, jumps=jumps) as shop:
        result = await showonce.run(await taught(shop.url, rows, teacher), rows, timeout_s=5)

    assert statuses(result) == ["done", "parked", "done", "parked"][: len(rows)], notes(result)
    assert [state for _, state in records] == ["Paid", "Open", "Paid", "Open", "Open", "Open"]
    assert result.records[2]["previous State"] == "Open"


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize(("count", "updates_first"), [(100, True), (8, False)])
async def test_django_updates_what_exists_and_creates_the_rest(
    django_admin, monkeypatch, count, updates_first
):
    django_admin.reset()
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)
    columns = ("Number", "Company", "Issued", "Status")
    rows = [{name: row[name] for name in columns} for row in office.invoice_rows(count)]
    existing = rows[0 if updates_first else 1 :: 2]
    django_admin.seed_invoices([{**row, "Company": "Zeta", "Issued": "2020-01-01"} for row in existing])

    async def teacher(page, row):
        await office.sign_in(page)
        if row in existing:
            await office.update_invoice(page, row)
        else:
            await office.search_invoices(page, row)
            await page.get_by_role("link", name="Add invoice").click()
            await page.get_by_label("Number:").fill(row["Number"])
            await office.fill_invoice(page, row)
            await office.save(page)

    program = await taught(
        django_admin.url, rows, teacher, extend=await taught(django_admin.url, rows, teacher)
    )
    result = await showonce.run(program, rows, workers=2)

    assert result.ok, (program.explain(), result.problems)
    stored = {row["Number"]: {name: row[name] for name in columns} for row in django_admin.invoices()}
    assert stored == {row["Number"]: row for row in rows}
    assert result.records[rows.index(existing[-1])]["previous Issued"] == "2020-01-01"


async def test_a_record_on_a_later_page_of_the_search_is_found():
    rows = table("Number|State", "INV-7|Paid", "INV-1|Paid")
    keys = ["INV-7", "INV-10", "INV-11", "INV-12", "INV-13", "INV-1"]

    def find(request):
        word, start = request.query["find"], int(request.query.get("from", 0))
        found = [key for key in keys if word in key][start:]
        onward = f'<a rel="next" href="/find?find={word}&from={start + 2}">Next</a>' * (len(found) > 2)
        return (
            "<ul>"
            + "".join(f'<li><a href="/edit?key={key}">{key}</a>' for key in found[:2])
            + f"</ul>{onward}"
        )

    def edit(request):
        return form(field("Key", value=request.query["key"], extra="readonly"), field("State"))

    async def teacher(page, row):
        await types("Search", Find="{Number}")(page, row)
        await page.get_by_role("link", name=row["Number"]).click()
        await types(State="{State}")(page, row)

    with site(
        f'<form action="/find">{field("Find")}<button>Search</button></form>', find=find, edit=edit
    ) as shop:
        await showonce.run(await taught(shop.url, rows, teacher), rows, timeout_s=5)

    assert shop.column("key") == ["INV-7", "INV-1"]


@pytest.mark.slow
async def test_an_update_sets_a_multi_select_to_exactly_the_cell(django_admin, monkeypatch):
    django_admin.reset()
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)
    samples = office.invoice_rows(12)
    first, second, third, *_ = sorted({tag for row in samples for tag in row["Tags"].split(", ") if tag})
    had = ("", f"{first}, {third}")
    django_admin.seed_invoices([{**row, "Tags": tags} for row, tags in zip(samples, had, strict=False)])
    rows = [{"Number": row["Number"], "Tags": f"{first}, {second}"} for row in samples[:2]]

    async def teacher(page, row):
        await office.sign_in(page)
        await office.update_invoice(page, row)

    result = await showonce.run(await taught(django_admin.url, rows, teacher), rows)

    assert result.ok, result.problems
    assert [sorted(row["Tags"].split(", ")) for row in django_admin.invoices()] == [[first, second]] * 2
