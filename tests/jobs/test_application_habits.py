"""What trackers, blogs and forges do that a plain form does not."""

import time

import pytest

import showonce
from tests.apps.support.web import Reply, redirect
from tests.support.jobs import notes, statuses, taught
from tests.support.sites import field, form, site, table, types

NAMES = table("Name", "Ada", "Bo", "Cyd")


async def done(shop, rows, teacher):
    result = await showonce.run(await taught(shop.url, rows, teacher), rows, timeout_s=4)
    assert result.ok, notes(result)


async def test_a_field_that_a_late_script_fills_is_sent_filled():
    def library(request):
        time.sleep(0.2)
        return Reply("window.generate = () => 'k-7'", headers={"Content-Type": "text/javascript"})

    script = """<script>
        const library = Object.assign(document.createElement("script"), {src: "/library"});
        onload = () => document.head.append(library);
        const look = () => window.generate ? document.forms[0].key.value = generate() : setTimeout(look, 50);
        look();
        </script>"""

    async def teacher(page, row):
        await page.wait_for_function("document.forms[0].key.value")
        await types(Name="{Name}")(page, row)

    rows = table("Name", *"ABCDEF")
    with site(form(field("Name"), field("Key")) + script, library=library) as shop:
        await done(shop, rows, teacher)

    assert shop.column("key") == ["k-7"] * 6


@pytest.mark.parametrize(
    ("hidden", "shown"),
    [("position: relative; left: -9999em", "left: 0"), ("pointer-events: none", "pointer-events: auto")],
)
async def test_a_rows_controls_that_only_the_pointer_brings_within_reach(hidden, shown):
    lines = "".join(
        f"<tr><td><b>{name}</b><form method=post action=/save>"
        f"<button name=name value={name}>Approve</button></form>"
        for name in ("Cyd", "Ada", "Di", "Bo")
    )

    async def teacher(page, row):
        await page.get_by_text(row["Name"]).hover()
        await page.get_by_role("row").filter(has_text=row["Name"]).get_by_role("button").click()

    with site(
        f"<style>form {{ {hidden} }} tr:hover form {{ {shown} }}</style><table>{lines}</table>"
    ) as shop:
        await done(shop, NAMES, teacher)

    assert shop.column("name") == ["Ada", "Bo", "Cyd"]


LABELS = {"bug": "Something is broken", "idea": "A wish", "question": "More is needed", "twin": "Seen before"}
LABELLED = table("Name|Labels", "Ada|bug, question", "Bo|idea", "Cyd|", "Di|twin, bug")


def label_menu(control, menu):
    entries = "".join(
        f'<a href="/?label={name}" data-value={name} style="display:block">'
        f"<span>{name}</span><div>{about}</div></a>"
        for name, about in LABELS.items()
    )
    return f"""<input type=hidden name=labels><div id=box {control} style="position:relative"><b>Labels</b>
        <div id=menu {menu} hidden style="position:absolute;background:white;width:100%">{entries}</div></div>
        <script>
        const show = (open) => {{ menu.hidden = !open; if (box.role) box.ariaExpanded = open }};
        const chosen = new Set();
        document.onclick = (event) => {{
            const entry = event.target.closest("#menu a");
            if (!entry) return show(box.contains(event.target) && menu.hidden);
            event.preventDefault();
            chosen.delete(entry.dataset.value) || chosen.add(entry.dataset.value);
            document.forms[0].labels.value = [...chosen].join(", ");
        }}</script>"""


async def label_teacher(page, row):
    await page.get_by_text("Labels").click()
    for label in row["Labels"].split(", "):
        await page.get_by_text(label, exact=True).click()
    await page.get_by_label("Name").click()
    await types(Name="{Name}")(page, row)


async def test_a_menu_of_links_with_descriptions_that_escape_does_not_close():
    menu = label_menu("role=combobox aria-expanded=false", "role=listbox")
    with site(form(field("Name"), menu)) as shop:
        await done(shop, LABELLED, label_teacher)

    assert shop.column("labels") == [row["Labels"] for row in LABELLED]


async def test_clicks_that_were_not_understood_as_a_choice_are_not_made_for_other_cells():
    rows = [*LABELLED, {"Name": "Ed", "Labels": "bug, question"}]
    with site("<h1>New issue</h1>" + form(field("Name"), label_menu("", ""))) as shop:
        result = await showonce.run(await taught(shop.url, rows, label_teacher), rows, timeout_s=4)

    assert statuses(result) == ["done", "parked", "parked", "parked", "done"], notes(result)
    assert shop.column("name") == ["Ada", "Ed"]


async def test_a_suggestion_that_leaves_only_its_number_in_the_field():
    script = """<ul id=found></ul><script>
        const issues = {21: "Bug #21: Lamp", 212: "Wish #212: Desk", 7: "Wish #7: Room 21"};
        const input = document.forms[0].issue;
        input.oninput = () => found.replaceChildren(...Object.entries(issues)
            .filter(([, text]) => text.includes(input.value))
            .map(([id, text]) => Object.assign(document.createElement("li"), {innerText: text, onclick() {
                input.value = id;
                about.innerHTML = `<a href="/">${text.replace(":", "</a>:")}`;
                found.replaceChildren();
            }})))</script>"""

    async def teacher(page, row):
        await page.get_by_label("Issue").press_sequentially(row["Issue"])
        await page.get_by_text("#21:").click()
        await types()(page, row)

    fields = "<p><label for=i>Issue</label><input id=i name=issue> <span id=about></span></p>"
    with site(form(fields) + script) as shop:
        await done(shop, table("Issue", "21", "7", "212"), teacher)

    assert shop.column("issue") == ["21", "7", "212"]


