"""How component libraries build their fields, each habit on a page of its own."""

import pytest

import showonce
from tests.export.conftest import run_alone
from tests.support.jobs import notes, taught, write_csv
from tests.support.sites import field, form, site, table, types
from tests.support.widgets import outline

pytestmark = pytest.mark.slow


@pytest.fixture
def entered(tmp_path):
    """Shows the first row, and has the program and its exported script each enter the others."""

    async def enter(widget, rows, work, *, exported=True):
        async def teacher(page, row):
            await work(page)
            await types(Name="{Name}")(page, row)

        with site(form(widget, field("Name"))) as shop:
            program = await taught(shop.url, rows, teacher)
            result = await showonce.run(program, rows, timeout_s=5)
            assert result.ok, notes(result)
            stored = list(shop.stored)
            if exported:
                showonce.export(program, tmp_path / "script.py")
                ran = await run_alone(tmp_path / "script.py", write_csv(tmp_path / "rows.csv", rows[1:]))
                assert shop.stored[len(stored) :] == stored[1:], ran
        return [line.split(" ", 1)[1] for line in outline(program)[:-2]], stored

    return enter


def column(stored, name):
    return [one.get(name, "") for one in stored]


PRESSED = """<div><label>Kind</label> <div role=group id=kinds>
    <button type=button aria-pressed=true>Staff</button> <button type=button aria-pressed=false>Guest</button>
    </div></div><input type=hidden name=kind value=Staff>
    <script>kinds.onclick = ({target}) => {
        const lets = target.ariaPressed === "true";
        for (const one of kinds.children) one.ariaPressed = !lets && one === target;
        document.forms[0].kind.value = lets ? "" : target.innerText }</script>"""


async def test_a_button_that_is_pressed_in_already_is_not_let_out_again(entered):
    rows = table("Name|Kind", "Ada|Guest", "Bo|Staff", "Cyd|Guest")

    steps, stored = await entered(PRESSED, rows, lambda page: page.get_by_text("Guest").click())

    assert (steps, column(stored, "kind")) == (["Kind"], ["Guest", "Staff", "Guest"])


KNOB = '<span id=knob style="display:inline-block;padding:10px 20px;background:grey;cursor:pointer"></span>'
SWITCHES = {
    "set by a script": f"""<div><label for=far>Remote</label>
        <span onclick="far.checked ^= true; return false"
        ><input type=checkbox id=far name=remote style="position:absolute;width:0;height:0;opacity:0"
        >{KNOB}</span></div>""",
    "a button behind its label": f"""<div style="position:relative"><button type=button id=far role=switch
        aria-checked=false style="position:absolute;width:1px;height:1px;padding:0;border:0;z-index:-1"
        onclick="this.ariaChecked = this.ariaChecked != 'true';
            form.remote.value = this.ariaChecked == 'true' ? 'on' : ''"
        ></button><label for=far>Remote {KNOB}</label><input type=hidden name=remote></div>""",
}


@pytest.mark.parametrize("kind", SWITCHES)
async def test_a_switch_whose_own_control_cannot_be_clicked(entered, kind):
    rows = table("Name|Remote", "Ada|yes", "Bo|no", "Cyd|yes")

    steps, stored = await entered(SWITCHES[kind], rows, lambda page: page.locator("#knob").click())

    assert (steps, column(stored, "remote")) == (["Remote"], ["on", "", "on"])


def dropdown(control):
    return f"""<div>{control}</div><input type=hidden name=team>
        <ul id=list role=listbox hidden><li role=option>Sales<li role=option>Support</ul><script>
        const show = (open) => {{ list.hidden = !open; face.ariaExpanded = open }};
        face.onclick = () => show(true);
        list.onclick = ({{target}}) => {{
            document.forms[0].team.value = shown.innerText = target.innerText;
            if (face.ariaLabel) face.ariaLabel = target.innerText;
            show(false);
        }}</script>"""


