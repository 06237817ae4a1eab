"""Loops that change something: each item once, and only those that were meant."""

import pytest

from showonce.program import steps as s
from tests.apps.support.web import Reply
from tests.lists import sites

pytestmark = pytest.mark.slow


async def approve(job, name):
    await job.page.get_by_role("row", name=name).get_by_role("button").click()
    await job.page.get_by_text(f"{name} was approved").wait_for()
    await job.page.wait_for_load_state("networkidle")


@pytest.mark.parametrize("scripted", [False, True])
@pytest.mark.parametrize("effect", ["removes", "relabels", "moves", "keeps"])
async def test_each_item_is_sent_once_with_the_taught_ones(job, site, effect, scripted):
    sites.workable(site, effect, scripted=scripted)
    async with job.teach() as demo:
        await approve(job, "Ada Stone")
        await approve(job, "Bo Stone")
        await demo.all_pages()

    await job.records()

    assert sorted(site.received) == [person["Id"] for person in sites.people()]


async def test_a_button_that_has_become_its_opposite_is_left_alone(job, site):
    sites.workable(site, "relabels")
    site.people[6]["Status"] = "Approved"
    async with job.teach() as demo:
        await demo.pick(job.at(".name"), "Name", every=True)
        await approve(job, "Ada Stone")
        await demo.all_pages()

    await job.records()
    await job.records()

    assert sorted(site.received) == [person["Id"] for person in site.people if person["Id"] != "106"]


async def test_equal_items_of_a_shrinking_list_are_all_sent(job, site):
    site.people = [{**site.people[0], "Id": str(number)} for number in range(3)] + site.people[1:3]
    sites.workable(site, "removes")
    async with job.teach() as demo:
        await demo.pick(job.at(".name"), "Name", every=True)
        await job.at("td button").click()

    await job.records()

    assert site.people == []


async def test_skipped_items_teach_a_condition(job, site):
    sites.workable(site, "keeps")
    async with job.teach() as demo:
        await approve(job, "Ada Stone")
        await approve(job, "Cyd Stone")
        await demo.all_pages()

    await job.records()

    assert sorted(site.received) == [one["Id"] for one in sites.people() if one["Status"] == "Open"]


async def test_ticked_records_are_all_ticked_before_the_one_submit(job, site):
    rows = [sites.row(one, action=f"<input type=checkbox name=p{one['Id']}>") for one in site.people]
    sites.form(site)
    page = sites.html(
        f"<form method=post action=/save>{sites.table(rows, action=True)}<button>Archive</button></form>"
    )
    site.routes["/"] = lambda request: page
    async with job.teach():
        await job.at("input", 0).check()
        await job.at("input", 2).check()
        await job.page.get_by_text("Archive").click()

    await job.records()

    assert list(site.received[-1]) == [f"p{one['Id']}" for one in site.people if one["Status"] == "Open"]


@pytest.mark.parametrize("place", ["this page", "another site"])
async def test_a_picked_value_is_typed_for_each_item(job, site, new_site, place):
    other = new_site() if place == "another site" else site
    markup = sites.form(other)
    site.routes["/"] = lambda request: sites.html(sites.table(map(sites.row, site.people[:4])) + markup)
    async with job.teach() as demo:
        name = await demo.pick(job.at(".name"), "Name", every=True)
        if other is not site:
            await job.page.goto(f"{other.url}form")
        await job.page.get_by_label("Guest").fill(name)
        await job.page.get_by_role("button", name="Save").click()

    await job.records()

    assert other.received == [{"guest": person["Name"]} for person in site.people[:4]]


def listed(markup, words):
    return f"<ul>{''.join(f'<li>{markup.format(word)}</li>' for word in words.split())}</ul>"


ENTRY_PAGES = {
    "tabs": listed("<button type=button role=tab class=it>{}</button>", "Main Notes Files"),
    "boxes": listed(
        "<label><input type=checkbox class=it name={0}> {0}</label> <small>On {0}</small>", "A B C"
    ),
    "table of boxes": "<table>"
    + "".join(f"<tr><td>{word}<td>May {word}<td><input type=checkbox class=it name={word}>" for word in "ABC")
    + "</table>",
    "menu": "<nav>" + listed("<a class=it href='/?at={0}'>{0}</a>", "Sales Guests Stock") + "</nav>",
    "cards": listed(
        "<b>{0}</b> <button type=button class=it onclick='this.after(`✓`)'>Add</button>", "Tea Jam Egg"
    ),
}


