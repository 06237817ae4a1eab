"""Questions that are shown once, and asked for other values."""

import pytest

import showonce
from showonce.api.macros import answer
from showonce.errors import BadInput
from showonce.learn.questions import decisions
from tests.questions.support import grid, shown, texts
from tests.support import league
from tests.support.league import PLAYERS, STATS, leader
from tests.support.sites import site

LOOK_UP = "How many {stat} did {player} have?"
LEADER = "For the player who had the {most/least} {stat1}, what was their {stat2}?"


async def test_the_papers_look_up_answers_a_sheet_from_a_saved_file(page, tmp_path):
    with league.league() as served:
        await page.goto(served.url)
        example = {"stat": "home runs", "player": "Vladimir Guerrero"}
        program = await shown(page, LOOK_UP, example, league.cell(page, "V Guerrero", "Home Runs"))
        program.save(tmp_path / "p.yaml")
        rows = [{"stat": stat, "player": one["full name"]} for one in PLAYERS for stat in STATS]
        rows += [{"stat": "HR", "player": "V Guerrera"}, {"stat": "Wickets", "player": "R Devers"}]

        result = await showonce.run(tmp_path / "p.yaml", rows, page=page)

    assert [one["Answer"] for one in result.records] == [
        *(p[stat] for p in PLAYERS for stat in STATS),
        "",
        "",
    ]
    assert [one["showonce_status"] for one in result.records[-3:]] == ["done", "parked", "parked"]
    assert '"V Guerrero"' in result.records[-2]["showonce_note"]
    parameters = showonce.load(tmp_path / "p.yaml").definition.question.parameters
    assert parameters["stat"].also["Home Runs"][0] == "HR"
    assert parameters["player"].values == [one["name"] for one in PLAYERS]
    assert "Take the record whose player is <player>:" in program.explain()


async def test_the_papers_refinement_for_position_becomes_a_branch(page):
    best = leader("most", "Stolen Bases")
    with league.league() as served:
        await page.goto(served.url)
        example = {"most/least": "most", "stat1": "Stolen Bases", "stat2": "Walks"}
        main = await shown(page, LEADER, example, league.cell(page, best["name"], "Walks"))
        assert await texts(main, page, "most|Hits|position") == [None]

        async with showonce.teach(page=page, extend=main, example={"stat2": "position"}) as demo:
            await demo.pick(league.row(page, best["name"]).locator("small"), "Position")
            refined = await demo.finish()

        asked = [
            (word, by, read) for word in ("most", "least") for by in STATS for read in ("Hits", "position")
        ]
        answers = await texts(refined, page, *map("|".join, asked))

    assert answers == [leader(word, by)[read] for word, by, read in asked]
    assert 'If stat2 is "position":' in refined.explain()
    assert refined.definition.picks() == ["Answer"]
    assert "position" in refined.definition.question.parameters["stat2"].values


async def test_a_rival_rule_can_be_chosen(page):
    await page.set_content(league.stats_page())
    best = leader("most", "Hits")
    example = {"most/least": "most", "stat1": "Hits", "stat2": "Hits"}
    async with showonce.teach(page=page, question=LEADER, example=example) as demo:
        await demo.pick(league.cell(page, best["name"], "Hits"), "Answer")
        record, field = decisions(demo.learned())
        assert record.current == "Take the record with the <most/least> <stat1>"
        assert field.current == "Read the field named by <stat2> as Answer"
        demo.trace.question.chosen[record.key] = "Take the record with the <most/least> <stat2>"
        program = await demo.finish()

    assert await texts(program, page, "most|Walks|Doubles") == [leader("most", "Doubles")["Walks"]]


async def test_rules_that_fit_equally_give_no_answer_where_they_differ_until_a_second_example(page):
    await page.set_content(grid("Team|Scored|Shots", "Ayr|9|30", "Bath|5|10", "Cork|2|20"))
    program = await shown(page, "Which team is {best/worst}?", {"best/worst": "best"}, "td")
    assert await texts(program, page, "best", "worst") == ["Ayr", None]

    async with showonce.teach(page=page, extend=program, example={"best/worst": "worst"}) as demo:
        await demo.pick(page.get_by_text("Cork"), "Answer")
        program = await demo.finish()

    assert await texts(program, page, "best", "worst") == ["Ayr", "Cork"]


