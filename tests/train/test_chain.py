"""Corpus, pre-training, fine-tuning and planning, on tiny models with random weights."""

import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st

from showonce.agent.examples import DONE, Example, read_answer
from showonce.agent.habits import load_habits
from showonce.agent.trained import load
from showonce.cli import main
from showonce.errors import BadInput
from showonce.train.corpus import build_corpus
from showonce.train.finetuning import batches, finetune, hold_out
from showonce.train.pretraining import pretrain
from showonce.train.settings import Settings
from tests.train.tiny import t5_tokenizer, tiny_model
from tests.train.warcs import field, page, write_warc

pytestmark = pytest.mark.slow

CITIES = [f"{first}{second}" for first in "ABCDE" for second in "wxyz"]


def episode(city):
    instruction = f"Find homes in {city}"
    return [
        Example(instruction, (), "e1 textbox City\ne2 button Search", "click Search", ("e2",)),
        Example(instruction, ("click Search",), "text option value " * 4, DONE, ()),
    ]


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """Threads that spin while they wait make tiny models a hundred times slower beside other tests."""
    import torch

    earlier = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(earlier)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("training")
    crawl = write_warc(home / "crawl.warc.gz", (page(field(number)) for number in range(700)))
    build_corpus([crawl], home / "corpus.jsonl", workers=1)
    (home / "steps.jsonl").write_text("".join(step.line() for city in CITIES for step in episode(city)))
    for kind in ("t5", "flan", "longt5-local", "longt5-global"):
        tiny_model(home / kind, kind)
    return home


def train(*arguments):
    said = CliRunner().invoke(main, ["train", *map(str, arguments)], catch_exceptions=False)
    assert said.exit_code == 0, said.output
    return said


def result_in(folder):
    return json.loads((folder / "training.json").read_text())["result"]


@pytest.mark.parametrize("kind", ["t5", "longt5-local", "longt5-global"])
def test_the_loss_falls_and_the_saved_model_plans(home, tmp_path, kind):
    html, planner = tmp_path / "html", tmp_path / "planner"
    quick = ["--learning-rate", 0.01, "--batch-size", 4]
    train(
        "pretrain",
        home / "corpus.jsonl",
        "--model",
        home / kind,
        "-o",
        html,
        "--steps",
        20,
        "--window",
        96,
        *quick,
    )
    said = train("finetune", home / "steps.jsonl", "--model", html, "-o", planner, "--steps", 120, *quick)
    for trained in map(result_in, (html, planner)):
        assert trained["last_loss"] < 0.8 * trained["first_loss"]
    assert trained["held_out_loss"] < 0.2 * trained["held_out_before"]
    assert f"2 held-out instructions it went from {trained['held_out_before']:.3f}" in said.stdout
    assert "120/120 steps" in said.stderr
    assert trained["examples"] == 2 * (len(CITIES) - 2)
    assert load_habits(planner).endings == ["click search"]
    for step in episode(trained["held_out_instructions"][0].split()[-1]):
        assert read_answer(load(planner).answer(step.prompt)) == (step.next, list(step.references))


@pytest.mark.parametrize(("kind", "window"), [("longt5-global", None), ("longt5-local", 16384)])
def test_the_windows_of_the_paper_are_filled(home, tmp_path, kind, window):
    from transformers import AutoTokenizer

    asked = Settings(model=str(home / kind), window=window, steps=1)
    assert pretrain([home / "corpus.jsonl"], tmp_path, asked).window == (window or 4096)
    tokenizer = AutoTokenizer.from_pretrained(tmp_path)
    assert tokenizer.model_max_length == (window or 4096)
    assert ("<extra_id_306>" in tokenizer.get_vocab()) == (window == 16384)


@cache
def html_tokenizer():
    from showonce.train.tokenizer import lossless

    return lossless(t5_tokenizer())


