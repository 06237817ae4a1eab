"""The sentence model, and the vectors that it gives."""

from __future__ import annotations

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from showonce.meaning.model_files import NoModel, fetch, reading
from showonce.values.text import fold

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]

__all__ = ["NoModel", "is_common_word", "load", "similarities", "vectors"]

NAME = "Xenova/all-MiniLM-L6-v2"
# Full precision: the int8 file quantises each batch by its own range, so its scores vary with the batch.
_WEIGHTS, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"
_MOST_TOKENS = 128  # the length that the model was trained on
_BATCH = 64
_MOST_KEPT = 20_000  # vectors, which take 30 MB


class _Model:
    def __init__(self, weights: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # Idle threads would otherwise spin, on the cores that the browser needs.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self.session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self.tokenizer = Tokenizer.from_file(str(tokenizer))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(_MOST_TOKENS)
        self.words = frozenset(self.tokenizer.get_vocab())
        self.size = len(self.embed(["a"])["a"])

    def embed(self, texts: Sequence[str]) -> dict[str, Vectors]:
        import numpy as np

        # Texts of one length go together, so that no padding enters the sums.
        by_length: defaultdict[int, list[tuple[str, list[int]]]] = defaultdict(list)
        for text in texts:
            ids = self.tokenizer.encode(text.encode(errors="replace").decode()).ids
            by_length[len(ids)].append((text, ids))
        found = {}
        for alike in by_length.values():
            for start in range(0, len(alike), _BATCH):
                batch = alike[start : start + _BATCH]
                tokens = np.array([ids for _, ids in batch], dtype=np.int64)
                given = {
                    "input_ids": tokens,
                    "attention_mask": np.ones_like(tokens),
                    "token_type_ids": np.zeros_like(tokens),
                }
                means = self.session.run(None, given)[0].mean(axis=1)
                means /= np.linalg.norm(means, axis=1, keepdims=True)
                found.update({text: mean.copy() for (text, _), mean in zip(batch, means, strict=True)})
        return found


_lock = threading.RLock()
_model: _Model | None = None
_kept: OrderedDict[str, Vectors] = OrderedDict()


def load() -> None:
    """Have the model ready, downloading it if need be. Raises `NoModel`. Safe to call from any thread."""
    _loaded()


def vectors(texts: Sequence[str]) -> Vectors:
    """One row of length 1 for each text. A text's row does not depend on the others."""
    import numpy as np

    model, keys = _loaded(), [fold(text) for text in texts]
    with _lock:
        _kept.update(model.embed([key for key in dict.fromkeys(keys) if key not in _kept]))
        rows = np.array([_kept[key] for key in keys], dtype=np.float32).reshape(len(keys), model.size)
        for key in keys:
            _kept.move_to_end(key)
        while len(_kept) > _MOST_KEPT:
            _kept.popitem(last=False)
    return rows


def similarities(text: str, others: Sequence[str]) -> list[float]:
    """The cosine of `text` with each of the others: about 0 if unrelated, 1 if the same."""
    rows = vectors([text, *others])
    return [round(float(score), 5) for score in rows[1:] @ rows[0]]


def is_common_word(word: str) -> bool:
    """Whether the model has this lower-case word whole, so that it is hardly a slip of the finger."""
    return word in _loaded().words


def _loaded() -> _Model:
    global _model
    if _model is None:
        with _lock:
            _model = _model or _open()
    return _model


def _open() -> _Model:
    weights, tokenizer = fetch(NAME, (_WEIGHTS, _TOKENIZER), megabytes=90)
    with reading(NAME, tokenizer.parent):
        return _Model(weights, tokenizer)
