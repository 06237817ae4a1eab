"""Rows with free-text requests, judged by what each shop stored."""

import pytest

import showonce
from showonce.program.requests import Answer
from tests.apps.orders import cafe, food, pharmacy, shopping, tickets
from tests.apps.orders.common import MEMO, REQUESTS, order
from tests.support.jobs import command, notes, statuses, taught, write_csv


def takeaway(*requests):
    """The row to show, then one with each of these cells."""
    others = [
        {"Customer": f"Guest {number}", "Dish": "Classic burger", REQUESTS: cell}
        for number, cell in enumerate(requests, 1)
    ]
    return [food.ROWS[0], *others]


def chosen(shop):
    return {one["Who"]: one["Chosen"] for one in shop.orders[1:]}


@pytest.fixture
def shop():
    with food.running() as running:
        yield running


async def test_one_shown_row_serves_other_requests_options_and_sections(shop):
    rows = takeaway("apple pie, no pickles, quantity 3", "", "mac and cheese and iced tea, gluten-free bun")
    program = await taught(shop.url, rows, food.teacher, requests=REQUESTS)

    result = await showonce.run(program, rows)

    assert result.ok, notes(result)
    assert chosen(shop) == {
        "Guest 1": ["Apple pie", "Pickles: no", "Quantity: 3"],
        "Guest 2": [],
        "Guest 3": ["Gluten-free bun", "Iced tea", "Mac and cheese"],
    }
    assert result.records[1]["showonce_requests"] == (
        "apple pie → Apple pie; no pickles → Pickles: no; quantity 3 → Quantity: 3"
    )
    assert "make it a double" not in program.text
    assert "each request in Requests" in program.explain()


async def test_an_answer_settles_its_row_and_joins_the_program_only_if_kept(shop, tmp_path):
    cells = [
        "bacon, my usual",
        "my usual",
        "the special",
        "the special",
        "ring twice",
        "double patty, triple patty",
    ]
    rows, path = takeaway(*cells), tmp_path / "food.yaml"
    (await taught(shop.url, rows, food.teacher, requests=REQUESTS)).save(path)

    first = await showonce.run(path, rows)

    assert statuses(first) == ["done", *["parked"] * 6]
    assert chosen(shop) == {}
    usual, _, special, _, ring, twice = showonce.unsettled(path)
    assert [(doubt.request, len(doubt.candidates)) for doubt in usual.doubts] == [("my usual", 3)]
    assert "contradicts" in twice.doubts[0].reason
    with pytest.raises(showonce.BadInput, match='open requests: "my usual"'):
        showonce.answer(path, usual, "bacon", choose="Bacon")
    with pytest.raises(showonce.BadInput, match="exactly one"):
        showonce.answer(path, usual, "my usual")

    showonce.answer(path, usual, "my usual", choose=["Onions: no", "Iced tea"])
    showonce.answer(path, special, "the special", say="fried egg", keep=True)
    showonce.answer(path, ring, "ring twice", memo=True)
    showonce.answer(path, twice, "triple patty", leave_out=True)
    second = await showonce.run(path, rows)

    assert statuses(second) == ["done", "done", "parked", "done", "done", "done", "done"]
    assert chosen(shop) == {
        "Guest 1": ["Bacon", "Iced tea", "Onions: no"],
        "Guest 3": ["Fried egg"],
        "Guest 4": ["Fried egg"],
        "Guest 5": [MEMO + "ring twice"],
        "Guest 6": ["Double patty"],
    }
    assert list(showonce.load(path).definition.requests.wordings) == ["the special"]


async def test_the_memo_box_takes_requests_only_once_that_is_allowed(shop):
    rows = takeaway("bacon, leave it at the front door")
    rows[0] = {**rows[0], REQUESTS: "add bacon, side salad, ring the bell twice"}

    async def teacher(page, row):
        await food.teacher(page, row, ["Bacon", "Side salad", MEMO + "ring the bell twice"])

    program = await taught(shop.url, rows, teacher, requests=REQUESTS)
    assert statuses(await showonce.run(program, rows)) == ["done", "parked"]

    program.allow_memo()

    assert (await showonce.run(program, rows)).ok
    assert chosen(shop) == {"Guest 1": ["Bacon", MEMO + "leave it at the front door"]}


@pytest.mark.slow
async def test_review_offers_the_candidates_and_asks_once_about_a_kept_wording(shop, tmp_path):
    rows, path = takeaway("the special", "the special"), tmp_path / "food.yaml"
    (await taught(shop.url, rows, food.teacher, requests=REQUESTS)).save(path)
    await showonce.run(path, rows)
    second = showonce.unsettled(path)[0].doubts[0].candidates[1].name

    review = await command("review", path, typed="7\n2\ny\n")

    assert f"2  {second}" in review.output
    assert "Type one of the numbers" in review.output
    assert showonce.unsettled(path) == []
    assert (await showonce.run(path, write_csv(tmp_path / "rows.csv", rows))).ok
    assert [second.split(": ")[-1] in " ".join(one) for one in chosen(shop).values()] == [True, True]


