"""What is made of Selenium IDE's projects, and what the command says about files that are none."""

import json

import pytest
from click.testing import CliRunner

import showonce
from showonce.cli import main
from showonce.interop.recordings.side import interpolated
from tests.recordings import writing as w
from tests.recordings.writing import Listener, command, sentences
from tests.support.jobs import write_csv
from tests.support.sites import table

BASE = "https://shop.example/office/"
OPEN, SAVE = command("open", "new"), command("click", "name=save")
PEOPLE = table("Name|Tier", "Ada|Gold", "Bo|Silver", "Cy|Gold")
NAME = command("type", "id=name", "Ada")
SIGN_IN = [
    command("open", "/login"),
    command("store", "plum-Kettle-42", "pw"),
    command("type", "name=user", "clerk"),
    command("sendKeys", "name=pass", "${pw}${KEY_ENTER}"),
    command("assertText", "css=h1", "Welcome"),
]


@pytest.fixture
def imported(tmp_path):
    async def of(*commands, rows=None, tests=None, **options):
        path = w.project(tmp_path / "office.side", BASE, *commands, **(tests or {}))
        return await showonce.import_recording(path, rows, **options)

    return of


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"  Gate 4\nRing twice ", "Gate 4\nRing twice"),
        (r"C:\\new", "C:\\new"),
        (r"C:\fakepath\report.pdf", r"C:\fakepath\report.pdf"),
        ("${who}${nbsp}${nobody}", "${Ada}\xa0${nobody}"),
    ],
)
def test_escapes_and_variables_are_read_as_the_ide_plays_them(written, meant):
    assert interpolated(written, {"who": "${Ada}"}) == meant


async def test_each_kind_of_locator_and_an_edited_one(imported):
    edited = command("type", "id=town", "x") | {"targets": [["id=city", "id"], ["name=city", "name"]]}
    program = await imported(
        OPEN,
        command("click", "linkText=New order", "", "css=li:nth-child(2) > a"),
        command("click", 'partialLinkText=Say "hi"'),
        command("type", "id=form:who", "x", "xpath=//input[@id=\\'form:who\\']"),
        command("type", "//textarea[@name='notes']", "x"),
        edited,
        SAVE,
    )
    assert program.definition.start == f"{BASE}new"
    assert [(one.selectors, one.spare) for one in program.definition.targets.values()][:5] == [
        (['aria/New order[role="link"]'], ["li:nth-child(2) > a"]),
        (["""xpath///a[contains(normalize-space(), concat("Say ", '"', "hi", '"', ""))]"""], []),
        (['[id="form:who"]'], []),
        (["xpath///textarea[@name='notes']"], []),
        (["#town"], ["#city", '[name="city"]']),
    ]


@pytest.mark.parametrize("option", ["label=Gold", "Gold", "value=G", "value=3"])
async def test_an_option_comes_from_its_column_however_it_was_named(imported, option):
    program = await imported(OPEN, NAME, command("select", "id=tier", option), SAVE, rows=PEOPLE)
    assert sentences(program)[1] == "In Tier, choose Tier"


async def test_a_recorded_check_is_the_sign_of_success(imported):
    program = await imported(
        OPEN,
        command("waitForElementVisible", "id=name", "5000"),
        command("type", "id=name", "${name}"),
        command("chooseOkOnNextConfirmation"),
        SAVE,
        command("assertConfirmation", "Really add Ada?"),
        command("webdriverChooseOkOnVisibleConfirmation"),
        command("waitForElementNotVisible", "css=.spinner", "5000"),
        command("assertText", "css=.success", "Customer 17, Ada, was added."),
        rows=PEOPLE,
    )
    assert sentences(program) == [
        "Fill Name with Name",
        'Click Save, and answer OK to "Really add {Name}?" (this saves)',
        'Expect the message "Customer *, {Name}, was added."',
        "Expect Spinner to be gone",
    ]


async def test_a_list_that_opens_under_the_pointer_is_one_choice(imported):
    opener = "css=.select2-selection__placeholder", "", "xpath=//span[@id='select2-tier-container']/span"
    program = await imported(
        OPEN,
        NAME,
        command("mouseDown", *opener),
        command("mouseUp", "css=.select2-search__field"),
        command("click", "css=.content", "", "xpath=//body/div"),
        command("type", "css=.select2-search__field", "go"),
        command("sendKeys", "css=.select2-search__field", "${KEY_ENTER}"),
        SAVE,
        rows=PEOPLE,
    )
    assert sentences(program)[1:3] == ["In Tier, choose Tier", "Click Save (this saves)"]


