"""What a person does with ordinary fields. An empty cell leaves its field alone."""

# Slow enough that a widget which searches as one types sees separate keys.
KEY_DELAY_MS = 10


async def fill(field, cell):
    if cell:
        await field.click()
        await field.fill(cell)


async def choose(select, cell):
    if cell:
        await select.select_option(label=cell)


async def tick(box, cell):
    if cell:
        await box.set_checked(cell == "yes")


async def type_keys(page, text):
    await page.keyboard.type(text, delay=KEY_DELAY_MS)


async def click_and_load(page, control):
    async with page.expect_event("load"):
        await control.click()
