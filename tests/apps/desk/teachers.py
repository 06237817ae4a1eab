"""How a script signs in and enters an order."""

from tests.apps.desk.app import PASSWORD, USER

_NAMES = ["Ada Byron", "José Peña", "Li Wei", "Maud O'Hara", "Tom Kite", "Zoë Müller", "Ravi Rao"]


def order_rows(count, *, first=0):
    numbers = range(first, first + count)
    return [{"Customer": _NAMES[n % 7], "Item": f"Part {1000 + 37 * n}"} for n in numbers]


async def sign_in(page, password=PASSWORD):
    await page.get_by_label("User").fill(USER)
    await page.get_by_label("Password", exact=True).fill(password)
    await page.get_by_role("button", name="Log in").click()


async def add_order(page, row):
    for column in ("Customer", "Item"):
        await page.get_by_label(column).fill(row[column])
    await page.get_by_role("button", name="Save", exact=True).click()
    await page.get_by_role("status").wait_for()


async def sign_in_and_add(page, row):
    await sign_in(page)
    await add_order(page, row)
