"""A trained planner in the agent's loop. Its answers are scripted, and all around it is real."""

import random
import re

import pytest

import showonce
from showonce.agent import trained
from showonce.agent.cues import objection
from showonce.agent.examples import DONE, Example, read_answer
from showonce.agent.habits import Habits, holds, save_habits
from showonce.errors import BadInput
from showonce.train.data import Lines
from tests.agent.scripted import scripted, steps
from tests.support.sites import box, field, form, select, site

PEOPLE = form(field("Name"), select("Country", ["Norway", "Peru"]), box("Member"))
SHOWN = {
    "Add Bo from Norway": ['type "Bo" into Name', 'choose "Norway" in Country', "click Save"],
    "Add Cy from Peru, who pays": [
        'type "Cy" into Name',
        'choose "Peru" in Country',
        "tick Member",
        "click Save",
    ],
}
ADA = 'type "Ada Li" into Name @ <Name>', 'choose "Peru" in Country @ <Country>'
SAVE = "click Save @ <Save>"


def examples():
    return [
        Example(instruction, tuple(said[:at]), "", sentence, ())
        for instruction, said in SHOWN.items()
        for at, sentence in enumerate([*said, DONE])
    ]


class Planner:
    """`<Name>` in an answer becomes the reference of the element with that label."""

    def __init__(self):
        self.answers, self.prompts = [], []

    def counted_answer(self, prompt):
        self.prompts.append(prompt)
        answer = re.sub(
            r"<(.+)>", lambda at: re.search(rf"(e\d+) \w+ {at[1]}", prompt)[1], self.answers.pop(0)
        )
        return answer, 10, 1


@pytest.fixture
def planner(tmp_path, monkeypatch):
    made = Planner()
    made.folder = tmp_path
    save_habits(tmp_path, examples())
    monkeypatch.setattr(trained, "load", lambda folder: made)
    return made


@pytest.fixture
def do(planner, page):
    async def run(instruction, *answers, model=None, yes=True):
        planner.answers = list(answers)
        with site(PEOPLE) as people:
            model = model or planner.folder
            result = await showonce.do(None, instruction, page, 5, url=people.url, model=model, yes=yes)
        return result, people.stored

    return run


async def test_plain_steps_need_no_second_model(do, planner):
    free_wording = "select Peru @ <Country>"
    answers = ADA[0], free_wording, "tick Member @ <Save>", SAVE, DONE
    result, stored = await do("Add Ada Li from Peru, who pays", *answers)
    assert result.ok, result.stopped
    assert stored == [{"name": "Ada Li", "country": "Peru", "member": "on"}]
    assert "History: type Ada Li into Name; select Peru Page:" in planner.prompts[2]
    assert (result.usage.calls, result.notice.endswith("No model server is called.")) == (5, True)


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        (['type "Adda" into Name @ <Name>'], "the instruction does not ask for that"),
        (["tick Member @ <Member>"], "the instruction does not ask for that"),
        (['type "Ada Li" into Name @ e99'], "the page has no element e99"),
        (['type "Ada Li" into Surname @ <Country>'], 'it points to the select "Country"'),
        (["click Delete"], "it points to no element"),
        (["see to the form @ <Name>"], "Name a model for such steps with --writer"),
        (['type "Ada" into Name @ <Name>', ADA[1], SAVE], 'no step has seen to "Li"'),
        ([ADA[0], DONE], 'no step has seen to "Peru"'),
        ([ADA[0], ADA[0]], "it has just done that"),
    ],
)
async def test_what_the_instruction_or_the_page_does_not_bear_out_is_not_done(do, answers, reason):
    result, stored = await do("Add Ada Li from Peru", *answers)
    assert (result.ok, stored) == (False, [])
    assert reason in result.stopped


async def test_a_trained_planner_does_not_commit_unasked(do):
    result, stored = await do("Add Ada Li from Peru", *ADA, SAVE, yes=False)
    assert (result.ok, stored) == (False, [])
    assert "--yes" in result.stopped


async def test_a_writer_gets_only_the_chosen_elements_and_is_held_to_the_instruction(do, planner):
    name = {"fill": '@field "Name"', "with": "Ada Li"}
    with scripted(steps(name), steps(name | {"with": "Eve"})) as server:
        model = showonce.Model(str(planner.folder), url=server.url, writer="scripted")
        result, _ = await do("Add Ada Li from Peru", *["see to the form @ <Name>"] * 2, model=model)
    assert len(result.steps) == 1 and 'type "Eve" into Name. That was not done' in result.stopped
    assert "[e1]" in server.prompt(0) and "Country" not in server.prompt(0)


