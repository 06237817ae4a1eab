import pytest

from showonce.page.pager import find_pager, stated_total
from showonce.page.records import propose_lists
from tests.support.snapshots import snapshot_of

LIST = "<ul id=list><li>Ash<li>Elm<li>Fir</ul>"
CAROUSEL = "<div class=carousel><button aria-label=Next>›</button></div>"


async def listing(page, html):
    """The page, served as the second of its list, and the list's records."""
    body = f"<title>Trees</title><main>{html if LIST in html else LIST + html}</main>"
    await page.route("**/*", lambda route: route.fulfill(body=body, content_type="text/html; charset=utf-8"))
    await page.goto("http://trees.test/all?page=2")
    snapshot = await snapshot_of(page)
    return snapshot, propose_lists(snapshot, [next(n for n in snapshot.nodes if n.own_text == "Ash")])[
        0
    ].records


@pytest.mark.parametrize(
    ("html", "kind"),
    [
        ("<a href=?page=1>Previous</a> <a id=x href=?page=3>Next</a>", "next"),
        ("<a id=x href=/b>Nächste Seite »</a>", "next"),
        ("<a id=x href=/b>下一页</a>", "next"),
        ("<a id=x href=/b rel=next>Onward</a>", "next"),
        ("<a id=x href=?_next=abc>Next page</a>", "next"),
        ("<button id=x aria-label='Go to next page'><svg></svg></button>", "next"),
        (
            "<div class=pager><button><i class=chevron-left></i></button><button id=x>"
            "<i class=chevron-right></i></button></div>",
            "next",
        ),
        (
            "<p><a href=?page=1>1</a> 2 <a href=?page=3>3</a> "
            "<a id=x href=?page=3>›</a> <a href=?page=9>»</a></p>",
            "next",
        ),
        (
            "<p><a href=?page=1>1</a> 2 <a id=x href=?page=3>3</a> "
            "<a href=?page=9>9</a> <a href=?page=9>»</a></p>",
            "number",
        ),
        (
            "<p class=paginator><a href=?p=1>1</a> <span>2</span> <a id=x href=?p=3>3</a> 250 trees</p>",
            "number",
        ),
        (
            "<nav><button>1</button><button aria-current=page>2</button><button id=x>3</button></nav>",
            "number",
        ),
        ("<p><a href=?p=1>1</a> 2 <a id=x href=?p=3>3</a> <a hidden href=?p=3>Next</a></p>", "number"),
        ("<p><a href=?p=1>1</a> 2 <a href=?p=3>3</a> <a id=x href=?p=3>Áfram</a></p>", "next"),
        ("<button id=x>Load 20 more</button>", "more"),
        (
            f"{CAROUSEL}<a href=/oak rel=next>Next article</a><div class=pager><a id=x href=/b>›</a></div>",
            "next",
        ),
        (
            f"<section><ol><li>Oak</ol><a href=?o=2>Next</a></section>"
            f"<section>{LIST}<a id=x href=?t=2>Next</a></section>"
            "<section><a href=?y=2>Next</a></section>",
            "next",
        ),
    ],
)
async def test_the_way_to_more_records_is_found(page, html, kind):
    snapshot, records = await listing(page, html)
    pager = find_pager(snapshot, near=[node for record in records for node in record.nodes])
    assert (pager.node.attrs.get("id"), pager.kind) == ("x", kind)


@pytest.mark.parametrize(
    "html",
    [
        "",
        CAROUSEL,
        "<button disabled>Next</button>",
        "<ul class=pagination><li class=disabled><a href=#>Next</a></ul>",
        "<a aria-disabled=true href=?page=3>Next</a>",
        "<a href=?page=2>Next</a>",
        "<a href=?page=1>Next</a>",
        "<p><a href=/a>1</a> <b>2</b> <a href=/a>Next</a></p>",
        "<p class=paginator><a href=?p=1>1</a> <span>2</span></p>",
        "<button hidden>Load more</button>",
        "<p><a href=?page=1>Previous</a> <a>Next</a></p>",
        "<a href=/shrubs>View more</a>",
        "<button hidden>Next</button>",
        "<aside><button>Show more</button></aside>",
        "<a href=?month=5 title='Next month'>»</a>",
    ],
)
async def test_the_last_page_has_no_pager(page, html):
    snapshot, _ = await listing(page, html)
    assert find_pager(snapshot) is None


@pytest.mark.parametrize(
    ("html", "total"),
    [
        ("<p>Showing <b>4</b>–<b>6</b> of <b>134</b></p>", 134),
        ("<p>Showing 1 to 3 of 1,204 entries (filtered from 9,000 total entries)</p>", 1204),
        ("<p>Showing 3 of 40</p>", 40),
        ("<h3>1,204 rows where kind = 2</h3>", 1204),
        ("<p>1 204 résultats</p>", 1204),
        ("<p><a href=?p=1>1</a> <span>2</span> 250 trees <a href=?all>Show all</a></p>", 250),
        ("<p>Page 2 of 7</p>", None),
        ("<p>1-20 of 134</p>", None),
        ("<p>About 1,200 results</p>", None),
        ("<p>1,000+ results</p>", None),
        ("<p>20 results per page</p>", None),
        ("<p>12 items in your cart</p><p>99 reviews</p>", None),
        ("<p>12 trees are ill</p>", None),
        ("<p>40 results</p><p>50 results</p>", None),
        ("<input value=a><p>250 trees</p>", None),
    ],
)
async def test_a_total_is_stated_only_when_it_is_clear(page, html, total):
    assert stated_total(*await listing(page, html)) == total


async def test_a_menu_does_not_take_the_pager_or_the_total_of_the_list_beside_it(page):
    cards = "<div class=card><img><h3><a href=/oak>Oak</a></h3><p>$4</p></div>" * 3
    snapshot, menu = await listing(page, f"<div><p>126 results</p>{cards}<a href=?page=3>Next</a></div>")
    assert find_pager(snapshot, near=[record.nodes[0] for record in menu]) is None
    assert stated_total(snapshot, menu) is None


async def test_a_grid_declares_its_total_with_its_header_row(page):
    await page.set_content(
        "<table aria-rowcount=501><tr><th>Tree<th>Age<tr><td>Ash<td>1<tr><td>Elm<td>2</table>"
    )
    snapshot = await snapshot_of(page)
    assert stated_total(snapshot, propose_lists(snapshot, [snapshot.nodes[-1]])[0].records) == 500
