"""The agent's loop, with a scripted model and a real browser."""

import pytest

import showonce
from tests.agent.scripted import DONE, plan, scripted, steps
from tests.apps.oscar.data import PRODUCTS
from tests.apps.support.web import Reply
from tests.support.jobs import command
from tests.support.sites import box, field, form, select, site

PEOPLE = form(field("Name"), select("Country", ["Norway", "Peru"]), box("Member"))
NAME = {"fill": '@field "Name"', "with": "Ada"}
SAVE = {"click": '@button "Save"'}
ADD_ADA = (
    plan("fill in the form and save"),
    steps(NAME, {"choose": '@select "Country"', "with": "Peru"}, SAVE),
)


async def do(server, instruction, page, url, **options):
    model = options.pop("model", None) or server.model()
    return await showonce.do(None, instruction, page=page, url=url, model=model, timeout_s=5, **options)


async def test_an_episode_becomes_a_program_for_the_next_instruction_and_for_a_sheet(page, tmp_path):
    path = tmp_path / "people.yaml"
    with site(PEOPLE) as people, scripted(*ADD_ADA, DONE) as server:
        first = await do(server, "Add Ada from Peru", page, people.url, yes=True, save=path)
        assert first.ok, first.stopped
        assert str(first.usage) == "3 model calls: 300 tokens in, 30 out."
        assert "The entry was saved." in server.prompt(2)

        assert (await showonce.do(path, "Add Bo Li from Norway", model=server.model())).ok
        name, country = showonce.load(path).definition.needed_columns()
        assert (await showonce.run(path, [{name: "Cy", country: "Peru"}])).ok
    assert people.column("name") == ["Ada", "Bo Li", "Cy"]
    assert people.column("country") == ["Peru", "Norway", "Peru"]
    assert len(server.asked) == 3


async def test_the_planner_hears_of_each_failure_and_the_program_leaves_it_out(page):
    script = (
        *(plan("choose the country"), steps({"click": "Nation"})),
        *(plan("save"), steps(SAVE)),
        *ADD_ADA,
        DONE,
    )
    front = form(field("Name", extra="required"), select("Country", ["Norway", "Peru"]))
    with site(front) as people, scripted(*script) as server:
        result = await do(server, "Add Ada from Peru", page, people.url, yes=True)
    assert result.ok, result.stopped
    assert 'FAILED: No elements to click are called "Nation"' in server.prompt(2)
    assert "FAILED: The site says: Name" in server.prompt(4)
    assert people.stored == [{"name": "Ada", "country": "Peru"}]
    assert [step.verb for step in result.program.definition.steps] == ["fill", "choose", "click", "expect"]


async def test_invalid_steps_are_asked_for_again_and_then_given_up(page):
    code = {"steps": [{"evaluate": "document.forms[0].submit()"}]}
    script = (plan("type the name"), "Sure! I will type it.", code, steps(NAME))
    script += (plan("save"), {"steps": [{"click": "e999"}]}, {"steps": []}, code)
    with site(PEOPLE) as people, scripted(*script) as server:
        result = await do(server, "Add Ada", page, people.url, yes=True)
    assert "it is not JSON" in server.prompt(2)
    assert await page.get_by_label("Name").input_value() == "Ada"
    assert not result.ok and "no usable answer in 3 tries" in result.stopped
    assert (people.stored, len(server.asked)) == ([], 8)


async def test_an_episode_ends_at_the_step_limit_and_saves_no_program(page, tmp_path):
    again = (plan("tick Member"), steps({"check": '@checkbox "Member"', "with": "yes"}))
    with site(PEOPLE) as people, scripted(*again * 9) as server:
        model = server.model(max_steps=2)
        result = await do(server, "Add Ada", page, people.url, model=model, save=tmp_path / "p.yaml")
    assert not result.ok and "step limit of 2" in result.stopped
    assert (len(server.asked), list(tmp_path.iterdir())) == (5, [])


async def test_a_model_that_calls_a_refused_form_done_is_not_believed(page):
    refusal = Reply(f'<p role="alert">Name is already taken.</p>{PEOPLE}', 422)
    with site(PEOPLE, save=refusal) as people, scripted(*ADD_ADA, DONE) as server:
        result = await do(server, "Add Ada from Peru", page, people.url, yes=True)
    assert not result.ok and "already taken" in result.stopped and result.program is None


