"""Desks that differ in what they keep in a session, and in how many sessions they allow."""

import secrets
import threading
import time

from tests.apps.desk.app import Desk
from tests.apps.sso.markup import message
from tests.apps.support.web import Reply, redirect


class Plain(Desk):
    """Takes its time over an order, so that workers overlap, and notes in which sessions they came."""

    locked = True

    def __init__(self):
        super().__init__()
        self.used, self.at_once, self.most_at_once = set(), 0, 0
        self.lock = threading.Lock()

    def post_(self, request):
        with self.lock:
            self.used.add(request.cookie("desk"))
            self.at_once += 1
            self.most_at_once = max(self.most_at_once, self.at_once)
        time.sleep(0.1)
        with self.lock:
            self.at_once -= 1
            return self.save(request)

    def save(self, request):
        return Desk.post_(self, request)


class Flashing(Plain):
    def save(self, request):
        self.orders.append(request.form())
        self.session(request)["flash"] = "The order was saved."
        return redirect("/")

    def get_(self, request):
        return self.order_page(message("status", self.session(request).pop("flash", "")))


class OneTimeTokens(Plain):
    def get_(self, request):
        token = self.session(request)["token"] = secrets.token_hex(8)
        hidden = f'<input type="hidden" name="csrf" value="{token}"><button>'
        return Reply(super().get_(request).body.replace("<button>", hidden))

    def save(self, request):
        order = request.form()
        if order.pop("csrf") != self.session(request).pop("token", None):
            return Reply("The form has expired.", 400)
        self.orders.append(order)
        return redirect(f"/?saved={len(self.orders)}")


class OneSession:
    def open_session(self):
        self.sessions.clear()
        return super().open_session()


class PlainWithOneSession(OneSession, Plain):
    pass


class FlashingWithOneSession(OneSession, Flashing):
    pass


class Pausing(Desk):
    """Asks one order for a pause, and would serve the other workers all the same."""

    PAUSE_S = 2

    def __init__(self):
        super().__init__()
        self.asked_at, self.impatient = None, 0
        """How many requests came in the later half of the pause, when every worker must have heard of it."""

    def answer(self, request):
        if request.method == "POST" and len(self.orders) >= 3 and self.asked_at is None:
            self.asked_at = time.monotonic()
            return Reply("Slow down", 429, headers={"Retry-After": str(self.PAUSE_S)})
        if self.asked_at and self.PAUSE_S / 2 < time.monotonic() - self.asked_at < self.PAUSE_S:
            self.impatient += 1
        if request.method == "POST":
            time.sleep(0.3)
        return super().answer(request)
