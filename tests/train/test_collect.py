"""Collecting a planner's examples on real sites."""

import subprocess
import sys
from itertools import islice

import pytest

from showonce.agent.examples import DONE, Example
from showonce.errors import BadInput
from showonce.train.collect.collecting import collect
from showonce.train.collect.templates import read_templates
from showonce.train.data import Lines
from tests.agent import scripted as model
from tests.support.jobs import command
from tests.support.sites import box, field, form, select, site

PEOPLE = form(field("Name"), select("Country", ["Norway", "Peru"]), box("Member"))
TEMPLATES = """
templates: ["Add {Name} from {Country}"]
values: {Name: [Ada], Country: [Peru, Atlantis]}
"""
ENTER = """
  - {fill: Name, with: "{Name}"}
  - {choose: Country, with: "{Country}"}
"""
SAVE = """
  - {click: Save, commits: true}
  - expect: The entry was saved.
"""
ADA = ['type "Ada" into Name', 'choose "Peru" in Country', "click Save", DONE]


def read_examples(path):
    return list(Lines([path], Example, made_by="collect"))


@pytest.fixture
def files(tmp_path):
    def write(url, steps=ENTER + SAVE, *, templates=TEMPLATES, more=""):
        (tmp_path / "templates.yaml").write_text(templates)
        (tmp_path / "people.yaml").write_text(f"showonce: 1\nstart: {url}\n{more}\nsteps:{steps}")
        return tmp_path / "templates.yaml", tmp_path / "steps.jsonl", tmp_path / "people.yaml"

    return write


async def test_without_leave_nothing_is_committed_and_failed_episodes_are_dropped(files):
    with site(PEOPLE) as people:
        templates, out, program = files(people.url)
        finished = await command("train", "collect", templates, program, "-o", out)
    assert (finished.status, people.stored) == (0, []), finished.output
    assert "1 episode dropped" in finished.output and "Atlantis" in finished.output
    examples = read_examples(out)
    assert [one.next for one in examples] == ADA
    assert (examples[1].instruction, examples[1].history) == ("Add Ada from Peru", (ADA[0],))
    assert f'[{examples[1].references[0]}] select "Country"' in examples[1].page
    assert 'holds "Ada"' in examples[1].page and "holds" not in examples[0].page


async def test_a_write_that_the_program_does_not_mark_is_held_too(files):
    with site(PEOPLE) as people:
        result = await collect(*files(people.url, f"{ENTER}  - click: Save"), timeout_s=2)
    assert (result.ok, people.stored) == (False, [])
    assert any("--yes" in reason for reason in result.dropped)


async def test_after_a_kill_no_episode_is_half_kept_or_committed_twice(files):
    templates = TEMPLATES.replace("[Ada]", "[Ada, Bo, Cy]").replace(", Atlantis", "")
    with site(PEOPLE) as people:
        paths = files(people.url, templates=templates)
        await collect(*paths, episodes=2, yes=True)
        paths[1].write_bytes(paths[1].read_bytes()[:-30])
        result = await collect(*paths, episodes=3, yes=True)
    assert (result.earlier, result.passed_over, result.kept) == (1, 1, 1)
    assert sorted(people.column("name")) == ["Ada", "Bo", "Cy"]
    examples = read_examples(paths[1])
    assert [len(one.history) for one in examples] == [0, 1, 2, 3] * 2
    assert "The entry was saved." in examples[-1].page


async def test_the_sign_in_and_a_notice_are_steps_and_the_password_is_nowhere(files, monkeypatch):
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", "hunter-two")
    front = form(field("Password", "password"), button="Log in", action="/login")
    notice = '<button onclick="this.remove()">Got it</button>'
    more = (
        "sign_in: [{fill: Password, with: {secret: password}}, {click: Log in}]\ndismiss: [{click: Got it}]"
    )
    with site(
        front, login=lambda request: f"<h1>Hello {request.form()['password']}</h1>{notice}{PEOPLE}"
    ) as at:
        paths = files(at.url, more=more, templates=TEMPLATES.replace(", Atlantis", ""))
        result = await collect(*paths)
    assert result.ok, result.dropped
    said = [one.next for one in read_examples(paths[1])]
    assert said == ["type the password into Password", "click Log in", "click Got it", *ADA]
    assert "Hello •••" in paths[1].read_text() and "hunter" not in paths[1].read_text()