RICH = (
    "Ana Ruiz|$1.2B|3 May 1961|Spain",
    "Bo Chen|$950M|9 June 1990|China",
    "Cy Dahl|$12B|1 July 1948|Norway",
    "Di Wu|$3.4B|2 March 1975|China",
    "Ed Sol|$950M|7 April 1983|Spain<sup>[1]</sup>",
    "Flo Gil|—|8 August 1999|Spain",
)
RICH_HEADER = "Name|Net worth|Born|Country"


@pytest.mark.parametrize("header_again", [True, False])
async def test_a_table_that_adverts_break_up_is_one_list(page, header_again):
    parts = [grid(RICH_HEADER if header_again or not at else "", *RICH[at : at + 2]) for at in (0, 2, 4)]
    await page.set_content(
        "<div class=promo><h3>Buy gold</h3></div>".join(f"<div>{one}</div>" for one in parts)
    )
    question = "What is the {field} of the one with the {most/least} net worth in {country}?"
    example = {"field": "Name", "most/least": "most", "country": "China"}
    program = await shown(page, question, example, page.get_by_text("Di Wu"))

    answers = await texts(
        program, page, "Name|most|Spain", "Born|least|China", "Name|least|Spain", "Name|most|Peru"
    )

    assert answers == ["Ana Ruiz", "9 June 1990", "Ed Sol", None]


async def test_implied_superlatives_ties_and_a_new_record(page):
    await page.set_content(grid(RICH_HEADER, *RICH))
    youngest = await shown(page, "Who is the youngest in {country}?", {"country": "China"}, "text=Bo Chen")
    poorest = await shown(
        page, "Who has the {highest/lowest} net worth?", {"highest/lowest": "highest"}, "text=Cy"
    )
    assert await texts(youngest, page, "Spain") == ["Flo Gil"]
    assert await texts(poorest, page, "lowest") == ["Bo Chen; Ed Sol"]

    await page.evaluate(
        "document.querySelector('tbody').innerHTML += '<tr><td>Gus<td>$2M<td>1 May 2001<td>Spain'"
    )

    assert await texts(youngest, page, "Spain") == await texts(poorest, page, "lowest") == ["Gus"]


@pytest.mark.parametrize(
    ("question", "css", "expected"),
    [
        ("How many people are from {country}?", "text=Bo Chen", ["3", "1", None]),
        ("What is the total net worth in {country}?", "text=$3.4B", ["$2.15B", "$12B", None]),
        ("What is the average net worth in {country}?", "text=$3.4B", ["$1.075B", "$12B", None]),
        ("Who is from {country}?", "text=Bo Chen", ["Ana Ruiz; Ed Sol; Flo Gil", "Cy Dahl", None]),
    ],
)
async def test_count_sum_average_and_list_of_the_matching_records(page, question, css, expected):
    await page.set_content(grid(RICH_HEADER, *RICH))
    program = await shown(page, question, {"country": "China"}, css)

    assert await texts(program, page, "Spain", "Norway", "Peru") == expected


def film(title, year, minutes, genres, rating, gross, badge=""):
    return (
        f'<div class="film">{badge}<h3><a href="/{year}">{title}</a> <span class="year">({year})</span></h3>'
        f'<p><span>{minutes}</span> | <span class="genre">{genres}</span></p>'
        f'<div class="rating"><b>{rating}</b></div>'
        f"<p>Director: <a href=/p>Dir {year}</a></p>"
        + (f"<p><span>Gross:</span> <span>{gross}</span></p>" if gross else "")
        + "</div>"
    )


FILMS = (
    film("Harbour", 1994, "2h 22m", "Drama", "9.3", "$28.3M")
    + film("Night Train", 2008, "2h 32m", "Action, Drama", "9.0", "$534M", "<span class=badge>NEW</span>")
    + film("Small Hours", 1957, "1h 36m", "Crime, Drama", "8.9", "")
    + film("Tin Sky", 2010, "58m", "Action", "8.1", "$1.1B")
    + film("Harbour", 2021, "1h 50m", "Comedy", "6.0", "$2M")
)


