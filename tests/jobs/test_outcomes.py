"""Finding the commit, and telling success, rejection and "don't know" apart."""

import json
import time

import pytest

import showonce
from showonce.program.steps import Aimed
from tests.apps.support.web import Reply, json_reply, redirect
from tests.support.jobs import notes, statuses, taught
from tests.support.sites import field, form, html, site, table, types

ROWS = table("Name", "Ada Byron", "Bad Name", "Cy Young")
FORM = form(field("Name"))
TEACHER = types(Name="{Name}")


def commits(program):
    return [step.words for step in program.definition.steps if isinstance(step, Aimed) and step.commits]


def single_page(on_reply, *, before="", extra=""):
    """A form that posts JSON, and then runs the script with `reply`, `name` and `say`."""
    return f"""{FORM}<div id="out"></div>{extra}<script>
        const say = (html) => (out.innerHTML = html), form = document.forms[0];
        form.onsubmit = async (event) => {{
            event.preventDefault();
            const name = form.name.value;
            {before}
            const headers = {{"Content-Type": "application/json"}};
            const body = JSON.stringify({{name}});
            const reply = await (await fetch("/api", {{method: "POST", headers, body}})).json();
            {on_reply}
        }}</script>"""


def again(name):
    return form(field("Name", value=name))


SUCCESSES = {
    "a message with a number and a time": lambda n, name: (
        f"<p class=note>Record #{n}7 for {name} created at 1{n}:0{n} pm</p>{FORM}"
    ),
    "a page of thanks": lambda n, name: f"<h1>Thank you, {name.split()[0]}!</h1>",
    "another address": lambda n, name: redirect(f"/list?page={n}"),
    "the emptied form": lambda n, name: redirect("/"),
    "a message in an unknown language": lambda n, name: (
        f"<div class=flash>Zapisano klienta {name}</div>{FORM}"
    ),
}
REFUSALS = {
    "marked": lambda name: f'<p class="field-error">That name is taken</p>{again(name)}',
    "red": lambda name: f'<span style="color:#c00">Nazwa is taken</span>{again(name)}',
    "plain": lambda name: f"<p>That name is taken</p>{again(name)}",
    "status": lambda name: html("<h1>That name is taken</h1>", status=422),
}


@pytest.mark.parametrize(
    ("success", "refusal"),
    [*zip(SUCCESSES, [*REFUSALS, "marked"], strict=True), ("the emptied form", "plain")],
)
async def test_success_and_rejection_are_told_apart(success, refusal):
    def save(request):
        name = request.form()["name"]
        if name == "Bad Name":
            return REFUSALS[refusal](name)
        shop.keep(request)
        return SUCCESSES[success](len(shop.stored), name)

    with site(FORM, save=save, list="<table><tr><th>Name<th>Created<tr><td>Zed<td>today</table>") as shop:
        result = await showonce.run(await taught(shop.url, ROWS, TEACHER), ROWS, timeout_s=5)

    assert statuses(result) == ["done", "failed", "done"], notes(result)
    assert "is taken" in notes(result)[1]
    assert shop.column("name") == ["Ada Byron", "Cy Young"]


@pytest.mark.parametrize(
    "reply",
    [
        html("<h1>Server error</h1>", status=500),
        html("<h1>Queue</h1><p>Position 4</p>"),
        redirect("/nowhere"),
    ],
    ids=["a server error", "an unknown page", "a dead end"],
)
async def test_a_doubtful_reply_is_uncertain_and_never_sent_again(reply):
    def save(request):
        return reply if shop.keep(request)["name"] == "Bad Name" else redirect("/saved")

    with site(FORM, save=save) as shop:
        program = await taught(shop.url, ROWS, TEACHER)
        results = [await showonce.run(program, ROWS, timeout_s=2) for _ in range(2)]

    assert [statuses(result) for result in results] == [["done", "uncertain", "done"]] * 2
    assert len(shop.stored) == 3


