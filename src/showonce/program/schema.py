"""A JSON Schema of the program file, for editors.

showonce reads every scalar as text and converts it by its key. An editor goes by YAML's own types, and sees
a number in `with: 42`. So each scalar's schema allows all that an editor can make of a text that loads.
"""

import ast
import inspect
from functools import cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema as core

from showonce.program.model import FORMAT, Program
from showonce.program.schema_words import MEANINGS

DIALECT = "https://json-schema.org/draft/2020-12/schema"
_SCALAR = ["string", "number", "boolean", "null"]
_TRUTHS = ("true", "false", "yes", "no", "on", "off", "y", "n", "t", "f", "1", "0")
_ANY_CASE = "|".join("".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in word) for word in _TRUTHS)


@cache
def _docstrings(owner: type) -> dict[str, str]:
    """Of its attributes. Pydantic can collect these too, but would then read the source at every start."""
    body = ast.parse(inspect.getsource(owner)).body[0]
    assert isinstance(body, ast.ClassDef)
    return {
        ast.unparse(one.target): " ".join(str(after.value.value).split())
        for one, after in zip(body.body, body.body[1:], strict=False)
        if isinstance(one, ast.AnnAssign)
        and isinstance(after, ast.Expr)
        and isinstance(after.value, ast.Constant)
    }


def _meaning(model: type, name: str) -> str:
    for owner in (one for one in model.__mro__ if one.__module__.startswith(__package__)):
        if words := MEANINGS.get(owner.__name__, {}).get(name) or _docstrings(owner).get(name):
            return words
    return ""


class _AsWritten(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value

    def str_schema(self, schema: core.StringSchema) -> JsonSchemaValue:
        plain = super().str_schema(schema)
        return plain if "pattern" in plain else {**plain, "type": _SCALAR}

    def int_schema(self, schema: core.IntSchema) -> JsonSchemaValue:
        return {**super().int_schema(schema), "type": ["integer", "string"], "pattern": r"^[-+]?\d+$"}

    def bool_schema(self, schema: core.BoolSchema) -> JsonSchemaValue:
        return {
            "type": ["boolean", "string", "integer"],
            "pattern": f"^({_ANY_CASE})$",
            "minimum": 0,
            "maximum": 1,
        }

    def literal_schema(self, schema: core.LiteralSchema) -> JsonSchemaValue:
        # To YAML 1.1, a plain yes is true.
        truths = [word == "yes" for word in schema["expected"] if word in ("yes", "no")]
        return {"enum": [*schema["expected"], *truths]}

    def nullable_schema(self, schema: core.NullableSchema) -> JsonSchemaValue:
        """A key is unset by leaving it out."""
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core.WithDefaultSchema) -> JsonSchemaValue:
        found = super().default_schema(schema)
        return {key: value for key, value in found.items() if key != "default" or value not in (None, "", [])}

    def tagged_union_schema(self, schema: core.TaggedUnionSchema) -> JsonSchemaValue:
        """A step's verb is a key, not a value, so there is nothing for `discriminator` to name."""
        return {"anyOf": [self.generate_inner(choice) for choice in schema["choices"].values()]}

    def model_schema(self, schema: core.ModelSchema) -> JsonSchemaValue:
        found, model = super().model_schema(schema), schema["cls"]
        for name, field in model.model_fields.items():
            if field.exclude:
                del found["properties"][name]
            elif words := _meaning(model, name):
                found["properties"][field.alias or name]["description"] = words
        return found


def schema() -> dict[str, Any]:
    """What only the loader checks is how the parts refer to each other, and the insides of `{…}`."""
    found = Program.model_json_schema(schema_generator=_AsWritten)
    found["properties"]["showonce"] |= {"maximum": FORMAT, "default": FORMAT}
    step = found["properties"]["steps"]["items"]

    def shortened(part: Any) -> Any:
        if part == step:
            return {"$ref": "#/$defs/Step"}
        return (
            {key: shortened(inner) for key, inner in part.items()}
            if isinstance(part, dict)
            else ([shortened(inner) for inner in part] if isinstance(part, list) else part)
        )

    found = shortened(found)
    definitions = {"Step": step, **found.pop("$defs")}
    return {"$schema": DIALECT, **found, "title": "A showonce program", "$defs": definitions}
