"""Oscar, with its own kinds of product options on shirts and jackets, whose sizes are links to variants."""

import json
from contextlib import contextmanager

from tests.apps.orders.common import Rows, order
from tests.apps.oscar import app
from tests.apps.support.person import click_and_load, fill

# Oscar draws its groups of radios and boxes over the fields below them, where nobody can click them.
OPTIONS = {
    "Fit": ("select", ["Slim fit", "Regular fit", "Loose fit"]),
    "Fabric": ("select", ["Organic cotton", "Linen", "Merino wool"]),
    "Extras": ("multi_select", ["Spare buttons", "Wooden hanger", "Garment bag"]),
    "Gift wrap": ("boolean", []),
    "Monogram": ("text", []),
}
ROWS = Rows(
    ["Gift message", "Product"],
    """
For Ana | Blue shirt | size large = Large | , slim fit = Slim fit | , in linen = Linen
    | , spare buttons = Spare buttons | , monogram: AR = Monogram: AR | , gift wrap it = Gift wrap
For Ben | Red jacket | medium = Medium | , a loose fit = Loose fit | , merino = Merino wool
    | , with a hanger = Wooden hanger | , no gift wrap = Gift wrap: no
For Cleo | Green shirt | Small please = Small | . Organic cotton = Organic cotton
    | . Regular fit = Regular fit | . Wrap it as a gift = Gift wrap | . Monogram "CM" = Monogram: CM
For Dev | Black jacket | large = Large | ; wool = Merino wool | ; slim = Slim fit
    | ; garment bag = Garment bag | ; extra buttons = Spare buttons
For Eva | Ivory shirt | in a medium = Medium | , lnen = Linen | , loose = Loose fit
    | , a wooden hanger = Wooden hanger | and a garment bag = Garment bag
For Finn | Teal jacket | size small = Small | , regular fit = Regular fit | , cotton = Organic cotton
    | , please gift wrap = Gift wrap | , spare butons = Spare buttons
For Gia | Amber shirt | medium size = Medium | , slim cut = Slim fit | , made of linen = Linen
    | , monogram: GC = Monogram: GC | , include a garment bag = Garment bag
For Hal | Grey jacket | I wear a large = Large | , loose fitting = Loose fit | , merino wool = Merino wool
    | , don't wrap it = Gift wrap: no | , wooden hanger = Wooden hanger
For Ines | Copper shirt | small = Small | , organic cotton please = Organic cotton | , slim fit = Slim fit
    | , gift wrapped = Gift wrap | , some spare buttons = Spare buttons
For Jon | Blue jacket | Medium = Medium | , regular = Regular fit | , linen fabric = Linen
    | , a bag for the garment = Garment bag | , monogram: JA = Monogram: JA
""",
    as_it_comes=["Gift wrap: no"],
)


class Outfitter:
    def __init__(self, shop):
        self.url = shop.url
        self._query = query = shop.query
        for place, (name, (kind, labels)) in enumerate(OPTIONS.items()):
            code, group = name.lower().replace(" ", "-"), 100 + place if labels else None
            if labels:
                query("INSERT INTO catalogue_attributeoptiongroup (id, name) VALUES (?, ?)", group, name)
            for label in labels:
                query("INSERT INTO catalogue_attributeoption (option, group_id) VALUES (?, ?)", label, group)
            query(
                """INSERT INTO catalogue_option (name, code, type, required, option_group_id, "order")
                   VALUES (?, ?, ?, 0, ?, ?)""",
                *(name, code, kind, group, place),
            )
        query(
            """INSERT OR IGNORE INTO catalogue_product_product_options (product_id, option_id)
               SELECT product.id, option.id FROM catalogue_product product, catalogue_option option
               WHERE product.structure = 'child'"""
        )

    @property
    def orders(self):
        """The lines of all baskets."""
        lines = {}
        for record in self._query(
            """SELECT line.id, product.title, option.name, value FROM basket_line line
               JOIN catalogue_product product ON product.id = line.product_id
               JOIN basket_lineattribute chosen ON chosen.line_id = line.id
               JOIN catalogue_option option ON option.id = chosen.option_id"""
        ):
            values = lines.setdefault((record["id"], record["title"]), {})
            values[record["name"]] = json.loads(record["value"])
        return [_line(*title.split(", "), values) for (_, title), values in lines.items()]


def _line(item, size, values):
    chosen = [size, values.get("Fit"), values.get("Fabric"), *values.get("Extras", ())]
    chosen += [
        values.get("Gift wrap") and "Gift wrap",
        values.get("Monogram") and f"Monogram: {values['Monogram']}",
    ]
    return order(values.get("Gift message"), item, filter(None, chosen))


@contextmanager
def running():
    with app.running() as shop:
        yield Outfitter(shop)


async def teacher(page, row):
    size, *choices = ROWS.choices(row)
    await fill(page.get_by_placeholder("Search"), row["Product"])
    await click_and_load(page, page.get_by_role("button", name="Search"))
    await click_and_load(
        page, page.get_by_role("heading").get_by_role("link", name=row["Product"], exact=True)
    )
    await click_and_load(page, page.get_by_role("link", name=f"{row['Product']}, {size}"))
    form = page.locator("#add_to_basket_form")
    await fill(form.get_by_label("Gift message"), row["Gift message"])
    for label, _, value in (choice.partition(": ") for choice in choices):
        if label == "Monogram":
            await fill(form.get_by_label(label), value)
        elif name := next((name for name, (_, labels) in OPTIONS.items() if label in labels), None):
            await form.get_by_label(name).select_option([one for one in choices if one in OPTIONS[name][1]])
        else:
            await form.get_by_label(label).set_checked(value != "no")
    await click_and_load(page, form.get_by_role("button", name="Add to basket"))
