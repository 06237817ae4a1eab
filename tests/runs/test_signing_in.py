"""Sign-ins that showonce finds by itself, and notices that come and go."""

import pytest

import showonce
from tests.apps import django_admin as office
from tests.apps.desk import PASSWORD, USER, Desk, add_order, order_rows, sign_in, sign_in_and_add
from tests.apps.sso.markup import field, form, page
from tests.apps.support.web import Reply, json_reply, redirect
from tests.runs.support import TIMEOUT_S, each_once
from tests.support.jobs import notes, taught


class Locked(Desk):
    locked = True

    async def sign_in(self, page):
        await sign_in(page)


class ByEnter(Locked):
    async def sign_in(self, page):
        await page.get_by_label("User").fill(USER)
        await page.get_by_label("Password").fill(PASSWORD)
        await page.keyboard.press("Enter")


class TwoPages(Locked):
    def get_login(self, request):
        return page("Welcome", form([field("User", "user")], "Next", action="/login_user"))

    def post_login_user(self, request):
        user = f'<input type="hidden" name="user" value="{request.form()["user"]}">'
        fields = [user, field("Password", "password", 'type="password"')]
        return page("Welcome", form(fields, "Next", action="/login"))

    async def sign_in(self, page):
        for label, text in [("User", USER), ("Password", PASSWORD)]:
            await page.get_by_label(label).fill(text)
            await page.get_by_role("button", name="Next").click()


class ByLink(Locked):
    def turn_away(self, request):
        return Reply('<h1>Orders</h1><p>For staff only. <a href="/login">Staff area</a>', 200)

    async def sign_in(self, page):
        await page.get_by_role("link", name="Staff area").click()
        await sign_in(page)


class NoRedirect(Locked):
    """Answers the sign-in with the form itself, at an address that cannot be loaded."""

    def login_page(self, notice=""):
        return Reply(super().login_page(notice).body.replace('"/login"', '"/login_now"'))

    def post_login_now(self, request):
        return Reply(self.order_page().body, headers=self.check(request.form()).headers)


class SinglePage(Locked):
    _SCRIPT = """<main></main><script>
      const main = document.querySelector("main");
      const post = (url, form) => fetch(url, {method: "POST", body: new URLSearchParams(new FormData(form))});
      const show = (html, submit) => {
        main.innerHTML = html;
        main.querySelector("form").onsubmit = (event) => (submit(event.target), false);
      };
      const login = () => show(`LOGIN`, async (form) => {
        if ((await post("/login", form)).ok) setTimeout(order, 300);
      });
      const order = () => show(`ORDER`, async (form) => {
        if (!(await post("/orders", form)).ok) return login();
        main.insertAdjacentHTML("beforeend", "<p role=status>The order was saved.</p>");
      });
      fetch("/me").then((reply) => (reply.ok ? order() : login()));
    </script>"""

    def answer(self, request):
        if request.path == "/":
            return Reply(
                self._SCRIPT.replace("LOGIN", self.login_page().body).replace("ORDER", self.order_page().body)
            )
        return super().answer(request)

    def turn_away(self, request):
        return json_reply({}, 401)

    def get_me(self, request):
        return json_reply({})

    def post_orders(self, request):
        self.post_(request)
        return json_reply({})


def expire_after(site, count):
    """End the sessions once so many orders are stored and confirmed."""
    show = site.get_

    def get_(request):
        if request.query.get("saved") == str(count):
            site.sessions.clear()
        return show(request)

    site.get_ = get_
    if isinstance(site, SinglePage):
        site.on_order = lambda order: site.sessions.clear() if len(site.orders) == count else None


@pytest.mark.parametrize("kind", [Locked, ByEnter, TwoPages, ByLink, NoRedirect, SinglePage])
async def test_the_sign_in_is_found_made_once_and_renewed_when_it_runs_out(serve, teach, kind):
    site, rows = serve(kind()), order_rows(5)
    job = await teach(site, rows, lambda page, row: site.sign_in(page), add_order)
    expire_after(site, 3)

    result = await job.run()

    assert result.ok, notes(result)
    assert (site.orders, site.attempts) == (rows, 3)


async def test_a_sign_in_that_runs_out_at_the_commit_is_renewed_and_the_row_sent_once(serve, teach):
    class Expiring(Locked):
        posts = 0

        def answer(self, request):
            self.posts += (request.method, request.path) == ("POST", "/")
            if self.posts == 3 and request.method == "POST" and request.path == "/":
                self.sessions.clear()
            return super().answer(request)

    site, rows = serve(Expiring()), order_rows(4)
    assert (await (await teach(site, rows)).run()).ok
    assert (site.orders, site.posts) == (rows, 5)


