"""A program as a tool: its name, its description, and the JSON Schema of its arguments."""

import os
import re
import unicodedata
import zlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from showonce.api.programs import Program, gather
from showonce.program import english
from showonce.program import steps as s
from showonce.program.model import Program as Definition
from showonce.program.question import Parameter
from showonce.program.template import parse, slots

FILES = "files"
"""The folder beside the programs. No file outside it can be named by a caller."""
MOST_ROWS = 1000
# What model providers allow for the name of a tool or an argument.
_LONGEST_NAME = 64
_LONGEST_DESCRIPTION = 4000
_MOST_VALUES = 20
_OWN_ARGUMENTS = ("rows", "again", "dry_run", "source", "into")

Schema = dict[str, Any]


def _identifiers(names: Iterable[str], fallback: str, *, taken: Collection[str] = ()) -> list[str]:
    """Names that differ get identifiers that differ, and a caller that kept one never reaches another."""
    found: list[str] = []
    for name in names:
        letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
        plain = re.sub(r"[^A-Za-z0-9_-]+", "_", letters.replace("ß", "ss")).strip("_")
        lost = len(plain) > _LONGEST_NAME or re.search(r"[^\W\x00-\x7fß]", letters)
        if not plain or lost or plain in found or plain in taken:
            plain = f"{plain[: _LONGEST_NAME - 9] or fallback}_{zlib.crc32(os.fsencode(name)):08x}"
        found.append(plain)
    return found


def _names_the_site(address: str) -> bool:
    """Whether its fixed beginning settles the host, whatever the cells are."""
    fixed = parse(address)[0] if slots(address) else "/."
    return isinstance(fixed, str) and bool(re.match(r"https?://[^/]+/|/[^/]", fixed))


def _objection(definition: Definition) -> str | None:
    """Why a caller must not, or cannot, run it."""
    addresses = [step.go for step in definition.every_step() if isinstance(step, s.Go)]
    uploads = [step for step in definition.every_step() if isinstance(step, s.Upload)]
    named = {slot.name for step in uploads for text in step.templates() for slot in slots(text)}
    if definition.start is None and definition.into is None:
        return "it was taught on a given page, and has no `start`"
    if definition.secret_columns():
        return "it types a cell into a password field, and a secret is never an argument"
    if any(address.startswith("file:") and slots(address) for address in addresses):
        return "it opens a file that a cell names"
    if definition.secrets() and not all(map(_names_the_site, addresses)):
        return "a cell says which site it opens, where its secret could be typed"
    if not named <= set(definition.needed_columns()):
        return "it uploads a file that a page or a list names"
    return None


def _parameter(parameter: Parameter) -> Schema:
    if parameter.kind in ("order", "total") and parameter.values:
        return {"type": "string", "enum": parameter.values}
    known = ", ".join(parameter.values[:_MOST_VALUES]) or parameter.example
    return {"type": "string", "description": f"Such as: {known}" if known else "As the page writes it."}


