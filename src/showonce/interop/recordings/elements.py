"""What a recorder's selectors say about an element: its words, its kind, and which of them can be trusted."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from showonce.page.describing import is_generated
from showonce.values.text import split_camel_case, squash

HOP = " >>>> "
"""Joins the parts of a selector, each of which is sought inside what the one before it matched."""

_QUOTED = r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
_CSS_NAME = r"(?:\\[0-9a-fA-F]{1,6} ?|\\.|[\w-])+"
_COMPOUND = re.compile(rf"(?:{_QUOTED}|\\[0-9a-fA-F]{{1,6}} ?|\\.|\[[^\]\"']*|\([^()]*\)|[^\s>+~])+")
_CSS_ATTRIBUTE = re.compile(rf"\[\s*([\w-]+)\s*[*^$~|]?=\s*({_QUOTED}|[^\]]*)\s*\]")
_XPATH_STEP = re.compile(rf"(?:{_QUOTED}|[^/])+")
_XPATH_ATTRIBUTE = re.compile(rf"@([\w-]+)\s*[=,]\s*({_QUOTED})")
_XPATH_TEXT = re.compile(rf"(?:\.|text\(\)|normalize-space\([^()]*(?:\(\))?\))\s*[=,]\s*({_QUOTED})")
_ARIA_ATTRIBUTE = re.compile(rf"\[\s*(\w+)\s*=\s*({_QUOTED})\s*\]")
_TELLING = ("id", "name", "for", "href", "value", "placeholder", "aria-label", "title", "formcontrolname")
_NAMING = ("name", "formcontrolname", "for", "id")
_DECORATION = re.compile(
    r"^(?:select2|id|txt|btn|ddl|chk|cb|rb|input|field|edit)$|^(?:container|input|field)$"
)
_NAMED, _ALIKE, _PLACED = range(3)


def _unescaped(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        return found[2] or chr(min(int(found[1], 16), 0x10FFFF))

    return re.sub(r"\\(?:([0-9a-fA-F]{1,6}) ?|(.))", character, text)


def _unquoted(text: str) -> str:
    return text[1:-1] if text[:1] in ("'", '"') else text.strip()


@dataclass
class _Clues:
    """What the last part of one selector says."""

    kind: str
    tag: str = ""
    words: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    counted: bool = False

    @property
    def rank(self) -> int:
        lasting = (
            key
            for key, value in self.attributes.items()
            if (key in _TELLING or key.startswith("data-")) and not (key == "id" and is_generated(value))
        )
        if self.counted:
            return _PLACED
        if any(lasting) or (self.words and self.kind != "text"):
            return _NAMED
        return _ALIKE if self.words or self.attributes.keys() - {"role"} else _PLACED


def _css_clues(selector: str) -> _Clues:
    last = (_COMPOUND.findall(selector) or [""])[-1]
    attributes = {key: _unescaped(_unquoted(value)) for key, value in _CSS_ATTRIBUTE.findall(last)}
    bare = _CSS_ATTRIBUTE.sub("", last)
    for key, mark in (("id", "#"), ("class", r"\.")):
        if names := re.findall(rf"(?<!\\){mark}({_CSS_NAME})", bare):
            attributes[key] = " ".join(map(_unescaped, names))
    tag = re.match(r"[a-zA-Z][\w-]*", bare)
    return _Clues("css", tag[0].lower() if tag else "", "", attributes, counted=":nth-" in bare)


def _xpath_clues(path: str) -> _Clues:
    last = (_XPATH_STEP.findall(path) or [""])[-1]
    tag, text = re.match(r"[a-zA-Z][\w-]*(?![\w:(-])", last), _XPATH_TEXT.search(last)
    attributes = {key: _unquoted(value) for key, value in _XPATH_ATTRIBUTE.findall(last)}
    # The newer Selenium IDE closes every path with [1].
    counted = re.search(r"\[(?!1\]$)\d+\]", last) is not None
    return _Clues(
        "xpath", tag[0].lower() if tag else "", _unquoted(text[1]) if text else "", attributes, counted
    )


def _clues(selector: str) -> _Clues:
    last = selector.rpartition(HOP)[2]
    kind, _, rest = last.partition("/")
    if kind == "aria":
        stated = {key: _unquoted(value) for key, value in _ARIA_ATTRIBUTE.findall(rest)}
        return _Clues(kind, "", stated.pop("name", "") or _ARIA_ATTRIBUTE.sub("", rest), stated)
    if kind == "text":
        return _Clues(kind, words=rest)
    return _xpath_clues(rest) if kind == "xpath" else _css_clues(rest if kind == "pierce" else last)


def _spoken(name: str) -> str:
    """`id_credit_limit` and `txtCreditLimit` are "Credit limit"."""
    words = re.findall(r"[^\W_]+", split_camel_case(name).lower())
    return " ".join([word for word in words if not _DECORATION.match(word)] or words).capitalize()


def by_attribute(name: str, value: str) -> str:
    if name == "id" and re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]*", value):
        return f"#{value}"
    escaped = re.sub(r'["\\\n]', lambda found: f"\\{ord(found[0]):x} ", value)
    return f'[{name}="{escaped}"]'


@dataclass(frozen=True)
class Element:
    selectors: tuple[str, ...]
    outdated: tuple[str, ...] = ()
    """Alternatives that were recorded for a locator which has been edited since."""
    window: int = 0
    framed: bool = False

    @cached_property
    def _clues(self) -> list[_Clues]:
        return list(map(_clues, self.selectors))

    def attribute(self, name: str) -> str:
        return next((one.attributes[name] for one in self._clues if name in one.attributes), "")

    @property
    def tag(self) -> str:
        return next((one.tag for one in self._clues if one.tag), "")

    @property
    def role(self) -> str:
        kind = self.attribute("type").lower()
        if self.tag == "button" or kind in ("submit", "button", "image"):
            return "button"
        if kind in ("radio", "checkbox"):
            return kind
        return self.attribute("role") or {"a": "link", "option": "option"}.get(self.tag, "")

    @property
    def label(self) -> str:
        """Its words on the screen, if they were recorded. Chrome cuts a `text/` short, so that comes last."""
        said = [one.words for one in sorted(self._clues, key=lambda one: one.kind == "text")]
        said += [self.attribute(name) for name in ("aria-label", "placeholder", "title")]
        said.append(self.attribute("value") if self.role == "button" else "")
        return next(filter(None, (squash(text).strip(" :*") for text in said)), "")

    @property
    def names(self) -> list[str]:
        """What its markup calls it."""
        tests = (value for one in self._clues for key, value in one.attributes.items() if "data-" in key)
        found = (*map(self.attribute, _NAMING), *tests)
        return [_spoken(name) for name in found if re.search(r"[^\W\d_]", name)]

    @property
    def words(self) -> str:
        """The best that a program can call it."""
        # A widget often lies in a wrapper that is named after its field.
        around = re.findall(r"(?:#|@id=['\"]|\.field-)([\w-]+)", " ".join(self.selectors))
        classes = self.attribute("class").split()
        last_resorts = map(_spoken, [*around[-1:], *classes[-1:], self.role or self.tag])
        guesses = (self.label, *self.names, self.attribute("value"), *last_resorts)
        return next(filter(None, guesses), "Element")

    def mentions(self, pattern: re.Pattern[str]) -> bool:
        """Whether its own words or markup do, as opposed to those of what lies around it."""
        own = (_spoken(value) for one in self._clues for value in one.attributes.values())
        return any(map(pattern.search, (self.label, self.attribute("class"), self.attribute("id"), *own)))

    def without(self, unwanted: Callable[[str], bool]) -> "Element":
        def kept(selectors: Iterable[str]) -> tuple[str, ...]:
            return tuple(selector for selector in selectors if not unwanted(selector))

        return replace(self, selectors=kept(self.selectors), outdated=kept(self.outdated))

    def as_field(self) -> "Element":
        """Recorders also go by what a field holds, which is a cell or a password, and differs next time."""

        def by_content(selector: str) -> bool:
            clues = _clues(selector)
            holds = clues.kind == "text" or "value" in clues.attributes
            return holds or (clues.kind == "xpath" and bool(clues.words))

        lasting = self.without(by_content)
        return lasting if lasting.selectors else self

    def is_same(self, other: "Element") -> bool:
        if (self.window, self.framed) != (other.window, other.framed):
            return False
        if self.attribute("id") and other.attribute("id"):
            return self.attribute("id") == other.attribute("id")
        ours, theirs = (set(one.as_field().selectors) for one in (self, other))
        return ours <= theirs or theirs <= ours

    def ranked(self) -> tuple[list[str], list[str]]:
        """The most telling selectors, and the spare ones. Of those that say the same, one is enough."""
        distinct: dict[str, tuple[int, str]] = {}
        for selector, clues in zip(self.selectors, self._clues, strict=True):
            is_plain = HOP not in selector and len(clues.attributes) == 1 and not clues.counted
            alone = len((_XPATH_STEP if clues.kind == "xpath" else _COMPOUND).findall(selector))
            says_only_that = is_plain and clues.kind != "aria" and alone == 1 + (clues.kind == "xpath")
            key = repr(clues.attributes) if says_only_that else selector.removeprefix("pierce/")
            distinct.setdefault(key, (clues.rank, selector))
        best = min((rank for rank, _ in distinct.values()), default=0)
        spare = [
            selector for rank, selector in sorted(distinct.values(), key=lambda one: one[0]) if rank > best
        ]
        return [selector for rank, selector in distinct.values() if rank == best], [*spare, *self.outdated]
