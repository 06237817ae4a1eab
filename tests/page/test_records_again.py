"""Finding a list again: on other pages, after it has changed, and telling its records apart."""

import pytest

from showonce.page.records import find_records, propose_lists
from showonce.page.snapshot import Snapshot
from tests.support.snapshots import snapshot_of


async def shot(page, html):
    await page.set_content(html)
    return await snapshot_of(page)


def propose(snapshot, text="Ash", **options):
    return propose_lists(snapshot, [next(n for n in snapshot.nodes if n.own_text == text)], **options)[0]


def texts(records):
    return records and [record.text for record in records]


SIDE = "<aside><ul class=trees><li>Oak<li>Yew</ul></aside>"


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("<p>Sale!</p><div id=found><div><ul class=trees><li>Fir</ul></div></div>", ["Fir"]),
        ("<div id=found><ul class=trees></ul></div>", []),
        ("<div id=found><p>No results for yew.</p></div>", []),
        ("<div id=found><ul class=trees><p>Loading…</p></ul></div>", None),
        ("<h1>Server error</h1>", None),
    ],
)
async def test_an_empty_list_differs_from_a_vanished_one(page, later, expected):
    shape = propose(await shot(page, f"<div id=found><ul class=trees><li>Ash<li>Elm</ul></div>{SIDE}")).shape
    assert texts(find_records(await shot(page, later + SIDE), shape)) == expected


async def test_a_row_that_says_there_is_nothing_is_no_record(page):
    table = "<table><tr><th>Tree<th>Age{}</table>"
    shape = propose(await shot(page, table.format("<tr><td>Ash<td>1<tr><td>Elm<td>2"))).shape
    assert find_records(await shot(page, table.format("<tr><td colspan=2>Nothing here")), shape) == []


async def test_a_list_is_not_mistaken_for_its_twin(page):
    lists = "<h2>Open ({})</h2><ul>{}</ul><h2>Done</h2><ul>{}</ul>"
    shape = propose(await shot(page, lists.format(2, "<li>Ash<li>Elm", ""))).shape
    assert texts(find_records(await shot(page, lists.format(1, "<li>Elm", "<li>Ash")), shape)) == ["Elm"]
    assert find_records(await shot(page, lists.format(0, "", "<li>Ash<li>Elm")), shape) == []


async def test_a_list_in_a_frame_is_found_there(page):
    await page.set_content("<ul><li>Oak<li>Yew</ul><iframe srcdoc='<ul><li>Ash<li>Elm</ul>'></iframe>")
    snapshot = Snapshot([(await snapshot_of(frame)).raw[0] for frame in page.frames])
    assert texts(find_records(snapshot, propose(snapshot).shape)) == ["Ash", "Elm"]


@pytest.mark.parametrize(
    ("html", "filtered", "expected"),
    [
        ("<ul><li>Ash<li>Elm<li hidden>Fir</ul>", False, ["Ash", "Elm", "Fir"]),
        ("<ul><li>Ash<li>Elm<li hidden>Fir</ul>", True, ["Ash", "Elm"]),
        ("<ul><li>Ash<li hidden>Elm<li>Fir<li hidden>Oak</ul>", False, ["Ash", "Fir"]),
        ("<input value=as><ul><li>Ash<li>Aspen<li hidden>Fir</ul>", False, ["Ash", "Aspen"]),
        ("<input value=as><ul><li>Ash<li hidden>Aspen</ul>", False, ["Ash", "Aspen"]),
        ("<ul><li>Ash<li>Elm<li hidden class=template>Name</ul>", False, ["Ash", "Elm"]),
    ],
)
async def test_folded_records_count_and_filtered_ones_do_not(page, html, filtered, expected):
    snapshot = await shot(page, html)
    assert texts(find_records(snapshot, propose(snapshot, filtered=filtered).shape)) == expected


@pytest.mark.parametrize(
    "item",
    [
        "<li data-id={id}><b>{name}</b> {state}</li>",
        "<li><input type=checkbox value={id}><b>{name}</b> {state}</li>",
        "<li id=row-{place}><a href=/trees/{id}>{name}</a> {state}</li>",
        "<li id=row-{place}><a href=/kinds/{kind}>tree</a><b>{name}</b></li>",
    ],
)
async def test_keys_last_while_the_list_shrinks_and_reorders(page, item):
    def html(names, state):
        rows = (
            item.format(id=ord(n[0]), name=n, state=state, place=p, kind=n < "F") for p, n in enumerate(names)
        )
        return f"<ul>{''.join(rows)}</ul>"

    best = propose(await shot(page, html(["Ash", "Elm", "Fir"], "open")))
    ash, elm, fir = (record.key for record in best.records)
    assert len({ash, elm, fir}) == 3
    assert [r.key for r in find_records(await shot(page, html(["Fir", "Elm"], "done")), best.shape)] == [
        fir,
        elm,
    ]


@pytest.mark.parametrize(
    "place", ["data-index={n}", "style='position:absolute;top:{n}00px'", "style=height:100px"]
)
async def test_equal_records_of_a_scrolling_list_keep_their_own_positions(page, place):
    rows = "".join(f"<div class=row {place.format(n=n)}>Ash</div>" for n in range(4))
    scroller = "<div id=s style='height:150px;overflow:auto;position:relative'>"
    best = propose(await shot(page, f"{scroller}<div style='height:900px'>{rows}</div></div>"))
    before = [record.position for record in best.records]
    await page.evaluate("s.scrollTop = 130")
    assert [record.position for record in find_records(await snapshot_of(page), best.shape)] == before
    assert len(set(before)) == 4
