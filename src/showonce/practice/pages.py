"""The markup of the practice site."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template

from showonce.practice.customers import BOXES, FIELDS, Customer
from showonce.practice.plants import PAGES, PLANTS, Plant

_LAYOUT = Template((files(__package__) / "layout.html").read_text(encoding="utf-8"))
_MENU = (
    '<nav><a href="/customers/new">New customer</a><a href="/customers">Customers</a>'
    '<a href="/plants">Plants</a></nav>'
)


def field_name(label: str) -> str:
    return label.lower().replace(" ", "_")


def _page(title: str, body: str, *, menu: str = _MENU) -> str:
    return _LAYOUT.substitute(title=escape(title), menu=menu, body=body)


def _field(label: str, value: str = "", *, fault: str | None = None, kind: str = "text") -> str:
    name = field_name(label)
    invalid = f' aria-invalid="true" aria-describedby="{name}-fault"' if fault else ""
    message = f'<p class="error" id="{name}-fault" role="alert">{escape(fault)}</p>' if fault else ""
    return (
        f'<div><label for="{name}">{label}</label>'
        f'<input type="{kind}" id="{name}" name="{name}" value="{escape(value)}"{invalid}>{message}</div>'
    )


def _box(label: str, *, checked: bool) -> str:
    return f'<label><input type="checkbox" name="{field_name(label)}"{" checked" * checked}> {label}</label>'


def _table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The cells are markup already."""
    head = "".join(f"<th>{header}</th>" for header in headers)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def sign_in(hint: str, *, refused: bool = False) -> str:
    fault = "The user name or the password is wrong." if refused else None
    fields = _field("User name") + _field("Password", fault=fault, kind="password")
    form = f'<form method="post"><div class="fields">{fields}</div><button>Sign in</button></form>'
    return _page("Sign in", f'<p class="quiet">{escape(hint)}</p>{form}', menu="")


def customer_form(entered: Customer, faults: Mapping[str, str]) -> str:
    fields = "".join(_field(label, str(entered.get(label, "")), fault=faults.get(label)) for label in FIELDS)
    boxes = "".join(_box(label, checked=bool(entered.get(label))) for label in BOXES)
    return _page(
        "New customer",
        f'<form method="post" autocomplete="off"><div class="fields">{fields}</div>'
        f'<div class="boxes">{boxes}</div><button>Add customer</button></form>',
    )


def customer_added(customer: Customer) -> str:
    name = escape(str(customer["Customer"]))
    return _page(
        "Thank you",
        f'<p class="success" role="status">Customer {name} was added.</p>'
        '<p><a href="/customers/new">Add another</a></p>',
    )


def customer_list(customers: Sequence[Customer]) -> str:
    if not customers:
        return _page("Customers", '<p class="quiet">No customers yet.</p>')
    columns = ("Customer", "Email", "City", "Postcode")
    rows = ([escape(str(customer[label])) for label in columns] for customer in customers)
    return _page("Customers", _table(columns, rows))


def plant_list(number: int) -> str:
    rows = (
        (f'<a href="/plants/{plant.number}">{plant.name}</a>', plant.price, plant.stock)
        for plant in PAGES[number - 1]
    )
    links = [
        f'<span aria-current="page">{page}</span>' if page == number else f'<a href="?page={page}">{page}</a>'
        for page in range(1, len(PAGES) + 1)
    ]
    if number < len(PAGES):
        links.append(f'<a href="?page={number + 1}" rel="next">Next</a>')
    return _page(
        "Plants",
        f'<p class="quiet">{len(PLANTS)} plants</p>{_table(("Plant", "Price", "In stock"), rows)}'
        f'<nav class="pager" aria-label="Pages">{"".join(links)}</nav>',
    )


def plant_details(plant: Plant) -> str:
    facts = {"Latin name": plant.latin_name, "Price": plant.price, "In stock": plant.stock}
    terms = "".join(f"<dt>{name}</dt><dd>{value}</dd>" for name, value in facts.items())
    return _page(plant.name, f"<dl>{terms}</dl>")


def not_found() -> str:
    return _page("Not found", '<p class="quiet">There is no such page.</p>')
