"""The options that the forms offer, and rows to enter."""

from datetime import date, timedelta

# Several lists hold a name that is the start of another, to catch a near miss.
COUNTRIES = [
    *("Austria", "Brazil", "Canada", "Côte d'Ivoire", "Denmark", "Equatorial Guinea", "France", "Guinea"),
    *("Guinea-Bissau", "India", "Japan", "Niger", "Nigeria", "Portugal", "Spain", "United Kingdom"),
]
CUSTOMERS = ["Acme Ltd", "Acme", "Zeta"] + [
    f"{place} {trade}"
    for place in ("Birch", "Cobalt", "Delta", "Elm", "Fjord", "Granite", "Harbor", "Iris")
    for trade in ("Foods", "Freight", "Media", "Metals", "Paper")
]
_COLOURS = ["Amber", "Black", "Blue", "Copper", "Green", "Grey", "Ivory", "Red", "Teal", "White"]
_THINGS = [
    *("basket", "bench", "bowl", "candle", "chair", "clock", "cushion", "desk", "desk lamp", "frame"),
    *("jug", "kettle", "mirror", "mug", "plate", "rug", "shelf", "stool", "tray", "vase"),
]
PRODUCTS = [f"{colour} {thing}" for colour in _COLOURS for thing in _THINGS]
BAYS = [f"Bay {n}" for n in range(1, 201)]
TAGS = ["export", "fragile", "gift", "heavy", "perishable", "urgent"]
SHIPPING = ["Standard", "Express", "Express Plus", "Collection"]
PAYMENTS = ["Card", "Bank transfer", "Cash on delivery"]
STOCK = [
    {"sku": f"SKU-{n + 1:04}", "name": PRODUCTS[n * 7 % 200], "price": f"{4.5 + n * 37 % 900 / 4:.2f}"}
    for n in range(1000)
]

OPTIONS = {
    "countries": COUNTRIES,
    "products": PRODUCTS,
    "bays": BAYS,
    "tags": TAGS,
    "shipping": SHIPPING,
    "payments": PAYMENTS,
}

# Each form's columns after "Reference", in the order of the page.
COLUMNS = {
    "mui": [
        *("Customer", "Country", "Product", "Shipping", "Tags", "Delivery date", "Discount"),
        *("Payment", "Gift wrap", "Send invoice"),
    ],
    "antd": [
        "Product",
        "Loading bay",
        "Tags",
        "Order date",
        "Delivery date",
        "Quantity",
        "Discount",
        "Gift wrap",
    ],
    "react-select": ["Customer", "Country", "Tags"],
    "shoelace": ["Quantity", "Shipping", "Tags", "Payment", "Notes", "Gift wrap", "Send invoice"],
    "quill": ["Notes"],
    "imask": ["Phone", "Amount"],
    "virtual-list": ["Item"],
}


def order_rows(form, count):
    """Varied orders for one form. In the first, every cell differs from the form's default."""
    orders = map(_order, range(count))
    return [{column: order[column] for column in ("Reference", *COLUMNS[form])} for order in orders]


def _order(n):
    # Pickers open at today's month, so fixed dates would be more clicks away with every year.
    today = date.today()
    return {
        "Reference": f"PO-{1001 + n}",
        "Customer": ["Zeta", "Acme", "Acme Ltd"][n] if n < 3 else CUSTOMERS[n * 5 % len(CUSTOMERS)],
        "Country": ["Portugal", "Guinea", "Niger"][n] if n < 3 else COUNTRIES[n * 3 % len(COUNTRIES)],
        "Product": PRODUCTS[(45 + n * 62) % 200],
        "Loading bay": BAYS[(36 + n * 113) % 200],
        "Shipping": SHIPPING[(n + 1) % 4],
        "Tags": ["fragile, urgent", "gift", "", "export, heavy, perishable"][n % 4],
        "Order date": str(date(2025, 3, 14) + timedelta(days=n * 23)),
        "Delivery date": str(today + timedelta(days=(70 + n * 47) % 150 - 30)),
        "Quantity": str((2 + n * 3) % 10 + 1),
        "Discount": str((15 + n * 20) % 55),
        "Payment": PAYMENTS[(n + 1) % 3],
        "Gift wrap": "yes" if n % 2 == 0 else "no",
        "Send invoice": "yes" if n % 3 == 0 else "no",
        "Notes": ["Leave with José at gate 4", "Ring twice\nThen wait", 'Mark "R&D" <fragile>', ""][n % 4],
        "Phone": f"({415 + n % 500}) 555-{132 + n * 71 % 9000:04}",
        "Amount": f"{1250.5 + n * 937.25:.2f}",
        "Item": STOCK[(41 + n * 437) % 1000]["sku"],
    }
