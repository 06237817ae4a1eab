"""Teaching sentences in a browser, and what the site then gets for other sentences."""

import asyncio
from contextlib import contextmanager

import pytest

import showonce
from tests.support.jobs import command
from tests.support.sites import field, form, select, site

TOPPINGS = "".join(
    f'<label><input type="checkbox" name="{name}"> {name.title()}</label>'
    for name in ("ham", "olives", "egg", "corn")
)
ORDER = form(
    field("Customer"),
    field("Quantity", "number"),
    field("Day", "date"),
    select("Size", ["Small", "Large"]),
    f"<fieldset><legend>Toppings</legend>{TOPPINGS}</fieldset>",
    field("Note"),
)
SEND = "<script>send = (what) => fetch('/log', {method: 'POST', body: new URLSearchParams({what})})</script>"


@contextmanager
def logging(front, **pages):
    """A site that stores what its pages `send`."""
    with site(front, log=lambda request: made.keep(request) and "ok", **pages) as made:
        yield made


async def shown(page, url, instruction, teacher, extend=None):
    await page.goto(url)
    async with showonce.teach(page=page, instruction=instruction, extend=extend) as demo:
        await teacher(demo.page)
        return await demo.finish()


async def done(page, url, programs, instruction):
    await page.goto(url)
    return await showonce.do(programs, instruction, page=page, timeout_s=5)


def clicks(*selectors):
    async def teacher(page):
        for selector in selectors:
            await page.click(selector)

    return teacher


def orders(note=""):
    async def teacher(page):
        await page.get_by_label("Customer").fill("Ada Lovelace")
        await page.get_by_label("Quantity").fill("2")
        await page.get_by_label("Day").fill("2031-03-25")
        await page.get_by_label("Size").select_option("Large")
        await page.get_by_label("Ham").check()
        await page.get_by_label("Egg").check()
        if note:
            await page.get_by_label("Note").fill(note)
        await page.get_by_role("button").click()

    return teacher


async def test_values_lists_dates_and_an_optional_clause_from_the_command_line(page, tmp_path):
    said = "Order 2 large pizzas with ham and egg for Ada Lovelace on 25 March 2031"
    with site(ORDER) as shop:
        program = None
        for more, note in (("", ""), (' with the note "Ring twice"', "Ring twice")):
            async with showonce.teach(shop.url, page=page, instruction=said + more, extend=program) as demo:
                await orders(note)(demo.page)
                program = await demo.finish()
        program.save(tmp_path / "order.yaml")
        assert "Ada" not in program.text
        other = "Order 11 small pizzas with corn, olives and egg for Grace Hopper on 4 May 2031"
        assert (await command("do", f'{other} with the note "Back door"', tmp_path)).status == 0
        refused = await command("do", "Cancel the order of Grace Hopper", tmp_path)
        sheet = [{"instruction": "Order 1 large pizza with nothing for Alan on 1 June 2031"}]
        assert (await showonce.run(program, sheet, page=page)).ok
    assert (refused.status, "No program fits" in refused.output) == (1, True)
    assert shop.stored[2:] == [
        {"customer": "Grace Hopper", "quantity": "11", "day": "2031-05-04", "size": "Small"}
        | {"olives": "on", "egg": "on", "corn": "on", "note": "Back door"},
        {"customer": "Alan", "quantity": "1", "day": "2031-06-01", "size": "Large", "note": ""},
    ]


def sections(*groups):
    links = (
        "".join(f'<p><a href="#" onclick="send(this.text)">{name}</a>' for name in group) for group in groups
    )
    return SEND + "".join(
        f"<details><summary>Shelf {at}</summary>{text}</details>" for at, text in enumerate(links)
    )


