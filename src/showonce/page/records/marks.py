"""Which of an element's classes and attributes say what it is, as opposed to its state or its data."""

import re
from functools import lru_cache

from showonce.page.snapshot import Node

NAMING_ATTRIBUTES = (
    "itemprop", "data-testid", "data-test", "data-qa", "data-cy", "data-field", "data-column", "col-id",
    "slot", "role",
)  # fmt: skip

_WRITABLE = re.compile(r"[\w-]+")
_STATE = re.compile(
    r"(?:^|[-_])(?:odd|even|first|last|active|inactive|current|selected|checked|hover|focus|focused|open|"
    r"opened|closed|expanded|collapsed|hidden|hide|visible|show|shown|loaded|loading|disabled|highlight|"
    r"highlighted|alt|alternate|striped|sorted|sorting|ascending|descending)$"
    r"|^(?:is|has|ng)-|^(?:row[\dab]|light|dark|white|gr[ae]y|clearfix|d-none|in|odd\w*|even(?!t)\w*)$",
    re.IGNORECASE,
)
# CSS modules keep the author's name in front of the hash: `Card_title__3xYz1`.
_MODULE_HASH = re.compile(r"(?<=[A-Za-z])_{2,3}(?=[\w-]*\d|[\w-]*[A-Z][\w-]*[A-Z])[\w-]{5}$")
_GENERATED = re.compile(r"^(?:css|sc|jsx|svelte|emotion|astro)-|^jss\d|\d[A-Za-z]+\d|[a-z]\d+[a-z]{2}|\d{4}")
_SCRAMBLED = re.compile(r"(?=(?:.*[A-Z]){2})(?!(?:[a-z]{2,})?(?:[A-Z][a-z]{2,})+$)(?=.*[a-z])[A-Za-z]{5,7}")
_ADVERT = re.compile(
    r"(?:^|[-_\s])(?:ads?|advert\w*|adsbygoogle|adslot|adunit|dfp|sponsored)(?:$|[-_\s])", re.I
)
_FURNITURE = re.compile(
    r"(?:^|[-_])(?:head|header|heading|divider|separator|spacer|more|pager|pagination|empty|total|footer)$",
    re.I,
)
_TONE = re.compile(
    r"(?:^|[-_])(?:success|danger|warning|info|primary|secondary|red|green|yellow|"
    r"(?:in|out-?of)-?stock|(?:un)?available|paid|new)$"
)
_NUMBERED = re.compile(r"\d{2}|\d$|^\d")


@lru_cache(maxsize=4096)
def class_names(written: str) -> tuple[str, ...]:
    """The classes in a `class` attribute, without those for passing states and zebra stripes."""
    names = (_MODULE_HASH.sub("", name) for name in written.split())
    return tuple(dict.fromkeys(n for n in names if _WRITABLE.fullmatch(n) and not _STATE.search(n)))


def classes_of(node: Node) -> tuple[str, ...]:
    return class_names(node.attrs.get("class", ""))


@lru_cache(maxsize=4096)
def is_generated(name: str) -> bool:
    """Made by a build tool: good for telling elements apart today, and gone after the next release."""
    return bool(_GENERATED.search(name) or _SCRAMBLED.fullmatch(name))


def is_stable(name: str) -> bool:
    """Whether an id or attribute value was chosen by the page's author and holds no record's number."""
    return bool(_WRITABLE.fullmatch(name)) and not _NUMBERED.search(name) and not is_generated(name)


def names_furniture(name: str) -> bool:
    """Whether a class is one for what stands between and around records."""
    return bool(_FURNITURE.search(name))


def names_tone(name: str) -> bool:
    """Whether a class is of the kind that changes with the value, as `badge-success` does."""
    return bool(_TONE.search(name))


def naming_attribute(node: Node) -> tuple[str, str] | None:
    for name in NAMING_ATTRIBUTES:
        if name in node.attrs and is_stable(node.attrs[name]):
            return name, node.attrs[name]
    return None


@lru_cache(maxsize=4096)
def _names_advert(written: str) -> bool:
    return bool(_ADVERT.search(written))


def is_advert(node: Node) -> bool:
    return _names_advert(node.attrs.get("class", ""))
