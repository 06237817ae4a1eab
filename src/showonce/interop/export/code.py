"""Python expressions, laid out as a formatter would. Text gets into them only through `literal`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

WIDTH = 110
INDENT = "    "


class Inexpressible(Exception):
    """Names the part of a step that a script cannot do."""


@dataclass(frozen=True)
class Code:
    """`head`, then `items` between `brackets`. A `receiver` stands before it all."""

    head: str
    items: tuple["Code", ...] = ()
    brackets: str = ""
    receiver: "Code | None" = None

    def __str__(self) -> str:
        inside = ", ".join(map(str, self.items)) + "," * self._is_lone_tuple
        return f"{self.receiver or ''}{self.head}{self.brackets[:1]}{inside}{self.brackets[1:]}"

    @property
    def _is_lone_tuple(self) -> bool:
        return (self.head, self.brackets, len(self.items)) == ("", "()", 1)

    def call(self, method: str, /, *arguments: object, **options: object) -> "Code":
        return Code(f".{method}", call(method, *arguments, **options).items, "()", self)

    def after(self, words: str) -> "Code":
        """With words such as `if ` or `name=` in front."""
        if self.receiver:
            return Code(self.head, self.items, self.brackets, self.receiver.after(words))
        return (
            Code(words + self.head, self.items, self.brackets)
            if self.head
            else Code("", self.items, self.brackets, Code(words))
        )

    def then(self, words: str, other: "Code | None" = None) -> "Code":
        """With words such as ` == ` behind, and another expression after those."""
        return Code(f"{words}{other or ''}", receiver=self)

    def lines(self, depth: int = 0, end: str = "") -> list[str]:
        margin = INDENT * depth
        if len(flat := f"{margin}{self}{end}") <= WIDTH:
            return [flat]
        if not self.items:
            return self.receiver.lines(depth, self.head + self.brackets + end) if self.receiver else [flat]
        opening = self.head + self.brackets[0]
        first = self.receiver.lines(depth, opening) if self.receiver else [margin + opening]
        if len(first) > 1 and len(joined := f"{first[-1]}{', '.join(map(str, self.items))}") < WIDTH - len(
            end
        ):
            return [*first[:-1], joined + self.brackets[1] + end]
        together = margin + INDENT + ", ".join(map(str, self.items))
        if len(together) <= WIDTH and self.head and self.brackets == "()":
            return [*first, together, margin + self.brackets[1] + end]
        apart = (line for item in self.items for line in item.lines(depth + 1, ","))
        return [*first, *apart, margin + self.brackets[1] + end]


def _string(text: str) -> str:
    # repr escapes line breaks, and whatever else could end the string or hide in it.
    written = repr(text)
    return written if '"' in text else f'"{written[1:-1]}"'


def literal(value: object) -> Code:
    match value:
        case Code():
            return value
        case str():
            return Code(_string(value))
        case Mapping():
            return Code(
                "", tuple(literal(one).after(f"{literal(key)}: ") for key, one in value.items()), "{}"
            )
        case list() | tuple():
            return Code("", tuple(map(literal, value)), "[]" if isinstance(value, list) else "()")
    assert value is None or isinstance(value, int)
    return Code(repr(value))


def call(function: str, /, *arguments: object, **options: object) -> Code:
    """An option that is None is left out."""
    named = (literal(value).after(f"{name}=") for name, value in options.items() if value is not None)
    return Code(function, (*map(literal, arguments), *named), "()")


def block(opening: Code, body: Iterable[str], depth: int) -> list[str]:
    return [*opening.lines(depth, ":"), *(list(body) or [INDENT * (depth + 1) + "pass"])]


PAGE, ROW = Code("page"), Code("row")