@pytest.mark.parametrize("rows", [None, [{"Guest": "Ada"}, {"Guest": "Bo"}]], ids=["no rows", "rows"])
@pytest.mark.parametrize("idiom", ENTRY_PAGES)
async def test_an_entry_job_is_never_taken_for_a_loop(job, site, idiom, rows):
    markup = sites.form(site).replace("<label>", f"{ENTRY_PAGES[idiom]}<label>")
    site.routes["/"] = lambda request: sites.html(markup)
    async with job.teach(rows):
        await job.at(".it", 0).click()
        await job.at(".it", 1).click()
        await job.page.get_by_label("Guest").fill("Ada")
        await job.page.get_by_role("button", name="Save").click()

    assert not any(isinstance(step, s.ForEach) for step in job.program.definition.every_step())


async def test_after_a_refused_item_the_next_run_sends_only_that_one(job, site):
    sites.workable(site, "keeps")
    async with job.teach() as demo:
        await demo.pick(job.at(".name"), "Name", every=True)
        await approve(job, "Ada Stone")
        await demo.all_pages()
    refusal = Reply("<p role=alert>Error: this cannot be approved yet.</p>", 422)
    site.interfere = lambda request: refusal if request.query.get("id") == "105" else None

    first = await job.run()
    site.interfere = lambda request: None
    second = await job.records()

    assert not first.ok
    assert "Fay Stone" in first.problems[0]
    assert sorted(site.received) == [person["Id"] for person in site.people]
    assert sorted(record["Name"] for record in second) == [person["Name"] for person in site.people[1:]]


@pytest.mark.parametrize("asks", ["confirm", "dialog"])
async def test_a_question_that_names_the_item_is_answered_for_each(job, site, asks):
    script = """let row; const drop = async () => {
      await fetch('/drop?id=' + row.lastChild.firstChild.value, {method: 'POST'});
      note.textContent = row.firstChild.textContent + ' was deleted.'; row.remove(); layer.close(); };
    function ask(button, how) {
      row = button.closest('tr'); title.textContent = `Delete ${row.firstChild.textContent}?`;
      how == 'dialog' ? layer.showModal() : confirm(title.textContent) && drop(); }"""
    layer = """<p id=note role=status></p>
      <dialog id=layer><h2 id=title></h2><button onclick=drop()>Yes</button></dialog>"""

    def listing(request):
        left = [one for one in site.people[:5] if one["Id"] not in site.received]
        button = "<button value={} onclick=\"ask(this, '" + asks + "')\">Delete</button>"
        rows = [sites.row(one, action=button.format(one["Id"])) for one in left]
        return sites.html(sites.table(rows, action=True) + layer, script)

    site.routes |= {
        "/": listing,
        "/drop": lambda request: Reply(site.received.append(request.query["id"]) or "{}"),
    }
    job.page.on("dialog", accept := lambda dialog: dialog.accept())
    async with job.teach():
        for person in site.people[:2]:
            await job.at("td button").click()
            if asks == "dialog":
                await job.page.get_by_text("Yes").click()
            await job.page.get_by_text(f"{person['Name']} was deleted").wait_for()
    job.page.remove_listener("dialog", accept)

    await job.records()

    assert site.received == [person["Id"] for person in site.people[:5]]


@pytest.mark.parametrize("rows", [None, [{"Town": "Oslo"}, {"Town": "Lima"}]], ids=["no rows", "rows"])
async def test_each_item_is_opened_and_changed_on_its_own_page(job, site, rows):
    def listing(request):
        shown = [
            sites.row(one, link="") for one in site.people[:6] if request.query.get("q", "") in one["City"]
        ]
        search = "<form><label>City <input name=q></label><button>Search</button></form>"
        return sites.html(search + sites.table(shown))

    def person(request):
        name = site.find(request)["Name"]
        if request.method == "POST":
            site.received.append((name, request.form()["note"]))
            return sites.html(f"<p role=status>Saved the note for {name}.</p><a href=/>All people</a>")
        form = "<form method=post><label>Note <input name=note></label><button>Save</button></form>"
        return sites.html(f"<h1>{name}</h1>{form}")

    site.routes |= {"/": listing, "/person": person}
    async with job.teach(rows):
        for number in range(2):
            if rows and not number:
                await job.page.get_by_label("City").fill("Oslo")
                await job.page.get_by_role("button", name="Search").click()
                await job.page.wait_for_url("**q=Oslo")
            await job.at(".name a", number).click()
            await job.page.get_by_label("Note").fill("Call back")
            await job.page.get_by_role("button", name="Save").click()
            await job.page.get_by_text("Saved the note").wait_for()
            await (
                job.page.goto(f"{site.url}?q=Oslo") if rows else job.page.get_by_text("All people").click()
            )

    await job.records(rows)

    meant = [one for one in site.people[:6] if not rows or one["City"] != "Kyiv"]
    assert sorted(site.received) == [(one["Name"], "Call back") for one in meant]
