"""Matching what a page says against a template in which `*` stands for any text."""

import re
from collections.abc import Iterable

from showonce.engine.inputs import Inputs
from showonce.engine.stops import Stop
from showonce.page import wording
from showonce.program.template import parse
from showonce.values.text import APART, fold

# With more, a line that does not match could take very long to rule out.
_MOST_WILDCARDS = 4
_ANY = "(.*?)"


def _fixed(text: str) -> list[str]:
    pieces: list[str] = []
    for index, piece in enumerate(text.casefold().split("*")):
        escaped = r"\s*".join(map(re.escape, piece.split(" "))) if piece != " " else APART
        # "1 row" becomes "2 rows".
        pieces += [_ANY, re.sub(r"^(\\s\*[^\W\d_]+?)s?\b", r"\1s?", escaped)] if index else [escaped]
    return pieces


class Message:
    def __init__(self, template: str, inputs: Inputs, *, loose: bool = False) -> None:
        """`loose` lets any text stand for a cell, since pages shorten and restyle what they repeat."""
        pieces: list[str] = []
        for part in parse(template) if loose and inputs.is_blank(template) else inputs.present(template):
            try:
                pieces += (
                    _fixed(part)
                    if isinstance(part, str)
                    else [_ANY if loose else re.escape(fold(inputs.fill(part)))]
                )
            except Stop:
                pieces.append(_ANY)
        wild = [index for index, piece in enumerate(pieces) if piece == _ANY]
        if len(wild) > _MOST_WILDCARDS:
            pieces[wild[_MOST_WILDCARDS - 1] : wild[-1] + 1] = [_ANY]
        self._pattern = re.compile(
            rf"(?<!\w){''.join(pieces)}(?!\w|[-./]\w)" if pieces[-1:] != [_ANY] else "".join(pieces)
        )
        self._whole = "".join(pieces)
        self._cells = fold(" ".join(inputs.values.values()))
        fixed = " ".join(part for part in parse(template) if isinstance(part, str))
        self.needle = max(re.findall(r"[a-z]+", fixed.lower()), key=len, default="").removesuffix("s")
        """A word that every matching line holds."""

    def is_whole(self, line: str) -> bool:
        return re.fullmatch(self._whole, fold(line)) is not None

    def is_in(self, line: str) -> bool:
        """Not if the rest of its sentence denies it: "Not saved" does not say "saved"."""
        text = fold(line)
        found = self._pattern.search(text)
        if found is None:
            return False
        before = re.split(r"[.!?]\s", text[: found.start()])[-1]
        after = "" if found[0].endswith((".", "!")) else re.split(r"[.!?]\s", text[found.end() :])[0]
        if wording.counts_nothing(text, found.groups()):
            return False
        rest = " ".join([before, *found.groups(), after])
        return all(word in self._cells for word in wording.TROUBLE.findall(rest))

    def among(self, lines: Iterable[str]) -> str | None:
        return next(filter(self.is_in, lines), None)
