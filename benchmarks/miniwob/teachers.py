"""How a person would do each task. A teacher reads the instruction and the page, and only drives the page."""

import re
from datetime import datetime

TEACHERS = {}
VARIANTS = {}


def teaches(*tasks, kinds=None):
    """`kinds` tells the kinds of episode apart, so that each can be shown once."""

    def register(teacher):
        TEACHERS.update(dict.fromkeys(tasks, teacher))
        VARIANTS.update(dict.fromkeys(tasks, kinds))
        return teacher

    return register


def quoted(said):
    return re.findall(r'"([^"]*)"', said)


def between(said, before, after):
    return re.search(f"{before}(.*?){after}", said)[1]


def exactly(text):
    return re.compile(rf"^\s*{re.escape(text)}\s*$")


async def submit(page):
    await page.locator("#area button, #subbtn").last.click()


async def pick_day(page, written):
    day = datetime.strptime(written, "%m/%d/%Y")
    await page.click("#datepicker")
    while True:
        title = " ".join((await page.inner_text(".ui-datepicker-title")).split())
        shown = datetime.strptime(title, "%B %Y")
        if (shown.year, shown.month) == (day.year, day.month):
            break
        await page.click(".ui-datepicker-next" if shown < day else ".ui-datepicker-prev")
    await page.locator(".ui-datepicker-calendar a", has_text=exactly(str(day.day))).click()
    await page.locator(".ui-datepicker").wait_for(state="hidden")


async def suggestion(page, field, typed, pattern):
    # A list that opens under the resting pointer takes that entry for the one that is clicked next.
    await page.mouse.move(600, 400)
    await page.locator(field).press_sequentially(typed)
    await page.locator(".ui-autocomplete:visible li", has_text=pattern).first.click()


@teaches("book-flight", kinds=lambda said: said.split()[2])
async def book_flight(page, said):
    for field, place in (("from", between(said, "from: ", " to:")), ("to", between(said, "to: ", r" on \d"))):
        await suggestion(page, f"#flight-{field}", place, f"({place})" if place.isupper() else f"{place} (")
    await pick_day(page, between(said, r" on (?=\d)", r"\.$"))
    await page.click("#search")
    if "cheapest" in said:
        sizes = [
            int(text.partition("$")[2]) for text in await page.locator(".flight-price").all_inner_texts()
        ]
    else:
        texts = await page.locator(".time-duration").all_inner_texts()
        sizes = [tuple(map(int, re.findall(r"\d+", text))) for text in texts]
    await page.locator(".flight-price").nth(sizes.index(min(sizes))).click()


@teaches("choose-date", "choose-date-easy", "choose-date-medium")
async def choose_date(page, said):
    await pick_day(page, said.split()[1])
    await submit(page)


@teaches("choose-list")
async def choose_list(page, said):
    await page.select_option("#options", label=between(said, "Select ", " from the list"))
    await submit(page)


@teaches("click-scroll-list")
async def scroll_list(page, said):
    await page.select_option("#options", label=between(said, "Select ", " from the scroll").split(", "))
    await submit(page)


@teaches("click-button")
async def click_button(page, said):
    await page.locator("#area button", has_text=exactly(quoted(said)[0])).first.click()


@teaches("click-test", "click-test-2", "click-button-sequence")
async def click_buttons(page, said):
    for name in re.findall("ONE|TWO", said) or [""]:
        button = page.locator("#area button", has_text=name)
        # The buttons can lie over each other.
        free = await button.evaluate("""(el) => {
          const box = el.getBoundingClientRect();
          const at = [0.5, 0.1, 0.9];
          const points = at.flatMap((x) => at.map((y) => [box.x + x * box.width, box.y + y * box.height]));
          return points.find((point) => document.elementFromPoint(...point) === el) ?? points[0];
        }""")
        await page.mouse.click(*free)