@pytest.mark.parametrize("name", ["./no-such-planner", "."])
async def test_a_folder_that_is_no_planner_is_refused_and_no_server_is_asked(name, monkeypatch):
    with scripted() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        with pytest.raises(BadInput, match="is no trained planner"):
            await showonce.do(None, "Add Ada", url=server.url, model=name)
    assert server.asked == []


@pytest.mark.parametrize(
    ("value", "held"),
    [("7500", True), ("7,500", True), ("500", False), ("ada", False), ("ada@x.org", True), ("", False)],
)
def test_a_value_is_held_only_as_a_whole(value, held):
    assert holds("Pay $7,500 to ada@x.org.", value, exactly=True) is held


def test_a_word_that_asks_for_a_step_or_is_unknown_is_never_passed_over():
    habits, done = Habits.of(examples()), SHOWN["Add Bo from Norway"]
    assert habits.left_out("Please add Bo from Norway.", done) == []
    assert habits.left_out("Add Bo from Norway, who pays", done) == ["pays"]
    assert habits.left_out("Add Bo, not from Norway", done) == ["not"]


def test_a_box_may_be_ticked_for_any_word_that_always_came_with_it():
    tolls = ("tick Avoid tolls",)
    shown = {"Drive, avoid tolls": tolls, "Drive, no tolls": tolls, "Drive": ("click Go",)}
    habits = Habits.of([Example(instruction, said, "", DONE, ()) for instruction, said in shown.items()])
    assert habits.allows(tolls[0], "Drive avoiding tolls") and not habits.allows(tolls[0], "Drive")
    assert habits.left_out("Drive, no tolls", ["click Go"]) == ["no", "tolls"]


def searches(*keywords):
    """Episodes in two wordings, with the keyword before the author and after."""
    wordings = "Posts about {} by user{} today", "Posts by user{1} that mention {0}"
    return [
        Example(
            wording.format(word, n),
            (f'type "{word}" into Keyword', f'type "user{n}" into Author'),
            "",
            DONE,
            (),
        )
        for n in range(8)
        for word in keywords
        for wording in wordings
    ]


@pytest.mark.parametrize(
    ("instruction", "step", "reason"),
    [
        ("Posts about bait by ada", 'type "bait" into Keyword', None),
        ("Posts by ada about bait", 'type "ada" into Author', None),
        ("Posts about ada by ada", 'type "ada" into Author', None),
        ("Look for bait", 'type "bait" into Keyword', None),
        ("Posts by ada", 'type "ada" into Keyword', 'the instruction seems to mean "author"'),
        ("Posts that mention bait", 'type "bait" into Author', 'the instruction seems to mean "keyword"'),
        ("Posts about bait by ada", 'type "bait by ada" into Keyword', '"by" has always begun'),
        ("Posts written by ada", 'type "written by ada" into Author', '"by" has always stood before'),
    ],
)
def test_a_value_goes_only_where_the_words_beside_it_allow(instruction, step, reason):
    said = objection(step, instruction, Habits.of(searches("glue")).cues)
    assert said is None if reason is None else said.startswith(reason)


def test_a_word_that_a_shown_value_held_may_be_in_another():
    cues = Habits.of(searches("glue", "step by step", "about time")).cues
    assert objection('type "about face" into Keyword', "Posts about about face", cues) is None
    assert objection('type "day by day" into Keyword', "Posts about day by day", cues) is None


async def test_swapped_values_are_not_entered(do, planner):
    shown = [
        (f"Add P{n} from Peru", (f'type "P{n}" into Name', 'choose "Peru" in Country')) for n in range(8)
    ]
    save_habits(planner.folder, [Example(*episode, "", DONE, ()) for episode in shown])
    result, stored = await do("Add Ada from Peru", 'type "Peru" into Name @ <Name>')
    assert (result.ok, stored) == (False, [])
    assert 'the instruction seems to mean "country"' in result.stopped


def test_any_example_comes_back_from_its_line_and_its_target(tmp_path):
    chance = random.Random(0)
    made = []
    for _ in range(200):
        value = "".join(chance.choices(["a", "é", '"', "@ e1", "\\", "{", "東", "\u200b"], k=5))
        references = tuple(f"e{chance.randint(1, 300)}" for _ in range(chance.randint(0, 2)))
        made.append(Example(value, (value,), f"{value}\n\u2028", f'type "{value}" into Name', references))
        assert read_answer(made[-1].target) == (made[-1].next, list(references))
    (tmp_path / "steps.jsonl").write_text("".join(one.line() for one in made), encoding="utf-8")
    assert list(Lines([tmp_path / "steps.jsonl"], Example, made_by="collect")) == made
