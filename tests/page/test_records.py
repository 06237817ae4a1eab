"""Proposing a list from one pick, and reading its fields."""

import pytest

from showonce.page.records import describe_field, fields_of, find_field, find_records, propose_lists, read
from tests.support.snapshots import snapshot_of

NAMES = ["Ash", "Birch", "Cedar", "Damson", "Elm", "Fir"]


def each(template, names=NAMES):
    return "".join(template.format(name=name, n=NAMES.index(name) + 1) for name in names)


async def shot(page, html):
    await page.set_content(html)
    return await snapshot_of(page)


def saying(snapshot, text):
    return next(node for node in snapshot.nodes if node.own_text == text)


def values(records, path):
    return [found and read(found, None) for found in (find_field(record, path) for record in records)]


async def scrape(page, html, *texts, then=None):
    """Pick these texts on one page, and read their fields there or on another."""
    snapshot = await shot(page, html)
    picked = [saying(snapshot, text) for text in texts]
    best = propose_lists(snapshot, picked)[0]
    assert find_records(snapshot, best.shape) == best.records
    own = next(record for record in best.records if record.holds(picked[-1]))
    paths = [describe_field(best.records, own, node) for node in picked]
    records = find_records(await shot(page, then), best.shape) if then else best.records
    return [values(records, path) for path in paths]


