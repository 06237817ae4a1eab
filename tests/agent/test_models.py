"""Model servers that fail, and answers that must not be run. No browser."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showonce import BadInput
from showonce.agent import answers
from showonce.agent.bounds import Bounds, addresses_in
from showonce.agent.models import Model, ModelError, Models
from showonce.engine.stops import Failed
from showonce.program.template import slots
from tests.agent.scripted import DONE, completion, scripted
from tests.apps.support.web import Reply, json_reply


def refusal(status, message="No."):
    reply = json_reply({"error": {"message": message}}, status)
    reply.headers["Retry-After"] = "0.01"
    return reply


CUT = Reply(
    '{"choices": [', content_type="application/json", headers={"Content-Length": 99, "Connection": "close"}
)


async def ask(model, role="planner"):
    models = Models(model)
    try:
        return await models.ask(
            role, rules="", question="?", schema=answers.PLAN, read=answers.read_plan, clean=str
        )
    finally:
        await models.aclose()


@pytest.mark.parametrize(
    ("fault", "message", "calls"),
    [
        (refusal(429), "limiting the rate", 3),
        (refusal(503), "error 503", 3),
        (refusal(401), "OPENAI_API_KEY", 1),
        (refusal(404), 'has the model "scripted"', 1),
        (CUT, "broke off its reply", 3),
        (completion('{"next": "cli', "length"), "cut off", 3),
        (Reply("<h1>Welcome</h1>"), "no chat completion", 3),
        (Reply('{"choices": [', content_type="application/json"), "no chat completion", 3),
        ({"next": "", "status": "continue"}, "must say what to do", 3),
    ],
)
async def test_a_failing_server_gets_bounded_tries_and_a_clear_message(fault, message, calls):
    with scripted(*[fault] * 9) as server, pytest.raises(ModelError, match=message):
        await ask(server.model())
    assert len(server.asked) == calls


async def test_a_server_that_is_down_is_named():
    with scripted() as server:
        pass
    with pytest.raises(ModelError, match=f"{server.url} could not be reached"):
        await ask(server.model())


async def test_a_passing_fault_and_an_unsupported_option_are_got_over():
    unsupported = refusal(400, "Unsupported value: 'temperature'.")
    with scripted(refusal(429), unsupported, '```json\n{"status": "done"}\n```') as server:
        assert (await ask(server.model())).status == "done"
    assert ["temperature" in call for call in server.asked] == [True, True, False]
    assert server.asked[-1]["response_format"]["json_schema"]["schema"] == answers.PLAN


async def test_the_key_goes_only_to_the_main_server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-mine")
    with scripted(DONE) as main, scripted(DONE) as other:
        model = main.model(writer=f"coder@{other.url}")
        await ask(model), await ask(model, "writer")
    assert (main.keys, other.keys) == (["Bearer sk-mine"], ["Bearer none"])


def test_a_missing_server_or_extra_says_what_to_do(monkeypatch):
    with pytest.raises(BadInput, match="--model-url"):
        Models(Model("any"))
    with pytest.raises(BadInput, match="not the address"):
        Models(Model("any", url="http://127.0.0.1:99999/v1"))
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(BadInput, match="pip install openai"):
        Models(Model("any"))


_KEYS = st.sampled_from(["click", "fill", "with", "go", "check", "press", "at", "commits", "secret", "if"])
_VALUES = st.sampled_from(["e1", "e2", "{today}", "Enter", "yes", "", True, None, 3, [], {"secret": "a b"}])


@given(st.lists(st.dictionaries(_KEYS, _VALUES, max_size=2), max_size=2))
def test_any_answer_is_plain_steps_or_a_value_error(written):
    try:
        steps = answers.read_steps({"steps": written}, {"e1"})
    except ValueError:
        return
    for step in steps:
        assert not getattr(step, "commits", False) and not step.blocks()
        assert not any(map(slots, step.templates())) and getattr(step, "words", "") != "e2"


def bounds(instruction=""):
    return Bounds(instruction, start="https://www.shop.example/a", allow=[], ask_secret=None)


@pytest.mark.parametrize(
    ("url", "within"),
    [
        ("https://shop.example/b", True),
        ("https://eu.shop.example/", True),
        ("https://myshop.example/", False),
        ("https://shop.example.other.example/", False),
        ("https://shop.example@other.example/", False),
        ("https://other.example\\@shop.example/", False),
        ("https://shop.example:8443/", False),
        ("data:text/html,shop.example", False),
        ("http://[", False),
    ],
)
def test_a_site_is_its_host_with_subdomains_and_its_port(url, within):
    assert bounds().within(url) is within


def test_only_addresses_and_whole_file_names_count_as_named(tmp_path, monkeypatch):
    assert addresses_in("Go to maps.example and mail a.pdf to j.smith@mail.example") == ["maps.example"]
    monkeypatch.chdir(tmp_path)
    for name in ("cv.txt", "my cv.txt", "a.pdf", "Attach"):
        (tmp_path / name).touch()
    named = bounds('Attach "my cv.txt" and a.pdf.')
    assert named.files("a.pdf") == [str(tmp_path / "a.pdf")]
    for name in ("cv.txt", "Attach", "./a.pdf"):
        with pytest.raises(Failed, match="does not name"):
            named.files(name)
