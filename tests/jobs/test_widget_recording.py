"""What recording costs a page, and what it must not do to it."""

import showonce
from showonce.trace.actions import merge

FIELDS = "".join(f'<label>Field {n} <input name="f{n}"></label>' for n in range(3))
LARGE_PAGE = f"""<form>{FIELDS}
<button type="button" onclick="this.after(document.createElement('hr'))">Add</button>
</form><table>{"<tr><td>a<td>b<td>c<td><a href='#'>d</a>" * 850}</table>"""
WATCH = """() => {
  window.heard = [];
  new MutationObserver((records) => heard.push(...records.map((r) => r.type)))
    .observe(document, {subtree: true, childList: true, attributes: true});
  for (const type of ["pointerdown", "click", "keydown", "input", "change"])
    document.addEventListener(type, (event) => heard.push([type, event.defaultPrevented]));
}"""


async def work(page):
    for number in range(3):
        await page.get_by_label(f"Field {number}").click()
        await page.keyboard.type(f"v{number}")
    await page.get_by_role("button").click()
    await page.get_by_label("Field 0").click()


async def test_a_large_page_is_sent_again_only_when_more_than_its_fields_changed(page):
    await page.set_content(LARGE_PAGE)
    async with showonce.teach(page=page) as demo:
        await work(page)
        await demo.finish()
    actions, _ = merge(demo.trace.events)

    bodies = [action.snapshot.raw[0]["nodes"][-1] for action in actions]
    assert len(actions[0].snapshot.nodes) > 5000
    assert [body is bodies[0] for body in bodies] == [True] * 7 + [False]
    assert [node.value for node in actions[6].snapshot.nodes if node.tag == "input"] == ["v0", "v1", "v2"]


async def test_a_page_sees_the_same_with_and_without_recording(page):
    async def experience():
        await page.set_content(f"<form>{FIELDS}<button type='button'>Add</button></form>")
        await page.evaluate(WATCH)
        await work(page)
        return await page.evaluate("[heard, Object.keys(window), document.body.outerHTML]")

    alone = await experience()
    await page.goto("about:blank")
    async with showonce.teach(page=page):
        assert await experience() == alone
