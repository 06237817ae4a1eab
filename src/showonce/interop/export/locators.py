"""Targets, lists and their fields as Playwright locators."""

import re
from collections.abc import Callable

from showonce.interop.export.code import PAGE, Code, Inexpressible, call, literal
from showonce.interop.export.values import text_of
from showonce.page.records import paths
from showonce.program.lists import FieldPath
from showonce.program.steps import Aimed
from showonce.program.targets import Target
from showonce.program.template import literal as as_template
from showonce.program.template import slots

_FIELD_ROLES = {
    "textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider", "checkbox", "radio", "switch",
    "file",
}  # fmt: skip


def _name(text: str) -> str:
    """A tag, class or attribute as CSS writes it."""
    return re.sub(r"^-?\d|[^\w-]", lambda odd: "".join(f"\\{ord(sign):x} " for sign in odd[0]), text)


def _attribute(name: str, value: str) -> str:
    quoted = re.sub(r"""["\\\x00-\x1f]""", lambda odd: f"\\{ord(odd[0]):x} ", value)
    return f'[{_name(name)}="{quoted}"]'


def _test(name: str, value: str) -> str:
    return f"#{_name(value)}" if name == "id" and value else _attribute(name, value)


def css_of(target: Target, *, attributes: bool = True) -> str:
    """For what is built like the target."""
    tests = [f".{_name(name)}" for name in target.classes]
    tests += [_test(*pair) for pair in target.attributes.items() if attributes]
    if target.role and target.tag in ("", "div", "span", "li", "ul"):
        tests.append(_attribute("role", target.role))
    return _name(target.tag) + "".join(tests) or "*"


def _record_css(kind: str) -> str:
    if kind == "[role=row]":
        return kind
    tag, dot, name = kind.partition(".")
    return f"#{_name(kind[1:])}" if kind.startswith("#") else _name(tag) + dot + _name(name)


def in_window(number: int, framed: bool, find: Callable[[Code], Code]) -> Code:
    page = call("tab", number) if number else PAGE
    return call("framed", page, find(Code("frame")).after("lambda frame: ")) if framed else find(page)


def _by_words(scope: Code, verb: str, words: Code, target: Target) -> Code:
    if target.labelled:
        return call("widget", scope, words, css_of(target))
    if target.role in _FIELD_ROLES:
        return call("field", scope, words, *[target.role] * (target.role != "textbox"))
    if target.name == "" and target.tag:
        return call("nameless", scope.call("locator", css_of(target)))
    if target.role and target.tag != "summary":
        form = target.parts.get("form")
        # One with a number is that of the shown record.
        if form and not any(map(str.isdigit, str(form.attributes))):
            scope = scope.call("locator", f"form{css_of(form)}")
        return scope.call("get_by_role", target.role, name=call("named", words))
    if target.tag:
        return call("reading", scope.call("locator", css_of(target, attributes=False)), words)
    return (
        call("clickable", scope, words) if verb in ("click", "drag") else call("field", scope, words, "any")
    )


def _one_look(scope: Code, verb: str, words: str, section: str | None, target: Target, line: str) -> Code:
    def said(template: str) -> Code:
        return call("needed", text_of(template)) if slots(template) else text_of(template)

    name = said(words) if target.name is None else literal(target.name)
    if target.widget in ("radios", "boxes"):
        css = [css_of(target)] if target.attributes else []
        found = call("group", scope, name, target.role or "radio", *css)
    else:
        found = _by_words(scope, verb, name, target)
    if section and target.record:
        found = call("in_record", _record_css(target.record), said(section), found)
    elif section:
        found = call("under", said(section), found)
    if target.twins and target.attributes:
        tests = "".join(_attribute(*pair) for pair in target.attributes.items())
        found = found.call("and_", scope.call("locator", tests))
    if target.nth and target.stride is not None:
        step = f"{line} * {target.stride}" if target.stride != 1 else line
        return found.call("nth", Code(step + f" + {target.nth - 1}" * (target.nth > 1)))
    return call("twin", target.nth, target.twins + 1, found) if target.nth else found


