import pytest
from hypothesis import given
from hypothesis import strategies as st

import showonce
from showonce.errors import BadInput
from showonce.program import file
from showonce.program.model import Program
from showonce.program.steps import Choose, Fill
from showonce.program.template import Slot, literal, parse
from tests.support.jobs import command
from tests.support.sites import box, field, form, select, site, table

# Programs in format 1 must open in every later version. Add to this text, and never change it.
FORMAT_1 = """\
showonce: 1
start: https://shop.example/orders/new
sign_in:
  - {fill: User name, with: clerk}
  - {fill: Password, with: {secret: password}}
  - click: Log in
dismiss: [{click: Accept cookies}]
before: [{choose: Season, with: Spring}]
steps:
  - {fill: Customer, with: "{First} {Last}"}  # as on the invoice
  - {fill: Postcode, with: 01234}
  - {choose: Country, with: NO}
  - {fill: Time, with: 12:30}
  - {choose: Gender, with: "{Sex}", codes: {F: Female}}
  - {fill: City, in: Shipping, with: "{City|upper}", or: ["{Town|upper}"]}
  - {check: Gift wrap, with: "{Gift}"}
  - if: {value: "{Notes}", is_not: ""}
    then: [{upload: Attachment, with: "{Notes}"}]
  - for_each_of: Lines
    between: [{click: Add a line}]
    steps: [{fill: Item, with: "{Lines.Item}"}]
  - {click: Save, commits: true, dialogs: [{says: "Sure?"}]}
  - expect: "Order * for {First} {Last} was added"
after: [{go: "https://shop.example/close"}, {press: Enter, at: Code}]
columns: {unused: [Id], not_shown: [Fax], dates: {Born: day first}}
targets:
  Customer: {role: textbox, tag: input, attributes: {name: customer}, fingerprint: {words: Customer}}
"""


def test_values_that_yaml_would_convert_stay_text():
    steps = file.loads(FORMAT_1).steps
    assert [step.value for step in steps[1:4]] == ["01234", "NO", "12:30"]


def test_a_program_is_the_same_after_writing_and_reading():
    program = file.loads(FORMAT_1)
    assert file.loads(file.dumps(program)) == program
    assert program.needed_columns() == ["First", "Last", "Sex", "City", "Town", "Gift", "Notes", "Lines"]


@given(st.text(), st.text(min_size=1))
def test_any_text_survives_the_file(text, code):
    steps = [
        Fill(fill=literal(text), value=literal(text)),
        Choose(choose="A", value="{B}", codes={code: text}),
    ]
    program = Program(showonce=1, steps=steps)
    assert file.loads(file.dumps(program)) == program


@given(st.text(min_size=1).map(str.strip).filter(lambda name: name.strip("| ")), st.text())
def test_any_column_name_survives_a_template(name, text):
    assert parse(literal(text) + str(Slot(name))) == ((text, Slot(name)) if text else (Slot(name),))


def test_amending_a_step_keeps_comments_and_other_values():
    step = file.loads(FORMAT_1).steps[5].model_copy(update={"rivals": []})
    text = file.amend(FORMAT_1, ("steps", 5), step)

    assert "# as on the invoice" in text
    assert file.loads(text).steps == [
        step if at == 5 else old for at, old in enumerate(file.loads(FORMAT_1).steps)
    ]


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        (
            "  - {click: Save, comits: true}",
            'line 4: "comits" is not a key that belongs here. Did you mean "commits"?',
        ),
        ("  - {clik: Save}", "line 4: a step needs one of these keys: fill"),
        ("  - {fill: Name}", 'line 4: "with" is missing'),
        ("  - fill: Name\n    with: {Name}", "line 5: put quotes around text with braces"),
        ('  - {fill: Name, with: "{Name"}', "line 4: .*brace without a column name"),
        ('  - {fill: Name, with: "{Name|shout}"}', 'line 4: .*"shout" is not a filter'),
        ("  - {click: Save, commits: maybe}", 'line 4: "commits": .*boolean'),
        ("  - {click: A, click: B}", 'line 4: "click" is given twice'),
        ("  - {click: [Save", "line 4: expected"),
        ("  - &a {click: A}\n  - *a", "aliases are not allowed"),
        ("  - " + "[" * 5000, "nested more than"),
        ("  - {click: Save, target: Gone}", 'target "Gone"'),
        ("step: []", 'line 4: "step" is not a key'),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named_with_its_line(steps, said):
    with pytest.raises(BadInput, match=said):
        file.loads(f"showonce: 1\nsteps:\n  - click: New\n{steps}")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"showonce: 2\nfuture: true", "newer showonce"),
        (b"", "not a showonce program"),
        (b"Name,Email\nAda,a@b.c", "not a showonce program"),
        (b"PK\x03\x04\xff\xfe", "not UTF-8"),
        (b"#" * 3_000_000, "over 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_program_of_ours_is_refused(tmp_path, content, said):
    (tmp_path / "p.yaml").write_bytes(content)
    with pytest.raises(BadInput, match=said):
        showonce.load(tmp_path / "p.yaml")


async def test_explain_reads_as_english(tmp_path):
    (tmp_path / "p.yaml").write_text("\ufeff" + FORMAT_1, newline="\r\n")
    lines = [line.strip() for line in (await command("explain", tmp_path / "p.yaml")).output.splitlines()]

    assert "1. Fill Customer with First + Last" in lines
    assert "2. Fill Password with the secret password" in lines
    assert "5. In Gender, choose Sex (F is Female)" in lines
    assert "8. If Notes is filled:" in lines
    assert '10. Click Save, and answer OK to "Sure?" (this saves)' in lines


async def test_a_program_written_by_hand_needs_no_targets(tmp_path):
    radios = "".join(f'<label><input type="radio" name="size" value="{s}">{s}</label>' for s in ("S", "L"))
    page = form(
        field("Name:", name="name"),
        select("Country", ["Peru"]),
        f"<fieldset><legend>Size</legend>{radios}</fieldset>",
        box("Member"),
    )
    with site(page) as shop:
        (tmp_path / "p.yaml").write_text(f"""
showonce: 1
start: {shop.url}
steps:
  - {{fill: name, with: "{{Name}}"}}
  - {{choose: Country, with: Peru}}
  - {{choose: Size, with: "{{Size}}"}}
  - check: Member
  - {{click: Save, commits: true}}
  - expect: was saved
""")
        result = await showonce.run(tmp_path / "p.yaml", table("Name|Size", "Ada|L", "Bob|S"), timeout_s=5)

    assert result.ok, result.problems
    assert shop.stored == [
        {"name": name, "country": "Peru", "size": size, "member": "on"}
        for name, size in (("Ada", "L"), ("Bob", "S"))
    ]
