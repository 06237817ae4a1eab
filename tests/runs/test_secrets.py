"""Secrets reach no file and no output."""

from html import escape
from urllib.parse import quote, quote_plus, urlsplit

import pytest
from PIL import Image

import showonce
from tests.apps import django_admin as office
from tests.apps.desk import PASSWORD, USER, Desk, add_order, order_rows, sign_in
from tests.apps.sso.markup import field, form, message, page
from tests.apps.support.web import Reply, redirect
from tests.runs.support import TIMEOUT_S, everything_in
from tests.support.jobs import command, notes, statuses, taught

REJECTED = {"Customer": "Ann", "Item": "sold out"}


def assert_kept_secret(folder, said, *secrets):
    places = everything_in(folder) | {"the output": str(said).encode()}
    assert any(str(name).endswith(".json.gz") for name in places)
    for secret in secrets:
        # The ends alone would also give it away, and no escaping changes them.
        for spelling in {secret, quote(secret), quote_plus(secret), escape(secret), secret[:7], secret[-7:]}:
            assert [name for name, content in places.items() if spelling.encode() in content] == []


class Echoing(Desk):
    """Sends the password in the address, shows it key by key, and repeats it on every page."""

    locked = True

    def login_page(self, notice=""):
        echo = '<p id="echo"></p><script>password.oninput = () => (echo.innerText = password.value)</script>'
        html = super().login_page(notice).body
        return Reply(html.replace('method="post" action="/login"', 'action="/login_now"') + echo)

    def get_login_now(self, request):
        return self.check(request.query, then=f"/?key={quote(self.password, safe='')}")

    def order_page(self, notice=""):
        told = f'<p style="color: #f0f; font-size: 40px">Key: {escape(self.password)}</p>'
        return super().order_page(notice.replace("ordered", f"ordered with {escape(self.password)}") + told)


@pytest.mark.parametrize("password", [PASSWORD, "Zq8wvx1  &\"<é>\\%+~*'{y}Kj3mnb5", "x7Qz9"])
async def test_a_password_that_the_site_echoes_is_kept_nowhere(serve, teach, tmp_path, password):
    async def type_it(page, row):
        await page.get_by_label("User").fill(USER)
        await page.get_by_label("Password").press_sequentially(password, delay=20)
        await page.get_by_role("button", name="Log in").click()

    site, rows = serve(Echoing()), order_rows(2)
    site.password = password
    job = await teach(site, [*rows, REJECTED], type_it, add_order)

    result = await job.run(out=job.out)

    assert statuses(result) == ["done", "done", "failed"] and site.orders == rows, notes(result)
    assert_kept_secret(tmp_path, result, password)
    [picture] = tmp_path.glob("job.showonce/screenshots/*.png")
    assert (255, 0, 255) not in {colour for _, colour in Image.open(picture).convert("RGB").getcolors(2**24)}
    assert (tmp_path / "job.showonce").stat().st_mode & 0o777 == 0o700


async def test_a_password_that_is_also_a_word_of_the_site_does_not_break_the_job(serve, teach):
    async def go_and_add(page, row):
        await sign_in(page, "order")
        await page.get_by_label("Customer").wait_for()
        await page.goto(f"{site.url}order/new")
        await add_order(page, row)

    site, rows = serve(Desk()), order_rows(3)
    site.locked, site.password, site.get_order = True, "order", site.get_
    assert (await (await teach(site, rows, go_and_add)).run()).ok
    assert site.orders == rows


class Revealing(Desk):
    locked = True

    def login_page(self, notice=""):
        toggle = (
            "<button type=button onclick=\"password.type = password.type == 'text' ? 'password' : 'text'\">"
        )
        return Reply(super().login_page(notice).body.replace("<button>", f"{toggle}Show</button><button>"))


