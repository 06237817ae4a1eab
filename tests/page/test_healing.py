"""Each case is a page before and after a change. `data-it` marks the element; healing does not read it."""

import pytest

from showonce.page.fingerprints import take_fingerprint
from showonce.page.healing import heal
from showonce.program.fingerprint import Fingerprint
from tests.support.snapshots import nodes_at, snapshot_of

IT = "data-it"


def field(label, name="", attrs=""):
    named = f'name="{name}"' if name else ""
    return f"<p><label>{label} <input {named} {attrs}></label></p>"


def button(words, attrs=""):
    return f"<button {attrs}>{words}</button>"


def form(*parts):
    return f"<h1>Customer</h1><form>{field('Title', 'title')}{''.join(parts)}</form><p>Acme office</p>"


def section(legend, *parts):
    return f"<fieldset><legend>{legend}</legend>{''.join(parts)}</fieldset>"


def address(prefix, city=""):
    middle = "" if city is None else field("City", f"{prefix}_city", city)
    return field("Street", f"{prefix}_street") + middle + field("Postcode", f"{prefix}_postcode")


def rows(*names, it=""):
    cells = (f"<tr><td>{name}<td>{button('Delete', IT if name == it else '')}" for name in names)
    return f"<table>{''.join(cells)}</table>"


async def look(page, html):
    await page.set_content(html)
    snapshot = await snapshot_of(page)
    (marked,) = await nodes_at(page, snapshot, [f"[{IT}]"])
    return snapshot, marked


async def fingerprint_of(page, html, **options):
    _, node = await look(page, html)
    return take_fingerprint(node, **options)


SURNAME = form(field("Surname", "surname", IT), field("Email", "email"))
SAVE = form(button("Save", IT))
SAVE_BY_ID = form(button("Save", f'{IT} id="go" name="go" class="primary"'))
CITIES = form(section("Billing", address("bill", IT)), section("Shipping", address("ship")))

HEALS = {
    "a relabelled field with the same name": (
        SURNAME,
        form(field("Last name", "surname", IT), field("Email", "email")),
    ),
    "new ids, classes and layout with the same label": (
        form(field("Surname", "surname", f'{IT} id="id_surname" class="wide"'), field("Email", "email")),
        '<main style="margin: 300px"><div><label for="x8">Email</label><div><input id="x8"></div></div>'
        f'<div><label for="x9">Surname *</label><input id="x9" name="f9" class="in" {IT}></div></main>',
    ),
    "a label that gained a vague noun": (
        form(field("Email", "a", IT)),
        form(field("E-mail address", "b", IT)),
    ),
    "a text field that became a text area": (
        form(field("Notes", "notes", IT)),
        form(f'<label>Notes <textarea name="notes" {IT}></textarea></label>'),
    ),
    "a link that became a button": (
        form(f'<a href="/orders/new" {IT}>New order</a>'),
        form(button("New order", f'type="button" {IT}')),
    ),
    "a reworded link to the same address": (
        f'<a href="/help" {IT}>Help</a> <a href="/about">About</a>',
        f'<a href="/about">About</a> <a href="/help" {IT}>Support</a>',
    ),
    "one of two twins, by its section, when all names changed": (
        CITIES,
        form(section("Shipping address", address("s")), section("Billing address", address("b", IT))),
    ),
    "a row's button after the rows moved": (
        rows("Ann", "Bo", "Cy", it="Bo"),
        rows("Di", "Ann", "Bo", "Cy", it="Bo"),
    ),
    "a value on display, by its label": (
        f"<dl><dt>Net<dd>10.00<dt>Total<dd {IT}>12.00<dt>Due<dd>May</dl>",
        f"<div><dl><dt>Net<dd>70.00<dt>Tax<dd>14.00<dt>Total<dd {IT}>84.00<dt>Due<dd>June</dl></div>",
    ),
    "a menu's opener that was wrapped in a button": (
        form(button("Export", f'type="button" aria-controls="formats" {IT}')),
        form(f'<div role="button"><b style="cursor: pointer" aria-controls="m1" {IT}>Export</b></div>'),
    ),
    "an icon between the same neighbours": (
        form(button('<i class="pencil"></i>', IT)),
        form("<div>", button('<i class="pencil"></i>', IT), "</div>"),
    ),
}