async def test_windows_and_frames(imported):
    program = await imported(
        OPEN,
        command("click", "linkText=Details", opensWindow=True, windowHandleName="win1"),
        command("storeWindowHandle", "root"),
        command("selectWindow", "handle=${win1}"),
        command("selectFrame", "index=0"),
        NAME,
        command("selectFrame", "relative=parent"),
        command("type", "id=note", "x"),
        command("close"),
        command("selectWindow", "handle=${root}"),
        SAVE,
    )
    places = [(one.window, one.framed) for one in program.definition.targets.values()]
    assert places == [(0, False), (1, True), (1, False), (0, False)]
    assert "Close the tab" in sentences(program)


async def test_of_several_tests_one_is_named_unless_they_are_one_job(imported):
    add = [OPEN, NAME, SAVE]
    with pytest.raises(showonce.BadInput, match=r'2 tests.*"Enter", "Add".*--test'):
        await imported(tests={"Enter": SIGN_IN, "Add": add})
    suite = {"name": "Daily", "persistSession": True, "tests": ["id of Enter", "id of Add"]}
    programs = [
        await imported(tests={"Enter": SIGN_IN, "Add": [command("run", "Enter"), *add]}),
        await imported(tests={"Add": add, "Enter": SIGN_IN, "suites": [suite]}),
        await imported(tests={"Add": add, "Enter": SIGN_IN, "Other": add, "suites": [suite]}, test="Daily"),
    ]
    for program in programs:
        assert sentences(program, "sign_in")[1:] == [
            "Fill Pass with the secret password",
            "Press Enter in Pass",
        ]
        assert sentences(program)[:2] == [f"Go to {BASE}new", 'Fill Name with "Ada"']
        assert "Kettle" not in program.text


async def test_every_unsupported_command_is_named_and_an_idle_one_is_listed(imported):
    unsupported = [
        "executeScript",
        "if",
        "storeText",
        "dragAndDropToObject",
        "assertChecked",
        "myPlugin",
        "run",
    ]
    with pytest.raises(showonce.BadInput) as refusal:
        await imported(OPEN, *(command(name, "id=x", "plum-Kettle-42") for name in unsupported), SAVE)
    assert all(f"command {at} ({name})" in str(refusal.value) for at, name in enumerate(unsupported, 2))
    assert "Kettle" not in str(refusal.value)

    listener = Listener()
    await imported(OPEN, command("pause", "500"), command("//executeScript"), NAME, SAVE, observer=listener)
    assert "Needs no step: pause, executeScript that is switched off" in listener.lines


def side(*commands):
    return json.dumps({"url": BASE, "tests": [{"name": "Job", "commands": commands}]})


@pytest.fixture
def importing(tmp_path, monkeypatch):
    monkeypatch.setattr("showonce.cli.importing.leave_on_interrupt", lambda message: None)
    monkeypatch.chdir(tmp_path)
    return lambda *more: CliRunner().invoke(main, ["import", "in.side", "-o", "out.yaml", *more])


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "not valid JSON"),
        ('{"steps": [{"type": "change", "value": "plum-Kettle-42"', "not valid JSON at line 1"),
        ('{"steps": [{"type": "change", "value": ["plum-Kettle-42"]}]}', '"steps" 1 "value" is not what'),
        ("[]", "not a recording"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(json.dumps({"steps": [{"type": "scroll"}] * 2001}), "limit of 2,000 steps", id="long"),
        pytest.param(" " * 10_000_001, "limit of 10 MB", id="large"),
        (side(), "does not begin by opening"),
        (side(command("run", "Job")), "run each other"),
        pytest.param(
            side(command("store", "a", "x"), *[command("store", "${x}${x}", "x")] * 40),
            "over 100,000",
            id="bomb",
        ),
        (side(command("open", "javascript:alert(1)")), "only http, https and file"),
        (side(command("open", "https://clerk:plum-Kettle-42@shop.example/")), "holds a password"),
    ],
)
def test_a_bad_file_gets_one_message_and_nothing_is_written(importing, tmp_path, content, reason):
    (tmp_path / "in.side").write_text(content)
    result = importing()
    assert (result.exit_code, [path.name for path in tmp_path.iterdir()]) == (2, ["in.side"])
    assert reason in result.output
    assert "Kettle" not in result.output


def test_the_command_overwrites_nothing_unasked_and_can_count_the_recorded_row(importing, tmp_path):
    (tmp_path / "in.side").write_text(side(OPEN, NAME, SAVE), encoding="utf-16")
    write_csv(tmp_path / "people.csv", PEOPLE)

    first = importing("--rows", "people.csv")
    assert "Columns not used: Tier" in first.output
    assert "Row 2 is the recorded one, and a run will enter it." in first.output
    assert importing("--rows", "people.csv", "--sent").exit_code == 2
    assert "counts as done" in importing("--rows", "people.csv", "--sent", "--replace").output
