"""A workbook's styles: the look of a cell, taken out of one workbook and found or added in another."""

import re
from html import unescape
from typing import TypedDict
from xml.sax.saxutils import quoteattr

from showonce.documents.format_codes import BUILT_IN

_TEXT_FORMAT, _FIRST_CUSTOM_FORMAT = 49, 164
_LISTS = {"fontId": "font", "fillId": "fill", "borderId": "border"}
_PLAIN = '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'


class Look(TypedDict):
    """A style that does not depend on its place in a workbook's lists."""

    xf: str
    format: str | None
    """Where the format is not a built-in one."""
    parts: dict[str, str]


def attribute(tag: str, name: str) -> str | None:
    found = re.match(rf"""<[^>]*?\s{name}=(?:"([^"]*)"|'([^']*)')""", tag)
    return unescape(found[1] or found[2] or "") if found else None


def with_attribute(xml: str, name: str, value: object) -> str:
    """Set it on the first tag."""
    old = re.match(rf"""(<[^>]*?\s{name}=)(?:"[^"]*"|'[^']*')""", xml)
    if old:
        return f"{old[1]}{quoteattr(str(value))}{xml[old.end() :]}"
    return re.sub(r"^<[\w:]+", lambda tag: f"{tag[0]} {name}={quoteattr(str(value))}", xml)


def element(name: str) -> re.Pattern[str]:
    """Finds elements of that name, with any prefix. None of those that we look for holds one of its kind."""
    attributes = r"""(?:\s(?:[^>"'/]|"[^"]*"|'[^']*')*)?"""
    return re.compile(rf"<(?P<tag>(?:\w+:)?{name}){attributes}(?:/>|>(?P<inside>.*?)</(?P=tag)>)", re.DOTALL)


def prefix_of(xml: str, root: str) -> str:
    found = re.search(rf"<(\w+:)?{root}\b", xml)
    return found[1] or "" if found else ""


def _built_in(number: int) -> str:
    return BUILT_IN.get(number) or ("@" if number == _TEXT_FORMAT else "General")


class Styles:
    def __init__(self, xml: str) -> None:
        self.xml = xml
        self._prefix = prefix_of(xml, "styleSheet")
        self._xfs = self._items("cellXfs", "xf")
        self._codes = {
            int(attribute(one, "numFmtId") or 0): attribute(one, "formatCode") or ""
            for one in self._items("numFmts", "numFmt")
        }
        self._formats = [int(attribute(xf, "numFmtId") or 0) for xf in self._xfs]

    def _items(self, holder: str, name: str) -> list[str]:
        """Without the prefix that this workbook gives its tags."""
        found = element(holder).search(self.xml)
        items = [one[0] for one in element(name).finditer(found["inside"] or "")] if found else []
        return [re.sub(rf"(</?){self._prefix}", r"\1", item) for item in items]

    def _index(self, holder: str, name: str, item: str) -> int:
        """Where the item stands in that list, to which it is added if need be."""
        items = self._items(holder, name)
        if item not in items:
            items.append(item)
            whole = re.sub(
                r"(</?)(?=\w+[\s/>])", rf"\1{self._prefix}", f"<{holder}>{''.join(items)}</{holder}>"
            )
            if old := element(holder).search(self.xml):
                opening = re.sub(r"/?>.*", ">", old[0], count=1, flags=re.DOTALL)
                whole = opening + whole.partition(">")[2]
                start, end = old.span()
            else:
                # Only the formats can be missing, and they come first.
                start = end = self.xml.index(">", self.xml.index(f"<{self._prefix}styleSheet")) + 1
            self.xml = self.xml[:start] + with_attribute(whole, "count", len(items)) + self.xml[end:]
        return items.index(item)

    def code(self, style: int) -> str:
        number = self._formats[style] if style < len(self._formats) else 0
        return self._codes.get(number) or _built_in(number)

    @staticmethod
    def code_of(look: Look) -> str:
        return look["format"] or _built_in(int(attribute(look["xf"], "numFmtId") or 0))

    def look(self, style: int) -> Look:
        xf = self._xfs[style] if style < len(self._xfs) else _PLAIN
        parts: dict[str, str] = {}
        for key, name in _LISTS.items():
            items, at = self._items(f"{name}s", name), int(attribute(xf, key) or 0)
            parts |= {key: items[at]} if at < len(items) else {}
        return {"xf": xf, "format": self._codes.get(int(attribute(xf, "numFmtId") or 0)), "parts": parts}

    def style(self, look: Look) -> int:
        """The number of the style with that look."""
        if not self._xfs:
            return 0
        xf = look["xf"]
        for key, item in look["parts"].items():
            name, at = _LISTS[key], int(attribute(xf, key) or 0)
            if self._items(f"{name}s", name)[at : at + 1] != [item]:
                xf = with_attribute(xf, key, self._index(f"{name}s", name, item))
        if int(attribute(xf, "xfId") or 0) >= max(1, len(self._items("cellStyleXfs", "xf"))):
            xf = with_attribute(xf, "xfId", 0)
        code = look["format"]
        if code is not None and self._codes.get(int(attribute(xf, "numFmtId") or 0)) != code:
            free = max([_FIRST_CUSTOM_FORMAT - 1, *self._codes]) + 1
            number = next((known for known, text in self._codes.items() if text == code), free)
            if number == free:
                self._codes[number] = code
                self._index(
                    "numFmts", "numFmt", f'<numFmt numFmtId="{number}" formatCode={quoteattr(code)}/>'
                )
            xf = with_attribute(with_attribute(xf, "numFmtId", number), "applyNumberFormat", 1)
        return self._index("cellXfs", "xf", xf)
