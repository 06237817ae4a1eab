"""How many WikiTableQuestions questions can a macro express, and what do the others need?

Each macro below is model-written. It is shown for one instance, and then asked the data set's question as
parameter values. Run from the repository root: python -m benchmarks.wikitables
"""

import asyncio
import json
from collections import Counter

import showonce
from benchmarks.records import DATA
from showonce.api.macros import answer
from showonce.browser.launch import browsers
from showonce.errors import BadInput
from showonce.program.template import slots

OF = "What is the {stat} of {name}?"
LEADER = "Who has the {most/least} {stat}?"
AT_LEAST = "How many have at least {n} {stat}?"
MORE_THAN = "Who has more than {n} {stat}?"
TOGETHER = "How many {stat} have {names}?"

# The question, the shown values, the picked cell by row and column, and the values that are asked.
MACROS = {
    "nu-149": (OF, "Lost|ÍA", (5, 6), "Points|Fram"),
    "nu-762": ("Which teams had {n} {stat}?", "8|Won", (3, 2, "every"), "7|Draw"),
    "nu-846": ("What is the {most/least} {stat}?", "most|Won", (1, 4), "least|Points"),
    "nu-945": (OF, "Lost|ÍA", (5, 6), "Goals For|KR"),
    "nu-990": ("What is the number of teams?", "", (1, 2), ""),
    "nu-2200": ("Which team was in {first/last} place?", "first", (1, 2), "last"),
    "nu-2678": (OF, "Lost|ÍA", (5, 6), "Won|Fylkir"),
    "nu-3343": ("What is the average {stat}?", "Lost", (1, 6), "Draw"),
    "nu-3841": (LEADER, "most|Lost", (7, 2), "most|Won"),
    "nu-525": ("Against whom was the {first/last} {result}?", "last|Win", (14, 5), "first|Loss"),
    "nu-1650": ("How many games were a {result}?", "Win", (1, 5), "Loss"),
    "nu-1868": ("How many games were played?", "", (1, 5), ""),
    "nu-2294": ("How many games were a {result} before {day}?", "Win|October 9", (1, 5), "Loss|November 27"),
    "nu-2910": ("How many times was {stat} below {n}?", "First Downs|17", (1, 5), "Attendance|50,000"),
    "nu-3247": (LEADER, "most|Attendance", (8, 5), "least|Points Against"),
    "nu-3765": ("Who was the {first/last} opponent?", "first", (1, 5), "last"),
    "nu-152": (AT_LEAST, "3|Total Goals", (1, 1), "1|Friendlies"),
    "nu-712": ("Who has at most {n} {stat}?", "1|Friendlies", (1, 1, "every"), "1|Total Goals"),
    "nu-849": (LEADER, "most|Friendlies", (2, 1), "most|Total Goals"),
    "nu-1180": (OF, "Total Goals|Emerton", (6, 5), "Friendlies|Milicic"),
    "nu-1552": (OF, "Total Goals|Emerton", (6, 5), "FIFA World Cup Qual.|Viduka"),
    "nu-2277": (MORE_THAN, "2|Total Goals", (1, 1, "every"), "2|FIFA Confederations Cup"),
    "nu-2382": (TOGETHER, "Friendlies|Viduka", (4, 2, "every"), "Total Goals|Aloisi, Cahill, and Griffiths"),
    "nu-3055": (TOGETHER, "Friendlies|Viduka", (4, 2, "every"), "Total Goals|Chipperfield and Viduka"),
    "nu-3196": ("What is the {stat} of the top player?", "Friendlies", (1, 2), "Total Goals"),
    "nu-3881": (AT_LEAST, "1|Friendlies", (1, 1), "2|Total Goals"),
    "nu-469": ("How many have less than {n} {stat}?", "3|Gold", (6, 2), "10|Total"),
    "nu-590": (OF, "Gold|Japan", (6, 3), "Bronze|Uzbekistan"),
    "nu-623": (AT_LEAST, "5|Gold", (1, 2), "1|Bronze"),
    "nu-1287": ("What is the average {stat}?", "Silver", (1, 4), "Gold"),
    "nu-1717": ("How many {stat} medals were given out?", "Silver", (1, 4), "Gold"),
    "nu-1874": (OF, "Gold|Japan", (6, 3), "Total|South Korea"),
    "nu-2273": ("How many countries have {n} {stat}?", "7|Gold", (2, 2), "0|Bronze"),
    "nu-2387": (LEADER, "least|Gold", (15, 2), "most|Silver"),
    "nu-2763": (MORE_THAN, "5|Gold", (1, 2, "every"), "40|Total"),
    "nu-3687": (TOGETHER, "Gold|Japan", (6, 3, "every"), "Total|Bahrain, Kuwait, Thailand, and Iran"),
}  # fmt: skip

NEEDS = {
    "the difference of two look-ups": ("nu-541", "nu-3620", "nu-4041"),
    "a comparison of two look-ups": ("nu-1571", "nu-3091", "nu-4218"),
    "a test of one field against another": ("nu-436", "nu-1369"),
    "the record next to another": ("nu-1292", "nu-4336"),
    "the longest run of records": ("nu-2753", "nu-4249"),
    "groups of records": ("nu-865",),
    "a field chosen by its value": ("nu-2107",),
}


def values_of(question, written):
    return dict(zip((slot.name for slot in slots(question)), written.split("|"), strict=False))


async def given(page, entry, question, shown, cell, asked):
    table = page.locator(next(iter(entry["fields"].values()))["elements"][0]).locator("xpath=ancestor::tbody")
    async with showonce.teach(page=page, question=question, example=values_of(question, shown)) as demo:
        await demo.pick(
            table.locator("tr").nth(cell[0]).locator("td").nth(cell[1] - 1), "A", every="every" in cell
        )
        program = await demo.finish()
    reply = await answer(program, values_of(question, asked), page)
    return reply.answers or [reply.problem]


def agrees(ours, theirs):
    """The data set leaves out the code in "China (CHN)" and the "at" of an away game, and adds "weeks"."""
    plain = [
        {text.removeprefix("at ").removesuffix(" weeks").split(" (")[0] for text in one}
        for one in (ours, theirs)
    ]
    return plain[0] == plain[1]


async def main():
    tally = Counter()
    async with browsers(headless=True) as source:
        page = await (await source.get()).new_page()
        for entry in json.loads((DATA / "truth.json").read_text(encoding="utf-8")):
            if "questions" in entry:
                await page.goto((DATA / entry["page"]).resolve().as_uri())
            for key, text, truth in map(dict.values, entry.get("questions", ())):
                if key not in MACROS:
                    tally["needs " + next(need for need, keys in NEEDS.items() if key in keys)] += 1
                    continue
                try:
                    ours = await given(page, entry, *MACROS[key])
                except BadInput as refusal:
                    ours = [str(refusal)]
                tally["agrees with the data set" if agrees(ours, truth) else "does not agree"] += 1
                if not agrees(ours, truth):
                    print(f"{key} {text} {ours}, not {truth}")
    for outcome, count in tally.most_common():
        print(f"{count:3} {outcome}")


if __name__ == "__main__":
    asyncio.run(main())
