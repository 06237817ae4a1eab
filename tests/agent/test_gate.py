"""Which requests wait for a yes. No browser."""

import pytest

from showonce.agent import gate as gates
from showonce.agent.gate import Gate
from showonce.agent.sending import Cause
from showonce.errors import nobody
from showonce.page.request import Request
from showonce.trace.secrecy import redact


def request(line, body="", *, loads_page=True):
    method, path = line.split()
    return Request(method, f"https://shop.example{path}", loads_page=loads_page, body=body)


def gate_for(control, *, is_link=False, yes=False):
    gate = Gate(nobody, lambda text: redact(text, ["s3cret!!"]), yes=yes)
    gate.step_begins(Cause("A step", control, is_link))
    return gate


@pytest.mark.parametrize(
    ("control", "line", "body", "goes"),
    [
        ("Search", "GET /list?q=mug", "", True),
        ("Submit", "GET /search?q=mug", "", True),
        ("Go", "POST /search", "q=mug", True),
        ("Next", "POST /graphql", '{"query": "query Mugs { mugs }"}', True),
        ("Log in", "POST /session", "user=a&password=s3cret%21%21", True),
        ("Add a customer", "GET /customers/new", "", True),
        ("Search", "POST /orders", "q=mug", False),
        ("Save", "POST /search", "q=mug", False),
        ("Go", "DELETE /search", "", False),
        ("Next", "POST /graphql", '{"query": "mutation { drop }"}', False),
        ("Log in", "POST /session", "user=a", False),
        ("Log in", "POST /session", "new=s3cret%21%21&again=s3cret%21%21", False),
        ("Save", "GET /store?name=Ada", "", False),
        ("More", "GET /index.php?action=delete&id=3", "", False),
    ],
)
def test_only_what_changes_nothing_goes_unasked(control, line, body, goes):
    gate = gate_for(control)
    assert gate.permit(request(line, body), True) is goes
    assert (gate.stop is None) is goes and "s3cret" not in str(gate.stop)


def test_the_same_form_is_sent_once_whatever_its_token():
    gate = gate_for("Save", yes=True)
    sent = []
    for body in ("csrf=1&name=Ada", "csrf=2&name=Bo", "csrf=3&name=Ada"):
        gate.step_begins(gate.cause)
        sent.append(gate.permit(request("POST /save", body), True))
    assert sent == [True, True, False]


def test_a_late_heartbeat_is_held_back_quietly_and_a_late_save_is_asked_about(monkeypatch):
    monkeypatch.setattr(gates, "STILL_S", -1)
    gate = gate_for("")
    gate.typed.append("Ada")
    gate.step_ended()
    assert not gate.permit(request("POST /beat", "t=1", loads_page=False), True)
    assert gate.stop is None
    assert not gate.permit(request("POST /draft", "name=Ada", loads_page=False), True)
    assert "name: Ada" in str(gate.stop)