@pytest.mark.parametrize(
    "control",
    [
        """<label for=face>Team</label>
        <span id=face role=combobox aria-expanded=false aria-label=None><b id=shown>None</b></span>""",
        """<div id=face role=combobox aria-expanded=false><label for=inner>Team</label> <b id=shown>None</b>
        <input id=inner role=combobox readonly></div>""",
    ],
    ids=["named by its choice", "named within"],
)
async def test_a_drop_down_goes_by_its_label(entered, control):
    async def work(page):
        await page.locator("#shown").click()
        await page.get_by_role("option", name="Support").click()

    steps, stored = await entered(dropdown(control), table("Name|Team", "Ada|Support", "Bo|Sales"), work)

    assert (steps, column(stored, "team")) == (["Team"], ["Support", "Sales"])


SLOTTED = """<div><label id=title>Tags</label>
    <x-tags><x-item>red</x-item><x-item>green</x-item><x-item>blue</x-item>
    </x-tags></div><input type=hidden name=tags><script>
    const define = (name, html, clicked) => customElements.define(name, class extends HTMLElement {
        connectedCallback() {
            this.attachShadow({mode: "open"}).innerHTML = html;
            this.shadowRoot.firstChild.onclick = () => clicked(this);
        } });
    const tags = document.querySelector("x-tags"), chosen = new Set();
    const show = (open) => {
        tags.shadowRoot.lastChild.hidden = !open;
        tags.shadowRoot.firstChild.ariaExpanded = open };
    define("x-tags", `<div role=combobox aria-label=Tags aria-expanded=false>None</div><div hidden><slot>`,
        () => show(true));
    define("x-item", `<li role=option><slot></slot>`, (item) => {
        chosen.add(item.textContent);
        document.forms[0].tags.value = tags.shadowRoot.firstChild.textContent = [...chosen].join(", ") });
    onkeydown = () => show(false)</script>"""


async def test_options_that_are_custom_elements_with_their_text_in_a_slot(entered):
    async def work(page):
        await page.get_by_role("combobox").click()
        for at in (0, 2):
            await page.locator("x-item").nth(at).click()
        await page.keyboard.press("Escape")

    rows = table("Name|Tags", "Ada|red, blue", "Bo|green", "Cyd|green, red")
    steps, stored = await entered(SLOTTED, rows, work, exported=False)

    assert (steps, column(stored, "tags")) == (["Tags"], [row["Tags"] for row in rows])


CALENDAR = """<p><label for=day>Start</label> <input id=day name=start readonly></p>
    <div id=picker hidden></div><script>
    let month = 0;
    const first = () => new Date(Date.UTC(2027, month, 1));
    const arrow = (way) =>
        `<button type=button data-direction=${way}>${"<span>&nbsp;</span>".repeat(8)}</button>`;
    function draw() {
        const days = new Date(Date.UTC(2027, month + 1, 0)).getUTCDate();
        const title = first().toLocaleDateString("en", {month: "long", year: "numeric", timeZone: "UTC"});
        const cells = Array.from({length: days}, (_, at) => `<a href="#">${at + 1}</a>`).join(" ");
        picker.innerHTML =
            `<div>${arrow("previous")}<b>${title}</b>${arrow("next")}</div><div>${cells}</div>`;
        picker.hidden = false;
    }
    day.onclick = draw;
    picker.onclick = (event) => {
        const way = event.target.closest("button")?.dataset.direction;
        if (way) return draw(month += way == "next" ? 1 : -1);
        event.preventDefault();
        day.value = first().toISOString().slice(0, 8) + event.target.innerText.padStart(2, "0");
        picker.hidden = true }</script>"""


async def test_a_calendar_with_wordless_arrows_that_is_opened_after_a_click_on_nothing(entered):
    async def work(page):
        await page.mouse.click(900, 20)
        await page.mouse.click(900, 500)
        await page.get_by_label("Start").click()
        await page.get_by_role("link", name="14").click()

    rows = table("Name|Start", "Ada|2027-01-14", "Bo|2027-04-02", "Cyd|2026-11-30")
    steps, stored = await entered(CALENDAR, rows, work)

    assert (steps, column(stored, "start")) == (["Start"], [row["Start"] for row in rows])
