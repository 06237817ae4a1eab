"""Serve the order forms, and keep what they post."""

import html
import json
import mimetypes
import re
import threading
import time
from contextlib import contextmanager

from tests.apps.support.cells import as_row
from tests.apps.support.web import NOT_FOUND, Reply, json_reply, serving
from tests.apps.widgets.bundle import bundled
from tests.apps.widgets.data import COLUMNS, CUSTOMERS, OPTIONS, STOCK

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>New order</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/static/{form}.css">
<main><h1>New order</h1><div id="root"></div></main>
<script type="application/json" id="options">{options}</script>
<script src="/static/{form}.js"></script>
</html>
"""


@contextmanager
def running():
    app = Widgets(bundled())
    with serving(app.answer) as port:
        app.url = f"http://127.0.0.1:{port}/"
        yield app


class Widgets:
    """`search_delay_s` and `save_delay_s` slow the server down, until the next reset."""

    def __init__(self, bundles):
        self.url = None
        self._files = {
            f"/static/{file.relative_to(bundles).as_posix()}": file
            for file in bundles.rglob("*")
            if file.is_file()
        }
        self._lock = threading.Lock()
        self.reset()

    def form_url(self, form):
        return self.url + form

    def orders(self, form):
        """The orders stored from one form, oldest first, in the columns of `order_rows`."""
        rows = list(map(as_row, self.stored(form)))
        return (
            [row | {"Notes": _plain_text(row.get("Notes", ""))} for row in rows] if form == "quill" else rows
        )

    def stored(self, form):
        """The same orders, as the JSON that was posted."""
        return list(self._stored[form])

    def posts(self, form):
        """How many orders were posted, whether accepted or not."""
        return self._posts[form]

    def stock(self):
        """The 1,000 items of the virtual list."""
        return list(map(as_row, STOCK))

    def seed_order(self, form, reference):
        """Store an order, so that the server rejects another with this reference."""
        self._stored[form].append({"reference": reference})

    def reset(self):
        self._stored = {form: [] for form in COLUMNS}
        self._posts = dict.fromkeys(COLUMNS, 0)
        # Long enough that the last search's options are still on the screen after typing.
        self.search_delay_s = 0.15
        self.save_delay_s = 0

    def answer(self, request):
        match request.method, request.path.strip("/").split("/"):
            case "GET", [""]:
                return Reply("".join(f'<p><a href="/{form}">{form}</a></p>' for form in COLUMNS))
            case "GET", [form] if form in COLUMNS:
                return Reply(PAGE.format(form=form, options=json.dumps(OPTIONS)))
            case "GET", ["static", *_] if request.path in self._files:
                file = self._files[request.path]
                content_type = f"{mimetypes.guess_type(file)[0]}; charset=utf-8"
                return Reply(file.read_bytes(), 200, content_type, {"Cache-Control": "max-age=3600"})
            case "GET", ["api", "customers"]:
                time.sleep(self.search_delay_s)
                wanted = request.query.get("q", "").lower()
                return json_reply([name for name in CUSTOMERS if wanted in name.lower()][:10])
            case "GET", ["api", "stock"]:
                return json_reply(STOCK)
            case "POST", ["api", "orders", form] if form in COLUMNS:
                reply = self._store(form, request.json())
                time.sleep(self.save_delay_s)
                return reply
        return NOT_FOUND

    def _store(self, form, order):
        # Only the reference is checked, so that a widget's wrong value is saved with no error.
        reference = order.get("reference")
        with self._lock:
            self._posts[form] += 1
            if not reference:
                return json_reply({"error": "Enter a reference."}, 422)
            if any(other["reference"] == reference for other in self._stored[form]):
                return json_reply({"error": f"An order with reference {reference} already exists."}, 409)
            self._stored[form].append(order)
            return json_reply({"id": len(self._stored[form])}, 201)


def _plain_text(markup):
    """The editor's HTML as lines, with a list item as `- text`."""
    lines = re.sub(r"</(p|li|h\d)>", "\n", re.sub(r"<li\b[^>]*>", "- ", markup))
    return html.unescape(re.sub(r"<[^>]+>", "", lines)).replace("\xa0", " ").strip("\n")
