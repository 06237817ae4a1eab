"""A program as YAML text."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError
from rapidfuzz import process
from ruamel.yaml import YAML
from ruamel.yaml import nodes as yaml_nodes
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from showonce.errors import BadInput
from showonce.program.base import Part
from showonce.program.model import FORMAT, Program
from showonce.program.steps import KINDS, VERBS, Entering
from showonce.program.targets import Target

# A program with a thousand steps takes about 500 kB, and nests no deeper than its loops do.
LARGEST_BYTES = 2_000_000
DEEPEST = 60

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a part of the file."""

_PLAIN = re.compile(r"[^\W\d_][\w ./()-]*(?<! )")
_NOT_TEXT_IN_YAML = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_STEP_KEYS_FIRST = (*VERBS, "at", "to", "in", "with", "or", "codes", "where", "rule", "pages")
_BLOCKS = {"known", "offers", "steps", "between", "then", "else"}
_MODELS: tuple[type[Part], ...] = (*KINDS, Program, Target)


class _Refused(Exception):
    def __init__(self, node: yaml_nodes.Node, reason: str) -> None:
        super().__init__(f"line {node.start_mark.line + 1}: {reason}")


def _plain(node: yaml_nodes.Node, place: Place, lines: dict[Place, int], seen: set[int]) -> Any:
    """Every scalar stays text, so that `01234`, `NO` and `12:30` mean what they say."""
    if id(node) in seen:
        raise _Refused(node, "YAML aliases are not allowed. Write the value out")
    if len(place) > DEEPEST:
        raise _Refused(node, f"this is nested more than {DEEPEST} levels deep")
    seen.add(id(node))
    lines.setdefault(place, node.start_mark.line + 1)
    if isinstance(node, yaml_nodes.SequenceNode):
        return [_plain(item, (*place, index), lines, seen) for index, item in enumerate(node.value)]
    if not isinstance(node, yaml_nodes.MappingNode):
        return node.value
    mapping = {}
    for key, value in node.value:
        if not isinstance(key.value, str):
            raise _Refused(key, 'put quotes around text with braces, as in "{Name}"')
        if key.value in mapping:
            raise _Refused(key, f'"{key.value}" is given twice')
        lines[(*place, key.value)] = key.start_mark.line + 1
        mapping[key.value] = _plain(value, (*place, key.value), lines, seen)
    return mapping


def _complaint(error: ValidationError, lines: Mapping[Place, int]) -> str:
    first = error.errors()[0]
    place: Place = ()
    for index, part in enumerate(first["loc"]):
        # Pydantic puts the verb of a step, and the member of a union, between the keys.
        is_verb = index > 0 and isinstance(first["loc"][index - 1], int) and part in VERBS
        if not is_verb and (*place, part) in lines:
            place = (*place, part)
    last = first["loc"][-1] if first["loc"] else ""
    if first["type"] == "extra_forbidden":
        known = [f.alias or name for kind in _MODELS for name, f in kind.model_fields.items()]
        near = process.extractOne(str(last), [key for key in known if key != last], score_cutoff=75)
        reason = f'"{last}" is not a key that belongs here' + (f'. Did you mean "{near[0]}"' if near else "")
    elif first["type"] == "missing":
        reason = f'"{last}" is missing'
    elif first["type"] == "string_type" and isinstance(first["input"], dict):
        reason = 'put quotes around text with braces, as in "{Name}"'
    else:
        reason = first["msg"].removeprefix("Value error, ")
        reason = f'"{place[-1]}": {reason}' if place and isinstance(place[-1], str) else reason
    return f"line {lines[place]}: {reason}" if place else reason


def loads(text: str, *, name: str = "The program") -> Program:
    """The program in a YAML text. Raises `BadInput` with the line of the first mistake."""
    lines: dict[Place, int] = {}
    try:
        root = YAML(typ="safe", pure=True).compose(text)
        data = None if root is None else _plain(root, (), lines, set())
        version = data.get("showonce") if isinstance(data, dict) else None
        if not (isinstance(version, str) and version.isdecimal()):
            raise BadInput(
                f'{name} is not a showonce program: it does not begin with "showonce: {FORMAT}". '
                "Make one with: showonce teach URL -o PROGRAM.yaml"
            )
        if int(version) > FORMAT:
            raise BadInput(
                f"{name} has format {version}, from a newer showonce; this one reads format {FORMAT}. "
                "Upgrade showonce."
            )
        return Program.model_validate(data, by_name=False)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "this is not YAML"
        reason = f"line {mark.line + 1}: {problem}" if mark else problem
    except RecursionError:
        reason = f"it is nested more than {DEEPEST} levels deep"
    except _Refused as error:
        reason = str(error)
    except ValidationError as error:
        reason = _complaint(error, lines)
    stop = "?" if "Did you mean" in reason else "."
    raise BadInput(f"{name}, {reason}{stop} Correct the file and try again.")


def _styled(value: Any, *, flow: bool = False) -> Any:
    if isinstance(value, str):
        plain = _PLAIN.fullmatch(value) and value.lower() not in _NOT_TEXT_IN_YAML
        return value if plain else DoubleQuotedScalarString(value)
    if isinstance(value, list):
        items = CommentedSeq(_styled(item, flow=True) for item in value)
        if not any(isinstance(item, dict) for item in value):
            items.fa.set_flow_style()
        return items
    if not isinstance(value, dict):
        return value
    keys = list(value)
    if any(key in VERBS for key in keys):
        keys.sort(key=lambda k: _STEP_KEYS_FIRST.index(k) if k in _STEP_KEYS_FIRST else len(_STEP_KEYS_FIRST))
    mapping = CommentedMap((_styled(key), _styled(value[key], flow=True)) for key in keys)
    if flow and not any(isinstance(value.get(key), list) for key in _BLOCKS):
        mapping.fa.set_flow_style()
    return mapping


def _top(value: Any) -> Any:
    """The value of a top key: a line for each of its entries, and for each entry of a table among them."""
    styled = _styled(value)
    for entry in styled.values() if isinstance(styled, dict) else ():
        if isinstance(entry, CommentedMap) and entry and all(isinstance(one, dict) for one in entry.values()):
            entry.fa.set_block_style()
    return styled


def _yaml() -> YAML:
    yaml = YAML()
    yaml.width = 100_000
    yaml.preserve_quotes = True
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _text(document: Any) -> str:
    stream = io.StringIO()
    _yaml().dump(document, stream)
    return stream.getvalue()


def dumps(program: Program) -> str:
    data = program.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    apart = {key: data.pop(key) for key in ("lists", "targets") if key in data}
    text = _text({key: _top(value) for key, value in data.items()})
    if apart:
        text += "\n# How showonce finds each thing on the page. You rarely need to change what follows.\n"
        text += _text({key: _styled(entries) for key, entries in apart.items()})
    return text


def with_part(text: str, key: str, part: Part) -> str:
    """The text with one of its top keys replaced, or added before the steps. Comments and layout stay."""
    document = _yaml().load(text)
    styled = _top(part.model_dump(mode="json", by_alias=True, exclude_defaults=True))
    document.insert(list(document).index(key if key in document else "steps"), key, styled)
    return _text(document)


def amend(text: str, place: Sequence[str | int], step: Entering) -> str:
    """The text with one step's value, rivals and codes replaced. Comments and layout stay."""
    document = part = _yaml().load(text)
    for key in place:
        part = part[key]
    data = step.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    for key in ("with", "to", "at", "or", "codes"):
        if key in data:
            part[key] = _styled(data[key], flow=True)
        else:
            part.pop(key, None)
    return _text(document)
