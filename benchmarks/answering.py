"""How long does an answer take on a 1,000-row table, with the page and the model loaded?

Run from the repository root: python -m benchmarks.answering
"""

import asyncio
import random
import time
from statistics import median

import showonce
from showonce.browser.launch import browsers
from tests.support.sites import site

ROWS = 1000
STATS = ("Hits", "Runs", "Home Runs", "Walks", "Strikeouts", "Stolen Bases")
QUESTIONS = 30


def made_up_players():
    draw = random.Random(1)

    def word():
        return "".join(draw.choice("bdklmnprstv") + draw.choice("aeiou") for _ in range(3)).title()

    return {f"{word()} {word()}": {stat: draw.randrange(10_000) for stat in STATS} for _ in range(ROWS)}


def table_of(players):
    rows = "".join(
        f'<tr><td><a href="/{at}">{name}</a>' + "".join(f"<td>{value:,}" for value in stats.values())
        for at, (name, stats) in enumerate(players.items())
    )
    return f"<table><thead><tr><th>Player{''.join(f'<th>{stat}' for stat in STATS)}<tbody>{rows}</table>"


async def taught(page, question, example, name, column):
    async with showonce.teach(page=page, question=question, example=example) as demo:
        await demo.pick(page.locator("tr", has_text=name).locator("td").nth(column), "Answer")
        return await demo.finish()


async def report(title, programs, page, cases, *, change=False):
    times_ms = []
    for question, expected in cases:
        if change:
            await page.evaluate("document.body.dataset.at = performance.now()")
        start = time.perf_counter()
        answer = await showonce.ask(programs, question, page=page)
        times_ms.append((time.perf_counter() - start) * 1000)
        assert answer.text == expected, (question, answer)
    first, *later = times_ms
    print(f"{title}: first {first:.0f} ms, then median {median(later):.0f}, worst {max(later):.0f}")


async def main():
    players = made_up_players()
    names = random.Random(2).sample(list(players), QUESTIONS)

    def leaders(word, stat):
        best = (max if word == "most" else min)(stats[stat] for stats in players.values())
        return [name for name, stats in players.items() if stats[stat] == best]

    look_ups = [
        (f"How many {stat.lower()} did {name} have?", f"{players[name][stat]:,}")
        for name, stat in zip(names, STATS * QUESTIONS, strict=False)
    ]
    superlatives = [
        (f"Who had the {word} {stat.lower()}?", "; ".join(leaders(word, stat)))
        for word in ("most", "least")
        for stat in STATS
    ]
    with site(table_of(players)) as served:
        async with browsers(headless=True) as source:
            page = await (await source.get()).new_page()
            await page.goto(served.url)
            example = {"stat": "Hits", "player": names[0]}
            programs = [await taught(page, "How many {stat} did {player} have?", example, names[0], 1)]
            example = {"most/least": "most", "stat": "Hits"}
            shown = leaders("most", "Hits")[0]
            programs.append(await taught(page, "Who had the {most/least} {stat}?", example, shown, 0))
            await report("look-up", programs, page, look_ups)
            await report("superlative", programs, page, superlatives)
            await report("look-up on a page that has just changed", programs, page, look_ups[:8], change=True)


if __name__ == "__main__":
    asyncio.run(main())
