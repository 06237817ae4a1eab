"""Single values on detail pages, and reading an element."""

import pytest

from showonce.page.records import describe_value, find_value, read
from tests.support.snapshots import nodes_at, snapshot_of


async def shot(page, html):
    await page.set_content(html)
    return await snapshot_of(page)


# A page's frame, the part that holds the value, and a neighbour that is built like it.
PAGES = {
    "term": ("<dl>{}</dl>", "<dt>Home<dd>{}", "<dt>Soil<dd>Clay"),
    "row heading": ("<table>{}</table>", "<tr><th>Home<td>{}", "<tr><th>Soil<td>Clay"),
    "plain cells": ("<table>{}</table>", "<tr><td>Home<td>{}", "<tr><td>Soil<td>Clay"),
    "colon": ("<div>{}</div>", "<p>Home: <b>{}</b></p>", "<p>Soil: <b>Clay</b></p>"),
    "one line": ("<p>{}</p>", "<b>Home:</b> <i>{}</i><br>", "<b>Soil:</b> <i>Clay</i><br>"),
    "pairs": (
        "{}",
        "<div><span>Home</span><span class=v>{}</span></div>",
        "<div><span>Soil</span><span class=v>Clay</span></div>",
    ),
    "heading": ("{}", "<h2>Home</h2><p>{}</p>", "<h2>Soil</h2><p>Clay</p>"),
    "class": ("<div class=tree>{}</div>", "<p class=home>{}</p>", "<p class=soil>Clay</p>"),
    "field name": ("<form>{}</form>", "<input name=home value={}>", "<input name=soil value=Clay>"),
    "field label": (
        "<form>{}</form>",
        "<label>Home <input value={}></label>",
        "<label>Soil <input value=Clay></label>",
    ),
}


@pytest.mark.parametrize("kind", PAGES)
async def test_a_value_is_found_when_it_moves_and_never_replaced_by_its_neighbour(page, kind):
    frame, value, neighbour = PAGES[kind]
    first = await shot(page, "<h1>Ash</h1>" + frame.format(value.format("Kent") + neighbour))
    path = describe_value(next(n for n in first.nodes if "Kent" in (n.own_text, n.value)))
    moved = await shot(page, "<p>Sale</p><h1>Elm</h1>" + frame.format(neighbour + value.format("Fife")))
    assert read(find_value(moved, path), None) == "Fife"
    assert find_value(await shot(page, "<h1>Fir</h1>" + frame.format(neighbour)), path) is None


@pytest.mark.parametrize(
    "html",
    [
        "<h1>{name}</h1><p>{value}</p>",
        "<h2>{name}</h2><p>{value}</p><p>More</p>",
        "<header><h1>Shop</h1></header><div><h2>{name}</h2><span>{value}</span></div>",
        "<div><b>{name}</b><span>{value}</span></div>",
        "<h1>Tree</h1><span class=label>{name}</span><span class=price>{value}</span>",
        "<h1>Note: {value}</h1>",
        "<h1>{name}</h1><span class='badge badge-{tone}'>{value}</span><span class=badge-x>1</span>",
        "<table><tr><th>Tree<th>Home<tr><td>{name}<td>{value}</table>",
    ],
)
async def test_the_first_pages_data_is_not_taken_for_a_label(page, html):
    first = await shot(page, html.format(name="Ash", value="Kent", tone="success"))
    path = describe_value(next(node for node in first.nodes if "Kent" in node.own_text))
    assert "Ash" not in path.model_dump_json()
    later = await shot(page, html.format(name="Elm", value="Fife", tone="danger"))
    assert read(find_value(later, path), None).endswith("Fife")


@pytest.mark.parametrize(
    ("html", "attribute", "expected"),
    [
        ("<div id=x> Ash&nbsp; <span hidden>0001</span><br>tree</div>", None, "Ash tree"),
        ("<div id=x hidden><p>Ash</p><p>tree</p></div>", None, "Ash tree"),
        ("<select id=x><option>Ash<option selected value=2>Elm</select>", None, "Elm"),
        ("<input id=x type=checkbox checked>", None, "yes"),
        ("<h3 id=x><a href=ash>Ash</a></h3>", "href", "https://trees.example/all/ash"),
        ("<a href=/ash><b id=x>Ash</b></a>", "href", "https://trees.example/ash"),
        ("<p id=x><a href=ash>Ash</a><a href=elm>Elm</a></p>", "href", ""),
        ("<time id=x datetime=2020-01-02>Thursday</time>", "datetime", "2020-01-02"),
    ],
)
async def test_reading(page, html, attribute, expected):
    snapshot = await shot(page, f"<base href=https://trees.example/all/>{html}")
    [node] = await nodes_at(page, snapshot, ["#x"])
    assert read(node, attribute) == expected
