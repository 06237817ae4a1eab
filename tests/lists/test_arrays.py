"""A line of a form for each element of an array in the row."""

import json

import pytest

from showonce.engine.inputs import Inputs
from showonce.engine.job import check_row
from showonce.engine.stops import Parked
from showonce.program import file
from tests.apps.support.web import Reply
from tests.lists import sites

ROWS = [
    {"Order": "A-17", "Lines": [{"Item": "Tea", "Count": "12", "Note": ""},
                                {"Item": "Jam", "Count": "7", "Note": "red"}]},
    {"Order": "B-28", "Lines": [{"Item": "Egg", "Count": "30", "Note": "brown"}]},
    {"Order": "C-39", "Lines": [{"Item": item, "Count": "5", "Note": ""} for item in ("Jam", "Egg", "Tea")]},
]  # fmt: skip
FORM = """<label>Order <input id=order></label><div id=lines></div>
<button onclick=add()>Add line</button> <button onclick=save()>Save</button><p role=status id=said></p>"""
SCRIPT = """const kept = [], names = ['Item', 'Count', 'Note'];
const draw = () => lines.insertAdjacentHTML('beforeend', '<p>' + names.map(name =>
  `<label>${name}${idiom == 'numbered' ? ' ' + (lines.children.length + 1) : ''} <input></label>`).join(''));
const read = line => Object.fromEntries(
  names.map((name, at) => [name, line.querySelectorAll('input')[at].value]));
function add() {
  if (idiom != 'one set of fields') return draw();
  kept.push(read(lines)); lines.querySelectorAll('input').forEach(field => field.value = '');
}
async function save() {
  const Lines = idiom == 'one set of fields' ? kept : [...lines.children].map(read);
  await fetch('/save', {method: 'POST', body: JSON.stringify({Order: order.value, Lines})});
  said.textContent = 'Saved.';
}
if (idiom != 'no line at first') draw();"""


def serve(site, body, script):
    def save(request):
        site.received.append(request.json())
        return Reply()

    site.routes |= {"/": lambda request: sites.html(body, script), "/save": save}


async def save(page):
    await page.get_by_role("button", name="Save").click()
    await page.get_by_text("Saved.").wait_for()


@pytest.mark.parametrize(
    ("idiom", "shown"),
    [("one line at first", 0), ("numbered", 0)]
    + [(idiom, shown) for idiom in ("no line at first", "one set of fields") for shown in (0, 1)],
)
async def test_each_element_gets_a_line(job, site, idiom, shown):
    serve(site, FORM, f"const idiom = '{idiom}'; {SCRIPT}")
    add = job.page.get_by_text("Add line")
    async with job.teach(ROWS) as demo:
        demo.show_row(shown)
        await job.page.get_by_label("Order").fill(demo.row["Order"])
        for number, line in enumerate(json.loads(demo.row["Lines"])):
            if idiom == "no line at first" or (number and idiom != "one set of fields"):
                await add.click()
            for name in filter(line.get, line):
                await job.page.get_by_label(name).last.fill(line[name])
            if idiom == "one set of fields":
                await add.click()
        await save(job.page)

    await job.records(ROWS)

    assert sorted(site.received, key=lambda order: order["Order"]) == ROWS


async def test_each_element_chooses_a_record_to_click_in(job, site):
    rows = [{"Order": row["Order"], "Items": [line["Item"] for line in row["Lines"]]} for row in ROWS]
    goods = "".join(
        f"<li><span>{one}</span> <button onclick=Items.push('{one}')>Add</button>"
        for one in ("Tea", "Jam", "Egg")
    )
    script = """const Items = []; const save = async () => {
      await fetch('/save', {method: 'POST', body: JSON.stringify({Order: order.value, Items})});
      said.textContent = 'Saved.'; };"""
    serve(site, FORM.replace("<div id=lines></div>", f"<ul>{goods}</ul>"), script)
    async with job.teach(rows) as demo:
        await job.page.get_by_label("Order").fill(demo.row["Order"])
        for item in json.loads(demo.row["Items"]):
            await job.page.locator("li", has_text=item).get_by_role("button").click()
        await save(job.page)

    await job.records(rows)

    assert site.received == rows


def test_a_key_that_no_shown_element_filled_parks_its_row():
    program = file.loads("""
showonce: 1
steps: [{for_each_of: Lines, steps: [{fill: Item, with: "{Lines.Item}"}]}]
columns: {unused: [Lines.Id]}
""")
    check_row(program, Inputs({"Lines": json.dumps([{"Item": "Tea", "Id": "7", "Note": ""}])}))
    with pytest.raises(Parked, match=r"Lines\.Note"):
        check_row(program, Inputs({"Lines": json.dumps([{"Item": "Tea"}, {"Item": "Jam", "Note": "red"}])}))