async def test_rows_share_one_basket_which_is_checked_out_once_also_across_runs():
    rows = [
        shopping.ROWS[0],
        {"For": "Ben", "Product": "tablet", REQUESTS: 'stylus pen, 5-year warranty, gift message: "Hi, Sam"'},
        {"For": "Cleo", "Product": "rain jacket", REQUESTS: "large, store pickup, my usual"},
    ]
    with shopping.running() as shop:
        program = await taught(shop.url, rows, shopping.teacher, requests=REQUESTS)
        assert statuses(await showonce.run(program, rows, workers=2)) == ["done", "done", "parked"]
        assert shop.checkouts == [1]
        showonce.answer(program, showonce.unsettled(program)[0], "my usual", choose="Red")
        (basket,) = filter(None, shop.baskets.values())
        basket.append(order("Someone", "Trail Running Shoes", []))

        refused = await showonce.run(program, rows)
        assert 'has "Trail Running Shoes", which no row added' in refused.stopped
        del basket[1]

        assert (await showonce.run(program, rows)).ok
    assert shop.checkouts == [1, 2]
    assert shop.orders[1:] == [
        order("Ben", "Slate Tablet", ["Stylus pen", "5-year warranty", "Gift message: Hi, Sam"]),
        order("Cleo", "Waterproof Rain Jacket", ["Large", "Store pickup", "Red"]),
    ]


def refills(*requests):
    others = [
        {"Patient": f"P{n}", "Medicine": "Ibuprofen", REQUESTS: cell} for n, cell in enumerate(requests, 1)
    ]
    return [pharmacy.ROWS[0], *others]


async def test_a_parked_row_leaves_nothing_in_a_draft_that_the_site_keeps():
    rows = refills(
        "600 mg, liquid, blister pack, my usual", "pay in cash, cough syrup, 2 April 2031", "800 mg"
    )
    with pharmacy.running(one_draft=True) as shop:
        program = await taught(shop.url, rows, pharmacy.teacher, requests=REQUESTS)
        result = await showonce.run(program, rows)

    assert statuses(result) == ["done", "parked", "done", "parked"], notes(result)
    assert chosen(shop) == {"P2": ["Cough syrup", "Needed on: 2031-04-02", "Pay in cash"]}


async def test_a_person_who_is_present_can_answer_with_an_option_of_an_earlier_page():
    class Present(showonce.Observer):
        async def ask_request(self, line, doubt):
            return Answer(choose=["400 mg", "Home delivery"])

    rows = refills("blister pack, my usual")
    with pharmacy.running() as shop:
        program = await taught(shop.url, rows, pharmacy.teacher, requests=REQUESTS)
        result = await showonce.run(program, rows, observer=Present())

    assert result.ok, notes(result)
    assert chosen(shop) == {"P1": ["400 mg", "Blister pack", "Home delivery"]}
    assert "my usual" not in program.text


async def test_seats_dates_counters_menus_and_a_dialog_that_was_never_opened():
    rows = [
        tickets.ROWS[0],
        {
            "Name": "Ben",
            "Show": "Swan Lake",
            REQUESTS: "2 May 2031, row B seats 1 to 2, one senior, tote bag, by post",
        },
        {"Name": "Cleo", "Show": "The Tempest", REQUESTS: "seat C5"},
    ]
    with tickets.running() as shop:
        program = await taught(shop.url, rows, tickets.teacher, requests=REQUESTS)
        result = await showonce.run(program, rows)

    assert statuses(result) == ["done", "done", "parked"], notes(result)
    assert "Seat C5 is taken" in notes(result)[2]
    assert chosen(shop) == {
        "Ben": ["By post", "Performance date: 2031-05-02", "Seat B1", "Seat B2", "Seniors: 1", "Tote bag"]
    }


async def test_a_page_without_aria_that_is_drawn_anew_at_each_click():
    requests = "soy milk, extra foam, marshmallows, 2 shots, 3 croissants, small"
    rows = [cafe.ROWS[0], {"Name": "Ben", "Drink": "capuccino", REQUESTS: requests}]
    with cafe.running() as shop:
        program = await taught(shop.url, rows, cafe.teacher, requests=REQUESTS)
        result = await showonce.run(program, rows)

    assert result.ok, notes(result)
    meant = ["Soy milk", "Foam: Extra", "Marshmallows", "Espresso shots: 2", "Croissant: 3", "Small"]
    assert shop.orders[1:] == [order("Ben", "Cappuccino", meant)]


@pytest.mark.parametrize(
    ("rows", "complaint"), [(None, "Give the sheet"), ([{"Note": "x"}], "Its columns are: Note")]
)
async def test_a_missing_column_of_requests_is_refused_before_a_browser_opens(rows, complaint):
    with pytest.raises(showonce.BadInput, match=complaint):
        async with showonce.teach("http://127.0.0.1:9/", rows=rows, requests="Wishes"):
            pass
