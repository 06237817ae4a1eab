"""What a person would do on the practice site, as a script."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from showonce.practice.customers import BOXES, FIELDS, customer_for
from showonce.practice.site import PASSWORD, USER

if TYPE_CHECKING:
    from playwright.async_api import Page


async def sign_in(page: "Page") -> None:
    await page.get_by_label("User name").fill(USER)
    await page.get_by_label("Password").fill(PASSWORD)
    await page.get_by_role("button", name="Sign in").click()


async def enter(page: "Page", row: Mapping[str, str]) -> None:
    """Enter a row that has the columns of the bundled sheet."""
    customer = customer_for(row)
    for label in FIELDS:
        await page.get_by_label(label, exact=True).fill(str(customer[label]))
    for label in BOXES:
        await page.get_by_label(label).set_checked(bool(customer[label]))
    await page.get_by_role("button", name="Add customer").click()