@teaches("click-checkboxes", "click-checkboxes-large", "click-checkboxes-transfer", "click-option")
async def tick(page, said):
    for name in between(said, "Select ", " and click").split(", "):
        if name != "nothing":
            await page.locator("#area label", has_text=exactly(name)).locator("input").click()
    await submit(page)


@teaches("click-checkboxes-soft")
async def tick_similar(page, said):
    # A person knows which words mean the same. This one looks them up in the task's own list.
    groups = await page.evaluate("SYNONYMS")
    wanted = between(said, "similar to ", " and click").split(", ")
    for label in await page.locator("#area label").all():
        text = (await label.inner_text()).strip()
        if any(text in group and set(group) & set(wanted) for group in groups):
            await label.locator("input").click()
    await submit(page)


@teaches("click-collapsible")
async def expand(page, said):
    await page.locator("#area h3").first.click()
    await submit(page)


@teaches("click-link", "click-collapsible-2", "click-tab-2", "click-tab-2-hard")
async def find_link(page, said):
    link = page.locator(".alink:visible", has_text=exactly(quoted(said)[0]))
    for opener in await page.locator("#area [role=tab]").all():
        if await link.count():
            break
        if await opener.get_attribute("aria-selected") != "true":
            await opener.click()
            await page.wait_for_function("!jQuery(':animated').length")
    await link.first.click()


@teaches("click-color")
async def click_colour(page, said):
    await page.locator(f'.color[data-color="{between(said, "the ", " colored")}"]').click()


@teaches("click-shades")
async def click_shades(page, said):
    for shade in await page.locator(f'#area span[data-color="{between(said, "shades of ", " and")}"]').all():
        await shade.click()
    await submit(page)


@teaches("click-dialog", "click-dialog-2")
async def click_in_dialog(page, said):
    name = quoted(said)[0]
    await page.get_by_role("button", name="Close" if name == "x" else name, exact=True).click()


@teaches("click-menu")
async def click_menu(page, said):
    *above, last = said.removeprefix("Select ").split(">")
    for name in above:
        await page.get_by_role("menuitem", name=name, exact=True).hover()
    await page.get_by_role("menuitem", name=last, exact=True).click()


@teaches("click-tab")
async def click_tab(page, said):
    await page.locator("#area a", has_text=between(said, "on ", r"\.$")).click()


@teaches("click-widget", kinds=lambda said: quoted(said)[0])
async def click_widget(page, said):
    await page.locator(f'#area [data-type="{quoted(said)[0]}"]').first.click()


def _mail_action(said):
    if re.search(r"star|important", said, re.IGNORECASE):
        return "star"
    if re.search(r"delet|trash|remove|erase|rid of", said, re.IGNORECASE):
        return "delete"
    return "reply" if re.search(r'"|repl|respon|tell|say', said, re.IGNORECASE) else "forward"


@teaches(
    "email-inbox",
    "email-inbox-nl-turk",
    "email-inbox-forward-nl",
    "email-inbox-forward-nl-turk",
    kinds=_mail_action,
)
async def mail(page, said):
    # The teacher understands free wording as the task means it. showonce gets only the sentence.
    meant = await page.evaluate("core.currentFields ?? null")
    if meant is None:
        meant = {
            "by": between(said, "email by ", " and "),
            "to": said.split()[-1][:-1],
            "message": "".join(quoted(said)),
        }
        meant["task"] = _mail_action(said.partition('"')[0])
    thread = page.locator(
        "#main .email-thread", has=page.locator(".email-sender", has_text=exactly(meant["by"]))
    ).first
    action = meant.get("task", "forward")
    if action in ("star", "delete"):
        return await thread.locator(".star" if action == "star" else ".trash").click()
    await thread.click()
    await page.click(f".email-{action}")
    await page.fill(
        *(("#reply-text", meant["message"]) if action == "reply" else (".forward-sender", meant["to"]))
    )
    return await page.click(f"#send-{action}")


