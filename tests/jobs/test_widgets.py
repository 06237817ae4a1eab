"""Hand-written widgets, with and without ARIA, shown once as a script would and as a person would."""

import pytest
from playwright.async_api import expect

import showonce
from tests.support.jobs import notes, statuses, taught
from tests.support.widgets import outline, widget_site

pytestmark = pytest.mark.slow

TIMEOUT_S = 8


@pytest.fixture
def site():
    with widget_site() as served:
        yield served


def table(header, *lines):
    cells = ([f"R-{number}", *line.split("|")] for number, line in enumerate(lines))
    return [dict(zip(["Ref", *header.split("|")], line, strict=True)) for line in cells]


def filled(rows):
    return [{name: cell for name, cell in row.items() if cell} for row in rows]


async def save(page):
    await page.get_by_role("button", name="Save").click()
    await page.get_by_role("status").wait_for()


async def entered(site, name, rows, work):
    """Show the first row, run the others, and return the steps between Ref and Save with the result."""

    async def teacher(page, row):
        await page.get_by_label("Ref", exact=True).fill(row["Ref"])
        await work(page)
        await save(page)

    program = await taught(site.url(name), rows, teacher)
    assert site.saved == filled(rows[:1])
    return outline(program)[1:-1], await showonce.run(program, rows, timeout_s=TIMEOUT_S)


async def press(page, *keys):
    for key in keys:
        await page.keyboard.press(key)


async def dropdowns_by_script(page):
    for name, country in (("From", "Spain"), ("To", "Austria"), ("Via", "Nigeria")):
        await page.locator(f"#{name} > :first-child").click()
        await page.locator(f"#{name}").get_by_text(country, exact=True).click()
    await page.locator("#Colours button").click()
    await page.get_by_label("red").check()
    await page.get_by_label("green").check()
    await page.locator("#Colours button").click()
    await page.get_by_text("Pick a bay").click()
    await page.get_by_text("Bay 3").click()


async def dropdowns_by_person(page):
    for name, country in (("From", "Guinea"), ("To", "Austria"), ("From", "Spain")):
        await page.locator(f"#{name} i").click()
        await page.locator(f"#{name} ul").get_by_text(country, exact=True).click()
    await page.get_by_role("combobox").focus()
    await press(page, "Enter", *["ArrowDown"] * 4, "Enter", "Tab", "Space")
    for colour in ("red", "blue", "green", "blue"):
        await page.get_by_text(colour, exact=True).click()
    await page.locator("#Colours button").click()
    await page.get_by_text("Pick a bay").click()
    await page.get_by_text("Bay 3").click()


@pytest.mark.parametrize("work", [dropdowns_by_script, dropdowns_by_person])
async def test_div_dropdowns_multi_selects_and_virtual_lists(site, work):
    rows = table(
        "From|To|Via|Colours|Bay",
        "Spain|Austria|Nigeria|red, green|Bay 3",
        "Guinea|Guinea|Niger|blue|Bay 60",
        "|Niger|Guinea-Bissau|red, dark blue, green|Bay 1",
    )

    steps, result = await entered(site, "dropdowns", rows, work)

    assert sorted(steps) == [f"choose {name}" for name in ("Bay", "Colours", "From", "To", "Via")]
    assert site.saved == filled(rows), notes(result)


async def choose_supplier(page):
    await page.get_by_role("button", name="Browse…").click()
    await page.get_by_placeholder("Filter").fill("Zenith")
    await page.get_by_role("button", name="Find").click()
    await page.get_by_role("button", name="Select").click()


async def searches_by_script(page):
    await page.get_by_label("Customer").fill("Zeta")
    await page.locator(".found").get_by_text("Zeta").click()
    for label in ("new", "by sea"):
        await page.get_by_label("Labels").fill(label)
        await page.get_by_label("Labels").press("Enter")
    await page.get_by_label("Country").fill("Spain")
    await choose_supplier(page)


async def searches_by_person(page):
    await press(page, "Tab", "Z", "e")
    await page.get_by_text("Bath").wait_for()
    await press(page, "ArrowDown", "Enter", "Tab")
    await page.keyboard.type("new,oops,by sea,")
    await page.get_by_role("button", name="×").nth(1).click()
    await page.get_by_label("Country").click()
    await page.keyboard.insert_text("Spain")
    await choose_supplier(page)


@pytest.mark.parametrize("work", [searches_by_script, searches_by_person])
async def test_autocompletes_tags_datalists_and_choosers_take_the_exact_name_or_park(site, work):
    rows = table(
        "Customer|Labels|Country|Supplier",
        "Zeta|new, by sea|Spain|Zenith",
        "Acme|one, two, three|Niger|Acme",
        "Acme Ltd|||Acme Ltd",
        "Twin|||",
    )

    steps, result = await entered(site, "searches", rows, work)

    assert steps == ["choose Customer", "choose Labels", "fill Country", "choose Supplier"]
    assert site.saved == filled(rows[:3]), notes(result)
    assert statuses(result)[3] == "parked"
    assert '2 options called "Twin"' in notes(result)[3]