CARD = '<div class="card"><h3><a href="/{n}">{name}</a></h3><span class="price">${n}</span></div>'
ROW = "<tr><td>{name}</td><td>{n}</td></tr>"
HEAD = "<tr><th>Tree</th><th>Age</th></tr>"
LAYOUTS = {
    "plain items": f"<ul>{each('<li>{name}</li>')}</ul>",
    "bare links": f"<p>{each('<a href=/{n}>{name}</a><br>')}</p>",
    "cards beside a menu": f"<ul><li><a href=/a>Home</a><li><a href=/b>Help</a></ul>"
    f"<main>{each(CARD)}</main>",
    "rows of a grid": f"<div class=row>{each(CARD, NAMES[:4])}</div>"
    f"<div class=row>{each(CARD, NAMES[4:])}</div>",
    "pairs in a grid": "".join(f"<div class=row>{each(CARD, NAMES[n : n + 2])}</div>" for n in (0, 2, 4)),
    "cards in table cells": "<table>"
    + "".join(f"<tr>{each(f'<td>{CARD}</td>', NAMES[n : n + 3])}</tr>" for n in (0, 3))
    + "</table>",
    "groups under headings": "".join(
        f"<section><h2>Group</h2><ul>{each('<li><a href=/{n}>{name}</a></li>', names)}</ul></section>"
        for names in (NAMES[:1], NAMES[1:4], NAMES[4:])
    ),
    "headings between items": f"<h2>Old</h2>{each(CARD, NAMES[:3])}<h2>New</h2>{each(CARD, NAMES[3:])}",
    "an advert of the same class": f"<main>{each(CARD, NAMES[:2])}<div class=card><a href=/x><img></a>"
    f"<p>Buy now</p></div>{each(CARD, NAMES[2:])}</main>",
    "an advert among plain items": f"<ul>{each('<li>{name}</li>', NAMES[:3])}<li class=ad>Buy</li>"
    f"{each('<li>{name}</li>', NAMES[3:])}</ul>",
    "stripes and states": "<ul>"
    + "".join(
        f'<li class="{kind}"><b>{name}</b> <i>tree</i></li>'
        for name, kind in zip(
            NAMES, ["odd first", "even", "light", "dark active", "odd", "last"], strict=True
        )
    )
    + "</ul>",
    "a class for each record": each(
        '<article class="post-{n}000 css-{n}x{n}y"><h2>{name}</h2><p>..</p></article>'
    ),
    "rows of like cells": each(
        "<div class=r><div class=c>{name}</div><div class=c>Kent</div><div class=c>{n}</div></div>"
    ),
    "cards of like lines": each("<div><p>{name}</p><p>Kent</p><p>{n} years</p></div>"),
    "labelled lines": each("<ul><li><b>Name:</b> <i>{name}</i></li><li><b>Age:</b> <i>{n}</i></li></ul>"),
    "a small table each": each("<table><tr><th>Name<td>{name}<tr><th>Age<td>{n}<tr><th>Home<td>Kent</table>"),
    "rows of links": each("<div><p><a href=/trees/{n}>{name}</a></p><p><a href=/edit/{n}>Edit</a></p></div>"),
    "some links in bold": each("<p><a href=/{n}>{name}</a></p>", NAMES[:2])
    + each("<p><b><a href=/{n}>{name}</a></b></p>", NAMES[2:]),
    "a table for each year": "".join(
        f"<h2>{year}</h2><table>{HEAD}{each(ROW, names)}</table>"
        for year, names in ((2020, NAMES[:3]), (2021, NAMES[3:]))
    ),
    "terms": f"<dl>{each('<dt>{n}</dt><dd>{name}</dd>')}</dl>",
    "two rows each": f"<table>{each('<tr><td>{n}<td>x<tr><td colspan=2>{name}')}</table>",
    "a body each": f"<table><thead>{HEAD}</thead>{each(f'<tbody>{ROW}</tbody>')}</table>",
    "repeated headers, dividers and a total": f"<table>{HEAD}{each(ROW, NAMES[:3])}{HEAD}"
    f"<tr><td colspan=2>Advert</td></tr>{each(ROW, NAMES[3:])}<tr><td>Total</td><td>21</td></tr></table>",
    "a header of ordinary cells": f"<table><tr><td>Tree</td><td>Age</td></tr>{each(ROW)}</table>",
    "a header of divs": "<div><div class='r head'><span>Tree</span><span>Age</span></div>"
    f"{each('<div class=r><span>{name}</span><span>{n}</span></div>')}</div>",
    "an ARIA grid": "<div role=grid><div role=row><b role=columnheader>Tree</b>"
    "<b role=columnheader>Age</b></div>"
    f"{each('<div role=row><i role=gridcell>{name}</i><i role=gridcell>{n}</i></div>')}</div>",
    "a grid without rows": "<div style='display:grid;grid-template-columns:1fr 1fr'><div>Tree</div>"
    "<div>Age</div>"
    f"{each('<div>{name}</div><div>{n}</div>')}</div>",
    "shadow roots": f"<main>{each('<x-tree title={name}></x-tree>')}</main><script>"
    "for (const el of document.querySelectorAll('x-tree'))"
    " el.attachShadow({mode: 'open'}).innerHTML = `<h3>${el.title}</h3><p>tree</p>`</script>",
    "a folded end": f"<main>{each(CARD, NAMES[:3])}<div hidden>{each(CARD, NAMES[3:])}</div></main>",
    "closed details": "".join(
        f"<details {state}><summary>Group</summary>{each(CARD, names)}</details>"
        for state, names in (("open", NAMES[:3]), ("", NAMES[3:]))
    ),
    "a copy for small screens": f"<div class=list>{each(CARD)}</div>"
    f"<div class=list hidden>{each(CARD)}</div>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_one_pick_in_any_record_finds_them_all(page, layout):
    for name in ("Ash", "Cedar"):
        assert await scrape(page, LAYOUTS[layout], name) == [NAMES]


async def test_a_missing_field_or_a_badge_shifts_nothing(page):
    html = """<ul>
        <li><b>Ash</b><span>Kent</span><span>$4</span><span>3 left</span></li>
        <li><b>Birch</b><span>$5</span><span>1 left</span></li>
        <li><span class=badge>New</span><b>Cedar</b><span>Fife</span><span>$6</span><span>9 left</span></li>
        <li><b>Elm</b><span>Devon</span><span>2 left</span></li></ul>"""
    assert await scrape(page, html, "Kent", "$4", "3 left") == [
        ["Kent", None, "Fife", "Devon"],
        ["$4", "$5", "$6", None],
        ["3 left", "1 left", "9 left", "2 left"],
    ]


async def test_a_price_is_not_confused_with_the_old_price(page):
    html = """<div class=p><h3>Ash</h3><span class=price>$4</span></div>
        <div class=p><h3>Elm</h3><span class="price old">$9</span><span class=price>$5</span></div>
        <div class=p><h3>Fir</h3><span class=price>$6</span></div>"""
    assert await scrape(page, html, "$4") == [["$4", "$5", "$6"]]
    assert await scrape(page, html, "$9") == [[None, "$9", None]]


async def test_labelled_fields_go_by_their_label(page):
    html = """<div><h3>Ash</h3><dl><dt>Home<dd>Kent<dt>Soil<dd>Clay</dl></div>
        <div><h3>Elm</h3><dl><dt>Soil<dd>Sand</dl></div>
        <div><h3>Fir</h3><dl><dt>Soil<dd>Peat<dt>Home<dd>Fife</dl></div>"""
    assert await scrape(page, html, "Kent") == [["Kent", None, "Fife"]]


async def test_a_record_of_several_siblings_may_lack_one(page):
    html = """<main><h3>Ash</h3><p class=home>Kent</p><p class=note>Tall</p><h3>Elm</h3><p class=note>Rare</p>
        <h3>Fir</h3><p class=home>Fife</p><p class=note>Green</p><h3>Oak</h3><p class=home>Devon</p>
        <p>Prices include tax.</p></main>"""
    assert await scrape(page, html, "Kent") == [["Kent", None, "Fife", "Devon"]]
    assert await scrape(page, html, "Elm", "Rare") == [
        ["Ash", "Elm", "Fir", "Oak"],
        ["Tall", "Rare", "Green", None],
    ]


async def test_columns_go_by_heading_when_reordered_or_gone(page):
    first = "<table id=t><tr><th>Tree<th>Age<th>Home<tr><td>Ash<td>1<td>Kent<tr><td>Elm<td>2<td>Fife</table>"
    later = "<table id=t><tr><th>Home ▲<th>Tree<tr><td>Devon<td>Oak</table>"
    assert await scrape(page, first, "Ash", "1", "Kent", then=later) == [["Oak"], [None], ["Devon"]]


async def test_spanning_cells_serve_every_row_and_column_they_cover(page):
    html = """<table><tr><th rowspan=2>Home<th colspan=2>Tree<tr><th>Name<th>Age
        <tr><td rowspan=2>Kent<td>Ash<td>1<tr><td>Elm<td>2<tr><td>Fife<td>Fir<td>3</table>"""
    assert await scrape(page, html, "Kent", "Elm") == [["Kent", "Kent", "Fife"], ["Ash", "Elm", "Fir"]]
    snapshot = await snapshot_of(page)
    records = propose_lists(snapshot, [saying(snapshot, "Ash")])[0].records
    assert list(fields_of(records)) == ["Home", "Tree / Name", "Tree / Age"]


async def test_generated_class_names_may_change(page):
    card = (
        '<div class="css-1a{0}2b"><p class="css-9z{0}8y">{{name}}</p><p class="css-7q{0}6r">{{n}}</p></div>'
    )
    first, later = (f"<main id=trees>{each(card.format(build))}</main>" for build in "ab")
    assert await scrape(page, first, "Birch", then=later) == [NAMES]


async def test_a_list_of_one_record_is_proposed_and_grows(page):
    for frame, item in ((f"<table>{HEAD}%s</table>", ROW), ("<div id=results>%s</div>", CARD)):
        assert await scrape(page, frame % each(item, ["Ash"]), "Ash", then=frame % each(item)) == [NAMES]


async def test_nothing_is_proposed_where_nothing_repeats(page):
    snapshot = await shot(page, "<h1>Ash</h1><p>A tree.</p>")
    assert propose_lists(snapshot, [saying(snapshot, "Ash")]) == []


async def test_including_and_excluding_change_the_list(page):
    html = "<ul><li>All<li>Ash<li class=sold>Elm<li>Fir</ul><ol><li>Oak<li>Yew</ol>"
    snapshot = await shot(page, f"<main>{html}</main>")

    def texts(**examples):
        nodes = {key: [saying(snapshot, text) for text in texts] for key, texts in examples.items()}
        best = propose_lists(snapshot, [saying(snapshot, "Ash")], **nodes)[0]
        assert find_records(snapshot, best.shape) == best.records
        return " ".join(record.text for record in best.records)

    assert texts() == "All Ash Elm Fir"
    assert texts(exclude=["Elm", "All"]) == "Ash Fir"
    assert texts(include=["Yew"]) == "All Ash Elm Fir Oak Yew"


@pytest.mark.parametrize(
    "outer",
    [
        "<div class=order><h3>{}</h3><ul>{}</ul></div>",
        "<div class=order><h3>{}</h3>{}</div>",
        "<h3>{}</h3><ul>{}</ul>",
    ],
)
async def test_an_inner_list_is_relative_to_its_outer_record(page, outer):
    groups = {"One": NAMES[:2], "Two": NAMES[2:3], "Three": [], "Four": NAMES[3:]}
    snapshot = await shot(
        page, "".join(outer.format(k, each("<li>{name}</li>", v)) for k, v in groups.items())
    )
    orders = propose_lists(snapshot, [saying(snapshot, "One")])[0].records
    shape = propose_lists(snapshot, [saying(snapshot, "Ash")], scope=orders[0].nodes)[0].shape
    inner = [find_records(snapshot, shape, scope=order.nodes) for order in orders]
    assert [[record.text for record in records] for records in inner] == list(groups.values())


async def test_fields_are_named_by_label_or_class(page):
    html = each("<li><h3>{name}</h3><span class=unit-price>${n}</span><p>Home: <b>Kent {n}</b></p></li>")
    snapshot = await shot(page, f"<ul>{html}</ul>")
    records = propose_lists(snapshot, [saying(snapshot, "Ash")])[0].records
    fields = {name: values(records, path)[1] for name, path in fields_of(records).items()}
    assert fields == {"title": "Birch", "unit price": "$2", "Home": "Kent 2"}


async def test_a_shape_holds_none_of_the_data(page):
    item = '<li id="{name}" class="tree {name}"><a href="/{name}" class="link {name}">{name}</a></li>'
    snapshot = await shot(page, f"<ul>{each(item)}</ul>")
    best = propose_lists(snapshot, [saying(snapshot, "Ash")])[0]
    path = describe_field(best.records, best.records[0], saying(snapshot, "Ash"))
    assert "Ash" not in best.shape.model_dump_json() + path.model_dump_json()