@pytest.fixture(scope="module")
def saved(home):
    pretrain([home / "corpus.jsonl"], home / "saved", Settings(model=str(home / "flan"), window=32, steps=1))
    return home / "saved"


@pytest.fixture(scope="module")
def saved_tokenizer(saved):
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(saved)


MARKUP = st.sampled_from(
    ["<", "</", ">", " ", "\n", "s", "</s>", "<pad>", "<extra_id_0>", "<0x41>", "▁", "label"]
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(MARKUP | st.text()).map("".join))
@example('<s>$9</s>  <a href="/a?b=~1" data-x=\'{"a": `^\\`}\'>ﬁ ½ 東京 🙂 , .</a>\r\n')
def test_any_text_survives_the_saved_tokenizer(saved_tokenizer, text):
    tokens = saved_tokenizer(text)["input_ids"]
    assert tokens.index(saved_tokenizer.eos_token_id) == len(tokens) - 1
    assert saved_tokenizer.decode(tokens, skip_special_tokens=True) == text


def test_no_code_is_fetched_from_the_hub_to_train_or_to_plan(saved):
    from showonce.train import models

    assert not models.load(Settings(model=str(saved))).model.use_kernels
    assert not load(saved)._model.use_kernels


def test_plain_words_keep_the_tokens_that_the_model_knows(saved_tokenizer):
    known = t5_tokenizer()
    assert "<" not in known.decode(known("<p>")["input_ids"], skip_special_tokens=True)
    assert (
        saved_tokenizer("Find homes in Rome, 2.")["input_ids"] == known("Find homes in Rome, 2.")["input_ids"]
    )
    assert saved_tokenizer.get_vocab()["<extra_id_0>"] == known.get_vocab()["<extra_id_0>"]


@pytest.mark.parametrize("attention", [None, "local", "transient-global"])
def test_new_tokens_and_long_attention_leave_what_the_model_knew(home, tmp_path, attention):
    import torch
    from transformers import AutoModelForSeq2SeqLM

    asked = Settings(model=str(home / "flan"), attention=attention, window=32, steps=1, learning_rate=1e-12)
    pretrain([home / "corpus.jsonl"], tmp_path, asked)
    before, after = (AutoModelForSeq2SeqLM.from_pretrained(folder) for folder in (home / "flan", tmp_path))
    assert getattr(after.config, "encoder_attention_type", None) == attention
    shown = {"input_ids": torch.arange(3, 43)[None], "labels": torch.arange(50, 55)[None]}
    known = before(**shown).logits
    assert torch.allclose(after(**shown).logits[..., : known.shape[-1]], known, atol=0.01)


KILLED_WHILE_SAVING = """
import os, signal, torch
from showonce.cli import main

save = torch.save

def save_and_die(thing, path):
    save(thing, path)
    if "checkpoint-6" in str(path) and "optimizer" in str(path):
        os.truncate(path, 100)
        os.kill(os.getpid(), signal.SIGKILL)

torch.save = save_and_die
main()
"""


def test_a_kill_in_the_middle_of_a_checkpoint_resumes_to_the_same_weights(home, tmp_path):
    steps, killed, whole = home / "steps.jsonl", tmp_path / "killed", tmp_path / "whole"
    options = ["--model", str(home / "flan"), "--steps", "12", "--dropout", "0.1", "--save-every", "3"]
    command = [sys.executable, "-c", KILLED_WHILE_SAVING, "train", "finetune", steps, "-o", killed, *options]
    died = subprocess.run(command, env=os.environ | {"OMP_NUM_THREADS": "1"}, check=False)
    assert died.returncode == -signal.SIGKILL
    assert sorted(path.name for path in killed.glob("c*")) == ["checkpoint-3", "checkpoint-6"]

    same = Settings(model=str(home / "flan"), steps=12, dropout=0.1)
    (tmp_path / "other.jsonl").write_text(steps.read_text().replace("Aw", "Av"))
    for data, asked, named in [
        (tmp_path / "other.jsonl", same, "other data"),
        (steps, replace(same, seed=1), "--seed 0"),
        (steps, replace(same, model=str(home / "t5")), "another model"),
    ]:
        with pytest.raises(BadInput, match=f"unfinished training made with {named}. Give"):
            finetune([data], killed, asked)
    with pytest.raises(BadInput, match="has not finished"):
        finetune([steps], whole, replace(same, model=str(killed)))

    assert "Resuming after step 3." in train("finetune", steps, "-o", killed, *options).stderr
    finetune([steps], whole, same)
    assert (killed / "model.safetensors").read_bytes() == (whole / "model.safetensors").read_bytes()
    assert result_in(killed) | {"seconds": 0} == result_in(whole) | {"seconds": 0}
    assert list(killed.glob("checkpoint*")) == []


