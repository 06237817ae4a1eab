"""Random nested scraping jobs on random sites, taught and run without a browser."""

import itertools
import random
from dataclasses import dataclass, field

from showonce.engine.inputs import Inputs
from showonce.engine.interpreter import Interpreter
from showonce.engine.patience import Pace
from showonce.engine.stops import Stop
from showonce.learn.learning import learn
from showonce.learn.table import Table
from tests.lists.paper import ORIGIN, Element, PaperJournal, PaperSurface, Teacher

WORDS = [
    "amber",
    "birch",
    "cedar",
    "delta",
    "ember",
    "fjord",
    "grove",
    "heath",
    "inlet",
    "juniper",
    "kelp",
    "larch",
    "moss",
    "north",
    "oak",
]
LAYOUTS = {
    "table": ("table", "tr", "td"),
    "cards": ("div", "div", "p"),
    "list": ("ul", "li", "span"),
    "articles": ("section", "article", "div"),
}


@dataclass
class Level:
    """One loop of the true program."""

    name: str
    layout: str
    fields: int
    pages: int
    inner: "Level | None" = None
    """A list inside each record."""
    opens: bool = False
    details: int = 0
    below: "Level | None" = None
    """A list on the page that each record opens."""


@dataclass
class Entry:
    """One record, with what the true program picks from it."""

    picks: dict
    link: Element | None = None
    inner: list = field(default_factory=list)
    details: dict = field(default_factory=dict)
    below: list = field(default_factory=list)


@dataclass
class Leaf:
    """One page of a list."""

    entries: list
    onward: Element | None = None


def random_level(chance, depth, name="a", *, nested=False):
    layout = chance.choice(["list", "cards"] if nested else list(LAYOUTS))
    level = Level(name, layout, chance.randint(1, 3), 1 if nested else chance.choice([1, 1, 2, 3]))
    deeper = chance.choice(["inner", "below", "below"]) if depth > 1 else None
    if deeper == "inner" or (nested and deeper):
        level.inner = random_level(chance, 1, name + "i", nested=True)
    elif deeper or (not nested and chance.random() < 0.5):
        level.opens, level.details = True, chance.randint(0 if deeper else 1, 2)
        level.below = random_level(chance, depth - 1, name + "b") if deeper else None
    return level


class RandomJob:
    """A program, a site for it, and what the one does on the other."""

    def __init__(self, seed, *, level=None, size=None, filler=0):
        self._chance = random.Random(seed)
        self._serial = itertools.count(1)
        self._size, self._filler = size, filler
        self.pages = {}
        self.level = level or random_level(self._chance, self._chance.randint(1, 3))
        self.leaves = self._listing(self.level, "/", [])

    def _text(self):
        return f"{self._chance.choice(WORDS).title()} {self._chance.choice(WORDS)} {next(self._serial)}"

    def _page(self, path, content):
        menu = [Element("li", [Element("a", text=word, href=f"/{word}")]) for word in WORDS[:4]]
        notes = [
            Element("p", [Element("b", text=word) for word in WORDS[:9]]) for _ in range(self._filler // 10)
        ]
        body = [Element("nav", [Element("ul", menu)]), Element("main", content), Element("footer", notes)]
        self.pages[ORIGIN + path] = Element("html", [Element("body", body)])

    def _listing(self, level, path, above):
        leaves = []
        for number in range(1, level.pages + 1):
            markup, entries = self._list(level)
            onward = (
                Element("a", text="Next", href=f"{path}?page={number + 1}") if number < level.pages else None
            )
            self._page(path + f"?page={number}" * (number > 1), [*above, markup, *filter(None, [onward])])
            leaves.append(Leaf(entries, onward))
        return leaves

    def _list(self, level):
        outer, item, part = LAYOUTS[level.layout]
        built = [self._record(level, item, part) for _ in range(self._size or self._chance.randint(3, 4))]
        rows = [markup for markup, _ in built]
        if level.layout == "table":
            heads = [Element("th", text=WORDS[n]) for n in range(len(rows[0].children))]
            rows = [Element("thead", [Element("tr", heads)]), Element("tbody", rows)]
        elif self._chance.random() < 0.3:
            rows.insert(2, Element(item, [Element("a", text="Buy now", href="/ad")], kind="advert"))
        return Element(outer, rows, kind=f"{level.name}-list"), [entry for _, entry in built]

    def _record(self, level, item, part):
        entry = Entry({})
        parts = []
        for number in range(level.fields):
            name = f"{level.name}{number}"
            entry.picks[name] = Element(part, text=self._text(), kind=f"{level.name}-{WORDS[number]}")
            parts.append(entry.picks[name])
        if level.inner:
            markup, entries = self._list(level.inner)
            entry.inner = [Leaf(entries)]
            parts.append(Element(part, [markup]) if part == "td" else markup)
        if level.opens:
            path = f"/{level.name}/{next(self._serial)}"
            entry.link = Element("a", text="Open", href=path)
            parts.append(Element(part, [entry.link], kind="more"))
            self._detail(level, entry, path)
        return Element(item, parts, kind=f"{level.name}-item"), entry

    def _detail(self, level, entry, path):
        entry.details = {f"{level.name}d{n}": Element("dd", text=self._text()) for n in range(level.details)}
        pairs = [(Element("dt", text=WORDS[-n - 1]), value) for n, value in enumerate(entry.details.values())]
        above = [Element("h1", text=self._text()), Element("dl", [one for pair in pairs for one in pair])]
        if level.below:
            entry.below = self._listing(level.below, path, above)
        else:
            self._page(path, above)

    def truth(self):
        """The records that the true program reads, and the links that it clicks, in order."""
        clicks = []

        def read(leaves):
            for leaf in leaves:
                for entry in leaf.entries:
                    own = {name: one.text for name, one in (entry.picks | entry.details).items()}
                    clicks.extend(filter(None, [entry.link and entry.link.href]))
                    yield from [own | deeper for deeper in read(entry.inner or entry.below)] or [own]
                clicks.extend(filter(None, [leaf.onward and leaf.onward.href]))

        return list(read(self.leaves)), clicks

    def show(self, teacher, *, passes, every, leaves=None):
        """Do the first passes of each loop, and click its "next" once."""
        leaf = (leaves or self.leaves)[0]
        for entry in leaf.entries[:passes]:
            for number, (name, element) in enumerate(entry.picks.items()):
                teacher.pick(element, name, every=every and not number)
            if entry.link:
                teacher.click(entry.link)
            for name, element in entry.details.items():
                teacher.pick(element, name)
            if entry.inner or entry.below:
                self.show(teacher, passes=passes, every=every, leaves=entry.inner or entry.below)
            for _ in range(bool(entry.link) + (len(entry.below) > 1)):
                teacher.back()
        if leaf.onward:
            teacher.click(leaf.onward)


async def actions_to_solve(job, *, every):
    """How many actions taught a program that gives the whole trace. None if they did not."""
    teacher = Teacher(job.pages)
    job.show(teacher, passes=1 if every else 2, every=every)
    program = learn(teacher.trace, Table()).program
    surface, journal = PaperSurface(job.pages), PaperJournal()
    interpreter = Interpreter(program, surface, timeout_s=0.5, pace=Pace(), files=lambda cell: [])
    try:
        await interpreter.run(program.steps, Inputs({}), journal)
    except Stop:
        return None
    return teacher.actions if (journal.records, surface.clicked) == job.truth() else None
