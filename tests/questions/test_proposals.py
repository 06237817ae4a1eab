"""Proposing a question's parameters, and their values, from a page."""

from showonce.learn.questions.proposals import propose_parameters, propose_values
from tests.support import league
from tests.support.snapshots import snapshot_of


async def test_the_papers_question_gets_its_players_and_statistics(page):
    await page.set_content(league.stats_page())
    snapshot = await snapshot_of(page)

    stat, player = propose_parameters(snapshot, "How many home runs did Vladimir Guerrero Jr. have?")
    order, by = propose_parameters(snapshot, "Which player had the most stolen bases?")

    assert (stat.words, player.words) == ("home runs", "Vladimir Guerrero Jr.")
    assert stat.lists[0].values == ["Player", "Team", *league.STATS]
    assert player.lists[0].values == [one["name"] for one in league.PLAYERS]
    assert (order.name, by.words) == ("most/least", "stolen bases")


async def test_a_misspelt_value_finds_its_list_with_the_record_that_has_a_badge(page):
    fruits = "".join(
        f"<div><img alt=''>{'<span class=new>NEW</span>' * (name == 'Fig')}"
        f"<span class=description>{name}</span> <span class=price>${price}</span></div>"
        for price, name in enumerate(("Apple", "Banana", "Pineapple", "Fig"), 1)
    )
    await page.set_content(f"<h2>Fruits</h2><div class=fruit>{fruits}</div>")
    snapshot = await snapshot_of(page)

    best = propose_values(snapshot, "pinapple")[0]

    assert (best.values, best.matched) == (["Apple", "Banana", "Pineapple", "Fig"], "Pineapple")
    assert propose_values(snapshot, "Turnip") == []
