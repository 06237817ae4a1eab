"""A made-up baseball league, with a statistics page built like the one in the ParamMacros paper."""

import random
from contextlib import contextmanager

from tests.support.sites import site

STATS = {
    "Hits": "H",
    "Doubles": "2B",
    "Triples": "3B",
    "Home Runs": "HR",
    "Walks": "BB",
    "Stolen Bases": "SB",
    "Batting Average": "AVG",
}
_GIVEN = [
    "Vladimir",
    "Rafael",
    "Salvador",
    "Jose",
    "Marcus",
    "Cedric",
    "Trea",
    "Whit",
    "Bo",
    "Juan",
    "Ozzie",
    "Kyle",
]
_FAMILY = [
    "Guerrero",
    "Devers",
    "Perez",
    "Abreu",
    "Semien",
    "Mullins",
    "Turner",
    "Merrifield",
    "Bichette",
    "Soto",
    "Albies",
    "Tucker",
]
_STYLE = "<style>.sr{position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0 0 0 0)}</style>"


def _players():
    draw = random.Random(6)
    columns = {stat: draw.sample(range(3, 45), len(_FAMILY)) for stat in STATS}
    players = [
        {
            "name": f"{given[0]} {family}",
            "full name": f"{given} {family}",
            "position": ("1B", "3B", "C", "SS", "CF")[at % 5],
            "team": ("TOR", "BOS", "KC")[at % 3],
            **{stat: str(column[at]) for stat, column in columns.items()},
            "Hits": str(90 + 2 * columns["Hits"][at]),
            "Batting Average": f".{250 + columns['Batting Average'][at]}",
        }
        for at, (given, family) in enumerate(zip(_GIVEN, _FAMILY, strict=True))
    ]
    players[0]["Home Runs"] = "48"
    return players


PLAYERS = _players()


def leader(word, stat):
    return (max if word == "most" else min)(PLAYERS, key=lambda player: float(player[stat]))


def stats_page():
    """The long name of a statistic is hidden text, and nothing calls a position "position"."""
    headings = "".join(f'<th>{short}<span class="sr">{stat}</span></th>' for stat, short in STATS.items())
    rows = "".join(
        f'<tr><td><span>{rank}</span> <a href="/player">{one["name"]}</a> '
        f"<small>{one['position']}</small></td>"
        f"<td>{one['team']}</td>{''.join(f'<td>{one[stat]}</td>' for stat in STATS)}</tr>"
        for rank, one in enumerate(PLAYERS, 1)
    )
    return f"{_STYLE}<h1>Batting</h1><table><thead><tr><th>Player<th>Team{headings}<tbody>{rows}</table>"


def row(page, name):
    return page.locator("tbody tr", has_text=name)


def cell(page, name, stat):
    return row(page, name).locator("td").nth(2 + list(STATS).index(stat))


@contextmanager
def league():
    with site(stats_page()) as running:
        yield running
