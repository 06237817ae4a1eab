import asyncio
import json
import sys

import pytest

import showonce
from benchmarks.rewordings import sites
from tests.support.sites import form, site


async def taught(page, url, question, example, cell):
    await page.goto(url)
    async with showonce.teach(page=page, question=question, example=example) as demo:
        await demo.pick(page.get_by_role("cell", name=cell, exact=True), "answer")
        program = await demo.finish()
    program.definition = program.definition.model_copy(update={"start": url})
    return program


@pytest.fixture(scope="module")
async def macros(browser, tmp_path_factory):
    """A folder of three macros, their server and its tables."""
    tables, folder, context = sites(), tmp_path_factory.mktemp("macros"), await browser.new_context()
    page = await context.new_page()
    with site(
        batting=lambda request: tables["baseball"].html() + form(),
        films=lambda request: tables["films"].html(),
    ) as server:
        for name, path, question, example, cell in [
            (
                "stat",
                "batting",
                "How many {stat} did {player} have?",
                {"stat": "Hits", "player": "R Devers"},
                "165",
            ),
            (
                "most",
                "batting",
                "Who had the {most/least} {stat}?",
                {"most/least": "most", "stat": "Walks"},
                "J Soto",
            ),
            (
                "film",
                "films",
                "What is the {what} of {film}?",
                {"what": "Genre", "film": "Most Wanted Man"},
                "Thriller",
            ),
        ]:
            (await taught(page, server.url + path, question, example, cell)).save(folder / f"{name}.yaml")
        await context.close()
        yield folder, server, tables


async def command(*arguments):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "showonce", "ask", *map(str, arguments), stdin=-3, stdout=-1, stderr=-1
    )
    out, err = await process.communicate()
    return process.returncode, out.decode(), err.decode()


async def test_a_folder_answers_questions_in_other_words(macros, page):
    asked = [
        "How many homers did Vladimir Guerrero hit?",
        "Who stole the most bases?",
        "Who directed Paper Kites?",
    ]
    answers = [await showonce.ask(macros[0], question, page) for question in asked]
    assert [answer.text for answer in answers] == ["48", "T Turner", "Hana Sato"]
    assert [answer.program.stem for answer in answers] == ["stat", "most", "film"]
    assert answers[0].parameters["player"] == "V Guerrero Jr."


async def test_values_and_names_are_looked_up_afresh(macros, page):
    folder, _, tables = macros
    tables["films"].rows.append(["Quiet Water", "2025", "Ann Roe", "Drama", "1h", "6.0", "$1M", "$2M"])
    assert (await showonce.ask(folder, "Who is the director of Quiet Water?", page)).text == "Ann Roe"
    tables["films"].rows[-1][2] = "Bo Doe"
    await page.reload()
    assert (await showonce.ask(folder, "Who directed Quiet Water?", page)).text == "Bo Doe"


@pytest.mark.parametrize(
    ("question", "candidate"),
    [
        ("How many hits did Turner have?", "J Turner"),
        ("How many hits did R Dever have?", "R Devers"),
        ("How many hits did R Devers have in 2019?", "How many {stat} did {player} have?"),
        ("Who had the second most hits?", "Who had the {most/least} {stat}?"),
        ("How many directors does Paper Kites have?", "What is the Director of Paper Kites?"),
    ],
)
async def test_no_answer_comes_with_the_nearest_candidates(macros, page, question, candidate):
    answer = await showonce.ask(macros[0], question, page)
    assert answer.text is None and answer.problem
    assert candidate in answer.candidates


async def test_a_program_that_saves_is_never_run(macros, page, tmp_path):
    folder, server, _ = macros
    text = (folder / "stat.yaml").read_text()
    saving = tmp_path / "saving.yaml"
    saving.write_text(text.replace("\nsteps:\n", "\nbefore: [{click: Save, commits: true}]\nsteps:\n"))
    (tmp_path / "broken.yaml").write_text("steps: [")
    with pytest.raises(showonce.BadInput, match="saves something"):
        await showonce.ask(saving, "How many hits did R Devers have?", page)
    answer = await showonce.ask([tmp_path, folder / "film.yaml"], "How many hits did R Devers have?", page)
    assert (answer.text, server.stored) == (None, [])
    assert ["broken.yaml" in answer.notes[0], "saving.yaml" in answer.notes[1]] == [True, True]


@pytest.mark.parametrize("question", ["", " ", "Who? " * 300])
async def test_an_empty_or_endless_question_is_bad_input(macros, question):
    with pytest.raises(showonce.BadInput, match="question"):
        await showonce.ask(macros[0], question)


async def test_the_command_prints_the_answer_its_reading_and_its_source(macros):
    folder, server, _ = macros
    status, out, _ = await command("Devers RBI", folder / "stat.yaml")
    assert (status, out.splitlines()[0]) == (0, "113")
    assert "did R Devers have?" in out
    status, out, _ = await command("Which player has the fewest hits?", folder, "--json")
    answer = json.loads(out)
    assert (status, answer["text"], answer["url"]) == (0, "J Ramírez", server.url + "batting")
    assert answer["records"][0]["Team"] == "CLE"


async def test_the_command_exits_1_without_an_answer_and_2_without_a_macro(macros, tmp_path):
    status, out, err = await command("Who is the tallest?", macros[0])
    assert (status, out) == (1, "") and "Who had the {most/least} {stat}?" in err
    status, _, err = await command("Who?", tmp_path)
    assert status == 2 and "--question" in err