def locate(verb: str, words: str, section: str | None, target: Target, *, line: str = "0") -> Code:
    """`line` is the variable that counts the elements of an array."""
    if target.sought or target.pattern is not None:
        raise Inexpressible("an element that an instruction describes")

    def find(scope: Code) -> Code:
        if target.selectors:
            is_field = verb in ("fill", "choose", "check", "upload", "verify") or None
            return call("recorded", scope, *target.selectors, spare=target.spare or None, is_field=is_field)
        found, *others = (
            _one_look(scope, verb, words, section, look, line) for look in (target, *target.also)
        )
        for other in others:
            found = found.call("or_", other)
        return found

    return in_window(target.window, target.framed, find)


def locate_step(step: Aimed, target: Target, *, item: Code | None, line: str) -> Code:
    if target.path is None:
        return locate(step.verb, step.words, step.section, target, line=line)
    if item is None:
        raise Inexpressible("a step on an item outside its loop")
    return in_item(item, target.path)


def locate_part(part: Target, owner: Target) -> Code:
    placed = part.model_copy(update={"window": owner.window, "framed": owner.framed})
    return locate("click", as_template(part.name or ""), None, placed)


def _step_css(step: paths.Step) -> str:
    # A build tool adds its own ending to a class such as Card_title.
    classes = (
        f":is(.{_name(one)}, [class*={one}__])"
        if "_" in one.strip("_") and one[0].isupper()
        else f".{_name(one)}"
        for one in step.classes
    )
    tests = (f"#{_name(step.id)}" if step.id else "") + "".join(classes)
    tests += _attribute(*step.attribute) if step.attribute else ""
    return ("*" * (not tests) if step.tag == "*" else _name(step.tag)) + tests


def path_css(path: paths.Path) -> str:
    written = " ".join(f"> {_step_css(step)}" if step.child else _step_css(step) for step in path)
    return f":scope {written}" if path[0].child else written


def _follow(scope: Code, path: paths.Path, like: str | None, *, itself: bool = False) -> Code:
    """A plain selector where that means the same."""
    counted = next((at for at, step in enumerate(path) if step.place), len(path))
    near, rest = path[: counted + 1], path[counted + 1 :]
    if not near:
        return scope
    if itself or any(step.child or step.bare or "_" in "".join(step.classes) for step in near):
        scope = scope.call("locator", ":root") if scope.head in ("page", "frame", "tab") else scope
        written = paths.write(step._replace(place=None) for step in near)
        found = call("part", scope, written, itself=itself or None)
    else:
        found = scope.call("locator", path_css(near))
    if place := near[-1].place:
        found = call("counted", *place, found, *[like] if like and not rest else [])
    return _follow(found, rest, like)


def _by_label(scope: Code, path: FieldPath) -> Code:
    first, *rest = paths.parse(path.at) or [paths.Step()]
    return _follow(call("labelled", scope, path.label, str(first)), tuple(rest), path.like)


def _is_spanning(item: Code) -> bool:
    return item.head.endswith("parts")


def in_item(item: Code, path: FieldPath) -> Code:
    """A record of several siblings is the variable `parts`, or one whose name ends so."""
    if path.above is not None:
        return call("above", item, _step_css(paths.parse(path.above)[-1]))
    if path.label is not None:
        return _by_label(item, path)
    first = item.then(".first") if _is_spanning(item) else item
    if path.column is not None:
        return _follow(call("cell", first, path.column), paths.parse(path.at), path.like)
    return _follow(item, paths.parse(path.at), path.like, itself=_is_spanning(item)) if path.at else first


def on_page(target: Target) -> Code:
    path = target.path
    assert path is not None

    def find(scope: Code) -> Code:
        if path.field is not None:
            return call("field", scope, path.field, "any")
        if path.column is not None:
            scope = call("table_cell", scope, path.column, *filter(None, [path.label]))
        elif path.label is not None:
            return _by_label(scope.call("locator", "body"), path)
        steps = paths.parse(path.at)
        if steps and steps[0].child and path.column is None:
            return _follow(scope.call("locator", ":root"), steps, path.like, itself=True)
        return _follow(scope, steps, path.like)

    return in_window(target.window, target.framed, find)