async def test_a_reply_after_the_timeout_is_uncertain():
    def save(request):
        time.sleep(5 if shop.keep(request)["name"] == "Bad Name" else 0)
        return redirect("/saved")

    with site(FORM, save=save) as shop:
        result = await showonce.run(await taught(shop.url, ROWS, TEACHER), ROWS, timeout_s=2)

    assert statuses(result) == ["done", "uncertain", "done"], notes(result)


@pytest.mark.parametrize(
    "on_reply",
    [
        'say(reply.ok ? "<p role=status>Saved</p>" : "<p role=status>Not saved</p>")',
        "setTimeout(() => say(reply.ok ? `${name} saved` : `${name} could not be saved`), 400)",
        'say(reply.ok ? "Saved" : "<b class=error>Refused</b>"); setTimeout(() => say(""), 100)',
        'alert(reply.ok ? "Saved" : "Error: the name is taken")',
    ],
    ids=["a denial", "late", "fleeting", "in a dialog"],
)
async def test_a_single_page_application_that_always_answers_200(on_reply):
    def api(request):
        return json_reply({"ok": request.json()["name"] != "Bad Name" and bool(shop.keep(request))})

    with site(single_page(on_reply), api=api) as shop:
        result = await showonce.run(await taught(shop.url, ROWS, TEACHER), ROWS, timeout_s=4)

    assert statuses(result) == ["done", "failed", "done"], notes(result)


async def test_the_last_rows_message_does_not_count_for_the_next():
    def api(request):
        return json_reply({"ok": request.json()["name"] != "Bad Name" and bool(shop.keep(request))})

    page = single_page(
        'if (reply.ok) say(sessionStorage.toast = "Saved")',
        extra="<script>out.innerText = sessionStorage.toast ?? ''</script>",
    )
    rows = [ROWS[0], ROWS[2], ROWS[1]]
    with site(page, api=api) as shop:
        result = await showonce.run(await taught(shop.url, rows, TEACHER), rows, timeout_s=2)

    assert statuses(result)[2] != "done"


async def test_the_browsers_own_validation_fails_the_row_with_its_message():
    rows = table("Email", "ada@example.org", "no address")
    with site(form(field("Email", "email"))) as shop:
        result = await showonce.run(await taught(shop.url, rows, types(Email="{Email}")), rows, timeout_s=4)

    assert statuses(result) == ["done", "failed"]
    assert "Email: Please include an '@'" in notes(result)[1]


async def test_searches_previews_postbacks_and_background_posts_are_not_commits():
    rows = table("Group|Name|Land", "Reds|Ada Byron|France", "Blues|Cy Young|Spain")
    noise = """<script>setInterval(() => fetch("/ping", {method: "POST"}), 30);
        addEventListener("click", () => navigator.sendBeacon("/track", "click"))</script>"""

    def entry(request):
        sent = request.form()
        options = "".join(
            f"<option {'selected' * (sent.get('land') == land)}>{land}" for land in ("", "France", "Spain")
        )
        return noise + form(
            field("Name", value=sent.get("name", "")),
            """<label>Land <select name="land" onchange="form.action='/entry'; form.submit()">""",
            f"{options}</select></label>",
            button="Preview",
            action="/preview",
        )

    def preview(request):
        return (
            noise
            + "<h1>Is this right?</h1>"
            + form(*(field(k, "hidden", value=v) for k, v in request.form().items()), button="Yes")
        )

    async def teacher(page, row):
        await types("Go", Group="{Group}")(page, row)
        await page.get_by_label("Name").fill(row["Name"])
        async with page.expect_navigation():
            await page.get_by_label("Land").select_option(row["Land"])
        await page.get_by_role("button", name="Preview").click()
        await page.get_by_role("button", name="Yes").click()

    front = noise + form(field("Group"), button="Go", action="/entry")
    with site(front, entry=entry, preview=preview, ping=Reply(status=204), track=Reply(status=204)) as shop:
        program = await taught(shop.url, rows, teacher)
        assert commits(program) == ["Yes"]
        assert (await showonce.run(program, rows, dry_run=True, timeout_s=4)).ok
        assert len(shop.stored) == 1
        result = await showonce.run(program, rows, timeout_s=4)

    assert shop.stored[1:] == [{"name": "Cy Young", "land": "Spain"}], notes(result)


