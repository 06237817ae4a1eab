"""Imported programs on live pages: finding by selectors, and telling what became of a row."""

import pytest

import showonce
from tests.apps.support.web import redirect
from tests.recordings import writing as w
from tests.support.jobs import notes, statuses
from tests.support.sites import box, field, form, select, site, table

PEOPLE = table("Name", "Ada", "Bob")
NAME = w.typing("input[name=name]", "Ada")
SAVE = w.click("aria/Save")


@pytest.fixture
def ran(tmp_path, page):
    async def run(running, *parts, rows=PEOPLE, observer=None, **options):
        recording = w.flow(tmp_path / "flow.json", w.navigate(running.url), *parts)
        program = await showonce.import_recording(recording, rows, **options)
        program.save(tmp_path / "job.yaml")
        return await showonce.run(tmp_path / "job.yaml", rows, page=page, timeout_s=3, observer=observer)

    return run


async def test_every_kind_of_selector_finds_its_field_in_a_frame_or_a_shadow_root(ran):
    inner = """<my-box></my-box><p><label>Town: <input name=town></label><p><input><input name=tail>
    <select><option value=1>Gold<option value=2>Silver</select>
    <select id=size><option value=s>Small<option value=l>Large</select>
    <b onclick="fetch('/keep', {method: 'POST',
      body: new URLSearchParams({all: [...fields()].map(x => x.value)})})
      .then(() => done.textContent = 'Saved.')">Send it off now</b><p id=done></p><script>
    const root = document.querySelector('my-box').attachShadow({mode: 'open'});
    root.innerHTML = '<input id=one><input id=two>';
    const fields = () => [...root.children, ...document.querySelectorAll('[name],select')]</script>"""
    rows = table("Name|Code|Town|Tail|Tier|Size", "Ada|A-1|Oslo|end|Silver|l", "Bob|B-2|Rome|fin|Gold|s")
    front = '<input id=one><iframe src="/inner" width=900 height=400></iframe>'
    with site(front, inner=inner, keep=lambda request: running.keep(request) and "ok") as running:
        result = await ran(
            running,
            w.change(w.selectors(["my-box", "#one"]), "Ada", frame=[0]),
            w.change(w.selectors("#gone", "pierce/#two", "a[[b"), "A-1", frame=[0]),
            w.change('aria/Town:[role="textbox"]', "Oslo", frame=[0]),
            w.change("xpath//html/body/p[2]/input[2]", "end", frame=[0]),
            w.change(w.selectors("select[name=tier]", "select:not([id])"), "2", frame=[0]),
            w.change("#size", "l", frame=[0]),
            w.click("text/Send it off", frame=[0]),
            [w.step("waitForElement", "#done", frame=[0])],
            rows=rows,
        )
    assert running.column("all") == ["Ada,A-1,Oslo,end,2,l", "Bob,B-2,Rome,fin,1,s"]
    assert result.ok
    assert 'Healed: "Tier" was found by a spare selector' in notes(result)[0]


async def test_selectors_that_disagree_send_nothing(ran):
    with site(form(field("Name"), field("Town", extra='id="name"'))) as running:
        result = await ran(running, w.typing(w.by_id("name", label="Name"), "Ada"), SAVE, rows=PEOPLE[:1])
    assert (statuses(result), running.stored) == (["failed"], [])
    assert "2 things fit" in notes(result)[0]


async def test_a_row_is_not_sent_with_a_default_that_the_recording_left_alone(ran):
    email = "<label><input type=radio name=by checked> Email</label>"
    email += "<label><input type=radio name=by> Post</label>"
    front = form(
        field("Email:", name="email"), "<select name=state><option>Draft<option>Paid</select>", f"<p>{email}"
    )
    rows = table(
        "Email|State|Reach|Remark",
        "a@x.example|Draft|Email|new",
        "b@x.example|Paid|Email|",
        "c@x.example|Draft|Post|old",
    )
    with site(front) as running:
        result = await ran(running, w.typing("aria/Email:", "a@x.example"), SAVE, rows=rows)
    assert (statuses(result), running.column("email")) == (["done", "parked", "parked"], ["a@x.example"])
    assert 'State is "Paid", but the recording does not enter it' in notes(result)[1]


async def test_ticks_groups_and_the_keyboard(ran):
    def group(kind, name, *labels):
        return "".join(
            f"<label><input type={kind} id={name}_{at} value={one} "
            f"name={name if kind == 'radio' else one}> {one}</label>"
            for at, one in enumerate(labels)
        )

    fields = (
        f"<fieldset>{group('radio', 'plan', 'Free', 'Pro')}</fieldset>",
        f"<fieldset>{group('checkbox', 'extras', 'Ham', 'Egg', 'Corn')}</fieldset>",
        box("VIP", extra="id=vip checked"),
        field("Name"),
        box("Terms"),
    )
    rows = table("Name|Plan|Extras|VIP", "Ada|Pro|Ham, Corn|no", "Bob|Free|Egg|yes")
    clicks = w.click("#plan_1"), w.click("#extras_0"), w.click("#extras_2"), w.click("#vip")
    with site(form(*fields)) as running:
        keys = w.key("Tab"), w.key(" "), w.key("Tab"), w.key("Enter")
        await ran(running, *clicks, NAME, *keys, rows=rows)
    assert running.stored == [
        {"plan": "Pro", "Ham": "Ham", "Corn": "Corn", "name": "Ada", "terms": "on"},
        {"plan": "Free", "Egg": "Egg", "vip": "on", "name": "Bob", "terms": "on"},
    ]


@pytest.mark.parametrize(
    ("answer", "state"),
    [
        ("<p>Sorry, that name is not free.</p>", "failed"),
        ("<p>Nazwa zajęta</p>" + form(field("Name", value="Ada")), "uncertain"),
        ("<p>Nazwa zajęta</p>" + form(field("Name")), "uncertain"),
        (redirect("/notes"), "done"),
        (redirect("/"), "done"),
    ],
    ids=["refused", "form kept", "form emptied with a remark", "another page", "blank form"],
)
async def test_without_a_recorded_check_only_an_accepted_form_is_done(ran, answer, state):
    other_page = "".join(
        f"<p>Note {word}: it must not be late</p>" for word in ("one", "two", "three", "four")
    )
    with site(form(field("Name")), save=answer, notes=other_page) as running:
        assert statuses(await ran(running, NAME, SAVE, rows=PEOPLE[:1])) == [state]


@pytest.mark.parametrize("writes", [True, False])
async def test_a_click_that_may_save_is_never_repeated_if_it_did(ran, page, tmp_path, writes):
    act = "fetch('/draft', {method: 'POST', body: 'a=1'});" * writes
    onward = f'<button type=button onclick="{act} more.hidden = false">Onward</button>'
    front = form(field("Name"), onward, f"<div id=more hidden>{select('Town', ['Oslo'])}</div>")
    rows = table("Name|Town", "Ada|Oslo", "Bob|Rome")
    with site(front, draft=lambda request: running.keep(request) and "ok") as running:
        recorded = NAME, w.click("aria/Onward"), w.change("select[name=town]", "Oslo"), SAVE
        first = await ran(running, *recorded, rows=rows, sent=True)
        running.pages["/"] = front.replace("Oslo", "Rome")
        second = await showonce.run(tmp_path / "job.yaml", rows, page=page, timeout_s=3)

    assert statuses(first) == ["done", "parked"]
    assert (statuses(second)[1], running.stored) == (
        ("parked", [{"a": "1"}]) if writes else ("done", [{"name": "Bob", "town": "Rome"}])
    )