async def test_a_shown_password_and_a_mistyped_one_leave_nothing_behind(serve, teach, tmp_path):
    async def fumble(page, row):
        await sign_in(page, "pulm-Harbuor-85")
        await page.get_by_role("alert").wait_for()
        await page.get_by_label("User").fill(USER)
        await page.get_by_role("button", name="Show").click()
        await page.get_by_label("Password").fill(PASSWORD)
        await page.keyboard.press("Enter")

    site, rows = serve(Revealing()), order_rows(3)
    job = await teach(site, rows, fumble, add_order)

    result = await job.run()

    assert result.ok and (site.orders, site.attempts) == (rows, 3)
    assert "Show" not in job.path.read_text().partition("targets:")[0]
    assert_kept_secret(tmp_path, result, PASSWORD, "pulm-Harbuor-85")


class Approving(Desk):
    locked = True

    def order_page(self, notice=""):
        fields = [*(field(label, label) for label in self.labels), field("Key", "Key", 'type="password"')]
        return page("New order", notice + form(fields, "Save", action="/"))

    def post_(self, request):
        if "sold out" in (order := request.form())["Item"]:
            return self.order_page(message("alert", f"The key {order['Key']} cannot order that."))
        self.orders.append(order)
        return redirect(f"/?saved={len(self.orders)}")


def keyed(key):
    async def teacher(page, row):
        await sign_in(page)
        await page.get_by_label("Key").fill(key or row["Key"])
        await add_order(page, row)

    return teacher


async def test_a_second_secret_has_a_name_of_its_own(serve, teach, tmp_path, monkeypatch):
    site, rows = serve(Approving()), order_rows(2)
    job = await teach(site, [*rows, REJECTED], keyed("otter-Quay-31"))
    unset = await job.command()
    assert unset.status == 2 and "SHOWONCE_SECRET_PASSWORD_2" in unset.output
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD_2", "otter-Quay-31")

    finished = await job.command()

    assert site.orders == [row | {"Key": "otter-Quay-31"} for row in rows], finished.output
    assert_kept_secret(tmp_path, finished.output, PASSWORD, "otter-Quay-31")


async def test_a_column_of_passwords_stays_in_the_sheet(serve, teach, tmp_path):
    keys = ["heron-Dock-11x", "stoat-Lane-22y", "finch-Moor-33z"]
    rows = [row | {"Key": key} for row, key in zip([*order_rows(2), REJECTED], keys, strict=True)]
    site = serve(Approving())
    job = await teach(site, rows, keyed(None), "next_row")

    result = await job.run(out=job.out)
    job.sheet.unlink()

    assert site.orders == rows[:2] and statuses(result) == ["done", "done", "failed"]
    assert_kept_secret(tmp_path, [result, await command("review", job.path)], PASSWORD, *keys)


async def test_a_secret_comes_from_the_keyring_entry_of_its_site(serve, teach, monkeypatch):
    site, rows = serve(Revealing()), order_rows(2)
    job = await teach(site, rows)
    stored = {("showonce", f"password@{urlsplit(site.url).netloc}"): PASSWORD}
    monkeypatch.delenv("SHOWONCE_SECRET_PASSWORD")
    monkeypatch.setattr("keyring.get_password", lambda *key: stored.get(key))

    assert (await job.run()).ok and site.orders == rows


@pytest.mark.slow
async def test_django_s_users_are_made_once_each_from_a_column_of_passwords(
    django_admin, page, tmp_path, monkeypatch
):
    async def add_user(page, row):
        await office.sign_in(page)
        await page.goto(f"{django_admin.url}auth/user/add/")
        await page.get_by_label("Username").fill(row["Login"])
        await page.get_by_label("Password:", exact=True).fill(row["Secret"])
        await page.get_by_label("Password confirmation").fill(row["Secret"])
        await page.get_by_role("button", name="Save", exact=True).click()
        await page.get_by_text("was added successfully").wait_for()

    django_admin.reset()
    rows = [{"Login": name, "Secret": f"{name[::-1]}-Wharf-{name}9"} for name in ("maud", "ravi", "zoey")]
    (await taught(django_admin.url, rows, add_user)).save(tmp_path / "p.yaml")
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)

    result = await showonce.run(tmp_path / "p.yaml", rows, page, timeout_s=TIMEOUT_S)

    assert result.ok and django_admin.posts()["/admin/auth/user/add/"] == 3, notes(result)
    assert_kept_secret(tmp_path, result, *(row["Secret"] for row in rows))
