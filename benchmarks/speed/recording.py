"""What recording adds to an action on a page of 5,000 elements. The same script works it with and without."""

import asyncio
import time
from functools import partial

import showonce
from benchmarks.speed.launching import playwright_browser
from benchmarks.speed.turns import spread, take_turns
from tests.support.sites import site

USUAL_ACTIONS, ELEMENTS = 20, 5000
FIELDS = 20
PAUSES_S = {"half a second apart, as a person's": 0.5, "one on the heels of another": 0}
_ROW = "<tr><td>Order {0}<td>Customer {0}<td><span class=state>Open</span><td><a href='/{0}'>Details</a>"
PAGE = f"""<style>.dark td {{ color: #234 }} td {{ padding: 2px 8px }}</style>
<form>{"".join(f"<label>Field {n} <input id=f{n}></label>" for n in range(FIELDS))}</form>
<button id=count onclick="counter.textContent++">Count</button> <output id=counter>0</output>
<button id=add onclick="rows.insertRow(0).insertCell().append('New'); counter.textContent++">Add</button>
<button id=style onclick="document.body.classList.toggle('dark'); counter.textContent++">Restyle</button>
<button id=draw onclick="rows.innerHTML += ''; counter.textContent++">Redraw</button>
<table><tbody id=rows>{"".join(map(_ROW.format, range(-(-ELEMENTS // 7))))}</table>"""


async def _fill(page, number):
    await page.locator(f"#f{number % FIELDS}").fill(f"Value {number}")


async def _click(button, page, number):
    await page.locator(button).click()


ACTIONS = {
    "filling a field": _fill,
    "a click that changes one text": partial(_click, "#count"),
    "a click that moves every row": partial(_click, "#add"),
    "a click that restyles the page": partial(_click, "#style"),
    "a click that draws every row anew": partial(_click, "#draw"),
}


async def _timed(page, act, count, pause_s):
    """The mean ms of `count` actions. One more comes first, and pays for Playwright's own scripts."""
    await act(page, 0)
    spent_s = 0
    for number in range(1, count + 1):
        await asyncio.sleep(pause_s)
        began = time.perf_counter()
        await act(page, number)
        if pause_s or number == count:
            # This waits for whatever the action has left the page to do.
            clicks = int(await page.locator("#counter").inner_text())
        spent_s += time.perf_counter() - began
    assert clicks == (0 if act is _fill else count + 1)
    return 1000 * spent_s / count


async def alone(browser, url, act, count, pause_s):
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.goto(url)
        return await _timed(page, act, count, pause_s)


async def recorded(browser, url, act, count, pause_s):
    async with await browser.new_context() as context:
        page = await context.new_page()
        async with showonce.teach(url, page=page) as demo:
            cost = await _timed(page, act, count, pause_s)
    states = [event.snapshot for event in demo.trace.events if event.snapshot]
    assert len(states) >= count + 1, "An action was not recorded."
    assert all(len(state.nodes) >= ELEMENTS for state in states), "A part of the page was not recorded."
    return cost


async def measure(options, folder):
    async with playwright_browser() as browser:
        with site(PAGE) as served:
            for pace, pause_s in PAUSES_S.items():
                print(f"Recording on a page of {ELEMENTS:,} elements: ms added to actions {pace}", flush=True)
                for title, act in ACTIONS.items():
                    arguments = browser, served.url, act, options.rows or USUAL_ACTIONS, pause_s
                    sides = {side: partial(side, *arguments) for side in (alone, recorded)}
                    costs = await take_turns(sides, options.turns or 2)
                    added = spread(
                        one - other for one, other in zip(costs[recorded], costs[alone], strict=True)
                    )
                    print(f"  {title:<36}{added:<18}without recording {spread(costs[alone])}", flush=True)
