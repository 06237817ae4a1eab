"""What a script does on small sites, judged by what they were sent."""

import json

import pytest

from tests.apps.support.web import Reply, redirect, serving
from tests.lists import sites as lists
from tests.support.jobs import write_csv
from tests.support.sites import field, form, select, site, table

PEOPLE = """
lists:
  people:
    shape: {inside: table, item: "> tbody > tr", columns: [Name, City, Status], named_by: [{column: Name}]}
    fields: {Status: {column: Status}}
targets:
  Name: {path: {column: Name}}
  Phone: {path: {label: Phone, at: dd}, anywhere: true}
  Email: {path: {label: Email, at: dd}, anywhere: true}
  Open: {path: {column: Name, at: "> a"}}
  Approve: {path: {column: cell 4, at: button}}
"""


@pytest.fixture
def program(tmp_path):
    def write(url, text):
        (tmp_path / "p.yaml").write_text(f"showonce: 1\nstart: {url}\n{text}")
        return tmp_path / "p.yaml"

    return write


@pytest.fixture
def people():
    listed = lists.Site(6)
    with serving(listed) as port:
        listed.url = f"http://127.0.0.1:{port}/"
        yield listed


async def test_sign_in_before_branches_and_after(program, exported, tmp_path, monkeypatch):
    def front(request):
        if "who=clerk" not in request.headers.get("Cookie", ""):
            return form(field("User"), field("Password", "password"), button="Log in", action="/enter")
        fields = (
            select("Season", ["Winter", "Spring"]),
            field("Name"),
            field("Vat"),
            select("Sex", ["Female"]),
        )
        return form(*fields) + form(button="Close day")

    def enter(request):
        known = request.form() == {"user": "clerk", "password": "s3cret!"}
        return Reply("", 303, headers={"Location": "/", "Set-Cookie": f"who={'clerk' * known}"})

    steps = """
sign_in: [{fill: User, with: clerk}, {fill: Password, with: {secret: password}}, {click: Log in}]
before: [{choose: Season, with: Spring}]
steps:
  - {fill: Name, with: "{Last|upper}, {First}"}
  - {if: {value: "{Kind}", is: Firm}, then: [{fill: Vat, with: "{Vat|plain}"}]}
  - {choose: Sex, with: "{Sex}", codes: {F: Female}}
  - {click: Save, commits: true}
  - expect: The entry was saved.
after: [{click: Close day, commits: true}, {expect: The entry was saved.}]
"""
    rows = table("First|Last|Kind|Vat|Sex", "Ann|Lee|firm|12-34|F", "|Bo|Person|56|")
    sheet = write_csv(tmp_path / "rows.csv", rows)
    with site(front, enter=enter) as shop:
        assert "SHOWONCE_SECRET_PASSWORD" in (await exported(program(shop.url, steps), sheet)).errors
        monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", "s3cret!")

        ran = await exported(program(shop.url, steps), sheet)

    assert (ran.status, ran.column("showonce_status")) == (0, ["done", "done"]), ran.errors
    assert [{name: text for name, text in sent.items() if text} for sent in shop.stored] == [
        {"season": "Spring", "name": "LEE, Ann", "vat": "1234", "sex": "Female"},
        {"season": "Spring", "name": "BO"},
        {},
    ]


async def test_nothing_doubtful_is_sent_or_called_done(program, exported, tmp_path):
    def save(request):
        return Reply("Oops", 500) if shop.keep(request)["code"] == "boom" else redirect("/saved")

    page = form(field("Code", extra="maxlength=4"), field("A"), field("B"), field("B", name="other"))
    steps = """steps:
  - {fill: Code, with: "{Code}"}
  - {fill: "{Field}", with: x}
  - {click: Save, commits: true}
  - expect: The entry was saved.
"""
    rows = table("Code|Field", "toolong|A", "two|B", "boom|A", "fine|A")
    with site(page, save=save) as shop:
        ran = await exported(program(shop.url, steps), write_csv(tmp_path / "rows.csv", rows))

    assert (ran.status, ran.column("showonce_status")) == (1, ["failed", "failed", "uncertain", "done"])
    assert shop.column("code") == ["boom", "fine"]
    assert "2 elements fit" in ran.column("showonce_note")[1]


SAVES_NAME = """steps:
  - {fill: Name, with: "{Name}"}
  - {click: Save, commits: true}
  - expect: The entry was saved.
"""


async def test_only_a_plain_refusal_is_called_failed(program, exported, tmp_path):
    replies = {
        "dead end": redirect("/nowhere"),
        "timed out": Reply("Too slow", 408),
        "fault": "<p class=error>Error: something went wrong</p>",
        "both": "<p>Entry stored.</p><p class=error>The e-mail could not go out</p>",
        "taken": "<p class=error>That name is already taken</p>",
        "refused": Reply("No", 422),
    }
    sheet = write_csv(tmp_path / "rows.csv", table("Name", *replies))
    with site(form(field("Name")), save=lambda request: replies[request.form()["name"]]) as shop:
        ran = await exported(program(shop.url, SAVES_NAME), sheet, "--timeout", 2)

    assert ran.column("showonce_status") == ["uncertain"] * 4 + ["failed"] * 2, ran.errors


async def test_a_notice_is_dismissed_and_any_other_cover_is_reported(program, exported, tmp_path):
    cover = '<div style="position:fixed;inset:0;background:white">{}</div>'.format
    covers = [cover("Closed for lunch"), cover('<button onclick="parentNode.remove()">Got it</button>')]
    sheet = write_csv(tmp_path / "rows.csv", table("Name", "Ada", "Bo"))
    with site(lambda request: form(field("Name")) + covers.pop()) as shop:
        steps = SAVES_NAME + "dismiss: [{click: Got it}]"
        ran = await exported(program(shop.url, steps), sheet, "--timeout", 1)

    assert (ran.column("showonce_status"), shop.column("name")) == (["done", "failed"], ["Ada"]), ran.errors
    assert "something lies over it" in ran.errors