HEALS_A_COMMIT = {
    "to Save changes": (SAVE, form(button("Save changes", IT))),
    "to Submit": (SAVE, form(button("Submit", IT))),
    "to Submit, as an input": (SAVE, form(f'<input type="submit" value="Submit" {IT}>')),
    "to Submit, by its id": (SAVE_BY_ID, form(field("Fax"), button("Submit", f'{IT} id="go" name="go"'))),
    "to Submit, between other buttons": (
        form(button("Cancel"), button("Save", IT), button("Save draft")),
        form(button("Cancel"), button("Submit", IT), button("Save draft")),
    ),
    "to Submit, below a new field": (SAVE, form(field("Fax", "fax"), button("Submit", IT))),
    "with new ids and classes": (
        SAVE_BY_ID,
        form("<div>", button("Save", f'{IT} id="b7" class="x"'), "</div>"),
    ),
}

REFUSES = {
    **{
        f"{gone} gone, {stays} stays{variant}": (
            form(field(gone, first, IT), field(stays, second), button("Save")),
            form(field(stays, now), button("Save")),
        )
        for gone, stays in [("Billing city", "Shipping city"), ("Phone", "Fax"), ("Address 1", "Address 2")]
        for variant, first, second, now in [
            ("", "one", "two", "two"),
            (", without names", "", "", ""),
            (" and inherits its name", "f1", "f2", "f1"),
        ]
    },
    **{
        f"Save gone, {stays} stays": (form(button("Save", IT), button(stays)), form(button(stays)))
        for stays in ["Delete", "Cancel", "Save draft", "Submit", "Save changes"]
    },
    **{
        f"the same button, from {was} to {now}": (SAVE_BY_ID.replace("Save", was), form(changed))
        for was, now in [
            ("Save", "Delete"),
            ("Save", "Save draft"),
            ("Save", "Don't save"),
            ("Delete", "Delete all"),
            ("Subscribe", "Unsubscribe"),
            ("Speichern", "Löschen"),
        ]
        for changed in [button(now, 'id="go" name="go" class="primary"')]
    },
    **{
        f"a text field that became {what}": (
            SURNAME,
            form(f"<label>Surname {now}</label>", field("Email", "email")),
        )
        for what, now in {
            "a box": '<input type="checkbox" name="surname">',
            "a select": '<select name="surname"><option>Lee</select>',
            "a date": '<input type="date" name="surname">',
            "an upload": '<input type="file" name="surname">',
            "a password": '<input type="password" name="surname">',
        }.items()
    },
    "a new field in the place of a removed one": (
        form(field("Phone", "phone", f'{IT} id="f2"')),
        form(field("Fax", "fax", 'id="f2"')),
    ),
    "a look-alike from far down the form": (
        form(field("Phone", "", IT), *(field(letter) for letter in "ABCDEFG"), field("Phone number")),
        form(field("Phone number"), *(field(letter) for letter in "ABCDEFG")),
    ),
    "the twin in another section": (
        CITIES,
        form(section("Billing", address("bill", None)), section("Shipping", address("ship"))),
    ),
    "the same label, new in another section": (
        form(section("Billing", address("bill", IT))),
        form(section("Billing", address("bill", None)), section("Shipping", address("ship"))),
    ),
    "the twin that shows while the original is hidden": (
        form(field("City", "bill", IT), "<div hidden>", field("City", "ship"), "</div>"),
        form("<div hidden>", field("City", "bill"), "</div>", field("City", "ship")),
    ),
    "the next row's button": (rows("Ann", "Bo", "Cy", it="Bo"), rows("Ann", "Cy")),
    "another radio button of the group": (
        form(field("Red", "colour", f'type="radio" {IT}'), field("Blue", "colour", 'type="radio"')),
        form(field("Green", "colour", 'type="radio"'), field("Blue", "colour", 'type="radio"')),
    ),
    "a notice's OK for a removed Save": (SAVE, form() + f"<div>{button('OK')}</div>"),
    "a heading with the words of a removed link": (f'<a href="/orders" {IT}>Orders</a>', "<h1>Orders</h1>"),
    "another icon in the same place": (
        form(button('<i class="pencil"></i>', IT)),
        form(button('<i class="bin"></i>')),
    ),
    "two equal buttons": (SAVE, form(button("Save"), button("Save"))),
    "two equal fields": (form(field("Email", "email", IT)), form(field("Email", "a"), field("Email", "b"))),
    "an empty page": (SAVE, ""),
}