async def test_a_parameter_names_an_attribute_of_a_card(page):
    await page.set_content(FILMS)
    example = {"attribute": "rating", "film": "Tin Sky"}
    program = await shown(page, "What is the {attribute} of {film}?", example, "text=8.1")
    asked = {
        "rating|Night Train": "9.0",
        "gross|Night Train": "$534M",
        "duration|Small Hours": "1h 36m",
        "director|Small Hours": "Dir 1957",
        "genre|Night Train": "Action, Drama",
        "gross|Small Hours": None,
        "rating|Harbour": None,
        "budget|Tin Sky": None,
    }

    assert await texts(program, page, *asked) == list(asked.values())
    namesakes = await answer(program, {"attribute": "rating", "film": "Harbour"}, page)
    assert (namesakes.ambiguous, namesakes.unsure, len(namesakes.candidates)) == (True, "film", 2)


async def test_one_of_several_genres_and_a_duration(page):
    await page.set_content(FILMS)
    example = {"longest/shortest": "shortest", "genre": "Action"}
    program = await shown(page, "What is the {longest/shortest} {genre} film?", example, "text=Tin Sky")

    assert await texts(program, page, "longest|Action", "shortest|Drama") == ["Night Train", "Small Hours"]


async def test_a_parameter_names_the_heading_over_a_table(page):
    await page.set_content(
        f"<h2>East</h2>{grid('Team|Wins', 'Ayr|4', 'Bath|9')}"
        f"<h2>West</h2>{grid('Team|Wins', 'Cork|7', 'Derry|2')}"
    )
    program = await shown(page, "Who has the most wins in the {division}?", {"division": "East"}, "text=Bath")

    assert await texts(program, page, "West", "North") == ["Cork", None]


TREES = [(f"Tree {letter}", (7 * at) % 23 + 1, (5 * at) % 17 + 1) for at, letter in enumerate("ABCDEFGHIJKL")]


def forest(request):
    """Four a page, with a search, a sort from the greatest down, and a page for each tree."""
    query = {name: request.query.get(name, "") for name in ("q", "sort", "page")}
    trees = [tree for tree in TREES if query["q"].lower() in tree[0].lower()]
    trees.sort(key=lambda tree: -tree[int(query["sort"])] if query["sort"] else 0)
    number = int(query["page"] or 0)
    rows = (
        f'<a href="/tree?name={name}">{name}</a>|{height}|{girth}'
        for name, height, girth in trees[4 * number :][:4]
    )
    more = f'<a href="/?q={query["q"]}&sort={query["sort"]}&page={number + 1}">Next</a>' * (
        4 * number + 4 < len(trees)
    )
    table = grid('Name|<a href="/?sort=1">Height</a>|<a href="/?sort=2">Girth</a>', *rows)
    return f"<form><input name=q aria-label=Search><button>Search</button></form>{table}{more}"


def tree_page(request):
    name = request.query["name"]
    planted = "" if name == "Tree C" else f"<dt>Planted<dd>19{ord(name[-1])}"
    return f"<h1>{name}</h1><dl><dt>Keeper<dd>Keeper of {name[-1]}{planted}<dt>Soil<dd>Clay</dl>"


def tree_with(pick, place):
    return pick(TREES, key=lambda tree: tree[place])[0]


async def test_a_sort_by_a_parameter_reads_further_pages_only_when_it_must(page):
    seen = []
    with site(lambda request: seen.append(request.query.get("page")) or forest(request)) as served:
        await page.goto(served.url)
        example = {"most/least": "most", "size": "Height"}
        async with showonce.teach(
            page=page, question="Which has the {most/least} {size}?", example=example
        ) as demo:
            await page.get_by_role("link", name="Height").click()
            await demo.pick(page.get_by_text(tree_with(max, 1)), "Answer")
            program = await demo.finish()
        await page.goto(served.url)

        assert await texts(program, page, "most|girth") == [tree_with(max, 2)]
        assert not any(seen)
        assert await texts(program, page, "least|girth") == [tree_with(min, 2)]


