"""What is left out for speed, and the pages on which it must not be."""

import itertools

import pytest

import showonce
from tests.apps.support.web import Reply, redirect
from tests.support.jobs import statuses, taught
from tests.support.sites import box, field, form, site, table, types

PEOPLE = table("Name|City", "Ada|Ely", "Bo|Rye", "Cy|Looe", "Di|Deal")
FIELDS = field("Name") + field("City")
ENTERS = types(Name="{Name}", City="{City}")


def in_place(after="form.reset()", *, more="", said="`${sent.name} was added.`"):
    """A form that is saved by a script, and then does `after`."""
    return f"""{form(FIELDS, more)}<p role=status></p><script>
        const form = document.forms[0];
        let remembered = {{}};
        form.onsubmit = async (event) => {{
          event.preventDefault();
          const filled = [...new FormData(form)].filter(([, value]) => value);
          const sent = (remembered = {{...remembered, ...Object.fromEntries(filled)}});
          const reply = await fetch("/api", {{method: "POST", body: new URLSearchParams(sent)}});
          if (!reply.ok) return;
          document.querySelector("[role=status]").textContent = {said};
          {after};
        }};</script>"""


async def entered(page, rows=PEOPLE):
    """What the site stored of the rows after the first, and how often it served the form for them."""
    loads = []
    with site(lambda request: loads.append(1) or (page() if callable(page) else page)) as shop:
        shop.pages["/api"] = lambda request: shop.keep(request) and Reply("{}")
        program = await taught(shop.url, rows, ENTERS)
        loads.clear()
        result = await showonce.run(program, rows, timeout_s=2)
    assert statuses(result) == ["done"] * len(rows)
    assert shop.column("name") == [row["Name"] for row in rows]
    assert shop.column("city") == [row["City"] or None for row in rows]
    return shop.stored[1:], len(loads)


async def test_a_form_that_empties_itself_is_not_loaded_after_the_second_row():
    assert (await entered(in_place()))[1] == 2


async def test_a_form_that_comes_with_the_next_number_is_loaded_for_each_row():
    numbers = itertools.count()
    stored, _ = await entered(lambda: in_place(more=field("Number", value=str(next(numbers)))))
    assert len({record["number"] for record in stored}) == 3


async def test_a_form_in_a_frame_is_loaded_for_each_row():
    async def teacher(page, row):
        await ENTERS(page.frame_locator("iframe"), row)

    inner = in_place("form.reset(); form.record.value = 7", more='<input type="hidden" name="record">')
    with site('<iframe src="/inner" height="400"></iframe>', inner=inner) as shop:
        shop.pages["/api"] = lambda request: shop.keep(request) and Reply("{}")
        assert (await showonce.run(await taught(shop.url, PEOPLE, teacher), PEOPLE)).ok
    assert shop.column("record") == [None] * 4


@pytest.mark.parametrize(
    "page",
    [
        in_place("form.reset(); form.record.value = 7", more='<input type="hidden" name="record">'),
        in_place("form.reset(); form.rush.checked = true", more=box("Rush")),
        in_place("form.reset(); document.body.append('Editing record 7')"),
        in_place(more='<input type="hidden" name="csrf_token" value="once">'),
        in_place(said="'The entry was added.'"),
    ],
    ids=["hidden value", "tick", "text", "token", "same message"],
)
async def test_a_form_that_may_not_be_as_new_is_loaded_for_each_row(page):
    stored, loads = await entered(page)
    assert loads == 3
    assert not any(record.get("record") or record.get("rush") for record in stored)


async def test_an_empty_cell_does_not_get_what_the_page_remembers_of_the_last_row():
    assert (await entered(in_place(), table("Name|City", "Ada|Ely", "Bo|Rye", "Di|Deal", "Cy|")))[1] == 3


async def test_a_row_that_the_last_one_stands_in_the_way_of_gets_a_new_page():
    covers = "document.body.insertAdjacentHTML('beforeend', '<div style=\"position:fixed;inset:0\"></div>')"
    assert (await entered(in_place(f"form.reset(); {covers}")))[1] == 3


