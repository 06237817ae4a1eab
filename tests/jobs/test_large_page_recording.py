"""On a large page the recorder reads and sends only a part. What it records must still be the whole page."""

import json
import random

import pytest

from showonce.browser.recorder import Recorder

ROW = (
    "<tr><td>Order {0}<td><b class=more>More</b> text<td><a href='#{0}'>Open</a>"
    "<td class=menu><i>Menu</i><ul><li>Print<li>Copy</ul>"
)
PAGE = f"""<!doctype html><style>
  table {{ width: 900px; line-height: 20px }} td {{ white-space: nowrap }} h1 {{ position: fixed; right: 0 }}
  .menu ul {{ display: none; position: absolute; margin: 0 }} .open ul, .open + tr ul {{ display: block }}
  .more {{ visibility: hidden }} #all:checked ~ table .more {{ visibility: visible }}
  .big {{ font-size: 18px }}
</style><h1>Orders</h1><label id=named for=note>Note</label><input id=note><input id=all type=checkbox>
<div id=host></div><table><tbody>{"".join(map(ROW.format, range(130)))}</table>
<script>host.attachShadow({{mode: "open"}}).innerHTML = "<p>In <b>shadow</b></p>"</script>"""
CHANGES = [
    "row.remove()",
    "row.before(row.cloneNode(true))",
    "row.parentNode.prepend(row)",
    "row.classList.toggle('open')",
    "row.cells[0].firstChild.data += ' and a long addition'",
    "row.cells[1].append('tail')",
    "row.hidden = !row.hidden",
    "row.cells[2].firstChild.setAttribute('aria-disabled', 'true')",
    "row.parentNode.innerHTML += ''",
    "document.body.classList.toggle('big')",
    "document.head.insertAdjacentHTML('beforeend', '<style>i { cursor: pointer }</style>')",
    "named.append('s')",
    "note.value += 'x'",
    "all.checked = !all.checked",
    "host.shadowRoot.firstChild.append(document.createElement('br'), 'more')",
]


@pytest.mark.parametrize("pauses", [False, True])
async def test_each_recorded_state_equals_a_whole_reading_of_the_page(page, pauses):
    await page.set_content(PAGE)
    chance, events = random.Random(1), []
    async with Recorder.on(page, events, url=None, person=False) as recorder:
        for change in [*CHANGES[:1], *chance.sample(CHANGES * 2, 2 * len(CHANGES))]:
            await page.evaluate(
                f"n => {{ const row = document.querySelectorAll('tr')[n]; {change} }}", chance.randrange(120)
            )
            if pauses and chance.random() < 0.5:
                # The page is read in such a pause, and may change again before the click.
                await page.wait_for_timeout(220)
                continue
            await page.mouse.click(1260, 40)
            whole = await recorder.current_snapshot()

            pressed = next(event for event in reversed(events) if event.type == "down")
            assert len(whole.nodes) > 1000
            assert json.loads(json.dumps(pressed.snapshot.raw[0]["nodes"])) == whole.raw[0]["nodes"], change
            text = await page.evaluate(
                "document.body.innerText + '\\n' + host.shadowRoot.firstChild.innerText"
            )
            assert " ".join(pressed.glance.lines).split() == text.split(), change


async def test_red_text_is_noticed_whether_it_is_added_rewritten_or_uncovered(page):
    red = "<p style=color:red"
    await page.set_content(f"{PAGE}{red} id=empty></p><div id=cover hidden>{red}>Uncovered</p></div>")
    events = []
    async with Recorder.on(page, events, url=None, person=False) as recorder:
        await page.mouse.click(1260, 40)
        await page.evaluate(
            f"""empty.append('Rewritten'); cover.hidden = false;
            cover.insertAdjacentHTML('afterend', '{red}>Added</p>')"""
        )
        while not any(event.glance and event.glance.alarms for event in events):
            assert await recorder.wait_for_news(15)

    alarms = next(event.glance.alarms for event in events if event.glance and event.glance.alarms)
    assert [line for _, line in alarms] == ["Rewritten", "Uncovered", "Added"]
