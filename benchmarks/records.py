"""Does picking the fields of one record return every record, aligned and exact, on real pages?

Run from the repository root: python -m benchmarks.records [DATA_FOLDER]
"""

import asyncio
import json
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

import showonce
from showonce.browser.launch import browsers
from showonce.page.records import describe_field, find_field, find_records, propose_lists, read
from tests.support.snapshots import nodes_at, snapshot_of

DATA = Path(__file__).parent.parent / "../shared/data/records"


def attribute_of(field):
    return field["read"][1:] if field["read"].startswith("@") else None


def fault(entry, snapshot, elements, number, *, picks=None):
    """What goes wrong when record `number` is shown, or None. `picks` limits the picks for the list."""
    shown = {name: nodes[number] for name, nodes in elements.items() if nodes[number]}
    proposals = propose_lists(snapshot, list(shown.values())[:picks])
    if not proposals:
        return "no list"
    records = find_records(snapshot, proposals[0].shape) or []
    if len(records) != entry["count"]:
        return f"{len(records)} records of {entry['count']}"
    for name, node in shown.items():
        truth = entry["fields"][name]
        attribute = attribute_of(truth)
        try:
            path = describe_field(records, records[number], node)
        except ValueError:
            return f"{name} is outside its record"
        for place, (record, expected) in enumerate(zip(records, truth["values"], strict=True)):
            found = find_field(record, path)
            value = read(found, attribute) if found else None
            if (value or None) != (expected or None):
                return f"{name} of record {place + 1} is {value!r}, not {expected!r}"
    return None


def trials(elements, count):
    """The records to show: the first, middle and last of those that have the most fields."""
    filled = [sum(nodes[number] is not None for nodes in elements.values()) for number in range(count)]
    full = [number for number in range(count) if filled[number] == max(filled)]
    return {
        "first record": (full[0], None),
        "middle record": (full[len(full) // 2], None),
        "last record": (full[-1], None),
        "one pick": (full[0], 1),
    }


def report(pages):
    right, times_ms = {}, []
    for entry, snapshot, elements in pages:
        for trial, (number, picks) in trials(elements, entry["count"]).items():
            problem = fault(entry, snapshot, elements, number, picks=picks)
            right[trial] = right.get(trial, 0) + (problem is None)
            if problem:
                print(f"{entry['id']}, {trial}: {problem}")
        pick = next(node for nodes in elements.values() for node in nodes if node)
        start = time.perf_counter()
        propose_lists(snapshot, [pick])
        times_ms.append((time.perf_counter() - start) * 1000)
    for trial, count in right.items():
        print(f"{trial}: {count} of {len(pages)} pages exact")
    print(f"proposing: median {median(times_ms):.1f} ms, worst {max(times_ms):.1f} ms")


def timed_ms(work, repeats):
    times_ms = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times_ms.append((time.perf_counter() - start) * 1000)
    return median(times_ms)


async def report_speed(page):
    """On made-up pages, and without the snapshot, which is taken once for all who need it."""
    card = (
        "<li class=card><a href=/{0}><img></a><div><h3><a href=/{0}>Tree {0}</a></h3><p class=home>Kent</p>"
    )
    card += "<p><span class=price>${0}</span> <s>$9</s></p></div></li>"
    await page.set_content(f"<ul>{''.join(map(card.format, range(500)))}</ul>")
    cards = await snapshot_of(page)
    spent_ms = timed_ms(lambda: propose_lists(cards, [cards.nodes[-2]])[0].shape, 9)
    print(f"proposing 500 cards on a page of {len(cards.nodes):,} nodes, with the shape: {spent_ms:.1f} ms")

    for count in (1_000, 10_000):
        rows = "".join(f"<tr><td><a href=/{n}>Tree {n}</a><td>Kent<td>{n}<td>2020" for n in range(count))
        await page.set_content(f"<table><tr><th>Tree<th>Home<th>Age<th>Planted{rows}</table>")
        table = await snapshot_of(page)
        best = propose_lists(table, [table.nodes[-1]])[0]
        paths = [
            describe_field(best.records, best.records[0], cell) for cell in best.records[0].nodes[0].children
        ]
        spent_ms = timed_ms(partial(read_all, table, best.shape, paths), 3)
        print(f"finding and reading {count:,} rows of 4 cells, with their keys: {spent_ms:.0f} ms")


def read_all(snapshot, shape, paths):
    records = find_records(snapshot, shape)
    return [(record.key, [read(find_field(record, path), None) for path in paths]) for record in records]


async def taught_fault(page, url, entry, *, manner):
    """What goes wrong when a record's fields are picked through the public API and the program is run."""
    fields = entry["fields"]
    full = trials({name: field["elements"] for name, field in fields.items()}, entry["count"])
    first = full["first record"][0]
    shown = [first, *([first + 1] if manner == "two records" and first + 1 < entry["count"] else ())]
    await page.goto(url)
    async with showonce.teach(page=page) as demo:
        for number in shown:
            present = [name for name, field in fields.items() if field["elements"][number]]
            for name in present:
                every = manner == "every on all" or (manner == "every on the first" and name == present[0])
                element = page.locator(fields[name]["elements"][number])
                await demo.pick(element, name, attribute_of(fields[name]), every=every)
        program = await demo.finish()
    await page.goto(url)
    result = await showonce.run(program, page=page)
    if not result.ok or len(result.records) != entry["count"]:
        return f"{len(result.records)} records of {entry['count']} {' '.join(result.problems)}"
    for name in result.records[0]:
        if [record[name] for record in result.records] != [value or "" for value in fields[name]["values"]]:
            return f"{name} differs"
    return None


async def report_taught(page, folder, entries):
    for manner in ("every on the first", "every on all", "two records"):
        right = 0
        for entry in entries:
            problem = await taught_fault(
                page, (folder / entry["page"]).resolve().as_uri(), entry, manner=manner
            )
            right += problem is None
            if problem:
                print(f"{entry['id']}, {manner}: {problem}")
        print(f"taught and run, {manner}: {right} of {len(entries)} pages exact")


async def main(folder):
    pages = []
    async with browsers(headless=True) as source:
        page = await (await source.get()).new_page()
        for entry in json.loads((folder / "truth.json").read_text(encoding="utf-8")):
            await page.goto((folder / entry["page"]).resolve().as_uri())
            snapshot = await snapshot_of(page)
            fields = entry["fields"].items()
            elements = {name: await nodes_at(page, snapshot, field["elements"]) for name, field in fields}
            pages.append((entry, snapshot, elements))
        await report_taught(page, folder, [entry for entry, _, _ in pages])
        report(pages)
        await report_speed(page)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if len(sys.argv) > 1 else DATA))
