"""Three practice sites with search filters: property, a forum and a map. Each remembers its searches."""

import random
from contextlib import contextmanager
from html import escape

from tests.support.sites import site

COMMUNITIES = [
    "Cooking", "Gardening", "Chess", "Astronomy", "Cycling", "Movies", "History", "Photography", "Fishing",
    "Painting", "Jazz", "Camping", "Robotics", "Poetry", "Sailing", "Knitting",
]  # fmt: skip
_STREETS = ["Elm", "Mill", "Church", "Harbour", "Station", "Orchard", "Castle", "Meadow"]
_QUALIFIERS = ["Min", "Max", "First", "Last", "Main", "Other", "Home", "Work", "New", "Preferred"]
_THINGS = ["price", "size", "name", "date", "city", "colour", "brand", "rating", "distance", "topic", "floor"]
_HEADLINES = ["Weekly thread", "My first attempt", "Is this normal?", "What I learned", "Look at this"]


def _control(label, name, inner):
    return f'<div class="filter"><label for="{name}">{label}</label> {inner}</div>'


def _field(label, name):
    return _control(label, name, f'<input id="{name}" name="{name}">')


def _select(label, name, *options):
    entries = "".join(f"<option>{option}</option>" for option in options)
    return _control(label, name, f'<select id="{name}" name="{name}"><option value="">Any{entries}</select>')


def _box(label, name, *, kind="checkbox", value="yes"):
    box = f'<input type="{kind}" id="{name}-{value}" name="{name}" value="{value}">'
    return f'<div class="filter">{box} <label for="{name}-{value}">{label}</label></div>'


def _form(button, *controls, keep=()):
    kept = "".join(f'<input type="hidden" name="{name}" value="{escape(value)}">' for name, value in keep)
    return f'<form action="/search">{kept}{"".join(controls)}<button>{button}</button></form>'


def _page(title, chance, teasers, *parts):
    """What comes before the filters differs from visit to visit, so an element's reference does too."""
    shown = "".join(f'<li><a href="/">{text}</a>' for text in chance.sample(teasers, chance.randint(0, 3)))
    return (
        f'<title>{title}</title><nav><a href="/">Home</a> <a href="/">Help</a></nav>'
        f"<aside><ul>{shown}</ul></aside><main><h1>{title}</h1>{''.join(parts)}</main>"
    )


def property_page(query, chance):
    homes = [f"{chance.randint(1, 90)} {street} Street" for street in _STREETS]
    if "location" not in query:
        return _page("Rentals", chance, homes, _form("Search", _field("Location", "location")))
    filters = _form(
        "Filter",
        _select("Bedrooms", "bedrooms", 1, 2, 3, 4),
        _select("Bathrooms", "bathrooms", 1, 2, 3),
        _field("Max price", "price"),
        _box("Pool", "pool"),
        _box("Garage", "garage"),
        keep=[("location", query["location"])],
    )
    found = "".join(f'<li><a href="/">{home}</a>' for home in chance.sample(homes, 5))
    return _page("Results", chance, homes, filters, f"<ol>{found}</ol>")


def forum_page(query, chance):
    if "community" not in query:
        names = chance.sample(COMMUNITIES, len(COMMUNITIES))
        links = "".join(f'<li><a href="/search?community={name}">{name}</a>' for name in names)
        return _page("Forum", chance, _HEADLINES, f"<ul>{links}</ul>")
    filters = _form(
        "Search",
        _field("Keyword", "keyword"),
        _field("Author", "author"),
        _select("Sort", "sort", "New", "Top", "Comments"),
        _select("Period", "period", "Day", "Week", "Year"),
        keep=[("community", query["community"])],
    )
    return _page(escape(query["community"]), chance, _HEADLINES, filters)


def map_page(query, chance):
    sights = [f"{street} Park" for street in _STREETS]
    if "from" in query:
        return _page("Route", chance, sights, f"<p>{chance.randint(5, 300)} km</p>")
    modes = (_box(mode, "mode", kind="radio", value=mode) for mode in ("Driving", "Walking", "Transit"))
    route = _form(
        "Find route",
        _field("Start", "from"),
        _field("Destination", "to"),
        f"<fieldset><legend>Mode</legend>{''.join(modes)}</fieldset>",
        _box("Avoid tolls", "tolls"),
        _box("Avoid ferries", "ferries"),
    )
    opener = '<button onclick="panel.hidden = false; this.remove()">Directions</button>'
    return _page("Maps", chance, sights, opener, f'<div id="panel" hidden>{route}</div>')


def other_page(chance):
    """A form of some other site, for the corpus."""
    controls = []
    for _ in range(chance.randint(2, 6)):
        label = f"{chance.choice(_QUALIFIERS)} {chance.choice(_THINGS)}"
        options = chance.sample(_QUALIFIERS, 3)
        name = label.lower().replace(" ", chance.choice("-_"))
        controls.append(
            chance.choice([_field(label, name), _select(label, name, *options), _box(label, name)])
        )
    return _page("Catalogue", chance, _HEADLINES, _form("Search", *controls))


PAGES = {"property": property_page, "forum": forum_page, "map": map_page}


@contextmanager
def running(name, *, seed):
    """The site's `stored` has the filters of each search that it received."""
    chance = random.Random(seed)

    def search(request):
        made.stored.append(request.query)
        return PAGES[name](request.query, chance)

    with site(lambda request: PAGES[name]({}, chance), search=search) as made:
        yield made
