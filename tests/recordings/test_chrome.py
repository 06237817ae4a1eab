"""What is made of Chrome DevTools Recorder's steps. No browser is needed, and none is opened."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import showonce
from showonce.interop.recordings.elements import Element, by_attribute
from tests.recordings import writing as w
from tests.recordings.writing import Listener, sentences
from tests.support.sites import table

URL = "https://shop.example/new"
SAVE = w.click(w.by_id("save", label="Save"))
SAVED = ["Click Save (this saves)", "Expect the form to be accepted"]
PEOPLE = table(
    "Name|Email", "Ada Lovelace|ada@example.com", "Bo Ek|bo@example.com", "Cy Young|cy@example.com"
)
NAME = w.typing(w.by_id("name", label="Name"), "Ada Lovelace")


@pytest.fixture
def imported(tmp_path):
    async def of(*parts, rows=None, **options):
        recording = w.flow(tmp_path / "flow.json", w.navigate(URL), *parts)
        return await showonce.import_recording(recording, rows, **options)

    return of


async def test_values_are_explained_by_the_learner_and_the_rest_is_listed(imported):
    rows = table(
        "First|Last|Born|Town|Fee|Remark",
        "Bo|Ek|1990-07-21|Oslo|20|new",
        "Ada|Lovelace|1985-12-10|London|1250.5|call her",
    )
    typed = {
        "Who": "Lovelace, Ada",
        "Day": "10.12.1985",
        "City": "LONDON",
        "Sum": "1,250.50",
        "Desk": "Front",
    }
    listener = Listener()
    fields = (w.typing(f"aria/{label}", value) for label, value in typed.items())
    program = await imported(*fields, SAVE, rows=rows, observer=listener)

    assert [step.value for step in program.definition.steps[:5]] == [
        "{Last}, {First}",
        "{Born|date:dd.MM.yyyy}",
        "{Town|upper}",
        "{Fee|number:1,234.50}",
        "Front",
    ]
    assert program.definition.columns.unused == ["Remark"]
    assert 'Constants, the same for every row: Desk is "Front"' in listener.lines
    assert "Row 2 is the recorded one, and a run will enter it." in listener.lines[-1]
    assert not any(cell in program.text for cell in ("Lovelace", "London", "1985"))


async def test_clicks_and_keys_that_only_move_the_caret_leave_no_step(imported):
    name, email = w.by_id("name", label="Name"), w.by_id("email")
    control = {"type": "keyDown", "key": "Control"}
    program = await imported(
        w.typing(name, "Adda"),
        w.key("Tab"),
        w.change(email, "ada@example.com"),
        [w.step("doubleClick", [*name, ["text/Adda"]], offsetX=1, offsetY=1)],
        [control, *w.key("a"), control | {"type": "keyUp"}],
        w.key("ArrowLeft"),
        w.change(name, "Ada Lovelace"),
        w.click(w.selectors("body", "xpath//html/body")),
        [{"type": "scroll", "x": 0, "y": 200}],
        SAVE,
        rows=PEOPLE,
    )
    assert sentences(program) == ["Fill Email with Email", "Fill Name with Name", *SAVED]


async def test_keys_without_a_change_are_typed_as_the_player_would(imported):
    keys = [one for letter in [*"Bo Ex", "Backspace", "k"] for one in w.key(letter)]
    program = await imported(w.click("#name"), keys, w.key("Enter"), rows=PEOPLE)
    assert sentences(program)[:2] == ["Fill Name with Name", "Press Enter in Name (this saves)"]


@pytest.mark.parametrize(
    ("user", "password", "submit"),
    [
        ("#user", 'input[type="password"]', w.click("#go")),
        ("aria/Benutzer", "aria/Kennwort", w.key("Enter")),
        ("#txtUser", "#txtPwd", [*w.click("#rememberMe"), *w.click("aria/Go")]),
        ("#mat-input-0", "#mat-input-1", w.click("aria/Sign in")),
        ("#a", "#b", [*w.key("Tab"), *w.key("Enter")]),
    ],
)
async def test_a_password_becomes_a_secret_however_its_field_is_called(imported, user, password, submit):
    listener = Listener()
    signing_in = w.typing(user, "clerk"), w.typing(password, "plum-Kettle-42"), submit
    program = await imported(*signing_in, NAME, SAVE, rows=PEOPLE, observer=listener)

    assert program.definition.secrets() == ["password"]
    assert sentences(program) == ["Fill Name with Name", *SAVED]
    assert "Kettle" not in program.text + program.explain() + "".join(listener.lines)


async def test_a_mistyped_password_and_a_one_time_code_are_not_kept(imported):
    def attempt(password):
        return [*w.typing("#user", "clerk"), *w.typing("#password", password), *w.click("#go", to=URL)]

    code = [*w.typing("aria/Verification code", "482913"), *w.click("aria/Verify", to=URL)]
    program = await imported(attempt("plum-Kettel"), attempt("plum-Kettle"), code, NAME, SAVE, rows=PEOPLE)

    assert (len(program.definition.sign_in), program.definition.login) == (3, URL)
    assert not any(text in program.text for text in ("plum", "482913"))


async def test_a_field_can_be_named_as_a_secret_and_a_passport_is_none(imported):
    fields = NAME, w.typing("#passport", "X-1234567"), w.typing("#licence", "K9-abc-771"), SAVE
    assert (await imported(*fields, rows=PEOPLE)).definition.secrets() == []
    program = await imported(*fields, rows=PEOPLE, secret_fields=["licence"])
    assert sentences(program)[1:3] == [
        'Fill Passport with "X-1234567"',
        "Fill Licence with the secret password",
    ]


async def test_a_password_in_an_address_is_refused_without_being_shown(imported):
    signing_in = w.typing("#user", "clerk"), w.typing("#password", "plum-Kettle-42"), w.key("Enter")
    with pytest.raises(showonce.BadInput, match="password inside") as refusal:
        await imported(*signing_in, w.navigate(f"{URL}/plum-Kettle-42"), NAME, SAVE)
    assert "Kettle" not in str(refusal.value)


async def test_every_unsupported_step_is_named(imported):
    control = {"type": "keyDown", "key": "Control"}
    with pytest.raises(showonce.BadInput) as refusal:
        await imported(
            [{"type": "waitForExpression", "expression": "true"}, {"type": "customStep", "name": "x"}],
            [w.step("doubleClick", "#row"), w.step("click", "#row", button="secondary"), {"type": "fly"}],
            [w.step("waitForElement", "li", count=3), control, *w.key("s")],
        )
    for place in ("3 (waitForExpression)", "4 (customStep)", "5 (doubleClick)", "6 (click)", "7 (fly)"):
        assert f"step {place}" in str(refusal.value)
    assert "step 8 (waitForElement): elements cannot be counted" in str(refusal.value)
    assert "cannot press Control+s" in str(refusal.value)


async def test_the_last_click_saves_and_any_other_that_could_is_guarded(imported):
    program = await imported(
        w.click(w.selectors("aria/Add customer", "li > a"), to=f"{URL}/1"),
        w.click(w.selectors("aria/New draft", "div > button")),
        NAME,
        w.click('aria/Details[role="tab"]'),
        w.click("aria/Next"),
        w.typing("#email", "ada@example.com"),
        w.click("aria/Preview"),
        w.click("aria/Save"),
        w.click("aria/Yes", to="https://shop.example/customers/17?tab=2"),
        w.click("aria/Log out"),
        rows=PEOPLE,
    )
    assert [text for text in sentences(program) if not text.startswith("Fill")] == [
        "Click Add customer",
        "Click New draft (may save)",
        "Click Details",
        "Click Next (may save)",
        "Click Preview",
        "Click Save (may save)",
        "Click Yes (this saves)",
        "Expect the form to be accepted, and the address /customers/*?*",
    ]


@pytest.mark.parametrize(
    ("ending", "marks"),
    [
        ([w.click("aria/Save"), w.click("aria/Add another")], ["this saves", "may save"]),
        (
            [w.click("aria/Add a line", to=URL), w.click("aria/Zapisz"), w.click("li > a")],
            ["may save", "this saves", "may save"],
        ),
        ([w.click("aria/Verify")], ["may save"]),
        ([w.click("aria/Search")], ["may save"]),
        ([w.click("div > a")], ["this saves"]),
        ([w.click('aria/Finished[role="switch"]')], ["this saves"]),
        ([], ["this saves"]),
    ],
)
async def test_whatever_ends_the_typing_is_guarded(imported, ending, marks):
    said = sentences(await imported(NAME, *ending, rows=PEOPLE))
    assert [text.rpartition("(")[2][:-1] for text in said if text.endswith(")")] == marks


async def test_a_record_is_opened_by_its_key_and_not_by_its_place(imported):
    rows = table("Number|Status", "INV-7|Paid", "INV-8|Open", "INV-9|Open")
    program = await imported(
        w.typing("#searchbar", "INV-7"),
        w.key("Enter", to=f"{URL}?q=INV-7"),
        w.click(w.selectors("aria/INV-7", "tr:nth-of-type(1) a"), to=f"{URL}/7"),
        w.click(w.selectors("aria/Edit", "#row-INV-7 > button")),
        w.typing("#status", "paid"),
        SAVE,
        rows=rows,
    )
    assert sentences(program)[1:4] == [
        "Press Enter in Searchbar",
        "Click the one named by Number",
        "Click Edit in the record with Number (may save)",
    ]
    assert "INV-7" not in program.text


@pytest.mark.parametrize(
    "picking",
    [
        [*w.change("span > input", "Ze"), *w.click(w.selectors('aria/Zeta[role="option"]', "#results > li"))],
        [*w.change('aria/[role="searchbox"]', "zet"), *w.key("ArrowDown"), *w.key("Enter")],
        w.change("input.select2-search__field", "Zeta"),
        w.click(w.selectors("#select2-id_firm-result-x1y2-3", "text/Zeta")),
        w.click("li.select2-results__option--highlighted"),
    ],
)
async def test_working_a_drop_down_is_one_choice(imported, picking):
    rows = table("Name|Firm", "Ada Lovelace|Zeta", "Bo Ek|Acme")
    program = await imported(NAME, w.click(w.by_id("select2-id_firm-container")), picking, SAVE, rows=rows)
    assert sentences(program) == ["Fill Name with Name", "In Firm, choose Firm", *SAVED]


async def test_an_options_number_is_not_taken_for_a_cell_that_equals_it_by_chance(imported):
    rows = table("Id|Name|Tier", "1|Ada Lovelace|Gold", "2|Bo Ek|Gold")
    program = await imported(NAME, w.typing("#id_tier", "1"), SAVE, rows=rows)
    assert sentences(program)[1] == "In Tier, choose Tier"


async def test_made_up_values_are_paired_with_columns_by_name(imported):
    rows = table(
        "Name|Email|Born|Size", "Ada|ada@example.com|1985-12-10|Small", "Bo|bo@example.com|1990-07-21|Large"
    )
    fields = w.typing("#id_name", "Test"), w.typing("aria/Email address", "t@t.example")
    program = await imported(*fields, w.typing("#born", "31.01.2000"), w.click("aria/Large"), SAVE, rows=rows)

    assert sentences(program)[:4] == [
        "Fill Name with Name",
        "Fill Email address with Email",
        "Fill Born with Born (as dd.MM.yyyy)",
        "Click the one named by Size (may save)",
    ]


@pytest.mark.parametrize(
    ("parts", "rows", "reason"),
    [
        ([w.typing("#f1", "Test"), SAVE], PEOPLE, "Nothing in flow.json comes from the sheet"),
        (
            [w.typing("#name", "Test"), w.typing("#f2", "t@t.example"), SAVE],
            PEOPLE,
            "no column is named like F2",
        ),
        ([NAME, SAVE, w.typing("#name", "Bo Ek"), SAVE], PEOPLE, "Name is entered twice"),
        (
            [NAME, w.click("#calendar"), w.click("aria/14"), SAVE],
            table("Name|Day", "Ada Lovelace|2026-03-14"),
            "picked in a calendar",
        ),
        (
            [NAME, w.typing("#item-0", "Toner"), SAVE],
            [{"Name": "Ada Lovelace", "Lines": [{"Item": "Toner"}]}],
            "cannot show a loop",
        ),
    ],
)
async def test_a_recording_that_would_give_every_row_one_rows_data_is_refused(imported, parts, rows, reason):
    with pytest.raises(showonce.BadInput, match=reason):
        await imported(*parts, rows=rows)


async def test_a_row_is_parked_where_the_recording_says_nothing_about_it(imported):
    rows = table("Name|Phone|VIP", "Ada Lovelace||no", "Bo Ek|555|yes")
    columns = (await imported(NAME, SAVE, rows=rows)).definition.columns
    assert (columns.not_shown, columns.left_alone) == (["Phone"], {"VIP": "no"})


async def test_frames_tabs_shadow_roots_and_every_spelling_of_a_selector(imported):
    program = await imported(
        w.change(w.selectors(["my-form", "#one"], "::-p-aria(First)"), "1", frame=[0]),
        w.change("my-form >>> #two", "2", target="https://pay.other.test/card"),
        w.change("xpath=//input[@name='three']", "3", target="https://shop.example/popup"),
        SAVE,
    )
    targets = list(program.definition.targets.values())[:3]
    assert [(one.selectors, one.framed, one.window) for one in targets] == [
        (["my-form >>>> #one", "aria/First"], True, 0),
        (["my-form >>>> pierce/#two"], True, 0),
        (["xpath///input[@name='three']"], False, 1),
    ]


async def test_a_cookie_banner_is_dismissed_and_a_file_is_uploaded(imported):
    rows = table("Name|Photo", "Ada Lovelace|photos/room.png", "Bo Ek|photos/bo.png")
    photo = w.typing("#picture", "C:\\fakepath\\room.png")
    program = await imported(w.click(w.by_id("onetrust-accept-btn-handler")), NAME, photo, SAVE, rows=rows)

    assert len(program.definition.dismiss) == 1
    assert sentences(program)[:2] == ["Fill Name with Name", "In Picture, upload the file named by Photo"]


@given(st.text(max_size=40), st.sampled_from(["", "aria/", "text/", "xpath/", "pierce/"]))
def test_any_selector_is_kept_and_gives_its_element_a_name(text, kind):
    element = Element((kind + text,))
    assert element.words
    assert element.ranked() == ([kind + text], [])


@given(st.text(st.characters(codec="utf-8"), min_size=1, max_size=20), st.sampled_from(["id", "name"]))
def test_an_attribute_survives_being_written_as_a_selector(value, name):
    assert Element((by_attribute(name, value),)).attribute(name) == value
