"""A takeaway in plain HTML: a page for each dish, with boxes, radios, a select and closed `details`."""

from html import escape
from urllib.parse import parse_qsl, quote

from tests.apps.orders.common import MEMO, Rows, Shop, html, order, served
from tests.apps.support.person import click_and_load
from tests.apps.support.web import NOT_FOUND, redirect

DISHES = {
    "Classic burger": (["Onions", "Pickles", "Tomato", "Mayonnaise"], ["Bacon", "Extra cheese", "Fried egg"]),
    "Chicken burger": (["Lettuce", "Onions", "Mayonnaise"], ["Bacon", "Avocado", "Jalapeños"]),
    "Veggie burger": (["Onions", "Tomato", "Cilantro"], ["Avocado", "Mushrooms", "Extra cheese"]),
}
PATTIES = ["Single patty", "Double patty", "Triple patty"]
BUNS = ["Sesame bun", "Brioche bun", "Gluten-free bun"]
SECTIONS = {
    "Sides": ["Side salad", "French fries", "Mac and cheese", "Soup of the day", "Onion rings"],
    "Drinks": ["Iced tea", "Sparkling water", "Orange juice", "Vanilla milkshake"],
    "Desserts": ["Chocolate brownie", "Apple pie"],
}
ROWS = Rows(
    ["Customer", "Dish"],
    """
Ana Ruiz | Classic burger | side salad = Side salad | , no onions = Onions: no | , add bacon = Bacon
    | , brioche bun = Brioche bun | , two of them = Quantity: 2 | , and make it a double = Double patty
Ben Okoro | Chicken burger | hold the mayo = Mayonnaise: no | , some avocado = Avocado
    | , fries = French fries | , an iced tea = Iced tea | , gluten free bun = Gluten-free bun
Cleo Marsh | Veggie burger | Mac and cheese on the side = Mac and cheese | . No cilantro = Cilantro: no
    | or tomato = Tomato: no | . Add mushrooms please = Mushrooms | . Orange juice = Orange juice
Dev Patel | Classic burger | three patties = Triple patty | ; extra cheese = Extra cheese
    | ; without pickles = Pickles: no | ; a daily soup = Soup of the day | ; sparkling water = Sparkling water
Eva Lind | Chicken burger | jalapenos = Jalapeños | , onion rings = Onion rings
    | , leave out the lettuce = Lettuce: no | , a vanila milkshake = Vanilla milkshake
    | and a brownie = Chocolate brownie
Finn Walsh | Veggie burger | extra cheese = Extra cheese | , skip the onions = Onions: no
    | , apple pie = Apple pie | , quantity 3 = Quantity: 3 | , on brioche = Brioche bun
Gia Conti | Classic burger | put a fried egg on it = Fried egg | , no tomatoes = Tomato: no
    | , french fries = French fries | , fizzy water = Sparkling water | , single patty = Single patty
Hal Berg | Chicken burger | bacon = Bacon | and avocado = Avocado | , double patty = Double patty
    | , a small salad on the side = Side salad | , no onion = Onions: no
Ines Faro | Veggie burger | I don't want cilantro = Cilantro: no | , avacado = Avocado
    | , the soup = Soup of the day | , ice tea = Iced tea | , a gluten-free bun please = Gluten-free bun
Jon Abara | Classic burger | no mayo = Mayonnaise: no | , no pickles = Pickles: no | , with bacon = Bacon
    | , a milkshake = Vanilla milkshake | , chocolate brownie for dessert = Chocolate brownie
""",
    as_it_comes=["Single patty"],
)
expected = ROWS.expected

_COUNTER = """<p><label for="quantity">Quantity</label> <span class="stepper">
<button type="button" aria-label="Decrease"
  onclick="quantity.value = Math.max(1, quantity.value - 1)">−</button>
<input id="quantity" name="quantity" value="1" size="2" readonly>
<button type="button" aria-label="Increase" onclick="quantity.value++">+</button></span></p>"""


def _inputs(kind, name, labels, *, ticked=(), price=""):
    return "".join(
        f'<label><input type="{kind}" name="{name}" value="{label}" {"checked" * (label in ticked)}> {label}'
        f"{price}</label><br>"
        for label in labels
    )


def _dish(name):
    ingredients, extras = DISHES[name]
    priced = " <small>+$1.50</small>"
    sections = "".join(
        f"<details><summary>{title}</summary>{_inputs('checkbox', 'with', labels)}</details>"
        for title, labels in SECTIONS.items()
    )
    return html(f"""<h1>{name}</h1><form method="post" action="/order">
<input type="hidden" name="dish" value="{name}">
<p><label>Customer <input name="customer" required></label></p>
<fieldset><legend>Ingredients</legend>
{_inputs("checkbox", "keep", ingredients, ticked=ingredients)}</fieldset>
<fieldset><legend>Extras</legend>{_inputs("checkbox", "with", extras, price=priced)}</fieldset>
<fieldset><legend>Size</legend>{_inputs("radio", "patty", PATTIES, ticked=PATTIES[:1])}</fieldset>
<p><label>Bun <select name="bun">{"".join(f"<option>{bun}" for bun in BUNS)}</select></label></p>
{sections}{_COUNTER}<p><label>Special instructions <textarea name="memo"></textarea></label></p>
<button>Place order</button></form>""")


class Takeaway(Shop):
    def answer(self, request):
        if request.path == "/order":
            self._keep(parse_qsl(request.body.decode()))
            return redirect(f"/?thanks={quote(self.orders[-1]['Who'])}")
        if request.path == "/dish":
            return _dish(request.query["name"])
        thanks = request.query.get("thanks")
        said = f'<p role="status">Thank you, the order for {escape(thanks)} was placed.</p>' if thanks else ""
        links = "".join(f'<li><a href="/dish?name={quote(name)}">{name}</a></li>' for name in DISHES)
        return html(f"<h1>Menu</h1>{said}<ul>{links}</ul>") if request.path == "/" else NOT_FOUND

    def _keep(self, pairs):
        form = dict(pairs)
        chosen = {value for name, value in pairs if name in ("with", "patty", "bun")} - {PATTIES[0], BUNS[0]}
        chosen |= {f"{one}: no" for one in DISHES[form["dish"]][0] if ("keep", one) not in pairs}
        chosen |= {f"Quantity: {form['quantity']}"} - {"Quantity: 1"}
        chosen |= {MEMO + form["memo"]} if "memo" in form else set()
        self.orders.append(order(form["customer"], form["dish"], chosen))


def running():
    return served(Takeaway())


async def choose(page, choice):
    label, _, value = choice.partition(": ")
    if section := next((title for title, labels in SECTIONS.items() if label in labels), None):
        if not await page.get_by_label(label).is_visible():
            await page.get_by_text(section, exact=True).click()
        await page.get_by_label(label).check()
    elif label in BUNS:
        await page.get_by_label("Bun").select_option(label)
    elif label == "Quantity":
        for _ in range(int(value) - 1):
            await page.get_by_role("button", name="Increase").click()
    elif choice.startswith(MEMO):
        await page.get_by_label("Special instructions").fill(value)
    else:
        await page.locator(f'input[value="{label}"]').set_checked(value != "no")


async def teacher(page, row, choices=None):
    await click_and_load(page, page.get_by_role("link", name=row["Dish"]))
    await page.get_by_label("Customer").fill(row["Customer"])
    for choice in ROWS.choices(row) if choices is None else choices:
        await choose(page, choice)
    await click_and_load(page, page.get_by_role("button", name="Place order"))
