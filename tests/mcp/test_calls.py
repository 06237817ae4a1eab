"""What a tool offers, what a call may name, and what it is told. The protocol itself is left out here."""

import json
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import showonce
from showonce.browser.launch import Browsers
from showonce.mcp import replies
from showonce.mcp.desk import Desk
from showonce.mcp.tools import tools_in
from tests.states.making import read_sheet, write_sheet
from tests.support.sites import field, form, site

SAVE = "{click: Save, commits: true}"


def write(folder, name, *steps, start="http://127.0.0.1:1/", more=""):
    (folder / f"{name}.yaml").write_text(f"showonce: 1\nstart: {start}\nsteps: [{', '.join(steps)}]\n{more}")


def fill(name, value=None):
    template = value or "{" + name + "}"
    return f'{{fill: {name}, with: "{template}"}}'


@pytest.fixture
def call(tmp_path, browser, monkeypatch):
    """Calls share the tests' browser, where each would start its own."""

    class Shared(Browsers):
        async def get(self):
            return browser

    @asynccontextmanager
    async def shared(*, headless):
        yield Shared(None, {}, headless=headless)

    async def unheard(done, total):
        pass

    async def calling(name, /, **arguments):
        data = await Desk(tmp_path, 5).call(tools_in(tmp_path)[0][name], arguments, unheard)
        Draft202012Validator(replies.SCHEMA).validate(data)
        return data

    monkeypatch.setattr("showonce.runner.sessions.browsers", shared)
    return calling


def test_arguments_are_typed_and_named_as_model_providers_require(tmp_path):
    lines = f"{{for_each_of: Lines, steps: [{fill('Item', '{Lines.Item}')}]}}"
    steps = fill("Born", "{Größe (cm)|number:1.5} {again|date:d MMM y}"), '{check: VIP, with: "{VIP}"}', lines
    write(tmp_path, "Add order", *steps, SAVE)
    write(tmp_path, "Add_order", "{click: Prices, download: prices}")
    tools, _ = tools_in(tmp_path)
    schema = tools[next(name for name in tools if name != "Add_order")].schema

    born = next(name for name in schema["properties"] if name.startswith("again_"))

    Draft202012Validator.check_schema(schema)
    assert list(schema["properties"]) == ["Grosse_cm", born, "VIP", "Lines", "rows", "dry_run", "again"]
    assert "YYYY-MM-DD" in schema["properties"][born]["description"]
    assert schema["properties"]["Lines"]["items"]["properties"] == {"Item": {"type": "string"}}
    assert (tools["Add_order"].saves, tools["Add_order"].read_only) == (False, False)


def test_a_program_that_would_expose_a_secret_or_a_file_is_not_offered(tmp_path):
    write(tmp_path, "accounts", fill("Password"), SAVE, more="targets: {Password: {secret: true}}")
    write(tmp_path, "anywhere", '{go: "https://{Site}/pay"}', "{fill: PIN, with: {secret: pin}}", SAVE)
    write(tmp_path, "local", '{go: "file:///{Name}"}')
    write(tmp_path, "here", '{go: "https://shop.example/{Id}"}', "{fill: PIN, with: {secret: pin}}", SAVE)
    tools, left_out = tools_in(tmp_path)
    assert (list(tools), len(left_out)) == (["here"], 3)


async def test_rows_are_sent_once_however_they_are_grouped_into_calls(tmp_path, call):
    def person(name):
        return {"Name": name, "Town": "Oslo", "Country": "Norway"}

    with site(form(field("Name"), field("Town"), field("Country"))) as running:
        write(tmp_path, "add", fill("Name"), fill("Town"), fill("Country"), SAVE, start=running.url)
        await showonce.run(tmp_path / "add.yaml", [person("Ada"), person("Bo")])
        counts = [
            (await call("add", **arguments))["counts"]
            for arguments in (
                person("Bo"),
                person("Cy"),
                {"rows": [person("Di"), person("Ada"), person("Cy")]},
                person("Ed") | {"dry_run": True},
                person("Di") | {"again": True},
            )
        ]
    assert counts == [{"earlier": 1}, {"done": 1}, {"done": 1, "earlier": 2}, {"pending": 1}, {"done": 1}]
    assert running.column("name") == ["Ada", "Bo", "Cy", "Di", "Di"]