async def test_calendars_are_paged_by_month_and_year(site):
    async def work(page):
        await page.get_by_label("Start").click()
        await page.get_by_text("›").click()
        await page.get_by_text("14", exact=True).click()
        await page.get_by_text("📅").click()
        await page.locator("select").last.select_option("1985")
        await page.get_by_text("20", exact=True).click()
        await page.get_by_text("Pick a date").click()
        await page.get_by_text("17", exact=True).click()

    rows = table(
        "Start|Born|Due",
        "2030-02-14|1985-01-20|2030-01-17",
        "2029-11-30|1952-12-01|2031-03-02",
        "2030-01-01||2030-02-28",
    )

    steps, result = await entered(site, "dates", rows, work)

    assert steps == ["fill Start", "fill Born", "fill Due"]
    assert site.saved == filled(rows), notes(result)


async def test_counters_sliders_switches_boxes_and_chips(site):
    async def work(page):
        for button in ("+", "+", "+", "−"):
            await page.locator("#Adults").get_by_text(button).click()
        await page.get_by_label("Volume").fill("7")
        await page.locator(".knob").drag_to(page.locator(".track"))
        await page.get_by_role("switch").press("Space")
        await page.locator(".switch").click()
        for colour in ("red", "blue"):
            await page.get_by_label(colour, exact=True).check()
        for colour in ("blue", "green"):
            await page.locator("#trim").get_by_text(colour, exact=True).click()

    rows = table(
        "Adults|Children|Volume|Discount|Urgent|Insured|Colours|Trim",
        "3|0|7|50|yes|yes|red, blue|blue, green",
        "0|4|10|85|no|yes|dark blue|red",
        "5|1|2|15|yes|no|red, blue, green|red, dark blue",
        "12|1|2|15|yes|no||",
    )

    steps, result = await entered(site, "dials", rows, work)

    assert steps == [
        *("fill Adults", "fill Volume", "fill Discount", "check Urgent", "check Insured"),
        *("choose Colours", "choose Trim", "fill Children"),
    ]
    assert site.saved == filled(rows[:3]), notes(result)
    assert '"12" to "9"' in notes(result)[3]


async def test_key_masks_unlabelled_fields_and_editors_that_copy_late(site):
    async def work(page):
        for text in ("5550132", "Leeds", "Ring twice"):
            await press(page, "Tab")
            await page.keyboard.type(text)
        await expect(page.locator("textarea")).to_have_value("Ring twice")

    rows = table("Phone|Town|Notes", "555-0132|Leeds|Ring twice", "020-7946|York|Søren <b> & 李")

    steps, result = await entered(site, "texts", rows, work)

    assert steps == ["fill Phone", "fill Town", "fill Notes"]
    assert site.saved == rows, notes(result)


async def test_hover_menus_and_drags(site):
    async def work(page):
        for menu, item in (("#css", "High"), ("#script", "Sales")):
            await page.locator(menu).hover()
            await page.get_by_text(item).click()
        await page.locator("#ticket").drag_to(page.locator(".bin", has_text="Waiting"))
        await page.locator("#parcel").drag_to(page.locator(".bin", has_text="South"))

    rows = table("Priority|Team|Status|Van", "High|Sales|Waiting|South", "Low|Support|Closed|North")

    steps, result = await entered(site, "pointing", rows, work)

    assert steps == ["click {Priority}", "click {Team}", "drag Ticket", "drag Parcel"]
    assert site.saved == rows, notes(result)


PLAIN_ROWS = table("Name|Size|Day", "Ada|Large|2030-02-14", "Mei|Small|2030-03-15")


async def fill_plainly(page):
    await page.get_by_label("Name", exact=True).fill("Ada")
    await page.get_by_label("Size").select_option("Large")
    await page.get_by_label("Day").fill("2030-02-14")


async def test_slips_leave_no_steps(site):
    async def teacher(page, row):
        await page.get_by_role("link", name="Help").click()
        await page.get_by_role("heading", name="Help").wait_for()
        await page.go_back()
        await page.get_by_label("Ref").fill("0")
        await page.get_by_label("Nickname").fill("Ada")
        await page.get_by_label("Name", exact=True).fill("Adda")
        await page.get_by_label("Nickname").clear()
        await page.get_by_role("heading").click()
        for label, choice in (("Size", "Small"), ("Wrap", "Paper"), ("Wrap", "None")):
            await page.get_by_label(label).select_option(label=choice)
        await page.get_by_label("Gift").check()
        await page.get_by_text("More", exact=True).click()
        await page.get_by_text("More", exact=True).click()
        await page.get_by_label("Gift").uncheck()
        # The browser refuses the first, for the missing day, and the server the second.
        await page.get_by_role("button", name="Save").click()
        await fill_plainly(page)
        await page.get_by_role("button", name="Save").click()
        await page.get_by_text("must begin").wait_for()
        await page.get_by_label("Ref").fill(row["Ref"])
        await save(page)

    program = await taught(site.url("plain"), PLAIN_ROWS, teacher)
    result = await showonce.run(program, PLAIN_ROWS, timeout_s=TIMEOUT_S)

    assert outline(program) == ["fill Name", "choose Size", "fill Day", "fill Ref", "click Save"]
    assert site.saved == PLAIN_ROWS, notes(result)


async def test_a_select_that_loses_its_value_is_set_again_and_a_date_replaced_by_today_is_not_sent(site):
    rows = [*PLAIN_ROWS, {**PLAIN_ROWS[1], "Ref": "R-2", "Day": "soon"}]

    _, result = await entered(site, "plain#forgets", rows, fill_plainly)

    assert site.saved == PLAIN_ROWS, notes(result)
    assert statuses(result)[2] == "failed"
