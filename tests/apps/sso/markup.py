"""The HTML of the provider and of the application."""

from html import escape

from tests.apps.support.web import Reply


def page(title, body):
    head = f'<!doctype html><html lang="en"><title>{title}</title><link rel="icon" href="data:,">'
    return Reply(f"{head}<h1>{title}</h1>{body}")


def field(label, name, attributes=""):
    return f'<p><label for="{name}">{label}</label> <input id="{name}" name="{name}" {attributes}></p>'


def form(fields, button, *, action=""):
    return f'<form method="post" action="{escape(action)}">{"".join(fields)}<button>{button}</button></form>'


def message(role, text):
    return f'<p role="{role}">{escape(text)}</p>' if text else ""