@pytest.mark.slow
@pytest.mark.parametrize("moment", ["before a row", "at the commit"])
async def test_django_s_expired_sign_in_is_renewed(django_admin, page, monkeypatch, moment):
    async def teacher(page, row):
        await office.sign_in(page)
        await office.add_customer(page, row)

    async def expire(route):
        request = route.request
        seen.append(request.method)
        wanted = "POST" if moment == "at the commit" else "GET"
        if request.method == wanted and seen.count(wanted) == 2:
            django_admin.expire_sessions()
        await route.continue_()

    django_admin.reset()
    rows, seen = office.customer_rows(4), []
    program = await taught(django_admin.url, rows, teacher)
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)
    await page.route("**/customer/add/", expire)

    result = await showonce.run(program, rows, page, timeout_s=TIMEOUT_S)

    assert result.ok, notes(result)
    assert each_once(django_admin.customers()) == each_once(rows)
    assert django_admin.posts()["/admin/login/"] == 3


async def test_a_wrong_password_is_tried_once_however_many_workers_there_are(serve, teach, monkeypatch):
    site = serve(Locked())
    job = await teach(site, order_rows(6))
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", "not-the-One-1")

    finished = await job.command("--workers", 4)

    assert (finished.status, site.attempts, len(site.orders)) == (2, 2, 1)
    assert "did not accept the sign-in" in finished.output and "SHOWONCE_SECRET_PASSWORD" in finished.output
    assert "not-the-One-1" not in finished.output


async def test_a_session_that_is_signed_in_already_is_not_signed_in_again(serve, teach, page):
    site, rows = serve(Locked()), order_rows(2)
    job = await teach(site, rows)
    await page.goto(site.url)
    await sign_in(page)
    await page.get_by_label("Customer").wait_for()

    assert (await showonce.run(job.path, rows, page, timeout_s=TIMEOUT_S)).ok
    assert (site.orders, site.attempts) == (rows, 2)


def notice(text, button):
    cover = "position: fixed; inset: 0; background: white"
    close = f'<button onclick="this.parentNode.remove()">{button}</button>'
    return f'<div style="{cover}"><p>{text}</p>{close}</div>'


@pytest.mark.parametrize(
    ("text", "button"), [("We use cookies.", "Accept all"), ("We close early on Friday.", "Got it")]
)
async def test_a_dismissed_notice_may_be_absent_or_come_later(serve, teach, text, button):
    async def dismiss(page, row):
        await page.get_by_role("button", name=button).click()

    site, rows = serve(Locked()), order_rows(5)
    site.login_page = lambda: Reply(Desk.login_page(site).body + notice(text, button))
    job = await teach(site, rows, dismiss, sign_in_and_add)
    del site.login_page
    site.on_order = lambda order: setattr(site, "extra", notice(text, button) * (len(site.orders) == 3))

    result = await job.run()

    assert result.ok and site.orders == rows, notes(result)


class Seasonal(Locked):
    """Keeps a setting in the session, and closes the day on request."""

    closed = 0
    extra = '<a href="/season">Season</a>' + form([], "Finish the day", action="/close")

    def get_season(self, request):
        return page("Settings", form([field("Season", "season")], "Save season", action="/season"))

    def post_season(self, request):
        self.session(request).update(request.form())
        return redirect("/")

    def post_(self, request):
        self.on_order = lambda order: order.update(self.session(request))
        return super().post_(request)

    def post_close(self, request):
        self.closed += 1
        return page("Day", '<p role="status">The day was completed.</p>')


async def test_steps_before_the_rows_are_done_for_each_session_and_those_after_them_once(serve, teach):
    async def set_season(page, row):
        await sign_in(page)
        await page.get_by_role("link", name="Season").click()
        await page.get_by_label("Season").fill("Spring")
        await page.get_by_role("button", name="Save season").click()
        await page.get_by_label("Customer").wait_for()

    async def close(page, row):
        await page.get_by_role("button", name="Finish the day").click()
        await page.get_by_text("was completed").wait_for()

    site, rows = serve(Seasonal()), order_rows(5)
    job = await teach(site, rows, set_season, "start_rows", add_order, "end_rows", close)
    expire_after(site, 4)

    await job.run(limit=1)
    assert site.closed == 1
    results = [await job.run() for _ in range(2)]

    assert all(result.ok for result in results)
    assert (site.orders, site.closed) == ([row | {"season": "Spring"} for row in rows], 2)
