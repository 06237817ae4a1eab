"""What the practice site stores, and what it refuses."""

import re
from collections.abc import Container, Mapping
from importlib.resources import files

FIELDS = ("Customer", "Email", "Phone", "Street", "City", "Postcode")
BOXES = ("Newsletter", "Catalogue", "Trade account")
SHEET = files(__package__) / "customers.csv"

Customer = dict[str, str | bool]
"""The text of each of `FIELDS` and the state of each of `BOXES`, by label."""

_REQUIRED = ("Customer", "Email")


def customer_for(row: Mapping[str, str]) -> Customer:
    """What the site should hold for a row with the columns of `SHEET`."""
    cells = {**row, "Customer": f"{row['First']} {row['Last']}"}
    return {label: cells[label] for label in FIELDS} | {label: cells[label] == "yes" for label in BOXES}


def faults(customer: Customer, known_emails: Container[str]) -> dict[str, str]:
    """Why the customer cannot be added, by the label of the field at fault."""
    found = {label: f"{label} is required." for label in _REQUIRED if not customer[label]}
    email = str(customer["Email"])
    if email and not re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", email):
        found["Email"] = "Enter a valid email address."
    elif email in known_emails:
        found["Email"] = "A customer with this email already exists."
    return found