async def test_a_model_that_goes_on_without_a_value_is_not_believed(page):
    script = (plan("fill in"), steps(NAME, {"choose": "Nation", "with": "Peru"}), plan("save"), steps(SAVE))
    with site(PEOPLE) as people, scripted(*script, DONE) as server:
        result = await do(server, "Add Ada from Peru", page, people.url, yes=True)
    assert '"Peru" was never entered' in result.stopped and "Sent so far: POST" in result.stopped


async def test_a_commit_with_a_server_error_ends_the_episode_as_uncertain(page):
    with site(PEOPLE, save=Reply("Oops", 500)) as people, scripted(*ADD_ADA * 2, DONE) as server:
        result = await do(server, "Add Ada from Peru", page, people.url, yes=True)
    assert (result.records[0]["showonce_status"], len(server.asked)) == ("uncertain", 2)


async def test_each_role_goes_to_its_own_model_and_a_value_is_read(page):
    def chooses(prompt):
        return {"references": [steps({"click": '@text "42 kg"'})(prompt)["steps"][0]["click"]]}

    with (
        site("<h1>Parcel</h1><dl><dt>Weight<dd>42 kg<dt>Owner<dd>Ada</dl>") as parcels,
        scripted(plan("read the weight"), chooses, DONE) as server,
        scripted(steps({"pick": "Weight", "target": '@text "42 kg"'})) as second,
    ):
        model = server.model(planner="big", summariser="small", writer=f"coder@{second.url}")
        result = await do(server, "Read the weight", page, parcels.url, model=model)
    assert [call["model"] for call in (*server.asked, *second.asked)] == ["big", "small", "big", "coder"]
    assert "Ada" not in second.prompt(0)
    assert result.ok and result.records[0]["Weight"] == "42 kg"
    assert result.program.definition.picks() == ["Weight"]


async def test_the_command_says_where_text_goes_and_sends_nothing_unasked(tmp_path):
    with site(PEOPLE) as people, scripted(*ADD_ADA, *ADD_ADA, DONE) as server:
        call = ("do", "Add Ada from Peru", "--url", people.url, "--model", "m", "--model-url", server.url)
        stopped = await command(*call)
        assert (stopped.status, people.stored) == (1, [])
        assert "name: Ada" in stopped.output and "--yes" in stopped.output
        done = await command(*call, "--yes", "-o", tmp_path / "p.yaml")
    assert (done.status, people.column("name")) == (0, ["Ada"])
    assert f"sent to m at {server.url}" in done.output and "3 model calls" in done.output
    assert showonce.load(tmp_path / "p.yaml").definition.start == people.url


@pytest.mark.slow
async def test_one_episode_on_oscar_pays_for_twenty_instructions(oscar, page, tmp_path):
    oscar.reset()
    goods = [one["title"] for one in PRODUCTS if one["takes_message"] and not one["sizes"]]
    orders = [(goods[n * 7 % len(goods)], f"For José, number {n}") for n in range(21)]
    said = [f'Add {title} to the basket with the gift message "{message}"' for title, message in orders]
    title, message = orders[0]
    script = (
        *(plan(f'type "{title}" into Search'), steps({"fill": '@field "Search', "with": title})),
        *(plan("click Search"), steps({"click": '@button "Search"'})),
        *(plan(f"click {title}"), steps({"click": f'@link "{title}"'})),
        *(plan("type the gift message"), steps({"fill": '@field "Gift message"', "with": message})),
        *(plan("click Add to basket"), steps({"click": '@button "Add to basket"'})),
        DONE,
    )
    path = tmp_path / "basket.yaml"
    with scripted(*script) as server:
        first = await do(server, said[0], page, oscar.url, yes=True, save=path)
        assert first.ok, first.stopped
        for instruction in said[1:]:
            result = await showonce.do(path, instruction, page=page, model=server.model())
            assert result.ok, (instruction, result)
    assert len(server.asked) == len(script)
    assert [(line["Product"], line["Gift message"]) for line in oscar.basket()] == orders
