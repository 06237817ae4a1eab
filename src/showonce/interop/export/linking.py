"""Copying into a script the definitions that it needs, and no others.

Modules are read as text and never imported. Their top-level names share one namespace, as they will in
the script. The page functions are cut out of their JavaScript files in the same way.
"""

import ast
import builtins
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

_PACKAGE = Path(__file__).parents[2]
_KIT = "showonce.interop.export.kit"
_MODULES = (
    "session", "cells", "finding", "messages", "acting", "entering", "dropdowns", "widgets", "saving",
    "picking", "paging", "records", "lists", "recorded", "rows", "running",
)  # fmt: skip
_SCRIPTS = ("browser/scripts/dom.js", "browser/scripts/names.js", "browser/scripts/glance.js")
_JS_DEFINITION = re.compile(r"^(?://.*\n)*(?:const|function) (\w+).*\n(?:[ }\])].*\n|\n(?= ))*", re.MULTILINE)
_JS_NAME = re.compile(r"""//\s.*|"[^"\n]*"|'[^'\n]*'|(?:(?<=\.\.\.)|(?<![\w.]))([A-Za-z_]\w*)""")
_PAGE_FUNCTIONS = "PAGE_FUNCTIONS"

_Key = TypeVar("_Key")
Place = tuple[str, str]
"""A module and a name in it."""


class Import(NamedTuple):
    module: str
    name: str | None
    alias: str | None


@dataclass
class _Module:
    definitions: dict[str, tuple[str, ast.stmt]] = field(default_factory=dict)
    """The text and the tree of each."""
    imports: dict[str, Import] = field(default_factory=dict)


class Linked(NamedTuple):
    imports: list[str]
    definitions: list[str]
    libraries: list[str]


def _defined(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    targets = (
        node.targets
        if isinstance(node, ast.Assign)
        else [node.target]
        if isinstance(node, ast.AnnAssign)
        else []
    )
    return [name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)]


@cache
def _module(name: str) -> _Module:
    text = _PACKAGE.joinpath(*name.split(".")[1:]).with_suffix(".py").read_text(encoding="utf-8")
    lines, module, body = text.split("\n"), _Module(), ast.parse(text).body
    for before, node, after in zip([None, *body], body, [*body[1:], None], strict=False):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for one in node.names:
                made = (
                    Import(node.module or "", one.name, one.asname)
                    if isinstance(node, ast.ImportFrom)
                    else Import(one.name, None, one.asname)
                )
                module.imports[one.asname or one.name] = made
        # With the comments above it, and the docstring under a constant.
        last = after if isinstance(after, ast.Expr) else node
        source = "\n".join(lines[before.end_lineno if before else 0 : last.end_lineno]).strip("\n")
        for defined in _defined(node):
            earlier = module.definitions.get(defined)
            both = ast.Module([earlier[1], node], []) if earlier else node
            module.definitions[defined] = (f"{earlier[0]}\n{source}" if earlier else source, both)  # type: ignore[assignment]
    return module


def _free_names(node: ast.AST) -> set[str]:
    """Leaves out the variables and parameters of each function, which may be called like a helper."""
    if isinstance(node, ast.Name):
        return {node.id}
    names = set().union(*map(_free_names, ast.iter_child_nodes(node)))
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        inside = list(ast.walk(node))
        names -= {one.arg for one in ast.walk(node.args) if isinstance(one, ast.arg)}
        names -= {one.id for one in inside if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store)}
    return names


@cache
def _names_in(module: str, name: str) -> list[str]:
    return sorted(_free_names(_module(module).definitions[name][1]))


def _home(module: str, name: str) -> Place | Import | None:
    """Where a name that a module uses is defined. None for a built-in."""
    known = _module(module)
    if name in known.definitions:
        return module, name
    source = known.imports.get(name)
    return _home(source.module, name) if source and source.module.startswith("showonce.") else source


def _reached(roots: Iterable[_Key], needs: Callable[[_Key], Iterable[_Key]]) -> list[_Key]:
    """Each after those that it needs."""
    order: list[_Key] = []
    seen: set[_Key] = set()

    def visit(key: _Key) -> None:
        if key not in seen:
            seen.add(key)
            for other in needs(key):
                visit(other)
            order.append(key)

    for root in roots:
        visit(root)
    return order


