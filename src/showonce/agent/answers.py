"""What each model may answer: a JSON schema for its server, and the check that does not trust the server."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from showonce.agent.elements import Element, Kind
from showonce.program import steps as s
from showonce.program.template import literal

MOST_STEPS = 12
MOST_REFERENCES = 20
REFERENCE = re.compile(r"e\d+")
_TEXT = {"type": "string"}
_STATUSES = ("continue", "done", "impossible")
_LONGEST_TEXT = 300


def _object(**keys: Any) -> dict[str, Any]:
    properties = {name.rstrip("_"): kind for name, kind in keys.items()}
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def _one_of(*texts: str) -> dict[str, Any]:
    return {"type": "string", "enum": list(texts)}


# The part of the language that acts once. Loops, branches and the marks of commits are the learner's.
_FORMS = {
    "click": _object(click=_TEXT),
    "fill": _object(fill=_TEXT, with_={"anyOf": [_TEXT, _object(secret=_TEXT)]}),
    "choose": _object(choose=_TEXT, with_=_TEXT),
    "check": _object(check=_TEXT, with_=_one_of("yes", "no")),
    "upload": _object(upload=_TEXT, with_=_TEXT),
    "press": _object(press=_one_of("Enter", "Escape"), at=_TEXT),
    "drag": _object(drag=_TEXT, to=_TEXT),
    "pick": _object(pick=_TEXT, target=_TEXT),
    "expect": _object(expect=_TEXT),
    "go": _object(go=_TEXT),
    "leave": _object(leave=_one_of("page", "tab")),
}
PLAN = _object(next=_TEXT, status=_one_of(*_STATUSES))
REFERENCES = _object(references={"type": "array", "items": _TEXT, "maxItems": MOST_REFERENCES})
# The keys that name an element, with the kinds that can take the step. None is any kind.
_AIMS: dict[str, dict[str, tuple[Kind, ...] | None]] = {
    "click": {"click": None},
    "fill": {"fill": ("field",)},
    "choose": {"choose": ("select", "field", "button")},
    "check": {"check": ("box",)},
    "upload": {"upload": ("file",)},
    "press": {"at": ("field", "select")},
    "drag": {"drag": None, "to": None},
    "pick": {"target": None},
}
# Hosted servers take 1,000 enumerated values in a schema.
_MOST_ENUMERATED = 150
_STEP: TypeAdapter[s.Step] = TypeAdapter(s.Step)


def steps_schema(shown: Mapping[str, Element]) -> dict[str, Any]:
    """A server that obeys it keeps a small model to the listed elements, and to steps that fit them."""
    forms = []
    for verb, form in _FORMS.items():
        aims = _AIMS.get(verb, {}) if len(shown) <= _MOST_ENUMERATED else {}
        fitting = {
            key: _one_of(*(name for name, one in shown.items() if kinds is None or one.kind in kinds))
            for key, kinds in aims.items()
        }
        if all(choice["enum"] for choice in fitting.values()):
            forms.append({**form, "properties": form["properties"] | fitting})
    return _object(steps={"type": "array", "items": {"anyOf": forms}, "minItems": 1, "maxItems": MOST_STEPS})


@dataclass(frozen=True)
class Plan:
    text: str
    """The next sub-instruction or, at the end, what came of it all."""
    status: str


def read_plan(answer: Any) -> Plan:
    if not (isinstance(answer, dict) and answer.get("status") in _STATUSES):
        raise ValueError(f'"status" must be one of {", ".join(_STATUSES)}')
    text = answer.get("next") or ""
    if not isinstance(text, str) or (answer["status"] == "continue" and not text.strip()):
        raise ValueError('"next" must say what to do')
    return Plan(" ".join(text.split())[:_LONGEST_TEXT], answer["status"])


def _list(answer: Any, key: str, most: int) -> list[Any]:
    items = answer.get(key) if isinstance(answer, dict) else None
    if not (isinstance(items, list) and 0 < len(items) <= most):
        raise ValueError(f'"{key}" must be a list of 1 to {most} items')
    return items


def _reference(text: str, shown: Collection[str]) -> str:
    bare = text.strip("[] ")
    if REFERENCE.fullmatch(bare) and bare not in shown:
        raise ValueError(f"the page has no element {bare}")
    return bare if REFERENCE.fullmatch(bare) else text


def read_references(answer: Any, shown: Collection[str]) -> list[str]:
    references = [str(one).strip("[] ") for one in _list(answer, "references", MOST_REFERENCES)]
    if unknown := [one for one in references if one not in shown]:
        raise ValueError(f"the page has no element {unknown[0][:20]}")
    return references


def _step(written: Any, shown: Collection[str]) -> s.Step:
    verb = next((key for key in written if key in _FORMS), None) if isinstance(written, dict) else None
    if verb is None:
        raise ValueError(f"a step needs one of these keys: {', '.join(_FORMS)}")
    keys = _FORMS[verb]["required"]
    if not set(keys) - ({"with"} if verb == "check" else set()) <= set(written) <= set(keys):
        raise ValueError(f"a {verb} step has exactly the keys {', '.join(keys)}")
    step = dict(written)
    for key, value in written.items():
        if isinstance(value, str):
            if not value.strip() and key != "with":
                raise ValueError(f'"{key}" is empty')
            # A model has no cells, so its braces are plain text.
            step[key] = literal(_reference(value, shown) if key in _AIMS.get(verb, ()) else value)
        elif (verb, key) != ("fill", "with") or not isinstance(value, dict):
            raise ValueError(f'"{key}" must be text')
    try:
        return _STEP.validate_python(step)
    except ValidationError as error:
        raise ValueError(f"in the {verb} step, {error.errors()[-1]['msg']}") from None


def read_steps(answer: Any, shown: Collection[str]) -> list[s.Step]:
    """Steps of the program language, in which a reference may stand for the words of an element."""
    return [_step(written, shown) for written in _list(answer, "steps", MOST_STEPS)]
