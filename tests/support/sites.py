"""Small sites that a test describes in a few lines, and that remember what they were sent."""

from contextlib import contextmanager
from html import escape

from tests.apps.support.web import NOT_FOUND, Reply, redirect, serving

SAVED = '<p role="status">The entry was saved.</p><a href="/">Add another</a>'


def html(body, **options):
    return Reply(f"<!doctype html><meta charset=utf-8><body>{body}", **options)


def form(*fields, button="Save", action="/save"):
    return f'<form method="post" action="{action}">{"".join(fields)}<p><button>{button}</button></form>'


def field(label, kind="text", *, name=None, value="", extra=""):
    name = name or label.lower().replace(" ", "_")
    return (
        f'<p><label>{label} <input type="{kind}" name="{name}" value="{escape(value)}" {extra}></label></p>'
    )


def box(label, *, extra=""):
    return field(label, "checkbox", value="on", extra=extra)


def select(label, options):
    """`options` are labels, or a mapping from values to labels."""
    pairs = options.items() if isinstance(options, dict) else zip(options, options, strict=True)
    entries = "".join(f'<option value="{escape(value)}">{escape(text)}</option>' for value, text in pairs)
    return f'<p><label>{label} <select name="{label.lower()}"><option></option>{entries}</select></label></p>'


class Site:
    """`pages` maps a path to its HTML, or to a function from a request to HTML or a reply."""

    def __init__(self, pages):
        self.pages = {"/save": self.save, "/saved": SAVED, **pages}
        self.stored = []
        self.url = ""

    def save(self, request):
        self.keep(request)
        return redirect("/saved")

    def keep(self, request):
        sent = request.json() if "json" in request.headers.get("Content-Type", "") else request.form()
        self.stored.append(sent)
        return sent

    def column(self, name):
        return [record.get(name) for record in self.stored]

    def answer(self, request):
        page = self.pages.get(request.path, NOT_FOUND)
        reply = page(request) if callable(page) else page
        return html(reply) if isinstance(reply, str) else reply


@contextmanager
def site(front="", **pages):
    """A running site. A keyword such as `next_page` is served at `/next_page`."""
    made = Site({"/": front, **{f"/{path}": page for path, page in pages.items()}})
    with serving(made.answer) as port:
        made.url = f"http://127.0.0.1:{port}/"
        yield made


def types(button="Save", **texts):
    """A teacher who fills each labelled field with a format of the row's cells, and saves."""

    async def teacher(page, row):
        for label, text in texts.items():
            value = text(row) if callable(text) else text.format_map(row)
            await page.get_by_label(label.replace("_", " "), exact=True).fill(value)
        await page.get_by_role("button", name=button, exact=True).click()

    return teacher


def table(header, *rows):
    """Rows from lines of cells divided by bars."""
    return [dict(zip(header.split("|"), row.split("|"), strict=True)) for row in rows]
