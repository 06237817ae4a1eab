"""The same records in many layouts answer the same questions."""

import pytest

from showonce.errors import BadInput
from tests.questions.support import grid, shown, texts

HEADINGS = ("Name", "Age", "Net worth", "Country")
PEOPLE = [
    line.split("|")
    for line in (
        "Ana Ruiz|51|$1.2B|Spain",
        "Bo Chen|33|$950M|China",
        "Cy Dahl|77|$12B|Norway",
        "Di Wu|48|$3.4B|China",
        "Flo Gil|25|$2B|Spain",
        "Gus Oy|60|$5B|Norway",
        "Hal Ng|66|$7B|China",
        "Ida Berg|29|$1B|Norway",
    )
]
PARTS = [PEOPLE[:3], PEOPLE[3:6], PEOPLE[6:]]
ADVERT = '<aside class="ad"><h2>Sponsored</h2><a href="/x">Win $99B</a></aside>'


def lines(people, kind="row"):
    cells = ("".join(f"<div style='width:9em'>{cell}</div>" for cell in one) for one in people)
    return "".join(f'<div class="{kind}" style="display:flex">{row}</div>' for row in cells)


def cards(outside, field):
    """Every other card has its fields in the opposite order."""
    return "".join(
        outside.format(
            name,
            "".join(field.format(*pair) for pair in [*zip(HEADINGS[1:], rest, strict=True)][:: (-1) ** at]),
        )
        for at, (name, *rest) in enumerate(PEOPLE)
    )


LAYOUTS = {
    "a grid of divs": f"<div>{lines([HEADINGS], 'header')}{ADVERT.join(map(lines, PARTS))}</div>",
    "groups of divs": lines([HEADINGS], "header")
    + ADVERT.join(f"<div>{lines(part)}</div>" for part in PARTS),
    "tables with one header": "<h1>Rich</h1>"
    + ADVERT.join(
        grid("" if at else "|".join(HEADINGS), *map("|".join, part)) for at, part in enumerate(PARTS)
    ),
    "terms": cards("<article><h2>{}</h2><dl>{}</dl></article>", "<dt>{}<dd>{}"),
    "bold labels": cards("<div class=card><h3>{}</h3>{}</div>", "<p><strong>{}:</strong> {}</p>"),
    "headings and paragraphs": cards("<h3>{}</h3>{}", "<p>{}: <span>{}</span></p>"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_a_look_up_and_a_superlative_reach_every_record(page, layout):
    await page.set_content(LAYOUTS[layout])
    look_up = await shown(page, "What is the {what} of {who}?", {"what": "age", "who": "Di Wu"}, "text=48")
    extreme = await shown(
        page, "Who is the {oldest/youngest}?", {"oldest/youngest": "oldest"}, "text=Cy Dahl"
    )

    answers = await texts(look_up, page, "net worth|Ida Berg", "country|Ana Ruiz", "height|Bo Chen")

    assert answers == ["$1B", "Spain", None]
    assert await texts(extreme, page, "youngest") == ["Flo Gil"]


async def test_no_other_field_stands_in_for_one_that_cannot_be_compared(page):
    await page.set_content(grid("Event|Date|Seats", "Fair|soon|9", "Gig|3 May 2021|5", "Talk|later|2"))

    with pytest.raises(BadInput, match=r"depends on .latest/earliest"):
        await shown(page, "Which has the {latest/earliest} date?", {"latest/earliest": "latest"}, "text=Fair")


async def test_a_name_in_the_row_above_is_not_paired_with_the_next_rows_value(page):
    stories = "".join(
        f'<tr class="story"><td>{n}.<td><a href="/{n}">Story {name}</a>'
        f'<tr><td><td class="sub"><b>{n}0 points</b>'
        for n, name in enumerate("ABCDEF", 1)
    )
    await page.set_content(f"<table>{stories}</table>")
    program = await shown(page, "What is the score of {story}?", {"story": "Story A"}, "text=10 points")

    assert await texts(program, page, "Story B", "Story F") == ["20 points", "60 points"]