async def test_a_taught_wording_is_followed_and_a_closed_part_is_opened_by_a_step(files):
    sizes = "".join(field(size, "radio", name="size", value=size) for size in ("Small", "Large"))
    front = form(
        f"<details><summary>More</summary>{field('Name')}</details><fieldset><legend>Size</legend>{sizes}"
    )
    more = 'instructions: [{says: "Order a {Size} one for {Name}"}]\ntargets: {Name: {sought: true}}'
    steps = '\n  - {fill: Name, with: "{Name}"}\n  - {choose: Size, with: "{Size}"}'
    with site(front) as shop:
        paths = files(shop.url, steps, more=more, templates="templates: [Order a large one for Ada]")
        result = await collect(*paths)
    assert result.ok, result.dropped
    assert [one.next for one in read_examples(paths[1])] == ["click More", ADA[0], "tick Large", DONE]


async def test_the_agents_steps_are_kept_one_by_one_unless_it_only_says_that_it_is_done(files):
    name, country = {"fill": '@field "Name"', "with": "Ada"}, {"fill": '@select "Country"', "with": "Peru"}
    episode = model.plan("do it all"), model.steps(name, country, {"click": '@button "Save"'}), model.DONE
    slip = model.plan("begin"), model.steps({"click": "Nation"})
    with site(PEOPLE) as people, model.scripted(*slip, *episode, *episode) as server:
        templates, out, _ = files(people.url)
        result = await collect(templates, out, model=server.model(), url=people.url, yes=True)
    assert [one.next for one in read_examples(out)] == ADA
    assert list(result.dropped) == ['The model said that it was done, but no step used "Atlantis".']


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"templates": ""}, "it takes the keys templates and values"),
        ({"templates": "templates: [Add {Name}"}, "line 1"),
        ({"templates": 'templates: ["Add {Name}"]'}, "which is not under values"),
        ({"templates": 'templates: ["Add [a [b]]"]'}, "stray brace or bracket"),
        ({"templates": TEMPLATES.replace("[Ada]", "9..1")}, 'the values of "Name" must be'),
        ({"templates": TEMPLATES.replace("Name", "Who")}, "No program fits"),
        ({"steps": f"{ENTER}  - {{click: More, nth: last}}"}, "a planner cannot learn"),
    ],
)
async def test_bad_input_is_refused_before_anything_is_written(files, changes, cause):
    with site(PEOPLE) as people, pytest.raises(BadInput, match=cause):
        await collect(*(paths := files(people.url, **changes)))
    assert not paths[1].exists()


@pytest.mark.parametrize("content", ["my notes", "my notes\n", '{"html": "<p>"}\n'])
async def test_a_file_of_another_kind_is_left_as_it_is(files, content):
    with site(PEOPLE) as people:
        paths = files(people.url)
        paths[1].write_text(content)
        with pytest.raises(BadInput, match=r"steps\.jsonl"):
            await collect(*paths)
    assert paths[1].read_text() == content


def test_the_seed_decides_the_instructions_and_each_has_its_own_cells(tmp_path):
    (path := tmp_path / "templates.yaml").write_text(
        'templates: ["Find {Zip}[ under {Price}][, {Sort}]"]\n'
        "values: {Zip: [01234, NO], Price: 100..900 by 100, Sort: {cheapest: Low}}"
    )
    templates = read_templates(path)
    drawn = list(templates.instructions(0))
    assert drawn == list(templates.instructions(0)) and drawn[:9] != list(
        islice(templates.instructions(1), 9)
    )
    assert len({one.instruction for one in drawn}) == len(drawn) == 2 * 10 * 2
    for one in drawn:
        zip_code, price, sort = one.cells.values()
        assert zip_code in ("01234", "NO") and sort in ("Low", "")
        assert one.instruction == f"Find {zip_code}{price and f' under {price}'}{sort and ', cheapest'}"


def test_collecting_needs_no_torch():
    check = (
        "import sys, showonce.train.collect.collecting; assert not {'torch', 'transformers'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
