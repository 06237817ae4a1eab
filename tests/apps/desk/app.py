"""The site. Tests change it by its attributes, or by overriding the method for one page."""

import secrets
import threading
from contextlib import contextmanager
from html import escape

from tests.apps.sso.markup import field, form, message, page
from tests.apps.support.web import NOT_FOUND, redirect, serving

USER = "clerk"
PASSWORD = "plum-Harbour-58"
_LONGEST_HOLD_S = 120


class Desk:
    """`GET /x` is answered by `get_x`, and `POST /` by `post_`."""

    locked = False
    password = PASSWORD
    extra = ""
    """More HTML for the page of the form."""
    labels = ("Customer", "Item")

    def __init__(self):
        self.url = ""
        self.orders = []
        self.sessions = {}
        self.attempts = 0
        """How often a password was tried."""
        self.on_order = lambda order: None
        """Called once an order is stored. It may keep the reply waiting, or return another."""

    def hold_at(self, count):
        """Store that order, and keep its reply back until the returned event is set."""
        release = threading.Event()

        def on_order(order):
            if len(self.orders) == count:
                release.wait(_LONGEST_HOLD_S)

        self.on_order = on_order
        return release

    def answer(self, request):
        name = request.path.strip("/").partition("/")[0]
        if self.locked and not name.startswith("login") and self.session(request) is None:
            return self.turn_away(request)
        route = getattr(self, f"{request.method.lower()}_{name}", None)
        return route(request) if route else NOT_FOUND

    def session(self, request):
        return self.sessions.get(request.cookie("desk"))

    def turn_away(self, request):
        return redirect("/login")

    def order_page(self, notice=""):
        fields = [field(label, label) for label in self.labels]
        return page("New order", notice + form(fields, "Save", action="/") + self.extra)

    def get_(self, request):
        saved = request.query.get("saved")
        return self.order_page(message("status", saved and f"Order {saved} was saved."))

    def post_(self, request):
        order = request.form()
        if "sold out" in order.get("Item", ""):
            return self.order_page(message("alert", f"{order['Item']} cannot be ordered."))
        self.orders.append(order)
        number = len(self.orders)
        return self.on_order(order) or redirect(f"/?saved={number}")

    def login_page(self, notice=""):
        fields = [field("User", "user"), field("Password", "password", 'type="password"')]
        return page("Welcome", notice + form(fields, "Log in", action="/login"))

    def get_login(self, request):
        return self.login_page()

    def post_login(self, request):
        return self.check(request.form())

    def check(self, given, *, then="/"):
        self.attempts += 1
        if (given.get("user"), given.get("password")) != (USER, self.password):
            wrong = f'<p role="alert">The password {escape(given.get("password", ""))} is wrong.</p>'
            return self.login_page(wrong)
        return redirect(then, cookie=f"desk={self.open_session()}")

    def open_session(self):
        token = secrets.token_hex(8)
        self.sessions[token] = {}
        return token


@contextmanager
def running(desk=None):
    desk = desk or Desk()
    with serving(desk.answer) as port:
        desk.url = f"http://127.0.0.1:{port}/"
        yield desk
