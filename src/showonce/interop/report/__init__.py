"""The run report: one HTML page that needs nothing else, and runs no script."""

import base64
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from showonce.interop.report.digest import Digest
from showonce.runner.account import Account

MARK = '<meta name="generator" content="showonce">'
"""Stands near the top of every report."""


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = "{:,}".format
    return environment.get_template("report.html")


def render(account: Account) -> Iterator[str]:
    style = (files(__name__) / "report.css").read_text(encoding="utf-8")
    style_hash = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    return _template().generate(report=Digest(account), mark=MARK, style=style, style_hash=style_hash)
