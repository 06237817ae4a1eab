"""A one-page shop of `div`s: swatches, chips, tabs that are drawn when opened, and one basket a session."""

import secrets
from dataclasses import dataclass, field

from tests.apps.orders.common import Rows, Shop, file_beside, order, served
from tests.apps.support.web import NOT_FOUND, json_reply

_COLOURS = ["Black", "Navy blue", "Charcoal grey", "Forest green", "Red"]
_CLOTHES = {"measure": "Size", "sizes": ["Medium", "Small", "Large", "Extra large"]}
_DEVICES = {"measure": "Storage", "sizes": ["64 GB", "128 GB", "256 GB"]}
_SHOES = {"measure": "Size", "sizes": ["Size 8", "Size 9", "Size 10", "Size 11"]}
PRODUCTS = [
    {"name": name, "price": price, "colours": _COLOURS, "accessories": accessories, **sizes}
    for name, price, sizes, accessories in [
        ("Nova Smartphone", "$399", _DEVICES, ["Screen protector", "Leather case", "Wall charger"]),
        ("Slate Tablet", "$299", _DEVICES, ["Screen protector", "Stylus pen", "Keyboard cover"]),
        ("Waterproof Rain Jacket", "$89", _CLOTHES, ["Detachable hood", "Repair kit"]),
        ("Merino Wool Sweater", "$75", _CLOTHES, ["Matching scarf", "Cedar moth balls"]),
        ("Trail Running Shoes", "$110", _SHOES, ["Spare laces", "Gel insoles"]),
        ("Leather Hiking Boots", "$140", _SHOES, ["Spare laces", "Gel insoles", "Waterproofing wax"]),
    ]
]
ROWS = Rows(
    ["For", "Product"],
    """
Ana Ruiz | a smart phone = Nova Smartphone | in navy = Navy blue | , the 128gb model = 128 GB
    | , leather case = Leather case | , express shipping = Express shipping | , two of them = Quantity: 2
    | , gift wrap it = Gift wrap
Ben Okoro | tablet = Slate Tablet | 256 GB = 256 GB | , with a stylus = Stylus pen
    | , dark grey = Charcoal grey | , two year warranty = 2-year warranty
    | , I'll collect it from the store = Store pickup
Cleo Marsh | rain jacket = Waterproof Rain Jacket | size large = Large | , green = Forest green
    | , add the hood = Detachable hood
    | , gift message: "Happy birthday, Sam" = Gift message: Happy birthday, Sam
    | , wrap it as a present = Gift wrap
Dev Patel | running shoes = Trail Running Shoes | size ten = Size 10 | ; red = Red
    | ; extra laces = Spare laces | ; gel insoles = Gel insoles | ; standard shipping = Standard shipping
Eva Lind | wool sweater = Merino Wool Sweater | Small = Small | . Charcol grey = Charcoal grey
    | . A matching scarf too = Matching scarf | . Hide the prices = Hide prices on the receipt
    | . Express delivery = Express shipping
Finn Walsh | hiking boots = Leather Hiking Boots | size 11 = Size 11 | , in black = Black
    | , waterproofing wax = Waterproofing wax | , insoles = Gel insoles | , no gift wrap = Gift wrap: no
Gia Conti | Nova Smartphone | red one = Red | , scren protecter = Screen protector
    | , include a charger = Wall charger | , insure it against theft = Theft insurance | , 256gb = 256 GB
Hal Berg | waterproof jacket = Waterproof Rain Jacket | extra large = Extra large | , navy blue = Navy blue
    | , repair kit = Repair kit | , quantity 3 = Quantity: 3 | , store pickup = Store pickup
Ines Faro | slate tablet = Slate Tablet | keyboard cover = Keyboard cover
    | and screen protector = Screen protector | , 128 gigabytes = 128 GB | , 5 year warranty = 5-year warranty
    | , forest green = Forest green
Jon Abara | trail shoes = Trail Running Shoes | I wear a 9 = Size 9 | , navy = Navy blue
    | , spare laces = Spare laces | , please gift wrap = Gift wrap | , ship it express = Express shipping
""",
    as_it_comes=["Black", "Standard shipping", "Gift wrap: no"],
)
_AS_IT_COMES = {"Black", "Medium", "64 GB", "Size 8", "Standard shipping", "Quantity: 1", "Gift message: "}
_TABS = {"Gifting": ("Gift", "Hide"), "Protection": ("2-year", "5-year", "Theft")}


@dataclass
class Gear(Shop):
    baskets: dict = field(default_factory=dict)
    checkouts: list = field(default_factory=list)
    """How many lines each had."""

    def answer(self, request):
        session = request.cookie("session")
        basket = self.baskets.setdefault(session, []) if session else []
        match request.method, request.path:
            case "GET", "/":
                page = file_beside("shopping.html")
                page.headers = {} if session else {"Set-Cookie": f"session={secrets.token_hex(8)}; Path=/"}
                return page
            case "GET", "/api/products":
                words = [word for word in request.query["q"].lower().split() if len(word) > 2]
                return json_reply([one for one in PRODUCTS if any(w in one["name"].lower() for w in words)])
            case "POST", "/api/basket":
                basket.append(_line(**request.json()))
            case "POST", "/api/checkout":
                self.orders += basket
                self.checkouts.append(len(basket))
                basket.clear()
        return json_reply(basket) if request.path.startswith("/api/") else NOT_FOUND


def _line(product, state):
    who = state.pop("For", "")
    named = ("Quantity", "Gift message")
    chosen = {
        f"{key}: {value}" if key in named else key if value is True else value
        for key, value in state.items()
        if value
    }
    return order(who, product, chosen - _AS_IT_COMES)


def running():
    return served(Gear())


async def _choose(page, choice):
    label, _, value = choice.partition(": ")
    if label in _COLOURS:
        await page.get_by_alt_text(label).click()
    elif label.endswith(("shipping", "pickup")):
        await page.get_by_role("combobox").click()
        await page.get_by_role("option", name=label).click()
    elif await (chip := page.locator(".chip").get_by_text(label, exact=True)).count():
        await chip.click()
    elif label == "Quantity":
        await page.get_by_label(label).fill(value)
    elif value != "no":
        tab = next((tab for tab, starts in _TABS.items() if label.startswith(starts)), "Accessories")
        await page.get_by_role("tab", name=tab).click()
        await (
            page.get_by_label(label).fill(value) if value else page.get_by_role("button", name=label).click()
        )


async def add_to_basket(page, row):
    await page.get_by_label("Search").fill(row["Product"])
    await page.get_by_role("button", name="Search").click()
    await page.locator(".hit", has_text=ROWS.item(row)).click()
    for choice in ROWS.choices(row):
        await _choose(page, choice)
    await page.get_by_label("For", exact=True).fill(row["For"])
    await page.get_by_role("button", name="Add to basket").click()
    await page.get_by_text("was added").wait_for()


async def teacher(page, row):
    await add_to_basket(page, row)
    await page.get_by_role("link", name="Basket").click()
    await page.get_by_role("button", name="Check out").click()
    await page.get_by_text("was placed").wait_for()