async def test_the_chosen_record_is_opened_from_any_page_and_read_by_label(page):
    with site(forest, tree=tree_page) as served:
        await page.goto(served.url)
        example = {"fact": "keeper", "tree": "Tree B"}
        async with showonce.teach(
            page=page, question="What is the {fact} of {tree}?", example=example
        ) as demo:
            await demo.all_pages()
            await page.get_by_role("link", name="Tree B").click()
            await demo.pick(page.get_by_text("Keeper of B"), "Answer")
            program = await demo.finish()
        await page.goto(served.url)

        answers = await texts(
            program, page, "planted|Tree F", "keeper|Tree L", "planted|Tree C", "soil|Tree Z"
        )

        assert answers == ["1970", "Keeper of L", None, None]
        assert page.url == served.url


async def test_a_parameter_is_typed_and_another_names_a_tab(page):
    def tabs(request):
        season = request.query.get("season", "Spring")
        bar = "".join(f'<a href="/?season={one}">{one}</a> ' for one in ("Spring", "Summer", "Autumn"))
        found = [tree[0] for tree in TREES if request.query.get("q", "?").lower() in tree[0].lower()]
        search = f"<form><input type=hidden name=season value={season}><input name=q aria-label=Tree></form>"
        return f"<nav>{bar}</nav>{search}" + grid(
            "Name|Look", *(f"{one}|{season} {one[-1]}" for one in found)
        )

    with site(tabs) as served:
        await page.goto(served.url)
        example = {"tree": "Tree B", "season": "summer"}
        async with showonce.teach(page=page, question="How is {tree} in {season}?", example=example) as demo:
            await page.get_by_role("link", name="Summer").click()
            await page.get_by_label("Tree").fill("Tree B")
            await page.keyboard.press("Enter")
            await demo.pick(page.get_by_text("Summer B"), "Answer")
            program = await demo.finish()
        await page.goto(served.url)

        assert await texts(program, page, "tree k|AUTUMN", "Tree|Spring") == ["Autumn K", None]
        assert program.definition.question.parameters["season"].values == ["Spring", "Summer", "Autumn"]


@pytest.mark.parametrize(
    ("question", "example", "message"),
    [
        ("Who is {name?", {}, "needs a name in braces"),
        (LOOK_UP, {"stat": "Hits"}, "no value for player"),
        (LOOK_UP, {"stat": "Hits", "player": "X", "team": "Y"}, "has no {team}"),
        ("Who has {most/least}?", {"most/least": "some"}, 'must be "most" or "least"'),
        (None, {"stat": "Hits"}, "belongs to a question"),
        (LOOK_UP, {"stat": "Hits", "player": "V Guerrero"}, "depends on {stat}"),
        (LOOK_UP, {"stat": "Home Runs", "player": "R Devers"}, r"{player} \(R Devers\)"),
    ],
)
async def test_a_question_that_the_demonstration_does_not_fit_is_refused(page, question, example, message):
    await page.set_content(league.stats_page())
    with pytest.raises(BadInput, match=message):
        await shown(page, question, example, league.cell(page, "V Guerrero", "Home Runs"))


@pytest.mark.slow
async def test_a_superlative_across_datasettes_pages_agrees_with_sql(page, datasette):
    def by_sql(function, bed):
        best = f"SELECT {function}(height) FROM plants WHERE bed = ?"
        sql = f"SELECT name FROM plants WHERE bed = ? AND height = ({best})"
        return [row["name"] for row in datasette.query(sql + " ORDER BY id", bed, bed)]

    await page.goto(datasette.table_url)
    question = "Which plant in {bed} is the {tallest/shortest}?"
    async with showonce.teach(
        page=page, question=question, example={"bed": "North", "tallest/shortest": "tallest"}
    ) as demo:
        name = page.get_by_role("cell", name=by_sql("max", "North")[0], exact=True)
        while not await name.count():
            await page.get_by_role("link", name="Next page").click()
            await page.wait_for_load_state()
        await demo.pick(name, "Answer")
        await demo.all_pages()
        program = await demo.finish()
    await page.goto(datasette.table_url)

    answers = await texts(program, page, "South|tallest", "Glasshouse|shortest")

    assert answers == ["; ".join(by_sql("max", "South")), "; ".join(by_sql("min", "Glasshouse"))]
