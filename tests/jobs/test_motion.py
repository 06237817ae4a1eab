"""Buttons that are on the move when they are to be clicked."""

import pytest

import showonce
from tests.apps.support.web import Reply
from tests.support.jobs import statuses, taught
from tests.support.sites import field, form, site, table, types

ROWS = table("Name", "Ada", "Bo", "Cyd")
MOTIONS = {
    "pushed away by the press": """
        button.onmousedown = () => button.parentNode.style.marginTop = '90px';""",
    "slid by a script": """
        name.oninput = () => {
          let left = 0;
          const slide = setInterval(() => {
            button.style.marginLeft = `${left += 90}px`;
            if (left > 900) clearInterval(slide);
          }, 13);
        };""",
    "deaf until its transition has ended": """
        let isMoving = false;
        button.style.transition = 'margin-left 0.9s';
        name.oninput = () => { isMoving = true; button.style.marginLeft = '300px' };
        button.ontransitionend = () => isMoving = false;
        button.onclick = () => !isMoving;""",
}


@pytest.mark.parametrize("motion", MOTIONS)
async def test_each_row_is_sent_once(motion):
    with site(form(field("Name"))) as served:
        program = await taught(served.url, ROWS, types(Name="{Name}"))
        script = f"const [name, button] = document.forms[0]; {MOTIONS[motion]}"
        served.pages["/"] += f"<script>{{ {script} }}</script>"
        result = await showonce.run(program, ROWS, timeout_s=4)

    assert statuses(result) == ["done"] * 3
    assert served.column("name") == ["Ada", "Bo", "Cyd"]


async def test_an_animation_that_serves_as_a_clock_keeps_its_time():
    clock = """<style>@keyframes run { to { width: 0 } } hr { width: 9em; animation: run 60s }</style>
        <hr onanimationend="document.forms[0].remove()">"""
    with site(form(field("Name")) + clock) as served:
        result = await showonce.run(await taught(served.url, ROWS, types(Name="{Name}")), ROWS, timeout_s=4)

    assert statuses(result) == ["done"] * 3
    assert served.column("name") == ["Ada", "Bo", "Cyd"]


async def test_an_animation_that_begins_after_the_step_is_not_sat_out():
    unfolding = """<script>
        const [field, waited, button] = document.forms[0];
        field.oninput = () => {
          button.style.visibility = 'hidden';
          setTimeout(async () => {
            const began = performance.now();
            button.parentNode.title = 'unfolding';
            await button.animate({color: ['white', 'black']}, 1000).finished;
            waited.value = performance.now() - began >= 950;
            button.style.visibility = '';
          }, 60);
        };</script>"""
    with site(form(field("Name"), "<input type=hidden name=waited>")) as served:
        program = await taught(served.url, ROWS, types(Name="{Name}"))
        served.pages["/"] += unfolding
        result = await showonce.run(program, ROWS, timeout_s=4)

    assert statuses(result) == ["done"] * 3
    assert "false" in served.column("waited")


async def test_a_page_that_starts_one_animation_after_another_comes_to_rest(page):
    """The refusal is judged once the page is calm, and otherwise at the deadline."""
    pulse = """<script>const pulse = async () => {
        await document.body.animate({color: ['red', 'black']}, 900).finished;
        document.body.title = ++pulse.count;
        pulse() }; pulse.count = 0; pulse();
        document.forms[0].onsubmit = () => !fetch('/refuse', {method: 'POST'}).then((r) => r.text());
        </script>"""
    with site(form(field("Name")), refuse=Reply("No", 422)) as served:
        program = await taught(served.url, ROWS[:2], types(Name="{Name}"))
        served.pages["/"] += pulse
        result = await showonce.run(program, ROWS[:2], page, timeout_s=8)
        pulses = await page.evaluate("pulse.count")

    assert statuses(result) == ["done", "failed"]
    assert pulses < 100
