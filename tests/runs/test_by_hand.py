"""What only a person can do: single sign-on with a one-time code, and a CAPTCHA."""

import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

import showonce
from showonce.browser.launch import find_browser
from showonce.browser.logins import login_path
from showonce.runner.settings import Observer
from tests.apps import sso as expenses
from tests.apps.desk import Desk, add_order, order_rows, sign_in, sign_in_and_add
from tests.apps.sso.markup import field, message
from tests.apps.support.web import Reply, redirect
from tests.runs.support import TIMEOUT_S, everything_in, output_of, terminal
from tests.support.jobs import notes, start_command, statuses, taught, write_csv
from tests.teaching.desk import write_browser_wrapper, xvfb

pytestmark = pytest.mark.slow


@pytest.fixture
async def window(tmp_path, monkeypatch):
    """Gives browsers a screen, and yields a way to the page in the window that showonce has opened."""

    @asynccontextmanager
    async def window():
        async with await playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}") as browser:
            [page] = [one for c in browser.contexts for one in c.pages if one.url.startswith("http")]
            yield page

    async with async_playwright() as playwright:
        usual = playwright.chromium.executable_path
        headed, either = tmp_path / "headed", tmp_path / "browser"
        port = write_browser_wrapper(headed, find_browser(headless=False) or usual)
        headless = f'case "$*" in *--headless*) exec "{find_browser(headless=True) or usual}" "$@";; esac'
        either.write_text(f'#!/bin/sh\n{headless}\nexec "{headed}" "$@"\n')
        either.chmod(0o755)
        with xvfb() as display:
            monkeypatch.setenv("DISPLAY", display)
            monkeypatch.setenv("SHOWONCE_BROWSER", str(either))
            yield window


async def teach_expenses(sso, url, rows, folder):
    async def teacher(page, row):
        await expenses.sign_in(page, sso)
        await expenses.add_expense(page, row)

    sso.reset()
    (await taught(url, rows, teacher)).save(folder / "p.yaml")
    return folder / "p.yaml"


@pytest.mark.parametrize("variant", ["url", "token_url"])
async def test_a_run_goes_on_alone_while_the_provider_remembers_the_person(sso, tmp_path, variant):
    rows, url = expenses.expense_rows(5), getattr(sso, variant)
    program = await teach_expenses(sso, url, rows, tmp_path)
    sso.expire_after(3)

    result = await showonce.run(program, rows, timeout_s=TIMEOUT_S)

    assert result.ok and (sso.expenses(), sso.sign_ins()) == (rows, 1), notes(result)
    kept = b"".join([*everything_in(tmp_path).values(), login_path(url).read_bytes()])
    assert f'"{sso.one_time_code()}"'.encode() not in kept and expenses.PASSWORD.encode() not in kept


async def test_rows_stay_pending_until_showonce_login_renews_the_sign_in(sso, tmp_path, window):
    rows, url = expenses.expense_rows(5), sso.token_url
    program = await teach_expenses(sso, url, rows, tmp_path)
    sso.expire_after(3, provider=True)
    result = await showonce.run(program, rows, timeout_s=TIMEOUT_S)
    assert statuses(result) == ["done"] * 3 + ["pending"] * 2 and f"showonce login {url}" in result.stopped

    login = await start_command("login", url)
    assert b"Enter" in await login.stdout.readline()
    async with window() as page:
        await expenses.sign_in(page, sso)
        login.stdin.write(b"\n")
        await output_of(login)
    # Now only the token in session storage lets anybody in.
    sso.expire(app=False, provider=True)

    assert login.returncode == 0 and login_path(url).stat().st_mode & 0o777 == 0o600
    assert (await showonce.run(program, rows, timeout_s=TIMEOUT_S)).ok and sso.expenses() == rows


async def test_a_run_waits_for_the_person_when_both_sessions_have_ended(sso, tmp_path, window):
    rows = expenses.expense_rows(5)
    program = await teach_expenses(sso, sso.url, rows, tmp_path)
    sso.expire_after(3, provider=True)

    async with terminal("run", program, "--rows", write_csv(tmp_path / "rows.csv", rows)) as screen:
        await screen.shows("Sign in again")
        async with window() as page:
            await expenses.sign_in(page, sso)
            await page.close()

        assert await screen.status() == 0, screen.text
    assert (sso.expenses(), sso.sign_ins()) == (rows, 2)


