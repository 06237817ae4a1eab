"""Data that cannot be trained on is refused with its cause, before torch is imported."""

import gzip
import subprocess
import sys

import pytest
from click.testing import CliRunner

from showonce.agent.examples import Example
from showonce.cli import main
from showonce.train.data import Lines
from showonce.train.pretraining import Subtree

HTML = b'{"html": "<p>"}\n'
STEP = Example("Find homes", (), "e1 button Search", "click Search", ("e1",)).line().encode()


def refusal(*arguments):
    said = CliRunner().invoke(main, ["train", *map(str, arguments)], catch_exceptions=False)
    assert said.exit_code == 2
    assert "Loading" not in said.stderr
    return said.stderr


@pytest.mark.parametrize(
    ("command", "content", "cause"),
    [
        ("pretrain", b"", "is empty"),
        ("finetune", b"\n \r\n", "is empty"),
        ("pretrain", HTML + b"\n" + HTML[:-5], "line 3: it is not JSON (EOF"),
        ("pretrain", b"[" * 100_000, "line 1: it is not JSON (recursion"),
        ("pretrain", b"[1]", "line 1: it is not a JSON object"),
        ("finetune", b'"text"', "line 1: it is not a JSON object"),
        ("pretrain", STEP, 'line 1: it has no "html"'),
        ("finetune", HTML, 'line 1: it has no "instruction"'),
        ("pretrain", b'{"html": " "}', '"html" is empty'),
        ("pretrain", b'{"html": 5}', '"html" cannot be used'),
        ("pretrain", HTML.decode().encode("utf-16"), "not UTF-8 text"),
        ("pretrain", gzip.compress(HTML), "not UTF-8 text"),
        ("finetune", STEP * 5, "none can be held out"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_data_is_refused_with_its_cause(tmp_path, command, content, cause):
    (tmp_path / "data.jsonl").write_bytes(content)
    assert cause in refusal(command, tmp_path / "data.jsonl", "-o", tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_bad_places_and_options_are_refused(tmp_path):
    data, out = tmp_path / "data.jsonl", tmp_path / "model"
    assert "does not exist" in refusal("pretrain", data, "-o", out)
    data.write_bytes(HTML)
    for options, cause in [
        (["-o", tmp_path], "files that no training wrote"),
        (["-o", tmp_path, "--replace"], "files that no training wrote"),
        (["-o", data], "is a file"),
        (["-o", out, "--model", out], "the model to start from"),
        (["-o", out, "--model", tmp_path / "lost"], "is not a folder"),
        (["-o", out, "--model", tmp_path], "no config.json"),
        (["-o", out, "--steps", 1, "--epochs", 1], "not both"),
        (["-o", out, "--spans", "8,0"], "such as 8,64"),
        (["-o", out, "--learning-rate", "nan"], "not a number"),
    ]:
        assert cause in refusal("pretrain", data, *options)
    assert list(tmp_path.iterdir()) == [data]


def test_refusing_and_the_corpus_need_no_torch(tmp_path):
    script = """
import sys
from showonce.cli import main
from showonce.train import corpus
for command in ("pretrain", "finetune"):
    try:
        main(["train", command, "empty.jsonl", "-o", "model"])
    except SystemExit as stop:
        print(stop.code, {"torch", "transformers"} & set(sys.modules))
"""
    (tmp_path / "empty.jsonl").touch()
    said = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert said.stdout.splitlines() == ["2 set()"] * 2


def test_files_are_read_as_editors_save_them(tmp_path):
    (tmp_path / "a").write_bytes('\ufeff{"html": "é\u2028"}\r\n\r\n  {"url": 1, "html": "b"}'.encode())
    (tmp_path / "b").write_bytes(HTML)
    lines = Lines([tmp_path / "a", tmp_path / "b"], Subtree, made_by="corpus")
    assert [subtree.html for subtree in lines] == ["é\u2028", "b", "<p>"]
