"""On real pages, does a question that is shown once get every other instance right?

Run from the repository root: python -m benchmarks.questions [--shown first|middle|last] [PAGE...]
"""

import argparse
import asyncio
import json
import re
from collections import Counter
from datetime import datetime

import showonce
from benchmarks.records import DATA, attribute_of
from showonce.api.macros import Macro
from showonce.browser.launch import browsers
from showonce.errors import BadInput

# The first field names the record, except here.
KEYS = {"cowboys-1977": "Opponent"}
DATES = {"expires": "%m/%d/%Y", "date": "%B %d, %Y"}
NUMBERS = re.compile(r"points|price|Won|Goals|Points|Attendance|Friendlies|Gold|Silver|Bronze")


def number(field, text):
    """The truth, read without showonce. A dash in a table of goals is no number."""
    if field in DATES:
        return datetime.strptime(re.sub(r" - \d+", "", text), DATES[field]).toordinal()
    digits = re.sub(r"[^\d.,]", "", text)
    digits = digits.replace(",", ".") if re.search(r",\d\d$", digits) else digits.replace(",", "")
    return float(digits) if digits else None


class Page:
    def __init__(self, entry, page, shown):
        self.id, self.fields, self.page = entry["id"], entry["fields"], page
        self.key = KEYS.get(self.id, next(iter(self.fields)))
        self.names = self.fields[self.key]["values"]
        self.others = [field for field in self.fields if field != self.key]
        self.is_table = "questions" in entry
        self.shown = shown
        self.tally = Counter()

    def values(self, field):
        return self.fields[field]["values"]

    def to_show(self, field):
        full = [at for at, value in enumerate(self.values(field)) if value]
        sure = [at for at in full if self.names.count(self.names[at]) == 1] or full
        return sure[{"first": 0, "middle": len(sure) // 2, "last": -1}[self.shown]]

    def looked_up(self, field, name):
        """None where the record lacks the field, or namesakes disagree."""
        found = {value for one, value in zip(self.names, self.values(field), strict=True) if one == name}
        return {found.pop()} - {None, ""} or None if len(found) == 1 else None

    def extremes(self, field, word):
        numbers = {at: number(field, text) for at, text in enumerate(self.values(field)) if text}
        numbers = {at: value for at, value in numbers.items() if value is not None}
        best = (max if word == "most" else min)(numbers.values())
        return [at for at, value in numbers.items() if value == best]

    async def judge(self, kind, question, example, pick, cases):
        """Teach the question by picking (field, record), then ask each case: (values, the right answers)."""
        field, at = pick
        try:
            async with showonce.teach(page=self.page, question=question, example=example) as demo:
                element = self.page.locator(self.fields[field]["elements"][at])
                await demo.pick(element, "Answer", attribute_of(self.fields[field]))
                program = await demo.finish()
        except BadInput as refusal:
            print(f"{self.id}: {question} {example}: {refusal}")
            self.tally[kind, "unanswered"] += len(cases)
            return
        async with Macro.open(program, self.page) as macro:
            for values, expected in cases:
                if values == example:
                    continue
                reply = await macro.answer(values)
                answers = set(reply.answers) or None
                verdict = "right" if answers == expected else "wrong" if answers else "unanswered"
                self.tally["no answer is right" if expected is None else kind, verdict] += 1
                if verdict != "right":
                    print(f"{self.id}: {verdict}: {question} {values}: {answers or reply.problem}")

    async def look_ups(self):
        names = list(dict.fromkeys(self.names))
        # A name that is not there, though a neighbour's is nearly the same.
        strangers = [f"{name[:-1]}x" for name in names[:3]] + [f"{names[0]} II"]
        for field in self.others:
            at = self.to_show(field)
            cases = [({"name": name}, self.looked_up(field, name)) for name in (*names, *strangers)]
            question = f"What is the {field.replace('_', ' ')} of {{name}}?"
            await self.judge("look-up", question, {"name": self.names[at]}, (field, at), cases)
        if self.is_table:
            field = self.others[-1]
            at = self.to_show(field)
            cases = [({"field": f, "name": n}, self.looked_up(f, n)) for f in self.others for n in names]
            example = {"field": field, "name": self.names[at]}
            await self.judge("look-up", "What is the {field} of {name}?", example, (field, at), cases)

    async def superlatives(self):
        fields = [field for field in self.others if NUMBERS.search(field) or field in DATES]
        words = ("most", "least")

        def texts(read, field, word):
            return {self.values(read)[at] for at in self.extremes(field, word)} - {None} or None

        for field in fields:
            pair = ("latest", "earliest") if field in DATES else ("highest", "lowest")
            name = "/".join(pair)
            question = f"Which has the {{{name}}} {field.replace('_', ' ')}?"
            for shown, asked in ((0, 1), (1, 0)):
                pick = self.key, self.extremes(field, words[shown])[0]
                cases = [({name: pair[asked]}, texts(self.key, field, words[asked]))]
                await self.judge("superlative", question, {name: pair[shown]}, pick, cases)
        if self.is_table:
            question = "For the one with the {most/least} {by}, what is the {field}?"
            example = {"most/least": "most", "by": fields[0], "field": fields[-1]}
            cases = [
                ({"most/least": word, "by": by, "field": read}, texts(read, by, word))
                for word in words
                for by in fields
                for read in self.fields
            ]
            await self.judge(
                "superlative", question, example, (fields[-1], self.extremes(fields[0], "most")[0]), cases
            )


async def main(shown, only):
    tally = Counter()
    async with browsers(headless=True) as source:
        tab = await (await source.get()).new_page()
        for entry in json.loads((DATA / "truth.json").read_text(encoding="utf-8")):
            if not only or entry["id"] in only:
                await tab.goto((DATA / entry["page"]).resolve().as_uri())
                page = Page(entry, tab, shown)
                await page.look_ups()
                await page.superlatives()
                tally += page.tally
    for kind in ("look-up", "superlative", "no answer is right"):
        print(
            f"{kind}: " + ", ".join(f"{tally[kind, one]} {one}" for one in ("right", "unanswered", "wrong"))
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shown", choices=("first", "middle", "last"), default="first")
    parser.add_argument("pages", nargs="*")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.shown, arguments.pages))