async def test_a_record_is_known_by_its_number_whatever_its_kind_and_state():
    kinds = {"11": "Bug", "12": "Wish", "134": "Bug"}

    def record(request):
        number = next(one for one in kinds if one.startswith(request.query["q"]))
        options = "".join(f"<option {'selected' * (one == kinds[number])}>{one}" for one in ("Bug", "Wish"))
        edit = f'<p><a href="/edit?id={number}" class=edit onclick="return false">Edit</a></p>'
        return f"""<div><h2 style="display:inline">{kinds[number]} #{number}</h2>
            <span class=badge>{"open" if number == "11" else "closed"}</span></div>{edit}
            {'<p><a href="/note" class=small>Edit</a></p>' * (number == "11")}{edit}
            {form(f"<input type=hidden name=id value={number}><select>{options}</select>", field("Note"))}"""

    async def teacher(page, row):
        await page.get_by_label("Search").fill(row["Id"])
        await page.get_by_label("Search").press("Enter")
        await page.get_by_role("link", name="Edit").first.click()
        await types(Note="{Note}")(page, row)

    rows = table("Id|Note", "11|first", "12|second", "13|third")
    with site(f"<form action=/record>{field('Search', name='q')}</form>", record=record) as shop:
        result = await showonce.run(await taught(shop.url, rows, teacher), rows, timeout_s=4)

    assert statuses(result) == ["done", "done", "parked"], notes(result)
    assert shop.column("id") == ["11", "12"]


@pytest.mark.parametrize(
    "remark",
    [
        "<p>The clerk added this to the {} board</p>",
        '<span class=message><a href="/">First change</a></span>',
    ],
)
async def test_a_remark_that_only_some_records_get_is_not_needed_as_a_sign(remark):
    def save(request):
        shop.keep(request)
        return redirect(f"/entry?id={len(shop.stored)}")

    def entry(request):
        lines = "".join(
            f"<p>{word}</p>" for word in ("Code", "Wiki", "Edit", "Watch", "Star", "Fork", "Help")
        )
        board = shop.stored[-1]["board"]
        return lines + (remark.format(board) if board else "")

    rows = table("Name|Board", "Ada|Spring", "Bo|")
    with site(form(field("Name"), field("Board")), save=save, entry=entry) as shop:
        await done(shop, rows, types(Name="{Name}", Board="{Board}"))

    assert shop.column("name") == ["Ada", "Bo"]


async def test_a_tally_that_reaches_nought_still_shows_the_save():
    def front(request):
        saved = len(shop.stored)
        return f"<p>Pending ({3 - saved}) | Approved ({saved + 5})</p>{form(field('Name'))}"

    with site(front, saved=front) as shop:
        await done(shop, NAMES, types(Name="{Name}"))

    assert shop.column("name") == ["Ada", "Bo", "Cyd"]


@pytest.mark.parametrize("mark", ["✓", "<i aria-hidden=true>check</i>"])
@pytest.mark.parametrize("teams", [("Support", "Sales"), ("Sales", "Support")])
async def test_the_mark_on_the_chosen_option_is_no_part_of_its_label(mark, teams):
    menu = f"""<label for=team>Team</label>
        <input id=team name=team role=combobox aria-expanded=false readonly value=Sales>
        <ul id=list role=listbox></ul><script>
        const show = (names) => {{
            team.ariaExpanded = names.length > 0;
            const text = (name) => (name == team.value ? "{mark} " : "") + name;
            list.innerHTML = names.map((n) => `<li role=option data-name="${{n}}">${{text(n)}}`).join("");
        }};
        team.onclick = () => show(["Sales East", "Sales", "Support"]);
        list.onclick = (event) => {{ team.value = event.target.closest("li").dataset.name; show([]) }}
        </script>"""

    async def teacher(page, row):
        await page.get_by_label("Team").click()
        await page.locator(f"[data-name={row['Team']}]").click()
        await types(Name="{Name}")(page, row)

    with site(form(field("Name"), menu)) as shop:
        await done(shop, table("Name|Team", f"Ada|{teams[0]}", f"Bo|{teams[1]}"), teacher)

    assert shop.column("team") == list(teams)


def radios(name, *labels):
    """Each has a name of its own, and a script keeps them apart."""
    buttons = "".join(
        f"<label><input type=radio name={name}{at} value={label}> {label}</label>"
        for at, label in enumerate(labels)
    )
    return f"""<div role=radiogroup onchange="this.lastChild.value = event.target.value;
        for (const one of this.querySelectorAll('input')) one.checked = one == event.target"
        >{buttons}<input type=hidden name={name}></div>"""


async def test_groups_without_a_caption_whose_radio_buttons_share_no_name():
    async def teacher(page, row):
        await page.get_by_label(row["Kind"]).click()
        await page.get_by_label(row["Shift"]).click()
        await types(Name="{Name}")(page, row)

    tags = "<label>Tags <b>red</b><input style='visibility:hidden'></label>"
    rows = table("Name|Kind|Shift", "Ada|Guest|Early", "Bo|Staff|Late")
    with site(
        form(field("Name"), tags, radios("kind", "Staff", "Guest"), radios("shift", "Early", "Late"))
    ) as shop:
        await done(shop, rows, teacher)

    assert (shop.column("kind"), shop.column("shift")) == (["Guest", "Staff"], ["Early", "Late"])
