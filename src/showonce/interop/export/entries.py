"""The steps that put a value into a field, each as the call for its widget."""

import re

from showonce.interop.export.code import PAGE, ROW, Code, Inexpressible, call
from showonce.interop.export.locators import css_of
from showonce.interop.export.values import cell, entered, text_of
from showonce.program import steps as s
from showonce.program.targets import Target
from showonce.program.template import slots


def _date_order(step: s.Entering, target: Target) -> str | None:
    """How the value writes its day."""
    filters = [how for slot in slots(str(step.value)) for how in slot.filters if how.kind == "date"]
    letters = re.findall("[dMy]", filters[-1].argument) if filters else []
    return {"d": "day first", "M": "month first"}.get(letters[0]) if letters else target.dates


def _typed(step: s.Entering, target: Target, found: Code) -> Code:
    used = slots(step.value) if isinstance(step.value, str) else []
    # Only an empty cell leaves its field alone. The last name of "Cher" empties it.
    cuts = len(used) == 1 and any(how.kind in ("words", "letters", "plain") for how in used[0].filters)
    clears = cell(used[0]._replace(filters=())).then(' != ""') if cuts else step.value == "" or None
    keys = target.needs_keys or target.typed
    return call(
        "fill", found, entered(step), keys=keys or None, reformats=target.reformats or None, clears=clears
    )


def entry(step: s.Entering, target: Target, found: Code) -> Code:
    value, parts = entered(step), target.parts
    label = "value" if target.by == "value" else target.label
    is_cell = isinstance(step.value, str) and bool(slots(step.value))
    adds = target.adds or not is_cell or None
    if target.fits != "exactly" or target.listed:
        raise Inexpressible(
            "an option that is chosen by a part of its words, by its meaning or from a sentence"
        )
    if isinstance(step, s.Upload):
        return call("upload", found, ROW, value, stays=False if target.unreadable else None)
    if target.selectors and not isinstance(step, s.Check):
        return call("enter", found, value, label=label)
    match target.widget:
        case "select":
            return call("select", found, value, label=label)
        case "radios" | "boxes":
            return call("choose_among", found, value, label=label, several=target.widget == "boxes" or None)
        case "chips":
            chips = found.call("locator", f":scope > {css_of(parts['option'])}")
            return call("choose_among", chips, value, several=target.several or None)
        case "list":
            option = css_of(parts["option"]) if "option" in parts else None
            return call(
                "choose_in_list",
                found,
                value,
                option=option,
                label=target.label,
                searches=target.searches or None,
                several=target.several or None,
                adds=adds if target.several else None,
                closer=parts["closer"].name if "closer" in parts else None,
                shows_choice=False if target.unreadable else None,
            )
        case "tags":
            return call("add_tags", found, value, target.tag_key, adds=adds)
        case "calendar":
            opener = css_of(parts["opener"]) if "opener" in parts else None
            closer = parts["closer"].name if "closer" in parts else None
            return call(
                "pick_date", found, value, order=_date_order(step, target), opener=opener, closer=closer
            )
        case "segments":
            return call("fill_segments", found, value)
        case "editor" if target.tag == "textarea":
            raise Inexpressible("a code editor")
        case "editor":
            return call("write", found, value, copies=target.copies or None)
        case "slider" if target.role == "slider":
            return call("set_slider", found, value)
        case "toggle" | None if isinstance(step, s.Check):
            return call("check", found, *[] if step.value == "yes" else [value])
        case None if isinstance(step, s.Choose):
            if step.section:
                raise Inexpressible("`choose` with `in`, and no entry under `targets`")
            return call("choose_any", PAGE, text_of(step.words), value)
        case None:
            return _typed(step, target, found)
    names = {"stepper": "a plus/minus counter", "cell": "a cell that is edited in place"}
    raise Inexpressible(names.get(target.widget or "", f"this kind of {target.widget}"))
