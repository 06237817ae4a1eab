"""Small forms around hand-written widgets, and what a program makes of them."""

import time
from contextlib import contextmanager
from pathlib import Path

from showonce.program.steps import Aimed
from tests.apps.support.web import Reply, json_reply, serving

PAGES = Path(__file__).parent.parent / "jobs" / "widget_pages"
FORM = """<!doctype html><meta charset="utf-8"><title>Order</title><script>{common}</script>
<h1>New order</h1><form><p><label>Ref <input name="Ref"></label></p>{widgets}
<p id="problem" class="error"></p><button>Save</button></form>"""
CUSTOMERS = [
    {"name": name, "town": town}
    for name, town in [
        *(("Acme Ltd", "Leeds"), ("Acme", "York"), ("Zeta", "Hull"), ("Zenith", "Bath")),
        *(("Twin", "Oslo"), ("Twin", "Faro")),
    ]
]
SEARCH_DELAY_S = 0.2


class Site:
    def __init__(self):
        self.origin = ""
        self.saved = []

    def url(self, page):
        return f"{self.origin}/{page}"

    def answer(self, request):
        if request.path == "/search":
            time.sleep(SEARCH_DELAY_S)
            return json_reply([one for one in CUSTOMERS if request.query["q"].lower() in one["name"].lower()])
        if request.path == "/save":
            if not request.json()["Ref"].startswith("R-"):
                return Reply("A reference must begin with R-.", 422)
            self.saved.append({name: value for name, value in request.json().items() if value})
            return json_reply({})
        page = PAGES / f"{request.path[1:]}.html"
        if not page.is_file():
            return Reply("<h1>Help</h1>")
        common, widgets = (file.read_text(encoding="utf-8") for file in (PAGES / "common.js", page))
        return Reply(FORM.format(common=common, widgets=widgets))


@contextmanager
def widget_site():
    site = Site()
    with serving(site.answer) as port:
        site.origin = f"http://127.0.0.1:{port}"
        yield site


def outline(program):
    """Each step that acts on the page, as its verb and words."""
    return [f"{step.verb} {step.words}" for step in program.definition.steps if isinstance(step, Aimed)]
