"""One demonstration for each site, with every filter. The programs that they teach collect the episodes."""

import showonce


async def _property(page, row):
    await page.get_by_label("Location").fill(row["location"])
    await page.get_by_role("button", name="Search").click()
    await page.get_by_label("Bedrooms").select_option(row["bedrooms"])
    await page.get_by_label("Bathrooms").select_option(row["bathrooms"])
    await page.get_by_label("Max price").fill(row["price"])
    await page.get_by_label("Pool").check()
    await page.get_by_label("Garage").check()
    await page.get_by_role("button", name="Filter").click()


async def _forum(page, row):
    await page.get_by_role("link", name=row["community"]).click()
    await page.get_by_label("Keyword").fill(row["keyword"])
    await page.get_by_label("Author").fill(row["author"])
    await page.get_by_label("Sort").select_option(row["sort"])
    await page.get_by_label("Period").select_option(row["period"])
    await page.get_by_role("button", name="Search").click()


async def _map(page, row):
    await page.get_by_role("button", name="Directions").click()
    await page.get_by_label("Start").fill(row["from"])
    await page.get_by_label("Destination").fill(row["to"])
    await page.get_by_label(row["mode"]).check()
    await page.get_by_label("Avoid tolls").check()
    await page.get_by_label("Avoid ferries").check()
    await page.get_by_role("button", name="Find route").click()


_SHOWN = {
    "property": (
        _property,
        {
            "location": "Oslo",
            "bedrooms": "3",
            "bathrooms": "2",
            "price": "900",
            "pool": "yes",
            "garage": "yes",
        },
    ),
    "forum": (
        _forum,
        {"community": "Chess", "keyword": "tripods", "author": "ada", "sort": "Top", "period": "Week"},
    ),
    "map": (_map, {"from": "Oslo", "to": "Reno", "mode": "Walking", "tolls": "yes", "ferries": "yes"}),
}


async def taught(name, url):
    teacher, row = _SHOWN[name]
    async with showonce.teach(url, rows=[row], headless=True) as demo:
        await teacher(demo.page, demo.row)
        return await demo.finish()