@teaches("enter-date")
async def enter_date(page, said):
    await page.fill("#tt", f"{datetime.strptime(said.split()[1], '%m/%d/%Y'):%Y-%m-%d}")
    await submit(page)


@teaches("enter-time")
async def enter_time(page, said):
    await page.fill("#tt", f"{datetime.strptime(between(said, 'Enter ', ' as'), '%I:%M %p'):%H:%M}")
    await submit(page)


@teaches("enter-text", "enter-text-dynamic", "enter-password")
async def enter_text(page, said):
    for field in await page.locator("#area input").all():
        await field.fill(quoted(said)[0])
    await submit(page)


@teaches("focus-text", "focus-text-2")
async def focus(page, said):
    await page.locator("#area input").nth(int([*re.findall(r"\d", said), 1][0]) - 1).click()


@teaches("login-user", "login-user-popup")
async def log_in(page, said):
    for field, text in zip(("#username", "#password"), quoted(said), strict=True):
        await page.click(field)
        if await page.locator("#popup").count():
            await page.click("#popup-cancel")
        await page.fill(field, text)
    await page.click("#subbtn")


async def _layout(page):
    return sorted((await page.inner_text("#area")).split())


@teaches("multi-layouts", "multi-orderings", kinds=_layout)
async def search_movies(page, said):
    values = {"Genre": between(said, "for ", " movies"), "Director": between(said, "by ", " from")}
    for field in await page.locator("#area input").all():
        label = await field.evaluate("(el) => el.closest('p, tr, .row, .field, .ui-entry').innerText")
        await field.fill(next((value for name, value in values.items() if name in label), said[-5:-1]))
    await page.locator("#area button, .final, .ui-submit").click()


@teaches("navigate-tree")
async def navigate_tree(page, said):
    wanted = page.locator("#tree span:visible", has_text=exactly(quoted(said)[0]))
    while not await wanted.count():
        await page.locator("#tree .expandable-hitarea:visible").first.click()
        await page.wait_for_function("!jQuery(':animated').length")
    await wanted.first.click()


@teaches("search-engine")
async def search(page, said):
    await page.fill("#search-text", quoted(said)[0])
    await page.click("#search")
    turns, place = divmod(int(between(said, "click the ", "[a-z]")) - 1, 3)
    for _ in range(turns):
        await page.click("#pagination .next a")
    await page.locator(".search-title").nth(place).click()


async def click_icon(icon):
    """It changes its picture under the pointer, and has no width until that has loaded."""
    await icon.hover()
    await icon.click()


@teaches("social-media", "social-media-all", "social-media-some")
async def social_media(page, said):
    action, user = quoted(said)[0], re.search(r"@\w+", said)[0]
    posts = await page.locator(".media", has=page.locator(".username", has_text=exactly(user))).all()
    count = re.search(r"on (\d+) post", said)
    for post in posts[: int(count[1]) if count else None if " all " in said else 1]:
        if action in ("Reply", "Retweet", "Like", "Share"):
            await click_icon(post.locator(f"span.{action.lower()}"))
        else:
            await click_icon(post.locator(".more"))
            await post.locator("li", has_text=action).click()
    if "Submit" in said:
        await submit(page)


@teaches("use-autocomplete", kinds=lambda said: "ends" in said)
async def autocomplete(page, said):
    start, end, *_ = *quoted(said), ""
    await suggestion(page, "#tags", start, re.compile(f"^(?={re.escape(start)}).*{re.escape(end)}$"))
    await submit(page)


@teaches("use-spinner")
async def spin(page, said):
    number = int(said.split()[1])
    for _ in range(abs(number)):
        await page.click(".ui-spinner-up" if number > 0 else ".ui-spinner-down")
    await submit(page)


async def kind_of_episode(task, page, said):
    tell = VARIANTS[task]
    return str(await tell(page) if tell is _layout else tell(said))