@dataclass
class Tool:
    name: str
    program: Program

    @property
    def definition(self) -> Definition:
        return self.program.definition

    @property
    def saves(self) -> bool:
        one = self.definition
        return one.into is not None or s.any_commit([*one.dismiss, *one.before, *one.steps, *one.after])

    @property
    def is_question(self) -> bool:
        return self.definition.question is not None and not self.saves

    @property
    def read_only(self) -> bool:
        steps = self.definition.every_step()
        return not (self.saves or any(isinstance(x, s.Click) and x.download is not None for x in steps))

    @cached_property
    def columns(self) -> dict[str, str]:
        """The column that each argument stands for."""
        one = self.definition
        names = [*one.question.parameters] if one.question else one.needed_columns()
        if one.into and one.into.kind == "folder":
            names = []
        return dict(zip(_identifiers(names, "value", taken=_OWN_ARGUMENTS), names, strict=True))

    def converted(self, column: str) -> set[str]:
        """The filters that steps put its cell through."""
        return {how.kind for slot in self.definition.slots() if slot.name == column for how in slot.filters}

    def _cell(self, column: str) -> Schema:
        one = self.definition
        if one.question:
            return _parameter(one.question.parameters[column])
        if any(isinstance(x, s.ForEachOf) and x.for_each_of == column for x in one.every_step()):
            inner = (slot.name for slot in one.slots() if slot.name.startswith(f"{column}."))
            keys = {key: {"type": "string"} for name in inner if (key := name[len(column) + 1 :]) != "#"}
            return {
                "type": "array",
                "items": {"type": "object", "properties": keys} if keys else {"type": "string"},
            }
        if choices := [wording.sets[column] for wording in one.instructions if column in wording.sets]:
            return {"type": "string", "enum": list(dict.fromkeys(choices))}
        entering = (x for x in one.every_step() if isinstance(x, s.Entering) and isinstance(x.value, str))
        uses = [x for x in entering if column in (slot.name for slot in slots(str(x.value)))]
        codes = [code for step in uses for code in step.codes or ()]
        hints = {
            "A date, as YYYY-MM-DD.": "date" in self.converted(column),
            "A number, with a decimal point.": "number" in self.converted(column),
            '"yes" or "no".': any(isinstance(step, s.Check) for step in uses),
            f"The name of a file in the folder {FILES}.": any(isinstance(step, s.Upload) for step in uses),
            "Wishes, in plain words.": column == one.request_column(),
            f"One of: {', '.join(codes)}.": bool(codes),
        }
        return {"type": "string", "description": " ".join([f"{column}.", *filter(hints.get, hints)])}

    @property
    def schema(self) -> Schema:
        cells = {name: self._cell(column) for name, column in self.columns.items()}
        properties, into = dict(cells), self.definition.into
        required = list(cells) if self.is_question else []
        if cells and not self.is_question:
            properties["rows"] = {
                "type": "array",
                "description": "Several rows at once, in place of the arguments for one.",
                "items": {"type": "object", "properties": cells, "additionalProperties": False},
                "maxItems": MOST_ROWS,
            }
        if into:
            source = (
                "The file or folder to work on" if into.kind == "folder" else "A file to take the rows from"
            )
            properties["source"] = {"type": "string", "description": f"{source}, inside the folder {FILES}."}
            target = f"The {into.kind} to write into, inside the folder {FILES}."
            properties["into"] = {"type": "string", "description": target}
            required = ["source", "into"] if into.kind == "folder" else ["into"]
        if self.saves:
            rehearsal = "Go as far as the first step that saves, and save nothing."
            repeat = "Do it even if the same was done before. Only when the user asks for that."
            properties["dry_run"] = {"type": "boolean", "default": False, "description": rehearsal}
            properties["again"] = {"type": "boolean", "default": False, "description": repeat}
        schema = {"type": "object", "properties": properties, "additionalProperties": False}
        return schema | ({"required": required} if required else {})

    @property
    def description(self) -> str:
        one = self.definition
        # Who signs in, and how, is no business of the caller's.
        text = english.explain(one.model_copy(update={"sign_in": [], "login": None}))
        text = text.replace("given with --into", "given as `into`")
        if len(text) > _LONGEST_DESCRIPTION:
            text = text[:_LONGEST_DESCRIPTION].rpartition("\n")[0] + "\n… and further steps."
        remarks = {
            "It signs in by itself.": bool(one.sign_in or one.login),
            "It saves nothing on the site.": not self.saves,
            "It saves. What was done before is not done a second time, and the result says so.": self.saves,
            "A value that is left out leaves its field as it is.": self.saves and bool(self.columns),
        }
        return f"{text}\n\n{' '.join(filter(remarks.get, remarks))}"


def tools_in(folder: Path) -> tuple[dict[str, Tool], list[str]]:
    """The tools by name, and a line on each file that gives none."""
    left_out: list[str] = []
    programs = gather(folder, broken=lambda error: left_out.append(str(error)))
    paths = {program: program.path for program in programs if program.path}
    tools: dict[str, Tool] = {}
    # A name that needs no change keeps it, whatever else is in the folder.
    ordered = sorted(paths, key=lambda one: _identifiers([paths[one].stem], "") != [paths[one].stem])
    for name, program in zip(
        _identifiers((paths[one].stem for one in ordered), "program"), ordered, strict=True
    ):
        if reason := _objection(program.definition):
            left_out.append(f"{paths[program].name} is not offered: {reason}.")
        else:
            tools[name] = Tool(name, program)
    return dict(sorted(tools.items())), left_out
