"""A café without ARIA, which draws its whole page anew at each click: tabs, folds, a matrix and a tray."""

from dataclasses import dataclass, field

from tests.apps.orders.common import Rows, Shop, file_beside, order, served
from tests.apps.support.web import NOT_FOUND, json_reply

ROWS = Rows(
    ["Name", "Drink"],
    """
Ana | a latte = Caffè Latte | large = Large | , oat milk = Oat milk | , vanilla syrup = Vanilla syrup
    | , no foam = Foam: None | , two shots = Espresso shots: 2 | , a croissant = Croissant: 1
Ben | capuccino = Cappuccino | small = Small | , soy milk = Soy milk | , cinnamon on top = Cinnamon
    | , extra foam = Foam: Extra | , 2 blueberry muffins = Blueberry muffin: 2
Cleo | hot choc = Hot Chocolate | with marshmallows = Marshmallows | and whipped cream = Whipped cream
    | , a large one = Large | , skim milk = Skimmed milk | , extra sugar = Sugar: Extra
Dev | chai = Chai Tea Latte | no sugar = Sugar: None | ; oat milk = Oat milk
    | ; banana bread = Banana bread: 1 | ; medium = Medium | ; cinnamon = Cinnamon
Eva | Cappuccino | three espresso shots = Espresso shots: 3 | , caramel = Caramel syrup
    | , whole milk = Whole milk | , without sugar = Sugar: None | , two croissants = Croissant: 2
Finn | caffe latte = Caffè Latte | Hazelnut syrup please = Hazelnut syrup | . Small cup = Small
    | . Soya milk = Soy milk | . A muffin = Blueberry muffin: 1 | . No whipped cream = Whipped cream: no
Gia | hot chocolate = Hot Chocolate | carmel syrup = Caramel syrup | , large = Large | , no foam = Foam: None
    | , 1 croissant = Croissant: 1 | , oat = Oat milk
Hal | chai latte = Chai Tea Latte | skimmed = Skimmed milk | , vanilla = Vanilla syrup
    | , lots of foam = Foam: Extra | , small size = Small | , 3 banana breads = Banana bread: 3
Ines | Caffè Latte | an extra shot = Espresso shots: 2 | , soy = Soy milk
    | , add whipped cream = Whipped cream | , no sugar = Sugar: None | , make it large = Large
Jon | a cappuccino = Cappuccino | 2 shots = Espresso shots: 2 | , hazelnut = Hazelnut syrup
    | , marshmellows = Marshmallows | , oat milk = Oat milk | , a blueberry muffin = Blueberry muffin: 1
""",
    as_it_comes=["Medium", "Whole milk", "Whipped cream: no"],
)
_AS_IT_COMES = {"Medium", "Whole milk", "Foam: Regular", "Sugar: Regular", "Espresso shots: 1"}


@dataclass
class Cafe(Shop):
    tray: list = field(default_factory=list)

    def answer(self, request):
        if request.path == "/pay":
            self.orders += self.tray
            self.tray = []
        elif request.path != "/cart":
            return file_beside("cafe.html") if request.path == "/" else NOT_FOUND
        elif request.method == "POST":
            cup = request.json()
            amounts = (f"{name}: {value}" for name, value in (cup["levels"] | cup["counts"]).items() if value)
            chosen = {cup["size"], cup["milk"], *cup["ticked"], *amounts}
            self.tray.append(order(cup["who"], cup["drink"], chosen - _AS_IT_COMES))
        return json_reply(self.tray)


def running():
    return served(Cafe())


async def _choose(page, choice):
    label, _, value = choice.partition(": ")

    async def tab(name):
        await page.locator(".strip").get_by_text(name).click()

    if label in ("Small", "Medium", "Large"):
        await page.locator("select").select_option(label)
    elif label.endswith("milk"):
        await tab("Milk")
        await page.get_by_text(label).click()
    elif label in ("Foam", "Sugar"):
        await tab("Strength")
        await page.locator(f"[name={label}]").nth(0 if value == "None" else 2).click()
    elif value.isdecimal():
        await tab("Strength" if "shots" in label else "Bakery")
        for _ in range(int(value) - ("shots" in label)):
            await page.locator(".item", has_text=label).get_by_text("+").click()
    elif not value:
        await tab("Flavours")
        if not await page.locator(".unfolded", has_text=label).count():
            await page.locator(".fold", has_text=label).locator("h4").click()
        await page.locator("p", has_text=label).locator("input").click()


async def teacher(page, row):
    await (
        page.locator(".drink", has=page.get_by_text(ROWS.item(row), exact=True)).get_by_role("button").click()
    )
    await page.locator(".sheet input").first.fill(row["Name"])
    for choice in ROWS.choices(row):
        await _choose(page, choice)
    await page.get_by_role("button", name="Add to tray").click()
    await page.get_by_text("Added").wait_for()
    await page.get_by_role("button", name="Pay now").click()
    await page.get_by_text("has been sent").wait_for()