async def test_a_form_that_saves_through_a_plain_address_still_commits():
    def keep(request):
        shop.stored.append(request.query)
        return "<p>Entry stored.</p>"

    with site(f'<form action="/keep">{field("Name")}<button>Save</button></form>', keep=keep) as shop:
        program = await taught(shop.url, ROWS, TEACHER)
        await showonce.run(program, ROWS, dry_run=True)
        for _ in range(2):
            await showonce.run(program, ROWS)

    assert shop.column("name") == [row["Name"] for row in ROWS]


async def test_where_a_page_saves_as_you_type_that_step_commits():
    rows = table("Key|Note", "A-1|first note", "A-2|second note", "A-3|third note")

    def edit(request):
        return f"""<h1>Item {request.query["key"]}</h1>{field("Note")}<p id=state role=status></p>
        <script>let timer, headers = {{"Content-Type": "application/json"}};
        document.querySelector("input").oninput = ({{target}}) => {{
            clearTimeout(timer);
            timer = setTimeout(async () => {{
                const body = JSON.stringify({{key: {json.dumps(request.query["key"])}, note: target.value}});
                await fetch("/api", {{method: "POST", body, headers}});
                state.innerText = "All changes saved";
            }}, 400);
        }}</script>"""

    async def teacher(page, row):
        await page.get_by_role("link", name=row["Key"]).click()
        await page.get_by_label("Note").fill(row["Note"])

    links = "".join(f'<p><a href="/edit?key={row["Key"]}">{row["Key"]}</a>' for row in rows)
    with site(links, edit=edit, api=lambda request: json_reply(shop.keep(request))) as shop:
        program = await taught(shop.url, rows, teacher)
        assert commits(program) == ["Note"]
        await showonce.run(program, rows, dry_run=True, timeout_s=4)
        assert len(shop.stored) == 1
        result = await showonce.run(program, rows, timeout_s=4)

    assert shop.stored == [{"key": row["Key"], "note": row["Note"]} for row in rows], notes(result)


async def test_teaching_does_not_finish_on_a_row_that_the_site_refused():
    with (
        site(
            FORM, save=lambda request: f'<p class="error">The name is not allowed.</p>{again("Ada Byron")}'
        ) as shop,
        pytest.raises(showonce.BadInput, match="The name is not allowed"),
    ):
        await taught(shop.url, ROWS, TEACHER)


async def test_a_covered_button_is_reported_and_not_forced():
    with site(FORM) as shop:
        program = await taught(shop.url, ROWS[:2], TEACHER)
        shop.pages["/"] += '<div style="position:fixed;inset:0">Closed for lunch</div>'
        result = await showonce.run(program, ROWS[:2], timeout_s=1)

    assert 'covered by "Closed for lunch"' in notes(result)[1]
    assert len(shop.stored) == 1


async def test_a_save_that_leads_to_the_page_which_is_also_the_sign_in_is_sent_once(monkeypatch):
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", "open sesame")

    def home(request):
        door = form(field("Password", "password"), button="Enter", action="/enter")
        return f"<p role=status>{len(shop.stored)} entries saved</p>" if request.cookie("in") else door

    def save(request):
        shop.keep(request)
        return redirect("/")

    async def teacher(page, row):
        await types("Enter", Password="open sesame")(page, row)
        await TEACHER(page, row)

    pages = {
        "new": lambda r: FORM if r.cookie("in") else redirect("/"),
        "enter": redirect("/new", cookie="in=1"),
    }
    with site(home, save=save, **pages) as shop:
        result = await showonce.run(await taught(f"{shop.url}new", ROWS, teacher), ROWS, timeout_s=5)

    assert shop.column("name") == [row["Name"] for row in ROWS], notes(result)
