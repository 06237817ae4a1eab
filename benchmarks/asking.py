"""How many reworded questions does `ask` get right, and does it refuse those that no macro fits?

Every macro of rewordings/sites.yaml is taught in a browser, and all of them are loaded together. An answer
is right if it is the table's own. With --time, it times answers on a table of 1,000 rows instead.

Run from the repository root: python -m benchmarks.asking [--time] [--show] [SET ...]
"""

import argparse
import asyncio
import random
import time
from collections import Counter
from statistics import median

import showonce
from benchmarks.rewordings import TOTALS, Site, questions, sites
from showonce.browser.launch import browsers
from showonce.meaning import model
from showonce.values.quantities import read_column
from tests.support.sites import site

SETS = (
    "tuning",
    "held-out",
    "unfit",
    *(f"{n}{kind}" for n in ("second", "third", "fourth") for kind in ("", "-unfit")),
)


def chosen(table, rule):
    """The rows and the column that a rule reads."""
    kind, *terms = rule.split("; ")
    if kind == "value":
        return [at for at, row in enumerate(table.rows) if row[0] == terms[0]], table.column(terms[1])
    if kind in TOTALS:
        rows = [at for at, row in enumerate(table.rows) if row[table.column(terms[0])] == terms[1]]
        return rows, table.column(terms[2]) if terms[2:] else 0
    return read_column([row[table.column(terms[0])] for row in table.rows]).extreme(kind), 0


def expected(table, rule):
    kind, (rows, column) = rule.partition(";")[0], chosen(table, rule)
    if kind == "count":
        return str(len(rows))
    if kind in TOTALS:
        values = read_column([row[column] for row in table.rows])
        return values.total(rows) if kind == "sum" else values.average(rows)
    return "; ".join(table.rows[at][column] for at in rows)


async def teach(page, url, table, macro):
    rule = table.rule(macro, macro["example"])
    kind, (rows, column) = rule.partition(";")[0], chosen(table, rule)
    await page.goto(url)
    async with showonce.teach(page=page, question=macro["question"], example=macro["example"]) as demo:
        cell = page.locator("tbody tr").nth(rows[0]).locator("td").nth(column)
        await demo.pick(cell, "answer", total=kind if kind in TOTALS else None)
        program = await demo.finish()
    program.definition = program.definition.model_copy(update={"start": url})
    return program


async def accuracy(page, names, show):
    tables = sites()
    with site(**{name: table.html() for name, table in tables.items()}) as server:
        programs = [
            await teach(page, server.url + name, table, macro)
            for name, table in tables.items()
            for macro in table.macros
        ]
        print(f"{len(programs)} macros on {len(tables)} sites")
        for name in names:
            counts = Counter()
            for question, label in questions(name):
                place, _, rule = (label or "").partition("; ")
                wanted = label and expected(tables[place], rule)
                answer = await showonce.ask(programs, question, page=page)
                outcome = "refused" if answer.text is None else "right" if answer.text == wanted else "wrong"
                counts[outcome] += 1
                if show and answer.text != wanted:
                    print(f"  {outcome}: {question} -> {answer.reading} {answer.text or answer.problem}")
            print(
                f"{name}: {counts.total()} questions, "
                + ", ".join(f"{counts[one]} {one}" for one in ("right", "wrong", "refused"))
            )


async def timing(page):
    draw = random.Random(0)
    syllables = [a + b for a in "bdklmnprstv" for b in "aeiou"]
    names = {" ".join("".join(draw.sample(syllables, 3)).title() for _ in "ab") for _ in range(1100)}
    numbers = ["Hits", "Runs", "Home Runs", "Walks", "Strikeouts", "Stolen Bases"]
    rows = [[name, *(str(draw.randrange(10**4)) for _ in numbers)] for name in sorted(names)[:1000]]
    table = Site("Batting", [(heading,) for heading in ["Player", *numbers]], rows, [])
    macros = sites()["baseball"].macros[:2]
    macros[0]["example"]["player"] = rows[3][0]
    kinds = {
        "a look-up as taught": lambda name: f"How many Walks did {name} have?",
        "a look-up, reworded": lambda name: f"Tell me the number of homers for {name}",
        "a superlative, reworded": lambda name: f"Which player leads in {draw.choice(numbers).lower()}?",
    }
    with site(table.html()) as server:
        programs = [await teach(page, server.url, table, macro) for macro in macros]
        model.load()
        for kind, worded in kinds.items():
            times_ms = []
            for row in draw.sample(rows, 40):
                start = time.perf_counter()
                answer = await showonce.ask(programs, worded(row[0]), page=page)
                times_ms.append((time.perf_counter() - start) * 1000)
                assert answer.text is not None, answer
            first, *rest = times_ms
            print(
                f"{kind}: first {first:.0f} ms, then median {median(rest):.0f} ms, worst {max(rest):.0f} ms"
            )


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=SETS, metavar="SET")
    parser.add_argument("--time", action="store_true")
    parser.add_argument("--show", action="store_true", help="print the questions that went amiss")
    options = parser.parse_args()
    async with browsers(headless=True) as source:
        page = await (await (await source.get()).new_context()).new_page()
        await (timing(page) if options.time else accuracy(page, options.sets, options.show))


if __name__ == "__main__":
    asyncio.run(main())
