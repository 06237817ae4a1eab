"""How a person signs in and enters an expense, in either variant."""

from tests.apps.sso.data import PASSWORD, USER
from tests.apps.support.person import click_and_load, fill


async def sign_in(page, app):
    """Start on the provider's first page. `app` stands in for the phone that receives the code."""
    await fill(page.get_by_label("User name"), USER)
    await fill(page.get_by_label("Password"), PASSWORD)
    await click_and_load(page, page.get_by_role("button", name="Sign in"))
    await fill(page.get_by_label("Verification code"), app.one_time_code())
    await page.get_by_role("button", name="Verify").click()
    await page.get_by_role("button", name="Save expense").wait_for()


async def add_expense(page, row):
    for column in ("Reference", "Payee", "Amount"):
        await fill(page.get_by_label(column), row.get(column))
    async with page.expect_response(lambda response: response.request.method == "POST"):
        await page.get_by_role("button", name="Save expense").click()
    outcomes = page.get_by_text(f"{row['Reference']} was saved").or_(
        page.get_by_text(f"{row['Reference']} already exists")
    )
    await outcomes.wait_for()