async def test_a_form_that_is_sent_again_with_a_new_token_is_not_loaded_twice():
    numbers, tokens, said = itertools.count(), [], []

    def front(request):
        tokens.append(str(next(numbers)))
        token = f'<input type="hidden" name="csrf" value="{tokens[-1]}">'
        return f"<p role=status>{said.pop() if said else ''}</p>{form(FIELDS, token)}"

    def save(request):
        assert request.form()["csrf"] == tokens[-1]
        said.append(f"{shop.keep(request)['name']} was added.")
        return redirect("/")

    with site(front, save=save) as shop:
        program = await taught(shop.url, PEOPLE, ENTERS)
        served = len(tokens)
        assert (await showonce.run(program, PEOPLE)).ok
    assert shop.column("city") == ["Ely", "Rye", "Looe", "Deal"]
    assert len(tokens) - served == 5


NOTES_THE_POINTER = "document.forms[0].pressed.value += event.isTrusted ? 'x' : '?'"


@pytest.mark.parametrize(
    ("page", "pressed"),
    [
        ("{}", ["", ""]),
        (f'<div onmousedown="{NOTES_THE_POINTER}">{{}}</div>', ["xx", "x"]),
        (f"{{}}<script>onmousedown = (event) => {NOTES_THE_POINTER}</script>", ["xx", "x"]),
    ],
    ids=["no script", "attribute", "script"],
)
async def test_a_page_with_any_script_gets_real_clicks(page, pressed):
    async def teacher(page, row):
        await page.get_by_label("Rush").check()
        await types(Name="{Name}")(page, row)

    rows = table("Name|Rush", "Ada|yes", "Bo|yes", "Cy|no")
    with site(page.format(form(box("Rush"), field("Name"), '<input type="hidden" name="pressed">'))) as shop:
        assert (await showonce.run(await taught(shop.url, rows, teacher), rows)).ok
    assert shop.column("rush") == ["on", "on", None]
    assert [count or "" for count in shop.column("pressed")[1:]] == pressed


@pytest.mark.parametrize("limit", ['maxlength="4"', 'minlength="3"', 'pattern="[A-Z]\\w\\w"'])
async def test_a_page_without_scripts_still_keeps_its_limits(limit):
    rows = table("Name", "Ada", "Bo" if "min" in limit else "Beatrix", "Cyd")
    with site(form(field("Name", extra=limit))) as shop:
        result = await showonce.run(await taught(shop.url, rows, types(Name="{Name}")), rows, timeout_s=3)
    assert statuses(result) == ["done", "failed", "done"]
    assert shop.column("name") == ["Ada", "Cyd"]


SEARCHED_LIST = """<label>Town <input role=combobox aria-expanded=false></label><input type=hidden name=town>
<ul role=listbox></ul><script>
  const [input, town] = document.querySelectorAll("input"), list = document.querySelector("ul");
  const towns = [["1", "Ely"], ["2", "Rye"], ["3", "Looe"], ["4", "Deal"], ["5", "Deal"]];
  const show = (some) => {
    input.ariaExpanded = some.length > 0;
    list.replaceChildren(...some.map(([code, name]) => Object.assign(document.createElement("li"), {
      role: "option", textContent: name, onclick: () => { town.value = code; input.value = name; show([]); },
    })));
  };
  const open = () => list.children.length || show(towns.slice(0, 4));
  input.onclick = open;
  input.oninput = () => {
    if (OPENS) open();
    const narrow = () => show(towns.filter(([, name]) => name.includes(input.value)));
    if (list.children.length) setTimeout(narrow, 60);
  };
</script>"""


@pytest.mark.parametrize("opens_by_typing", ["true", "false"])
async def test_a_list_that_is_typed_into_unopened_is_read_only_once_it_has_narrowed(opens_by_typing):
    async def teacher(page, row):
        await page.get_by_label("Town").click()
        await page.get_by_label("Town").press_sequentially(row["Town"])
        await page.get_by_role("option", name="Rye").wait_for(state="detached")
        await page.wait_for_timeout(200)
        await page.get_by_role("option", name=row["Town"]).click()
        await page.get_by_role("button", name="Save").click()

    rows = table("Town", "Ely", "Rye", "Deal", "Looe")
    with site(form(SEARCHED_LIST.replace("OPENS", opens_by_typing))) as shop:
        result = await showonce.run(await taught(shop.url, rows, teacher), rows)
    assert statuses(result) == ["done", "done", "parked", "done"]
    assert shop.column("town") == ["1", "2", "3"]