@cache
def _js_definitions() -> Mapping[str, str]:
    own = sorted((_PACKAGE / "interop/export/kit/scripts").glob("*.js"))
    texts = (path.read_text(encoding="utf-8") for path in (*(_PACKAGE / name for name in _SCRIPTS), *own))
    return {found[1]: found[0].rstrip() for text in texts for found in _JS_DEFINITION.finditer(text)}


def _page_functions(trees: Iterable[ast.AST]) -> str:
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    ours = (
        node
        for node in calls
        if isinstance(node.func, ast.Name) and node.func.id in ("js_locator", "js_values")
    )
    called = sorted({str(node.args[1].value) for node in ours if isinstance(node.args[1], ast.Constant)})
    known = _js_definitions()

    def needs(name: str) -> Iterator[str]:
        local = re.findall(r"(?<=[ (])(?:const|let) (\w+)", known[name])
        return (other for other in _JS_NAME.findall(known[name]) if other in known and other not in local)

    used = set(_reached(called, needs))
    body = "\n".join(text for name, text in known.items() if name in used)
    comment = "# These run inside the page, for `js_locator` and `js_values`."
    table = textwrap.fill(
        f"globalThis.pageFunctions = {{ {', '.join(called)} }};", 110, subsequent_indent="  "
    )
    return f'{comment}\n{_PAGE_FUNCTIONS} = r"""\n{body}\n{table}\n"""'


def _import_lines(imports: Iterable[Import]) -> list[str]:
    plain, taken = set(), dict[str, set[str]]()
    for one in imports:
        alias = f" as {one.alias}" if one.alias else ""
        if one.name is None:
            plain.add(f"import {one.module}{alias}")
        else:
            taken.setdefault(one.module, set()).add(one.name + alias)
    lines = [
        *sorted(plain),
        *(f"from {module} import {', '.join(sorted(taken[module]))}" for module in sorted(taken)),
    ]
    standard = [line for line in lines if line.split()[1].partition(".")[0] in sys.stdlib_module_names]
    return [*standard, "", *(line for line in lines if line not in standard)]


def _module_order(places: Iterable[Place]) -> list[str]:
    def imported(module: str) -> Iterator[str]:
        return (one.module for one in _module(module).imports.values() if one.module in used)

    used = {module for module, _ in places}
    return _reached([*(f"{_KIT}.{name}" for name in _MODULES), *sorted(used)], imported)


def link(job: str) -> Linked:
    """What the job's code needs to run."""

    def needs(place: Place | Import) -> Iterator[Place | Import]:
        if not isinstance(place, Import):
            yield from filter(None, (_home(place[0], name) for name in _names_in(*place)))

    tree = ast.parse(job)
    wanted = sorted(_free_names(tree) - {name for node in tree.body for name in _defined(node)})
    modules = [*(f"{_KIT}.{name}" for name in _MODULES), "showonce.values.text"]
    homes = {name: next(filter(None, (_home(one, name) for one in modules)), None) for name in wanted}
    assert all(home or hasattr(builtins, name) for name, home in homes.items()), homes
    reached = _reached(filter(None, homes.values()), needs)
    places = [one for one in reached if not isinstance(one, Import)]
    trees = [_module(module).definitions[name][1] for module, name in places]
    definitions = [
        text
        for module in _module_order(places)
        for name, (text, _) in _module(module).definitions.items()
        if (module, name) in places and name != _PAGE_FUNCTIONS
    ]
    imports = [one for one in reached if isinstance(one, Import)]
    late = (
        node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)
    )
    modules = [one.module for one in imports]
    modules += [
        (node.module or "") if isinstance(node, ast.ImportFrom) else node.names[0].name for node in late
    ]
    libraries = sorted({name.partition(".")[0] for name in modules} - sys.stdlib_module_names)
    return Linked(_import_lines(imports), [*dict.fromkeys(definitions), _page_functions(trees)], libraries)
