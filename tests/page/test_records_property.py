"""Random lists with missing fields, badges and adverts come back whole and aligned."""

from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from showonce.page.records import describe_field, find_field, find_records, propose_lists, read
from tests.support.snapshots import snapshot_of

FIELDS = {"home": "Town {}", "price": "${}.50", "planted": "2020-01-1{}"}


class Layout(NamedTuple):
    frame: str
    record: str
    field: str
    advert: str
    gap: str = ""


LAYOUTS = [
    Layout(
        "<ul>{}</ul>",
        "<li class='tree {stripe}'>{badge}<h3>{name}</h3>{fields}</li>",
        "<span class={0}>{1}</span>",
        "<li><a href=/buy><img>Buy</a></li>",
    ),
    Layout(
        "<main>{}</main>",
        "<div><h3>{name}</h3>{badge}<p>{fields}</p></div>",
        "<span>{1}</span>",
        "<div class=ad><h3>Buy</h3></div>",
    ),
    Layout(
        "<main>{}</main>",
        "<article class={stripe}><h3>{name}</h3>{badge}<dl>{fields}</dl></article>",
        "<dt>{0}<dd>{1}</dd>",
        "<aside>Buy</aside>",
    ),
    Layout(
        "<table><tr><th>name<th>home<th>price<th>planted{}</table>",
        "<tr class={stripe}><td>{badge}<a href=#>{name}</a>{fields}",
        "<td>{1}",
        "<tr><td colspan=4>Buy",
        gap="<td>",
    ),
    Layout(
        "<main>{}</main>",
        "<h3>{name}</h3>{fields}{badge}",
        "<p class={0}>{1}</p>",
        "<div class=advert>Buy</div>",
    ),
]

entries = st.fixed_dictionaries(
    {
        "has": st.sets(st.sampled_from(list(FIELDS)), min_size=1),
        "badge": st.booleans(),
        "advert": st.booleans(),
    }
)
lists = st.lists(entries, min_size=2, max_size=8)


def render(layout, items):
    frame, record, field, advert, gap = layout
    parts = []
    for n, item in enumerate(items):
        fields = "".join(field.format(k, v.format(n)) if k in item["has"] else gap for k, v in FIELDS.items())
        badge = "<span class=badge>New</span>" * item["badge"]
        parts.append(
            record.format(name=f"Tree {n}", fields=fields, badge=badge, stripe=("odd", "even")[n % 2])
        )
        parts.append(advert * item["advert"])
    return frame.format("".join(parts))


async def test_one_full_record_teaches_this_page_and_the_next(page):
    cases = []

    @settings(max_examples=60)
    @given(st.sampled_from(LAYOUTS), lists, lists, st.integers(0, 7))
    def collect(layout, first, later, place):
        place %= len(first)
        first[place]["has"] = set(FIELDS)
        cases.append((layout, first, later, place))

    collect()
    columns = {"name": "Tree {}", **FIELDS}
    for layout, first, later, place in cases:
        await page.set_content(render(layout, first))
        snapshot = await snapshot_of(page)
        picked = [next(n for n in snapshot.nodes if n.own_text == v.format(place)) for v in columns.values()]
        best = propose_lists(snapshot, picked)[0]
        paths = [describe_field(best.records, best.records[place], node) for node in picked]
        for items in (first, later):
            await page.set_content(render(layout, items))
            records = find_records(await snapshot_of(page), best.shape) or []
            found = [[find_field(record, path) for path in paths] for record in records]
            assert [[read(node, None) if node else "" for node in row] for row in found] == [
                [v.format(n) if k in {"name", *item["has"]} else "" for k, v in columns.items()]
                for n, item in enumerate(items)
            ], f"{best.shape!r} {paths} {render(layout, first)}"