async def test_it_looks_through_closed_sections_and_parks_on_namesakes(page):
    with logging(sections(["Dune", "Emma"], ["Ulysses", "Beloved"], ["Walden", "Emma"])) as library:
        program = await shown(
            page, library.url, "Borrow Ulysses", clicks("text=Shelf 0", "text=Shelf 1", "text=Ulysses")
        )
        assert (await done(page, library.url, program, "Borrow Walden")).ok
        twice = await done(page, library.url, program, "Borrow Emma")
    assert (twice.ok, library.column("what")) == (False, ["Ulysses", "Walden"])


def posts(*authors):
    def post(at, author):
        buttons = "".join(
            f"<button onclick=\"send('{verb} {at}')\">{verb}</button>" for verb in ("Like", "Hide")
        )
        return f"<article><b>{author}</b><p>Post {at}</p>{buttons}</article>"

    return SEND + "".join(post(at, author) for at, author in enumerate(authors))


async def test_a_count_of_records_and_too_few_of_them(page):
    with logging(posts("@ada", "@bob", "@ada", "@bob", "@bob", "@cy")) as feed:
        likes = clicks("article:nth-of-type(1) >> text=Like", "article:nth-of-type(3) >> text=Like")
        program = await shown(page, feed.url, 'Press "Like" on 2 posts by @ada', likes)
        assert (await done(page, feed.url, program, 'Press "Hide" on three posts by @bob')).ok
        assert not (await done(page, feed.url, program, 'Press "Hide" on 2 posts by @cy')).ok
    assert feed.column("what")[2:] == ["Hide 1", "Hide 3", "Hide 4"]


async def test_a_list_of_any_length_repeats_the_moves_for_each_item(page):
    with logging(posts("Ada", "Bob", "Cy", "Dee", "Eve")) as feed:
        hides = clicks("article:nth-of-type(1) >> text=Hide", "article:nth-of-type(3) >> text=Hide")
        program = await shown(page, feed.url, "Hide the posts of Ada and Cy", hides)
        for names in ("Eve, Bob and Dee", "Cy"):
            assert (await done(page, feed.url, program, f"Hide the posts of {names}")).ok
    assert feed.column("what")[2:] == ["Hide 4", "Hide 1", "Hide 3", "Hide 2"]


def results(request):
    number = int(request.query.get("page", "1"))
    items = "".join(
        f'<li><a href="#" onclick="send({at})">Hit {at * 7}</a>'
        for at in range(number * 3 - 2, number * 3 + 1)
    )
    return (
        f'{SEND}<ul id="hits">{items}</ul>'
        + f'<nav><a rel="next" href="/?page={number + 1}">Next</a></nav>' * (number < 3)
    )


async def test_a_place_is_counted_across_pages(page):
    with logging(results) as search:
        program = await shown(page, search.url, "Open the second result", clicks("text=Hit 14"))
        for place in ("8th", "last", "10th"):
            result = await done(page, search.url, program, f"Open the {place} result")
    assert (result.ok, search.column("what")) == (False, ["2", "8", "9"])


def wizard(request):
    step = "this.dataset.n = +this.dataset.n + 1; text.innerText = 'Part ' + this.dataset.n"
    end = f"agree.hidden = this.dataset.n < {request.query['parts']}"
    return (
        f'{SEND}<p id="text">Part 1</p><button data-n="1" onclick="{step}; {end}">Read on</button>'
        '<button id="agree" hidden onclick="send(text.innerText)">Agree</button>'
    )


async def test_a_click_is_repeated_until_the_next_thing_shows(page):
    with logging(wizard) as terms:
        teacher = clicks("text=Read on", "text=Read on", "text=Agree")
        program = await shown(page, f"{terms.url}?parts=3", "Accept the terms", teacher)
        assert (await done(page, f"{terms.url}?parts=6", program, "Accept the terms")).ok
    assert terms.column("what") == ["Part 3", "Part 6"]


def swatches(**colours):
    style = "display: inline-block; width: 30px; height: 30px; cursor: pointer"
    spans = (
        f'<span class="swatch" style="{style}; background: {paint}" onclick="send(\'{code}\')"></span>'
        for code, paint in colours.items()
    )
    return SEND + "".join(spans)