@pytest.mark.parametrize(("old", "new"), HEALS.values(), ids=HEALS)
async def test_heals(page, old, new):
    fingerprint = await fingerprint_of(page, old)
    snapshot, wanted = await look(page, new)
    healing = heal(snapshot, fingerprint)
    assert wanted is not None
    assert healing.winner is healing.candidates[0] is wanted


@pytest.mark.parametrize(("old", "new"), HEALS_A_COMMIT.values(), ids=HEALS_A_COMMIT)
async def test_heals_a_submit_button_even_for_a_commit(page, old, new):
    fingerprint = await fingerprint_of(page, old)
    snapshot, wanted = await look(page, new)
    assert wanted is not None
    assert heal(snapshot, fingerprint, strict=True).winner is wanted
    assert heal(snapshot, fingerprint).winner is wanted


@pytest.mark.parametrize(("old", "new"), REFUSES.values(), ids=REFUSES)
async def test_refuses(page, old, new):
    before, node = await look(page, old)
    fingerprint = take_fingerprint(node)
    assert heal(before, fingerprint).winner is node
    snapshot, _ = await look(page, new)
    assert heal(snapshot, fingerprint).winner is None
    assert heal(snapshot, fingerprint, strict=True).winner is None


@pytest.mark.parametrize(
    "new",
    [
        form(button("Save customer", IT)),
        f"<h1>Settings</h1><form>{field('Theme')}{button('Save', IT)}</form>",
    ],
    ids=["more words", "another form"],
)
async def test_a_commit_demands_more(page, new):
    fingerprint = await fingerprint_of(page, SAVE)
    snapshot, marked = await look(page, new)
    assert heal(snapshot, fingerprint).winner is marked
    refusal = heal(snapshot, fingerprint, strict=True)
    assert (refusal.winner, refusal.candidates) == (None, [marked])


async def test_among_limits_who_may_win(page):
    fingerprint = await fingerprint_of(page, SAVE)
    snapshot, second = await look(page, form(button("Save"), button("Save", IT)))
    assert heal(snapshot, fingerprint, among=iter([second])).winner is second
    assert heal(snapshot, fingerprint, among=[]).winner is None


async def test_a_private_name_never_heals_to_a_near_miss(page):
    link = f'<p>Customers</p><a href="/customers/7" {IT}>Acme</a><p>1 result</p>'
    fingerprint = await fingerprint_of(page, link, private=lambda text: text == "Acme")
    snapshot, _ = await look(page, link.replace("Acme", "Acme Ltd"))
    assert heal(snapshot, fingerprint).winner is None


@pytest.mark.parametrize(
    "html",
    [
        f'<h2>Orders of Quux</h2><p>Quux</p><a id="Quux" title="Quux" href="/c/Quux/edit" {IT}>Edit Quux</a>',
        f'<a href="https://me:xyzzy@shop.example/a;sid=xyzzy?token=xyzzy#key=xyzzy" {IT}>Open</a>',
        f'<a href="/reset/xyzzy0123456789abcdef" {IT}>Open</a>',
        f'<a href="mailto:xyzzy@shop.example" {IT}>Write</a>',
        field("Code", "code", f'value="xyzzy" {IT}'),
        f"<div {IT}><div contenteditable>xyzzy</div></div>",
        f"<div contenteditable><p {IT}>xyzzy</p></div>",
        rows("xyzzy", "Bo", it="Bo"),
    ],
)
async def test_a_fingerprint_keeps_no_private_text_value_token_or_other_record(page, html):
    written = (await fingerprint_of(page, html, private=lambda text: "Quux" in text)).model_dump_json()
    assert "Quux" not in written
    assert "xyzzy" not in written


async def test_a_fingerprint_is_short_and_survives_being_written(page):
    fingerprint = await fingerprint_of(page, CITIES)
    written = fingerprint.model_dump(mode="json", exclude_defaults=True)
    assert len(str(written)) < 350
    assert Fingerprint.model_validate(written) == fingerprint


@pytest.mark.parametrize("fingerprint", [Fingerprint(), Fingerprint(kind="button", box="wide", near="|")])
async def test_an_empty_or_mangled_fingerprint_finds_nothing(page, fingerprint):
    snapshot, _ = await look(page, SAVE)
    assert heal(snapshot, fingerprint).winner is None