async def test_a_kept_sign_in_is_used(program, exported, tmp_path):
    def front(request):
        return form(field("Name" if "who=clerk" in request.headers.get("Cookie", "") else "User"))

    sheet = write_csv(tmp_path / "rows.csv", table("Name", "Ada"))
    with site(front) as shop:
        cookie = {"name": "who", "value": "clerk", "url": shop.url}
        (kept := tmp_path / "session.json").write_text(json.dumps({"cookies": [cookie]}))
        ran = await exported(program(shop.url, f"{SAVES_NAME}login: {shop.url}"), sheet, "--session", kept)

    assert (ran.status, shop.column("name")) == (0, ["Ada"]), ran.errors


async def test_a_field_in_a_frame_that_goes_with_the_save(program, exported, tmp_path):
    front = form('<iframe src="/editor"></iframe>', "<input name=name hidden>") + (
        "<script>document.forms[0].onsubmit = (event) =>"
        "{ event.target.name.value = frames[0].document.querySelector('input').value }</script>"
    )
    steps = """steps:
  - {fill: Name, with: "{Name}"}
  - {click: Save, commits: true}
  - expect: {form: gone}
targets: {Name: {framed: true}}
"""
    with site(front, editor=field("Name")) as shop:
        ran = await exported(program(shop.url, steps), write_csv(tmp_path / "r.csv", table("Name", "Ada")))

    assert (ran.status, shop.column("name")) == (0, ["Ada"]), ran.errors


async def test_a_broken_detail_page_is_reported_and_spares_the_earlier_results(
    people, program, exported, tmp_path
):
    lists.served_pages(people, "wraps round", link="")
    people.interfere = lambda request: Reply("Oops", 500) if request.query.get("id") == "101" else None
    steps = "steps: [{for_each: people, pages: all, steps: [{click: Open}, {pick: Phone}, {pick: Email}]}]"
    (out := tmp_path / "out.csv").write_text("earlier")

    ran = await exported(program(people.url, steps + PEOPLE), "-o", out)

    assert (ran.status, out.read_text()) == (1, "earlier")
    assert '"Bo Stone' in ran.errors
    others = [f"{one['Phone']},{one['Email']}" for one in people.people if one["Id"] != "101"]
    assert (tmp_path / "out.partial.csv").read_text("utf-8-sig").split() == ["Phone,Email", *others]


@pytest.mark.parametrize("effect", ["removes", "moves"])
async def test_each_chosen_item_of_a_changing_list_is_sent_once(people, program, exported, effect):
    lists.workable(people, effect)
    wanted = [one["Id"] for one in people.people if one["Status"] == "Open"]
    steps = """steps:
  - for_each: people
    where: {field: Status, is: Open}
    pages: all
    steps: [{click: Approve, commits: true}, {expect: "* was approved."}]
"""

    ran = await exported(program(people.url, steps + PEOPLE))

    assert (ran.status, sorted(people.received)) == (0, wanted), ran.errors


async def test_a_table_without_marked_headings_gives_neither_them_nor_its_total(program, exported):
    lines = (
        "<b>Name</b><td><b>City</b><td><b>Status</b>",
        "Ada<td>Oslo<td>1",
        "Bo<td>Lima<td>2",
        "Total<td><td>3",
    )
    with site(f"<table>{''.join(f'<tr><td>{line}' for line in lines)}</table>") as shop:
        ran = await exported(program(shop.url, "steps: [{for_each: people, steps: [{pick: Name}]}]" + PEOPLE))

    assert (ran.status, ran.column("Name")) == (0, ["Ada", "Bo"])


async def test_imported_steps_go_by_their_selectors_and_a_cut_on_an_earlier_page_is_seen(
    program, exported, tmp_path
):
    steps = """steps:
  - {fill: Code, with: "{Code}"}
  - {fill: Size, with: "{Size}"}
  - click: Next
  - {click: Save, commits: true}
  - expect: {form: accepted}
targets:
  Code: {selectors: [aria/Code, "#gone"], spare: ["xpath///input"]}
  Size: {selectors: [pierce/select], by: value}
  Next: {selectors: [text/Next]}
  Save: {selectors: ['aria/Save[role="button"]']}
"""

    def second(request):
        shop.keep(request)
        return form()

    first = form(
        field("Code", extra="maxlength=4"), select("Size", {"l": "Large"}), button="Next", action="/second"
    )
    sheet = write_csv(tmp_path / "rows.csv", table("Code|Size", "toolong|l", "fine|l"))
    with site(first, second=second) as shop:
        ran = await exported(program(shop.url, steps), sheet)

    assert ran.column("showonce_status") == ["failed", "done"], ran.errors
    assert shop.stored == [{"code": "fine", "size": "l"}, {}]


async def test_a_search_is_empty_only_if_the_page_says_so(program, exported, tmp_path):
    def front(request):
        said = {"Rome": "No results.", "Bath": "Down for maintenance"}.get(request.query.get("q"), "")
        return f"<header>Basket (0)</header><form>{field('Town', name='q')}</form><p>{said}</p>"

    steps = """steps:
  - {fill: Town, with: "{Town}"}
  - {press: Enter, at: Town}
  - {for_each: people, steps: [{pick: Name}]}
"""
    sheet = write_csv(tmp_path / "rows.csv", table("Town", "Rome", "Bath"))
    with site(front) as shop:
        ran = await exported(program(shop.url, steps + PEOPLE), sheet)

    assert (ran.status, ran.column("showonce_status")) == (1, ["done", "failed"])
