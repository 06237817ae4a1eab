"""The instructions for each site, and what of them is held out from training.

A value's name is the site's own for that filter, so a drawn instruction's cells are the search that the
server should receive.
"""

import itertools
import random
from dataclasses import dataclass

from benchmarks.planner.sites import COMMUNITIES
from showonce.train.collect.templates import Templates

_PLACES = """
Oslo, Reno, San Diego, Lyon, Porto, Salt Lake City, Leeds, Tucson, Cape Town, Graz, Omaha, Fort Worth,
Bergen, Tampa, New Haven, Turin, Boise, Palo Alto, Ghent, Dayton, Santa Fe, Malmo, Fresno, Ann Arbor, Cork,
Tulsa, El Paso, Bilbao, Akron, Baton Rouge, Krakow, Provo, Des Moines, Basel, Eugene, Little Rock, Nantes,
Mobile, Las Cruces, Utrecht, Laredo, Grand Rapids, Bremen, Toledo, Long Beach, Aarhus, Wichita, Sioux Falls,
Tartu, Durham, Green Bay, Split, Macon, Palm Springs, Brno, Yuma, Key West, Perth, Salem, Saint Paul,
Hobart, Flint, Cedar Rapids, Quito, Ogden, South Bend, Osaka, Waco, Santa Cruz, Nagoya, Fargo, Palm Bay,
Calgary, Tacoma, West Covina, Halifax, Peoria, Corpus Christi, Dundee, Topeka, San Luis Obispo, Verona,
Duluth, Iowa City, Zagreb, Albany, Port Elizabeth, Riga, Juneau, Fort Collins, Seville, Helena,
Myrtle Beach, Tallinn, Spokane, Bowling Green, Lille, Biloxi, Twin Falls, Adelaide
"""
_KEYWORDS = """
tripods, sourdough, winter storage, openings, compost, spare parts, telescopes, budget gear, tents, glue,
night sky, maps, brushes, old records, sensors, knots, rainy days, wool, lenses, hand tools, batteries,
rhymes, first steps, bait, ovens, used books, helmets, seeds, long trips, canvas, motors, local clubs,
trumpets, stoves, cheap paint, castles, anchors, small spaces, patterns, endgames
"""
_AUTHORS = """
ada, grace, linus77, marek, tomoko, jb2020, olga, pedro, nightowl, sam42, ines, kofi, redfox, yusuf, mei88,
hanna, bluejay, ravi, zoe9, lars, amara, oldtimer, nico, tess31, farid, greenleaf, uma, carl5, bianca,
dmitri, wren, kiwi23, noor, stargazer, elif, max300, jonas, petra, lonewolf, ayo
"""


def _parted(values, *, held_out):
    """Every fourth value is held out."""
    values = [one.strip() for one in values.split(",")] if isinstance(values, str) else values
    return [value for at, value in enumerate(values) if (at % 4 == 3) == held_out]


def _values(*, held_out):
    places = _parted(_PLACES, held_out=held_out)
    return {
        "location": places,
        "bedrooms": "1..4",
        "bathrooms": "1..3",
        "price": _parted([str(price) for price in range(500, 9000, 50)], held_out=held_out),
        "pool": {"pool": "yes"},
        "garage": {"garage": "yes"},
        "community": _parted(COMMUNITIES, held_out=held_out),
        "keyword": _parted(_KEYWORDS, held_out=held_out),
        "author": _parted(_AUTHORS, held_out=held_out),
        "sort": {"newest": "New", "best": "Top", "most discussed": "Comments"},
        "period": {"day": "Day", "week": "Week", "year": "Year"},
        "from": places,
        "to": places,
        "mode": {"by car": "Driving", "on foot": "Walking", "by bus": "Transit"},
        "tolls": {"tolls": "yes"},
        "ferries": {"ferries": "yes"},
    }


@dataclass
class Task:
    wordings: list[list[str]]
    """Each is a sentence in parts. A part that holds one of `filters` may be left out."""
    new_wording: list[str]
    filters: list[str]
    withheld: list[set[str]]
    """The combinations of filters that no training instruction has."""

    def _templates(self, wordings, *, withheld):
        sizes = range(len(self.filters) + 1)
        every = (set(some) for size in sizes for some in itertools.combinations(self.filters, size))
        return [
            " ".join(
                part for part in parts if not any(f"{{{name}}}" in part for name in {*self.filters} - some)
            )
            for some in every
            if (some in self.withheld) == withheld
            for parts in wordings
        ]

    def training(self):
        """What `train collect` reads."""
        return {
            "templates": self._templates(self.wordings, withheld=False),
            "values": _values(held_out=False),
        }

    def held_out(self, count, *, reworded=False):
        """All have unseen values, and every second one a withheld combination."""
        wordings, chance = [self.new_wording] if reworded else self.wordings, random.Random(2)
        kinds = [
            Templates(
                {"templates": self._templates(wordings, withheld=one), "values": _values(held_out=True)}
            )
            for one in (False, True)
        ]
        drawn = {}
        while len(drawn) < count:
            one = kinds[len(drawn) % 2].draw(chance)
            if one.cells.get("from", 1) != one.cells.get("to"):
                drawn[one.instruction] = one
        return list(drawn.values())


def _parts(*wordings):
    return [wording.split("|") for wording in wordings]


def _sets(*combinations):
    return [set(combination.split()) for combination in combinations]


TASKS = {
    "property": Task(
        _parts(
            "Find|{bedrooms} bedroom|{bathrooms} bathroom|homes in {location}|under ${price}|with a {pool}"
            "|with a {garage}",
            "Search rentals in {location}|with a {garage}|with {bathrooms} bathrooms|with {bedrooms} bedrooms"
            "|with a {pool}|for at most ${price}",
        ),
        *_parts(
            "Rentals|under ${price}|with a {pool}|in {location}|with {bedrooms} bedrooms|with a {garage}"
            "|and {bathrooms} bathrooms"
        ),
        ["bedrooms", "bathrooms", "price", "pool", "garage"],
        _sets(
            "bedrooms price",
            "bathrooms pool",
            "bedrooms bathrooms garage",
            "price pool garage",
            "bedrooms bathrooms price pool",
        ),
    ),
    "forum": Task(
        _parts(
            "Show the|{sort}|posts in {community}|about {keyword}|by {author}|from the past {period}",
            "In {community} find posts|written by {author}|this {period}|that mention {keyword}"
            "|with the {sort} first",
        ),
        *_parts(
            "Find the|{sort}|posts|about {keyword}|from this {period}|written by {author}|in {community}"
        ),
        ["keyword", "author", "sort", "period"],
        _sets("keyword period", "author sort", "keyword author sort"),
    ),
    "map": Task(
        _parts(
            "Show the way from {from} to {to}|{mode}|without {tolls}|avoiding {ferries}",
            "How do I get to {to} from {from}|with no {ferries}|avoiding {tolls}|{mode}",
        ),
        *_parts("From {from} how do I get|{mode}|to {to}|with no {tolls}|without {ferries}"),
        ["mode", "tolls", "ferries"],
        _sets("mode ferries", "tolls ferries"),
    ),
}