class Checking(Desk):
    """Wants a CAPTCHA answered with the second order."""

    def order_page(self, notice=""):
        html = super().order_page(notice).body
        puzzle = (
            field("CAPTCHA: type the word plum", "answer") if len(self.orders) == 1 and self.checks else ""
        )
        return Reply(html.replace("<button>", f"{puzzle}<button>"))

    def post_(self, request):
        if request.form().get("answer", "plum") != "plum":
            return self.order_page(message("alert", "The answer is wrong."))
        return super().post_(request)


async def test_a_captcha_is_left_to_the_person(serve, teach, window):
    site, rows = serve(Checking()), order_rows(3)
    site.checks = False
    job = await teach(site, rows)
    site.checks = True
    alone = await job.run()
    assert statuses(alone) == ["done", "pending", "pending"] and "--watch" in alone.stopped

    async with terminal(*job.arguments("--watch")) as screen:
        await screen.shows("CAPTCHA")
        async with window() as page:
            await page.get_by_label("CAPTCHA").fill("plum")
            screen.type("\n")

            assert await screen.status() == 0, screen.text
    assert site.orders == [rows[0], rows[1] | {"answer": "plum"}, rows[2]]


class Helping(Observer):
    def __init__(self, help):
        self.requests = []
        self._help = help

    async def wait_for_person(self, request):
        self.requests.append(request)
        await self._help()
        return True


async def test_a_captcha_in_the_sign_in_is_never_learned_and_always_handed_over(serve, teach, page):
    class Guarded(Desk):
        locked = True

        def login_page(self, notice=""):
            puzzle = field(f"CAPTCHA: type {self.attempts}77", "answer")
            return Reply(super().login_page(notice).body.replace("<button>", f"{puzzle}<button>"))

        def post_login(self, request):
            if request.form()["answer"] != f"{self.attempts}77":
                return self.login_page(message("alert", "The answer is wrong."))
            return super().post_login(request)

    async def solve(page, row=None):
        await page.get_by_label("CAPTCHA").fill(f"{site.attempts}77")

    site, rows = serve(Guarded()), order_rows(3)
    job = await teach(site, rows, solve, sign_in_and_add)
    with pytest.raises(showonce.BadInput, match="CAPTCHA"):
        await job.run()
    person = Helping(lambda: solve(page))

    result = await showonce.run(job.path, rows, page, watch=True, observer=person)

    assert result.ok and (site.orders, len(person.requests)) == (rows, 1)


async def test_a_code_in_six_boxes_is_no_step_and_is_kept_nowhere(serve, tmp_path):
    class Boxes(Desk):
        locked = True

        def post_login(self, request):
            boxes = "".join(f'<input aria-label="Digit {n}" name="d" maxlength=1>' for n in range(1, 7))
            script = """<script>document.forms[0].oninput = ({target}) =>
              target.nextSibling ? target.nextSibling.focus() : target.form.submit()</script>"""
            code = (
                f'<p>Enter the verification code.</p><form method="post" action="/login_code">{boxes}</form>'
            )
            return Reply(code + script)

        def post_login_code(self, request):
            return redirect("/", cookie=f"desk={self.open_session()}")

    async def teacher(page, row):
        await sign_in(page)
        await page.get_by_label("Digit 1").click()
        await page.keyboard.type("492817", delay=30)
        await add_order(page, row)

    site, rows = serve(Boxes()), order_rows(3)
    (await taught(site.url, rows, teacher)).save(tmp_path / "p.yaml")

    assert (await showonce.run(tmp_path / "p.yaml", rows, timeout_s=TIMEOUT_S)).ok and site.orders == rows
    kept = b"".join(everything_in(tmp_path).values())
    assert "Digit" not in (tmp_path / "p.yaml").read_text() and not re.search(rb'"value": "\d"', kept)