def fares(**prices):
    rows = (
        f"<tr><td>{name}<td>${price}<td><button onclick=\"send('{name}')\">Book</button>"
        for name, price in prices.items()
    )
    return f"{SEND}<table><tr><th>Train<th>Price<th></tr>{''.join(rows)}</table>"


async def test_choosing_by_colour_and_by_least(page):
    paints = swatches(a="#d32f2f", b="#1976d2", c="#388e3c")
    with logging(
        paints, one=fares(Owl=40, Lark=25, Swift=90), two=fares(Kite=120, Tern=310, Wren=99)
    ) as shop:
        colour = await shown(page, shop.url, "Take the red one", clicks(".swatch >> nth=0"))
        cheap = await shown(page, f"{shop.url}one", "Book the cheapest train", clicks("button >> nth=1"))
        assert (await done(page, shop.url, [colour, cheap], "Take the green one")).ok
        assert (await done(page, f"{shop.url}two", [colour, cheap], "Book the cheapest train")).ok
    assert shop.column("what")[2:] == ["c", "Wren"]


async def test_a_value_is_carried_from_the_line_that_the_sentence_names(page):
    def sheet(request):
        facts = "".join(
            f"<tr><th>{name}<td>{name[0]}-{request.query['n']}" for name in ("Serial", "Batch", "Model")
        )
        return f"<table>{facts}</table>" + form(field("Code"))

    async def teacher(page):
        await page.get_by_label("Code").fill("S-100")
        await page.get_by_role("button").click()

    with site(sheet) as store:
        program = await shown(page, f"{store.url}?n=100", "Register the Serial as the code", teacher)
        assert (await done(page, f"{store.url}?n=777", program, "Register the Batch as the code")).ok
    assert store.column("code") == ["S-100", "B-777"]


def types(label, text):
    async def teacher(page):
        await page.get_by_label(label).fill(text)
        await page.get_by_role("button").click()

    return teacher


async def test_the_page_chooses_between_programs_and_pages_do_not_share_a_row(page):
    with site(form(field("Tag")), people=form(field("Person"))) as app:
        tags = await shown(page, app.url, 'Add "urgent"', types("Tag", "urgent"))
        people = await shown(page, f"{app.url}people", 'Add "Ada"', types("Person", "Ada"))
        pages = [page, await page.context.new_page()]
        both = await asyncio.gather(
            *(done(one, f"{app.url}people", [tags, people], 'Add "Bo"') for one in pages)
        )
    assert [one.ok for one in both] == [True, True]
    assert app.stored[2:] == [{"person": "Bo"}] * 2


async def test_a_password_in_the_sentence_is_kept_nowhere_and_an_edit_survives_extending(page, tmp_path):
    path = tmp_path / "pin.yaml"
    with site(form(field("PIN", "password")), tags=form(field("Tag"))) as app:
        (await shown(page, app.url, 'Set the PIN to "zq81-secret"', types("PIN", "zq81-secret"))).save(path)
        path.write_text(path.read_text().replace("Set the PIN to", "Make the PIN"))
        program = await shown(
            page, f"{app.url}tags", "Add the tag urgent", types("Tag", "urgent"), extend=path
        )
        result = await done(page, app.url, program, 'Make the PIN "kk27-hidden"')
    assert app.stored[-1] == {"pin": "kk27-hidden"}
    kept = " ".join([program.text, *program.folder.traces(), repr(result)])
    assert "zq81" not in kept
    assert "kk27" not in kept


async def test_an_instruction_is_not_taught_with_rows_or_empty(page):
    for options in ({"instruction": " "}, {"instruction": "Add Ada", "rows": [{"Name": "Ada"}]}):
        with pytest.raises(showonce.BadInput, match="instruction"):
            async with showonce.teach(page=page, **options):
                pass