async def test_a_job_without_rows_and_an_instruction_are_not_repeated_either(tmp_path, call):
    with site(form(field("Name"))) as running:
        write(tmp_path, "clock_in", SAVE, start=running.url)
        says = 'instructions: [{says: "Add {name}"}]'
        write(tmp_path, "tell", fill("Name", "{name}"), SAVE, start=running.url, more=says)
        calls = [("clock_in", {}), ("tell", {"name": "Ada"})] * 2
        counts = [(await call(name, **arguments))["counts"] for name, arguments in calls]
    assert counts == [{"done": 1}] * 2 + [{"earlier": 1}] * 2
    assert running.column("name") == ["", "Ada"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({}, "A row is empty"),
        ({"Nmae": "Ada"}, "is no argument of add"),
        ({"rows": "people.csv"}, "is a list of 1 to 1,000"),
        ({"rows": [{"Name": "Ada"}] * 1001}, "is a list of 1 to 1,000"),
        ({"rows": [{"Name": "Ada"}], "Name": "Bo"}, "Give either"),
        ({"Name": "Ada", "again": "no"}, "true or false"),
        ({"Born": "03/04/2026"}, "can be read as two days"),
        *(
            ({"Photo": path}, "not inside the folder")
            for path in ("../add.yaml", "a.png, ../add.yaml", "link", "~/a")
        ),
        ({"Photo": __file__}, "not inside the folder"),
    ],
)
async def test_a_bad_call_is_refused_before_anything_runs(tmp_path, call, arguments, reason):
    photo = '{upload: Photo, with: "{Photo}"}'
    write(tmp_path, "add", fill("Name"), fill("Born", "{Born|date:d MMM y}"), photo, SAVE)
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "link").symlink_to(tmp_path / "add.yaml")
    data = await call("add", **arguments)
    assert (data["ok"], reason in data["summary"]) == (False, True), data
    assert not (tmp_path / "add.showonce").exists()


async def test_a_file_is_uploaded_from_the_folder_beside_the_programs(tmp_path, call):
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "ada.txt").write_text("her portrait")
    front = form(field("Photo", "file")).replace("<form", '<form enctype="multipart/form-data"')
    with site(front) as running:
        running.keep = lambda request: running.stored.append(request.body)
        write(tmp_path, "add", '{upload: Photo, with: "{Photo}"}', SAVE, start=running.url)
        assert (await call("add", Photo="ada.txt"))["ok"]
    assert b"her portrait" in running.stored[0]


async def test_a_job_on_files_writes_only_inside_that_folder(tmp_path, call):
    (tmp_path / "files").mkdir()
    source = write_sheet(tmp_path / "source.csv", [["Who", "Where"], ["Ada", "Oslo"], ["Bo", "Rome"]])
    before = write_sheet(tmp_path / "before.csv", [["Name", "Town"]])
    after = write_sheet(tmp_path / "files" / "club.csv", [["Name", "Town"], ["Ada", "Oslo"]])
    (await showonce.learn_from(source, before=before, after=after)).save(tmp_path / "join.yaml")

    for who in ("Cyril", "Cyrill", "Cyril"):
        assert (await call("join", Who=who, Where="Leeds", into="club.csv"))["ok"]
    assert "not inside" in (await call("join", Who="Ed", into="../before.csv"))["summary"]
    assert "not inside" in (await call("join", source="../source.csv", into="club.csv"))["summary"]
    assert [row[0] for row in read_sheet(after)] == ["Name", "Ada", "Cyril", "Cyrill"]


async def test_a_long_scrape_is_cut_says_so_and_shows_no_secret(tmp_path, call, page, monkeypatch):
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", "plum-Kettle-42")
    monkeypatch.setattr(replies, "MOST_CHARACTERS", 1500)
    names = ["plum-Kettle-42", *(f"Plant number {number}" for number in range(99))]
    with site("<ul>" + "".join(f"<li><a href='/{name}'>{name}</a>" for name in names)) as running:
        await page.goto(running.url)
        async with showonce.teach(page=page) as demo:
            await demo.pick(page.get_by_role("link").nth(1), "Name", every=True)
            program = await demo.finish()
        more = f"start: {running.url}\nsign_in: [{{fill: Password, with: {{secret: password}}}}]\n"
        (tmp_path / "plants.yaml").write_text(f"{program.text}\n{more}")
        data = await call("plants")

    whole = Path(data["truncated"].rpartition(" is in ")[2]).read_text()
    assert tools_in(tmp_path)[0]["plants"].read_only
    assert data["truncated"].startswith(f"This is a part: {len(data['records'])} of 100 records")
    assert (data["records"][1], len(whole.splitlines())) == ({"Name": "Plant number 0"}, 100)
    assert "Kettle" not in json.dumps(data) + whole
