"""The sites that rows are entered into, each in a process of its own, and how each side works them."""

import os
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing import get_context
from multiprocessing.managers import BaseManager
from urllib.parse import urlsplit

import showonce
from benchmarks.speed import with_playwright, with_selenium
from showonce.practice import BOXES, FIELDS, PracticeSite
from tests.apps import django_admin as office
from tests.apps import widgets


class _TimedSite(PracticeSite):
    def __init__(self, port, script):
        super().__init__(sign_in=False, port=port)
        self.arrivals, self.script = [], script

    def answer(self, address, cookies, form):
        if form is not None:
            self.arrivals.append(time.monotonic())
        reply = super().answer(address, cookies, form)
        reply.body += self.script
        return reply


class _Customers:
    def __init__(self, script):
        self._site = _TimedSite(0, script).__enter__()

    def url(self):
        return self._site.form_url

    def take(self):
        """What was stored and when, after which the site begins anew at the same address."""
        old = self._site
        old.__exit__()
        self._site = _TimedSite(urlsplit(old.url).port, old.script).__enter__()
        return old.customers, old.arrivals


class _Orders:
    def __init__(self, form):
        self._form, self._stack = form, ExitStack()
        self._app = self._stack.enter_context(widgets.running())
        self.take()

    def url(self):
        return self._app.form_url(self._form)

    def take(self):
        stored = self._app.orders(self._form)
        self._app.reset()
        # The tests hold searches back on purpose. No site here is slowed down.
        self._app.search_delay_s = 0
        return stored


class _Elsewhere(BaseManager):
    pass


_Elsewhere.register("Customers", _Customers)
_Elsewhere.register("Orders", _Orders)


def _require_same(stored, rows):
    assert sorted(map(repr, stored)) == sorted(map(repr, rows)), f"Given {rows}, the site stored {stored}."


class Site:
    """`playwright` and `selenium` enter one row into the blank form."""

    pages = (1,)
    account = None
    blank_after_saving = False
    """If so, the scripts do not load the form again."""

    @property
    def loads(self):
        """The pages of one row."""
        return [self.url]

    async def show(self, page, row):
        await self.playwright(page, row)

    async def taught(self, rows, path):
        async with showonce.teach(self.url, rows=rows, headless=True) as demo:
            await self.show(demo.page, demo.row)
            program = await demo.finish()
            self.check([demo.row])
        program.save(path)
        return program


class Form(Site):
    title, usual_rows, pages = "Six text fields, three boxes and a submit", 20, (1, 4)
    playwright, selenium = staticmethod(with_playwright.form), staticmethod(with_selenium.form)
    script = ""

    def __init__(self, remote):
        self._remote, self.url = remote, remote.url()

    @classmethod
    @contextmanager
    def running(cls):
        with _Elsewhere(ctx=get_context("spawn")) as manager:
            yield cls(manager.Customers(cls.script))

    @property
    def loads(self):
        return [self.url, self.url]

    @staticmethod
    def rows(count):
        def row(n):
            texts = {name: f"p{n}@example.org" if name == "Email" else f"{name} {n}" for name in FIELDS}
            return texts | {name: "no" if n >> bit & 1 else "yes" for bit, name in enumerate(BOXES)}

        return [row(n) for n in range(count)]

    def check(self, rows):
        """Gives the times at which the rows arrived."""
        stored, arrivals = self._remote.take()
        _require_same(stored, [row | {name: row[name] == "yes" for name in BOXES} for row in rows])
        return arrivals


class ScriptedForm(Form):
    """showonce has less to allow for on a page without any script, so this shows the other case."""

    title = "The same form with a script"
    script = "<script>addEventListener('click', () => (window.touched = true))</script>"


class Django(Site):
    title, usual_rows, account = "Django admin, eleven fields", 12, (office.USER, office.PASSWORD)
    playwright, selenium = staticmethod(with_playwright.django), staticmethod(with_selenium.django)
    rows = staticmethod(office.customer_rows)

    def __init__(self, app):
        self._app, self.url = app, f"{app.url}office/customer/add/"
        os.environ["SHOWONCE_SECRET_PASSWORD"] = office.PASSWORD

    @classmethod
    @contextmanager
    def running(cls):
        with office.running() as app:
            yield cls(app)

    @property
    def loads(self):
        # The list is empty for the floor, and holds the rows so far for the others.
        return [self.url, f"{self._app.url}office/customer/"]

    async def show(self, page, row):
        await office.sign_in(page)
        await super().show(page, row)

    def check(self, rows):
        _require_same(self._app.customers(), rows)
        self._app.reset()


class _React(Site):
    blank_after_saving = True

    def __init__(self, remote):
        self._remote, self.url = remote, remote.url()
        self.rows = partial(widgets.order_rows, self.form)
        self.show = widgets.TEACHERS[self.form]

    @classmethod
    @contextmanager
    def running(cls):
        with _Elsewhere(ctx=get_context("spawn")) as manager:
            yield cls(manager.Orders(cls.form))

    def check(self, rows):
        _require_same(self._remote.take(), rows)


class Mui(_React):
    title, usual_rows, form = "React with MUI, eleven widgets", 4, "mui"
    playwright, selenium = staticmethod(with_playwright.mui), staticmethod(with_selenium.mui)


class ReactSelect(_React):
    title, usual_rows, form = "React with react-select, three searches", 8, "react-select"
    playwright = staticmethod(with_playwright.react_select)
    selenium = staticmethod(with_selenium.react_select)
