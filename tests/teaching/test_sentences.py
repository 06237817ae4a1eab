"""A person teaches a question, or an instruction, in a headed browser."""

import pytest
from playwright.async_api import expect

import showonce
from showonce.api.macros import answer
from tests.support import league
from tests.support.jobs import command
from tests.support.league import PLAYERS, leader

pytestmark = pytest.mark.slow

MARKED = "document.getAnimations().map(one => one.effect.target.innerText)"


async def name(person, words, parameter):
    question = person.panel.get_by_label("Highlight other words here")
    start = (await question.input_value()).index(words)
    await question.evaluate("(field, span) => field.setSelectionRange(...span)", [start, start + len(words)])
    await person.panel.get_by_label("Name for the highlighted words").fill(parameter)
    await person.press("Make a parameter")
    return person.panel.get_by_role("region", name=f"Parameter {parameter}")


async def point_at(person, locator):
    await person.press("Point at it")
    await locator.click()
    await person.sees("Check the rules below")


async def ask(person, values):
    for parameter, value in values.items():
        await person.panel.get_by_label(parameter, exact=True).select_option(value)
    await person.press("Ask")
    return await person.panel.locator(".answer").inner_text()


async def name_show_and_ask_a_look_up(desk, served):
    question = "How many home runs did Vladimir Guerrero Jr. have?"
    person = await desk.start("teach", served.url, "--question", question, "-o", "stat.yaml")
    await person.sees("Mark the words")
    proposed = await person.panel.locator("#parameters h2").all_inner_texts()
    assert proposed == ["home runs", "Vladimir Guerrero Jr."]
    players = await name(person, "Vladimir Guerrero Jr.", "player")
    await expect(players.get_by_role("radio", name="V Guerrero, R Devers").first).to_be_checked()
    await name(person, "home runs", "statistic")
    await person.sees("Player, Team, Hits")
    await person.press("Show the answer")
    await point_at(person, league.cell(person.page, "V Guerrero", "Home Runs"))
    await person.press("Finish")
    await person.press("Save and try it")

    assert await ask(person, {}) == "48"
    assert await ask(person, {"statistic": "Hits", "player": "R Devers"}) == PLAYERS[1]["Hits"]
    assert await person.page.evaluate(MARKED) == [PLAYERS[1]["Hits"]]
    await person.sees("The program is saved")
    assert (await person.close()).status == 0


async def correct_and_refine_a_superlative(desk, served):
    question = "For the player who had the {most/least} {stat1}, what was their {stat2}?"
    examples = ("--example", "most/least=most", "--example", "stat1=Hits", "--example", "stat2=Hits")
    person = await desk.start("teach", served.url, "--question", question, *examples, "-o", "best.yaml")
    page, panel = person.page, person.panel
    second = panel.get_by_role("region", name="Parameter stat2")
    await second.get_by_text("Edit the values").click()
    values = second.get_by_label("Values of stat2")
    await values.fill(f"{await values.input_value()}\nposition")
    await values.blur()
    await person.sees("Mark the words")
    await person.press("Show the answer")
    await point_at(person, league.cell(page, leader("most", "Hits")["name"], "Hits"))
    await person.press("Finish")
    await person.press("Save and try it")

    # Both parameters were Hits, so the demonstration cannot tell which is which.
    asked = {"most/least": "least", "stat1": "Stolen Bases", "stat2": "Walks"}
    for rule in ("with the <most/least> <stat2>", "with the <most/least> <stat1>", "named by <stat2>"):
        await panel.get_by_role("radio", name=rule).click()
        await person.waits()
    assert await ask(person, asked) == leader("least", "Stolen Bases")["Walks"]
    await person.sees("Which record")

    assert "No answer" in await ask(person, {"stat2": "position"})
    await person.sees("No answer")
    await panel.get_by_label("needs a case of its own").select_option(label="stat2 is position")
    await person.press("Show this case")
    await point_at(person, league.row(page, leader("least", "Stolen Bases")["name"]).locator("small"))
    await person.press("Finish")
    await person.press("Save and try it")
    position = leader("most", "Doubles")["position"]
    assert await ask(person, {"most/least": "most", "stat1": "Doubles"}) == position
    assert await page.evaluate(MARKED) == [position]
    await person.sees("The program is saved")
    assert 'If stat2 is "position"' in (await person.close()).output

    reply = await answer(showonce.load("best.yaml"), asked | {"stat2": "Triples"})
    assert reply.text == leader("least", "Stolen Bases")["Triples"]


async def test_the_papers_scenario_through_the_refinement_for_position(desk):
    with league.league() as served:
        await name_show_and_ask_a_look_up(desk, served)
        await correct_and_refine_a_superlative(desk, served)


async def test_an_instruction_shows_with_the_parameters_found_in_it(desk, site):
    sentence = "Add the customer Ada Whitlock with the address ada@example.com"
    person = await desk.start("teach", site.form_url, "--instruction", sentence, "-o", "add.yaml")
    await person.page.get_by_label("Customer").fill("Ada Whitlock")
    await person.page.get_by_label("Email").fill("ada@example.com")
    await person.page.get_by_role("button", name="Add customer").click()
    await person.sees("Click Add customer")
    await expect(person.panel.locator("#sentence mark")).to_contain_text(["Ada Whitlock", "ada@example.com"])
    assert "showonce do" in (await person.finish()).output

    done = await command("do", "Add the customer Mei Lin with the address mei@example.net", "add.yaml")
    assert done.status == 0, done.output
    assert [one["Customer"] for one in site.customers] == ["Ada Whitlock", "Mei Lin"]
