"""Menus that fade out, and lie over the form until a timer removes them."""

import pytest

import showonce
from tests.support.jobs import statuses, taught
from tests.support.sites import form, site, table

ROWS = table("Size|Colour", "Small|Red", "Large|Blue", "Small|Green")
MENUS = """<script>
  const form = document.forms[0], choices = {size: ['Small', 'Large'], colour: ['Red', 'Blue', 'Green']};
  let lingerMs = 0, optionsMs = 0, fading = () => {}, removed = () => {}, shut = () => {};
  function set(name, value) {
    form[name].value = value;
    document.getElementById(name).textContent = value || 'None';
  }
  for (const control of document.querySelectorAll('[role=combobox]')) control.onclick = () => {
    if (document.querySelector('.overlay')) form.early.value = 'yes';
    const overlay = document.body.appendChild(document.createElement('div'));
    overlay.className = 'overlay';
    overlay.innerHTML = '<div class=backdrop><ul role=listbox></ul></div>';
    const list = overlay.querySelector('ul');
    const options = choices[control.id].map((text) => `<li role=option>${text}`).join('');
    setTimeout(() => list.innerHTML = options, control.id === 'colour' ? optionsMs : 0);
    control.ariaExpanded = 'true';
    shut = () => { control.ariaExpanded = 'false'; overlay.remove() };
    list.onclick = ({target}) => {
      set(control.id, target.textContent);
      control.ariaExpanded = 'false';
      overlay.firstChild.style.opacity = 0;
      fading(overlay);
      setTimeout(() => { overlay.remove(); if (control.id === 'size') removed() }, lingerMs);
    };
  };
</script><style>
  .overlay { position: fixed; inset: 0 }
  .backdrop { position: absolute; inset: 0; background: #0006; transition: opacity 0.3s }
  ul { margin: 200px; background: white }
</style>"""


def menu(label):
    name = label.lower()
    return f"""<p><span id={name}-label>{label}</span></p>
        <div><input type=hidden name={name}><div role=combobox id={name} tabindex=0
          aria-labelledby={name}-label aria-expanded=false>None</div></div>"""


async def chooses(page, row):
    for label, value in row.items():
        await page.get_by_role("combobox", name=label).click()
        await page.get_by_role("option", name=value).click()
    await page.get_by_role("button", name="Save").click()


async def stored(script):
    with site(
        form(menu("Size"), menu("Colour"), "<input type=hidden name=early value=no>") + MENUS
    ) as served:
        program = await taught(served.url, ROWS, chooses)
        served.pages["/"] += f"<script>lingerMs = 700; {script}</script>"
        result = await showonce.run(program, ROWS)

    assert statuses(result) == ["done"] * 3
    assert served.column("size") == [row["Size"] for row in ROWS]
    assert served.column("colour") == [row["Colour"] for row in ROWS]
    return served


async def test_the_next_field_does_not_wait_for_the_timer():
    assert "yes" in (await stored("")).column("early")


async def test_a_field_that_is_emptied_as_the_overlay_goes_is_entered_again():
    """The second menu goes at once, so nothing else holds the commit back."""
    script = """
        fading = (overlay) => { if (form.colour.value) overlay.remove(); else overlay.style.bottom = top };
        const top = `${innerHeight - document.querySelector('button').getBoundingClientRect().top}px`;
        removed = () => { set('colour', ''); form.early.value += ' and gone' };"""
    assert "yes and gone" in (await stored(f"{{ {script} }}")).column("early")


async def test_a_run_waits_from_then_on_if_a_leaving_overlay_closes_the_next_list():
    served = await stored("optionsMs = 900; removed = () => shut()")
    assert served.column("early").count("yes") <= 1


@pytest.mark.parametrize(
    "shown",
    [
        "overlay.append('Checking the stock')",
        "overlay.style.background = '#0006'",
        "overlay.insertAdjacentHTML('beforeend', '<svg width=30 height=30></svg>')",
    ],
)
async def test_an_overlay_of_which_anything_still_shows_is_waited_for(shown):
    assert set((await stored(f"fading = (overlay) => {shown}")).column("early")) == {"no"}
