"""Where the sentence model comes from, and what it gives."""

import http.server
import os
import subprocess
import sys
import threading

import numpy as np
import pytest

from showonce.meaning import model
from showonce.meaning.model_files import fetch

MATCH = """
from showonce.errors import BadInput
from showonce.meaning.matching import Option, match
try:
    print(match("put prawns in it", [Option("Add shrimp"), Option("Iced tea")]).choices[0].option.label)
except BadInput as error:
    print(error)
"""


def run(code, **variables):
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | variables, capture_output=True, text=True, check=True
    )
    return done.stdout.strip(), done.stderr


@pytest.fixture
def files():
    return fetch(model.NAME, ["onnx/model.onnx", "tokenizer.json"], megabytes=90)


@pytest.fixture
def empty_hub():
    """The address of a hub that has no model, and the paths that it was asked for."""
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_a_vector_does_not_depend_on_the_batch(monkeypatch):
    texts = ["tea", "cola", "a much longer text that would pad the others", "iced tea"]
    monkeypatch.setattr(model, "_MOST_KEPT", 0)
    model.vectors([])
    together = model.vectors(texts)
    assert np.allclose(together, [model.vectors([text])[0] for text in texts], atol=1e-6)
    assert np.allclose(np.linalg.norm(together, axis=1), 1)
    assert not model._kept


def test_synonyms_are_nearer_than_strangers():
    shrimp, tofu = model.similarities("prawns", ["shrimp", "tofu"])
    assert shrimp > 0.5 > tofu


def test_importing_and_splitting_load_no_model():
    code = "import sys, showonce.meaning.matching, showonce.meaning.splitting as s; s.split_requests('a, b')"
    assert (
        run(f"{code}; print({{'onnxruntime', 'huggingface_hub', 'numpy'}} & set(sys.modules))")[0] == "set()"
    )


@pytest.mark.usefixtures("files")
def test_a_downloaded_model_needs_no_network(empty_hub):
    address, asked = empty_hub
    run("from showonce.meaning.model import load; load()", HF_ENDPOINT=address)
    assert asked == []


def test_a_named_folder_is_read_and_nothing_is_downloaded(files, empty_hub, tmp_path):
    address, asked = empty_hub
    for file in files:
        (tmp_path / file.name).symlink_to(file)
    said, warned = run(MATCH, SHOWONCE_MODEL=str(tmp_path), HF_ENDPOINT=address)
    assert said == "Add shrimp" and asked == []
    assert warned.count("Fewer reworded requests") == 1


def test_a_model_that_cannot_be_had_says_what_to_do(empty_hub, tmp_path):
    said, _ = run(MATCH, HF_ENDPOINT=empty_hub[0], HF_HUB_CACHE=str(tmp_path), SHOWONCE_MODEL="")
    assert "could not be downloaded" in said and "set SHOWONCE_MODEL" in said
    assert "holds no model.onnx" in run(MATCH, SHOWONCE_MODEL=str(tmp_path))[0]
    (tmp_path / "model.onnx").write_text("cut off")
    (tmp_path / "tokenizer.json").write_text("{")
    assert "is damaged" in run(MATCH, SHOWONCE_MODEL=str(tmp_path))[0]
