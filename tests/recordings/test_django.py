"""Both recorders' files, imported and then run against Django's admin."""

import pytest

import showonce
from tests.apps import replay
from tests.apps.django_admin.data import PASSWORD, USER, customer_rows, invoice_rows
from tests.recordings import writing as w
from tests.support.jobs import command, statuses, write_csv

pytestmark = pytest.mark.slow


@pytest.fixture
def admin(django_admin, monkeypatch):
    django_admin.reset()
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", PASSWORD)
    return django_admin


def chrome_adds_a_customer(path, url, row):
    def field(name, label):
        return w.by_id(f"id_{name}", label=label)

    first, _, rest = row["Name"].partition(" ")
    shift = {"type": "keyDown", "target": "main", "key": "Shift"}
    return w.flow(
        path,
        w.navigate(f"{url}login/?next=/admin/"),
        w.typing(field("username", "Username:"), USER),
        w.key("Tab"),
        w.change(field("password", "Password:"), PASSWORD[:5]),
        [shift],
        w.change([*field("password", "Password:"), [f"text/{PASSWORD[:5]}"]], PASSWORD),
        [shift | {"type": "keyUp"}],
        w.key("Enter", to=url),
        w.click(
            w.selectors(
                "tr.model-customer > td:nth-of-type(1) > a",
                'xpath///*[@id="content-main"]/div[2]/table/tbody/tr[2]/td[1]/a',
                "pierce/tr.model-customer > td:nth-of-type(1) > a",
            ),
            to=f"{url}office/customer/add/",
        ),
        w.typing(field("name", "Name:"), f"{first} "),
        w.change([*field("name", "Name:"), [f"text/{first}"]], f"{first} {rest}"),
        w.key("Tab"),
        w.change(field("email", "Email:"), row["Email"]),
        w.typing(field("code", "Code:"), row["Code"]),
        w.typing(field("notes", "Notes:"), row["Notes"]),
        w.typing(field("tier", "Tier:"), "G"),
        w.click(w.by_id("id_contact_by_1", label="Phone")),
        w.click(w.by_id("id_active", label="Active")),
        w.click(
            w.selectors("div.field-newsletter label", "pierce/div.field-newsletter label", "text/Newsletter")
        ),
        w.typing(field("joined", "Joined:"), row["Joined"]),
        w.typing(field("credit_limit", "Credit limit:"), row["Credit limit"]),
        w.typing(w.by_id("id_employees"), row["Employees"]),
        w.click(
            w.selectors("aria/SAVE", "input.default", 'xpath///*[@id="customer_form"]/div/div/input[1]'),
            to=f"{url}office/customer/",
        ),
    )


async def test_a_recording_that_chromes_player_plays_enters_twenty_customers(admin, tmp_path):
    rows = customer_rows(20)
    recording = chrome_adds_a_customer(tmp_path / "customer.json", admin.url, rows[0])
    await replay.play(recording)
    assert admin.customers() == rows[:1]
    admin.reset()

    sheet, out = write_csv(tmp_path / "customers.csv", rows), tmp_path / "customers.yaml"
    imported = await command("import", recording, "--rows", sheet, "-o", out)
    assert imported.status == 0, imported.output
    assert admin.customers() == []
    result = await showonce.run(out, sheet)

    assert (result.problems, admin.customers()) == ([], rows)
    written = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file() and path != recording]
    assert not any(PASSWORD[:5].encode() in content for content in [*written, imported.output.encode()])


def selenium_adds_an_invoice(path, url, row):
    search = ("css=.select2-dropdown .select2-search__field", "xpath=(//input[@type='search'])[2]")
    tags = ("css=.select2-selection--multiple .select2-search__field", "xpath=//input[@type='search']")
    line = row["Description"], row["Quantity"], row["Price"]
    return w.project(
        path,
        url.removesuffix("/admin/"),
        w.command("open", "/admin/login/?next=/admin/"),
        w.command("setWindowSize", "1280x900"),
        w.on_id("click", "id_username", "", "name=username"),
        w.on_id("type", "id_username", USER, "name=username", "xpath=//div/input"),
        w.on_id("type", "id_password", PASSWORD, "name=password", "xpath=//div[2]/input"),
        w.command(
            "click", "css=.submit-row > input", "", "xpath=//input[@value='Log in']", "xpath=//div[3]/input"
        ),
        w.command("click", "css=.model-invoice .addlink", "", "xpath=(//a[contains(text(),'Add')])[5]"),
        w.on_id("click", "id_number", "", "name=number"),
        w.on_id("type", "id_number", row["Number"], "name=number"),
        w.command("click", "css=.field-company .select2-selection", "", "xpath=//span/span/span"),
        w.command("type", search[0], row["Company"][:3], search[1]),
        w.command("sendKeys", search[0], "${KEY_ENTER}", search[1]),
        w.command(
            "click", "css=.select2-selection--multiple", "", "xpath=//div[4]/div/div/div/span/span/span"
        ),
        *(
            one
            for tag in row["Tags"].split(", ")
            for one in (
                w.command("type", tags[0], tag, tags[1]),
                w.command("sendKeys", tags[0], "${KEY_ENTER}"),
            )
        ),
        w.on_id("click", "id_issued", "", "name=issued"),
        w.on_id("type", "id_issued", row["Issued"], "name=issued"),
        w.on_id("click", "id_status", tag="select"),
        w.on_id("select", "id_status", f"label={row['Status']}", "name=status", tag="select"),
        w.command("click", "css=option:nth-child(2)", "", "xpath=//option[@value='open']"),
        w.command("runScript", "window.scrollTo(0,320)"),
        *(
            w.on_id(verb, f"id_line_set-0-{name}", value * (verb == "type"), f"name=line_set-0-{name}")
            for name, value in zip(("description", "quantity", "price"), line, strict=True)
            for verb in ("click", "type")
        ),
        w.command("click", "name=_save", "", "css=.default", "xpath=//input[@name='_save']"),
        w.command("click", "css=#logout-form > button", "", "xpath=//button[contains(.,'Log out')]"),
    )


async def test_a_side_file_enters_twenty_invoices_and_tells_a_refusal(admin, tmp_path):
    wanted = [row | {"Project": "", "Lines": row["Lines"][:1]} for row in invoice_rows(20)]
    columns = ("Number", "Company", "Tags", "Issued", "Status")
    rows = [{name: row[name] for name in columns} | row["Lines"][0] for row in wanted]
    recording = selenium_adds_an_invoice(tmp_path / "office.side", admin.url, rows[0])
    rows.insert(2, rows[1] | {"Company": "Zeta"})

    program = await showonce.import_recording(recording, rows)
    program.save(tmp_path / "invoices.yaml")
    result = await showonce.run(tmp_path / "invoices.yaml", rows)

    assert statuses(result) == ["done", "done", "failed", *["done"] * 18], result.problems
    assert "already exists" in result.problems[0]
    assert admin.invoices() == wanted
