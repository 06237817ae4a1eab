"""An empty value on an item's page, which may be on its way."""

import pytest

import showonce
from showonce.engine.punctuality import Punctuality
from tests.support.sites import site

NOTES = ["a", "b", "", "c", "", "d", "", "", "e", "", "f"]
AT_ONCE = "<p class=note>{}</p>"
BY_TIMER = "<p class=note></p><script>setTimeout(() => document.querySelector('p').append('{}'), 90)</script>"
BY_REQUEST = """<p class=note></p><script>
    fetch('/slow').then(() => setTimeout(() => document.querySelector('p').append('{}'), 40))</script>"""


@pytest.mark.parametrize("picks_title", [True, False], ids=["beside another", "alone"])
@pytest.mark.parametrize(
    ("usual", "last"),
    [(AT_ONCE, AT_ONCE), (BY_TIMER, BY_TIMER), (AT_ONCE, BY_REQUEST)],
    ids=["never late", "always late", "asked for once"],
)
async def test_each_value_is_read_however_many_were_empty_before_it(usual, last, picks_title):
    def item(request):
        number = int(request.query["n"])
        note = (last if number == len(NOTES) - 1 else usual).format(NOTES[number])
        return f"<h1>Plant {number}</h1>{note}"

    links = "".join(f'<li><a href="/item?n={n}">Open {n}</a></li>' for n in range(len(NOTES)))
    with site(f"<ul>{links}</ul>", item=item, slow="") as shop:
        async with showonce.teach(shop.url, headless=True) as demo:
            await demo.pick(demo.page.locator("a").first, "Link", every=True)
            await demo.page.locator("a").first.click()
            await demo.page.get_by_text("a", exact=True).wait_for()
            if picks_title:
                await demo.pick(demo.page.locator("h1"), "Title")
            await demo.pick(demo.page.locator(".note"), "Note")
            program = await demo.finish()
        result = await showonce.run(program)
    assert [record["Note"] for record in result.records] == NOTES


def test_short_waits_in_vain_do_not_end_the_long_ones_for_a_blank_page():
    punctuality = Punctuality()

    def page(title, note):
        values = {"Title": title, "Note": note}
        punctuality.note(values, values, blank=not (title or note))

    for note in ("a", "b", "c", "", ""):
        page("Plant", note)
    assert punctuality.stay_empty(["Note"], blank=False)
    for _ in range(2):
        assert not punctuality.stay_empty(["Title", "Note"], blank=True)
        page("", "")
    assert punctuality.stay_empty(["Title", "Note"], blank=True)
    punctuality.note({"Title": "", "Note": ""}, {"Title": "Plant", "Note": ""}, blank=False)
    assert not punctuality.stay_empty(["Title", "Note"], blank=True)
