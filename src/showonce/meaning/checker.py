"""A second opinion: whether a request asks for an option, by a small model of natural language inference.

The sentence model puts "ear drops" as near to "Eye drops" as "prawns" is to "Shrimp". This one reads both
texts together, and tells them apart. It is DeBERTa-v3 (arxiv.org/abs/2006.03654), run in NumPy from the
publisher's own weights. Matching works without it, and then asks more often.
"""

from __future__ import annotations

import logging
import threading
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from showonce.meaning.model_files import NoModel, fetch, reading

if TYPE_CHECKING:
    from showonce.meaning.deberta import Deberta

NAME = "cross-encoder/nli-deberta-v3-xsmall"
SUBFOLDER = "checker"

AGREES, LEANS, OBJECTS = 0.9, 0.4, 0.25
"""Probabilities at which an opinion counts."""

_lock = threading.Lock()


class Opinion(NamedTuple):
    """Two probabilities. The rest of 1 is for "it does not say"."""

    yes: float
    no: float


def opinion(request: str, wish: str) -> Opinion | None:
    """Whether someone who wrote `request` wants `wish`. None if the model cannot be had."""
    # The model was trained on whole sentences, and is far worse on bare phrases.
    return _follows(f'The customer says: "{request}".', f"The customer wants {wish}.")


def opinion_back(request: str, wish: str) -> Opinion | None:
    """Whether `wish` would meet `request`, as a brownie meets "something sweet"."""
    return _follows(f"I would like {wish}.", f"{request}.")


def _follows(premise: str, claim: str) -> Opinion | None:
    model = load()
    return None if model is None else _classified(model, premise, claim)


@lru_cache(maxsize=20_000)
def _classified(model: Deberta, premise: str, claim: str) -> Opinion:
    no, yes, _ = model.classify(premise, claim)
    return Opinion(yes, no)


def load() -> Deberta | None:
    """The model, downloaded if need be. If it cannot be had, that is said once."""
    with _lock:
        return _open()


@cache
def _open() -> Deberta | None:
    from showonce.meaning.deberta import Deberta

    try:
        files = fetch(NAME, ("model.safetensors", "tokenizer.json"), megabytes=290, subfolder=SUBFOLDER)
        with reading(NAME, files[1].parent):
            return Deberta(*files)
    except NoModel as error:
        logging.getLogger("showonce").warning(
            "Fewer reworded requests will match without a question. %s", error
        )
        return None