def test_a_finished_model_is_replaced_only_when_that_is_asked_for(home, saved, tmp_path):
    out, data = shutil.copytree(saved, tmp_path / "model"), [home / "corpus.jsonl"]
    (out / "notes.txt").write_text("mine")
    weights, told = (out / "model.safetensors").read_bytes(), []
    same = Settings(model=str(home / "flan"), window=32, steps=1)
    pretrain(data, out, same, tell=told.append)
    assert told == ["This training had finished already."]
    with pytest.raises(BadInput, match=r"a model made with --seed 0\. Name another"):
        pretrain(data, out, replace(same, seed=1))
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "config.json").write_text("{")
    with pytest.raises(BadInput, match="could not be loaded"):
        pretrain(data, out, replace(same, model=str(tmp_path / "broken")), replace=True)
    with pytest.raises(BadInput, match="lower --learning-rate"):
        pretrain(data, out, replace(same, steps=9, learning_rate=1e30), replace=True)
    with pytest.raises(BadInput, match="--replace"):
        pretrain(data, out, replace(same, seed=1))
    assert (out / "model.safetensors").read_bytes() == weights
    pretrain(data, out, replace(same, seed=1), replace=True)
    assert (out / "model.safetensors").read_bytes() != weights
    assert (out / "notes.txt").read_text() == "mine"


def test_a_training_that_diverges_saves_no_model(home, tmp_path):
    with pytest.raises(BadInput, match="lower --learning-rate"):
        finetune(
            [home / "steps.jsonl"], tmp_path, Settings(model=str(home / "t5"), steps=9, learning_rate=1e30)
        )
    assert not (tmp_path / "config.json").exists()


def test_pages_that_the_window_cuts_are_counted(home, tmp_path):
    told = []
    finetune(
        [home / "steps.jsonl"],
        tmp_path,
        Settings(model=str(home / "t5"), steps=1, window=16),
        tell=told.append,
    )
    assert any(line.startswith("40 of 40 inputs lose the end of their page") for line in told)


def test_whole_instructions_are_held_out_and_never_all():
    instructions = [wording for city in CITIES for wording in (f"Find {city}", f"find  {city} ")]
    for seed in range(20):
        held = hold_out(instructions, share=0.25, seed=seed)
        assert len(held) == 10
        assert all((f"Find {city}" in held) == (f"find  {city} " in held) for city in CITIES)
    assert (
        held
        == hold_out(reversed(instructions), share=0.25, seed=19)
        != hold_out(instructions, share=0.25, seed=0)
    )
    assert [len(hold_out("ab", share=share, seed=0)) for share in (0, 0.01, 0.99)] == [0, 1, 1]


def test_an_epoch_has_each_example_once_and_little_padding():
    lengths = Random(0).choices(range(50, 500), k=1003)
    epoch = batches(lengths, 8, Random(1))
    assert sorted(index for batch in epoch for index in batch) == list(range(1003))
    assert sum(len(batch) * max(lengths[index] for index in batch) for batch in epoch) < 1.12 * sum(lengths)
