"""The page scripts, joined into what one isolated world runs."""

from functools import cache
from importlib.resources import files

OBSERVING = ("vendor/dom-accessibility-api.js", "dom.js", "names.js", "snapshot.js")
ACTING = (
    *OBSERVING,
    "motion.js",
    "glance.js",
    "faded.js",
    "act.js",
    "select.js",
    "contents.js",
    "stamp.js",
    "links.js",
    "spotlight.js",
)
RECORDING = (*OBSERVING, "motion.js", "glance.js", "reuse.js", "unchanged.js", "record.js", "spotlight.js")


@cache
def script(*names: str) -> str:
    """The named files in one shared scope, doing nothing where they have run already."""
    folder = files("showonce.browser") / "scripts"
    body = "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
    return f"if (!globalThis.showonce) (() => {{\n{body}\n}})();"
