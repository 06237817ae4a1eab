"""Instruction templates, and instructions drawn from them."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from showonce.errors import BadInput
from showonce.meaning.sentences import LONGEST_SENTENCE
from showonce.program.file import LARGEST_BYTES
from showonce.values.text import squash

_NAME = re.compile(r"\{([^{}\[\]]+)\}")
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
_RANGE = re.compile(r"(-?\d{1,15}) ?\.\. ?(-?\d{1,15})(?: by ([1-9]\d{0,14}))?")
# After this many repeats in a row, the templates have next to nothing new to give.
_MOST_REPEATS = 2000
_EXAMPLE = '{templates: ["Find homes in {City}"], values: {City: [Oslo, Reno]}}'

_Choices = range | Sequence[tuple[str, str]]
"""Numbers, or the words for the instruction, each with the cell for the program."""


@dataclass(frozen=True)
class Drawn:
    instruction: str
    cells: dict[str, str]
    """Those of the parts that were left out are empty."""
    stated: tuple[str, ...]
    """The cells that stand in the instruction as they are."""


def _is_texts(items: Any) -> bool:
    return bool(items) and all(isinstance(item, str) and item.strip() for item in items)


def _choices(name: str, given: Any) -> _Choices:
    if isinstance(given, str) and (span := _RANGE.fullmatch(squash(given))) and int(span[1]) <= int(span[2]):
        return range(int(span[1]), int(span[2]) + 1, int(span[3] or 1))
    if isinstance(given, list) and _is_texts(given):
        return [(squash(text), squash(text)) for text in given]
    if isinstance(given, dict) and _is_texts([*given, *given.values()]):
        return list(given.items())
    raise ValueError(
        f'the values of "{name}" must be a list, a range such as 500..900 by 50, '
        "or words with their cells, such as {cheapest: Lowest price}"
    )


def _check(template: str, values: dict[str, _Choices]) -> None:
    quoted = f'"{template[:80]}"'
    if re.search(r"[{}\[\]]", _NAME.sub("", _OPTIONAL.sub(r"\1", template))):
        raise ValueError(f"{quoted} has a stray brace or bracket, or one pair inside another")
    if unknown := [name for name in _NAME.findall(template) if name not in values]:
        raise ValueError(f"{quoted} has {{{unknown[0]}}}, which is not under values")
    if not _OPTIONAL.sub("", template).strip():
        raise ValueError(f"all of {quoted} is optional")


class Templates:
    """`{City}` takes one of its values, and a part in `[brackets]` is there half of the time."""

    def __init__(self, data: Any) -> None:
        """Raises `ValueError`."""
        if not isinstance(data, dict) or "templates" not in data or set(data) - {"templates", "values"}:
            raise ValueError(f"it takes the keys templates and values, as in {_EXAMPLE}")
        if not (isinstance(data["templates"], list) and _is_texts(data["templates"])):
            raise ValueError("templates must be a list of sentences, each in quotes")
        if not isinstance(values := data.get("values") or {}, dict):
            raise ValueError("values must give the values of each name, as in {City: [Oslo, Reno]}")
        self.templates: list[str] = data["templates"]
        self._values = {name: _choices(name, given) for name, given in values.items()}
        for template in self.templates:
            _check(template, self._values)

    def draw(self, chance: random.Random) -> Drawn:
        template = chance.choice(self.templates)
        kept = _OPTIONAL.sub(lambda part: part[1] if chance.random() < 0.5 else "", template)
        chosen: dict[str, tuple[str, str]] = {}
        for name in dict.fromkeys(_NAME.findall(kept)):
            one = chance.choice(self._values[name])
            chosen[name] = one if isinstance(one, tuple) else (str(one), str(one))
        instruction = squash(_NAME.sub(lambda name: chosen[name[1]][0], kept))
        if len(instruction) > LONGEST_SENTENCE:
            raise BadInput(f'"{template[:80]}" gives over {LONGEST_SENTENCE} characters. Shorten it.')
        cells = dict.fromkeys(_NAME.findall(template), "") | {
            name: cell for name, (_, cell) in chosen.items()
        }
        return Drawn(instruction, cells, tuple(cell for words, cell in chosen.values() if words == cell))

    def instructions(self, seed: int) -> Iterator[Drawn]:
        """Each once, in an order that the seed decides, until there are no new ones."""
        chance, seen, repeats = random.Random(seed), set[str](), 0
        while repeats < _MOST_REPEATS:
            drawn = self.draw(chance)
            repeats = repeats + 1 if drawn.instruction in seen else 0
            if not repeats:
                seen.add(drawn.instruction)
                yield drawn


def read_templates(path: Path) -> Templates:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_BYTES + 1)
        if len(content) > LARGEST_BYTES:
            raise ValueError(f"it is over {LARGEST_BYTES // 10**6} MB")
        # The base loader leaves every value as text, so that 01234 and NO mean what they say.
        return Templates(YAML(typ="base", pure=True).load(content))
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}. Check the name.") from None
    except YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        cause = f"line {mark.line + 1}: {problem}" if mark else "it is not YAML in UTF-8 or UTF-16"
    except RecursionError:
        cause = "it is nested too deeply"
    except TypeError:
        cause = 'text with braces needs quotes, as in "{City}"'
    except ValueError as error:
        cause = str(error)
    raise BadInput(f"{path}: {cause}. Correct the file and try again.")
