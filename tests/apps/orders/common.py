"""What the shops share: rows with the meaning of each request, and the form of a stored order.

A choice is written as a person would answer it: `Bacon`, `Onions: no`, `Quantity: 2`. The rows and their
meanings are model-labelled.
"""

from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.apps.support.web import Reply, serving

REQUESTS = "Requests"
MEMO = "memo: "


class Rows(list):
    """Rows from lines such as `Ann | Soup | add bacon = Bacon | , and no onions = Onions: no`.

    A request's leading punctuation and "and" go into the cell, and are not a part of the request.
    """

    def __init__(self, columns, text, *, as_it_comes=()):
        """`as_it_comes` are the choices that a page has made already, which its orders do not list."""
        super().__init__()
        self.meanings = {}
        self._items = {}
        self._as_it_comes = set(as_it_comes)
        self._first, self._item = columns[0], columns[1]
        for line in text.strip().replace("\n    ", " ").splitlines():
            parts = [part.strip() for part in line.split("|")]
            cells = [part.partition(" = ") for part in parts[: len(columns)]]
            pairs = [part.split(" = ") for part in parts[len(columns) :]]
            joints = (
                ("" if at == 0 or said[0] in ",.;" else " ") + said for at, (said, _) in enumerate(pairs)
            )
            self.append(
                {**dict(zip(columns, (cell[0] for cell in cells), strict=True)), REQUESTS: "".join(joints)}
            )
            self.meanings[parts[0]] = {said: meant.split(" + ") for said, meant in pairs}
            self._items[parts[0]] = cells[1][2] or cells[1][0]

    def item(self, row):
        """What the site calls the thing that the row orders."""
        return self._items[row[self._first]]

    def choices(self, row):
        return [choice for meant in self.meanings[row[self._first]].values() for choice in meant]

    def expected(self, row):
        return order(row[self._first], self.item(row), set(self.choices(row)) - self._as_it_comes)

    def meaning_of(self, row, words):
        """The choices that a person would name when asked about these words of the row."""
        if words == row[self._item]:
            return [self.item(row)]
        meanings = self.meanings[row[self._first]].items()
        close = (meant for said, meant in meanings if words in said or said.strip(",.; ") in words)
        return [choice for meant in close for choice in meant]


def order(who, item, chosen):
    return {"Who": who, "Item": item, "Chosen": sorted(chosen)}


def html(body):
    return Reply(f'<!doctype html><html lang="en"><meta charset="utf-8"><body>{body}')


def file_beside(name):
    return Reply((Path(__file__).parent / name).read_text(encoding="utf-8"))


@dataclass
class Shop:
    url: str = ""
    orders: list = field(default_factory=list)


@contextmanager
def served(shop):
    with serving(shop.answer) as port:
        shop.url = f"http://127.0.0.1:{port}/"
        yield shop
