"""The catalogue, the one shopper, and rows to enter."""

from itertools import product

EMAIL = "shopper@example.com"
PASSWORD = "pear-Compass-19"
SIZES = ["Small", "Medium", "Large"]

_COLOURS = ["Amber", "Black", "Blue", "Copper", "Green", "Grey", "Ivory", "Red", "Teal"]
# At 18 products a page, these make three, three and two pages.
_THINGS = {
    "Clothing": ["shirt", "scarf", "jacket", "cap", "belt"],
    "Kitchen": ["mug", "mug rack", "kettle", "bowl", "tray", "jug"],
    "Stationery": ["notebook", "pen", "folder"],
}
_SIZED = {"shirt", "jacket"}
_TAKES_A_MESSAGE = {"shirt", "mug", "notebook"}

_GOODS = [
    (category, colour, thing)
    for category, things in _THINGS.items()
    for colour, thing in product(_COLOURS, things)
]
PRODUCTS = [
    {
        "category": category,
        "title": f"{colour} {thing}",
        "upc": f"{7001 + n:06}",
        "price": f"{4.5 + n * 37 % 200 / 4:.2f}",
        "description": f"A {thing} in {colour.lower()}, from our {category.lower()} range.",
        "sizes": SIZES if thing in _SIZED else [],
        "takes_message": thing in _TAKES_A_MESSAGE,
    }
    for n, (category, colour, thing) in enumerate(_GOODS)
]


def basket_rows(count):
    """Up to 126 different products, with a size and a message where they take one, as the first does."""
    chosen = (PRODUCTS[n * 37 % len(PRODUCTS)] for n in range(count))
    return [
        {
            "Product": item["title"],
            "Size": SIZES[(n + 1) % 3] if item["sizes"] else "",
            "Gift message": f"For José, number {n + 1}" if item["takes_message"] else "",
        }
        for n, item in enumerate(chosen)
    ]
