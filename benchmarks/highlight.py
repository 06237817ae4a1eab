"""How soon after a change of the page is the best match for a request highlighted, among 500 options?

A click redraws the page's options in another order, so the match is a new element each time. The page itself
measures from that change to the moment at which the right label is marked. The recorder is on, as it is while
a person teaches, and garbage is collected between actions as the panel does it. A label that the model has
not seen costs extra, so changes that bring new labels are timed apart, and so is the first page.

Run from the repository root: python -m benchmarks.highlight
"""

import asyncio
import json
from statistics import median

import showonce
from showonce.api.guided.hints import Hints
from showonce.learn.memory import lasting_snapshots
from showonce.meaning.matching import prepare
from tests.apps.support.web import Reply, serving

CHANGES = 20
REQUEST, WANTED = "with some smoked salmon please", "Smoked salmon"
WAYS = (
    "Smoked Grilled Pickled Roasted Fried Steamed Dried Spiced Glazed Braised "
    "Candied Charred Poached Salted Shaved Stuffed Toasted Whipped Baked Crushed"
)
FOODS = (
    "salmon tofu leeks almonds chicken pears garlic beetroot duck olives fennel prawns peppers "
    "mushrooms apples carrots lentils aubergine walnuts figs corn spinach onions tomatoes potatoes"
)
GROUPS = {way: [f"{way} {food}" for food in FOODS.split()] for way in WAYS.split()}
PAGE = """<title>Toppings</title><button onclick="draw()">Redraw</button>
<button onclick="renew()">New section</button><form id="options"></form>
<script>
const groups = Object.entries(%s);
let renewed = 0;
function renew() {
  const group = groups.find(([title]) => title === "Baked");
  group[1] = group[1].map((label) => `${label.split(",")[0]}, batch ${++renewed}`);
  draw();
}
function draw() {
  groups.push(groups.shift());
  const box = (label) => `<label><input type="checkbox"> ${label}</label>`;
  const group = ([title, all]) => `<fieldset><legend>${title}</legend>${all.map(box).join("")}</fieldset>`;
  options.innerHTML = groups.map(group).join("");
  const began = performance.now();
  window.took = new Promise((resolve) => {
    const marked = () => document.getAnimations().some((one) => one.effect.target.textContent.trim() === %s);
    const look = () => (marked() ? resolve(performance.now() - began) : setTimeout(look, 1));
    look();
  });
}
</script>"""


async def measure():
    html = PAGE % (json.dumps(GROUPS), json.dumps(WANTED))
    with serving(lambda request: Reply(html)) as port:
        url, rows = f"http://127.0.0.1:{port}/", [{"Notes": REQUEST}]
        async with showonce.teach(url, rows=rows, requests="Notes", headless=True) as demo:
            hints = Hints(demo, {})
            hints.request = REQUEST
            highlighting = asyncio.create_task(hints.keep_highlighting(lambda: None))
            times_ms = []
            with lasting_snapshots() as set_aside:
                for button in ["Redraw"] * (CHANGES + 1) + ["New section"] * CHANGES:
                    set_aside()
                    await asyncio.sleep(0.5)
                    await demo.page.get_by_text(button, exact=True).click()
                    times_ms.append(await asyncio.wait_for(demo.page.evaluate("took"), 60))
            highlighting.cancel()
    return times_ms


def main():
    prepare()
    first, *later = asyncio.run(measure())
    options = sum(map(len, GROUPS.values()))
    new = len(FOODS.split())
    for name, times_ms in (("none", later[:CHANGES]), (new, later[CHANGES:])):
        print(
            f"{options} options, {name} new: median {median(times_ms):.0f} ms, worst {max(times_ms):.0f} ms"
        )
    print(f"The first page, whose labels are all new to the model: {first:.0f} ms")


if __name__ == "__main__":
    main()
