"""Recordings, written step by step as the two recorders write them."""

import json

import showonce
from showonce.program import english


def selectors(*alternatives):
    return [[one] if isinstance(one, str) else list(one) for one in alternatives]


def by_id(name, *more, label=None):
    """All that Chrome records for an element with an id."""
    plain = [f"#{name}", f'xpath///*[@id="{name}"]', f"pierce/#{name}"]
    return selectors(*[f"aria/{label}"] * bool(label), *plain, *more)


def _leads_to(url):
    return {} if url is None else {"assertedEvents": [{"type": "navigation", "url": url, "title": ""}]}


def navigate(url):
    view = {"width": 1280, "height": 900, "deviceScaleFactor": 1}
    view |= dict.fromkeys(("isMobile", "hasTouch", "isLandscape"), False)
    return [{"type": "setViewport", **view}, {"type": "navigate", "url": url, **_leads_to(url)}]


def step(kind, on, **more):
    return {"type": kind, "target": "main", "selectors": selectors(on) if isinstance(on, str) else on, **more}


def click(on, *, to=None, **more):
    return [step("click", on, offsetX=6, offsetY=6, **_leads_to(to), **more)]


def change(on, value, **more):
    return [step("change", on, value=value, **more)]


def typing(on, value, **more):
    return [*click(on, **more), *change(on, value, **more)]


def key(name, *, to=None):
    down = {"type": "keyDown", "target": "main", "key": name, **_leads_to(to)}
    return [down, {"type": "keyUp", "key": name, "target": "main"}]


def flow(path, *parts):
    path.write_text(json.dumps({"title": "Recording", "steps": [one for part in parts for one in part]}))
    return path


def command(name, target="", value="", *others, **more):
    targets = [[one, one.partition("=")[0]] for one in (target, *others)] if others else []
    return {
        "id": name,
        "comment": "",
        "command": name,
        "target": target,
        "targets": targets,
        "value": value,
    } | more


def on_id(name, element, value="", *others, tag="input"):
    """A command with the locators that Selenium IDE builds from an id."""
    return command(
        name, f"id={element}", value, f"css=#{element}", f"xpath=//{tag}[@id='{element}']", *others
    )


def project(path, url, *commands, suites=(), **tests):
    tests = {"Job": commands, **tests} if commands else tests
    content = {
        "id": "project",
        "version": "2.0",
        "name": "Project",
        "url": url,
        "tests": [
            {"id": f"id of {name}", "name": name, "commands": list(own)} for name, own in tests.items()
        ],
        "suites": list(suites),
        "urls": [url],
        "plugins": [],
    }
    path.write_text(json.dumps(content))
    return path


class Listener(showonce.Observer):
    def __init__(self):
        self.lines = []

    def told(self, line):
        self.lines.append(line)


def sentences(program, part="steps"):
    """The steps in plain English, with "(may save)" for those that commit only if they write."""
    definition = program.definition

    def said(one):
        may_save = getattr(one, "commits", False) and definition.target_of(one).may_save
        return english.sentence(one).replace("this saves", "may save" if may_save else "this saves")

    return list(map(said, getattr(definition, part)))
