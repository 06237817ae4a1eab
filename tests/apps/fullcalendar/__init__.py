"""FullCalendar, unmodified, showing given events."""

import json
import shutil
from pathlib import Path

from tests.apps.support.cache import cached
from tests.apps.support.process import run
from tests.apps.support.web import Reply
from tests.support.sites import site

MANIFESTS = [Path(__file__).with_name(name) for name in ("package.json", "package-lock.json")]


def _install(folder):
    for manifest in MANIFESTS:
        shutil.copy(manifest, folder)
    run([shutil.which("npm") or "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=folder)


def showing(events, view):
    """A running site. `events` are those of `tests.states.making`, all in one month."""
    script = (
        cached("fullcalendar", _install, files=MANIFESTS) / "node_modules/fullcalendar/index.global.min.js"
    )
    options = {
        "initialView": view,
        "initialDate": str(events[0].day),
        "dayMaxEvents": 2,
        "events": [
            {"title": e.title, "start": e.start.isoformat(), "end": e.end.isoformat()} for e in events
        ],
    }
    page = (
        '<h1>Club calendar</h1><div id="calendar"></div><script src="/script"></script><script>'
        f"new FullCalendar.Calendar(document.querySelector('#calendar'), {json.dumps(options)}).render()"
        "</script>"
    )
    return site(page, script=Reply(script.read_text(), content_type="text/javascript"))
