"""The forward pass of DeBERTa-v3-xsmall with a classifier on top, for one short pair of texts."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]
from tokenizers import Tokenizer

Array = NDArray[np.float32]

_LAYERS, _HEADS, _EPSILON = 12, 6, 1e-7
_START, _END = 1, 2
_CENTRE = 256  # the row of the position table that stands for a distance of 0
_MOST_TOKENS = 128  # further apart, distances would have to be put in logarithmic buckets
_MOST_SECOND = 40


class Deberta:
    def __init__(self, weights: Path, tokenizer: Path) -> None:
        self._threads = ThreadpoolController()
        self._weights = _tensors(weights)
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        table = self._weights["encoder.rel_embeddings.weight"][
            _CENTRE - _MOST_TOKENS : _CENTRE + _MOST_TOKENS
        ]
        distances = self._norm(table, "encoder.LayerNorm")
        self._distances = [self._project(distances, layer, "query", "key") for layer in range(_LAYERS)]

    def classify(self, first: str, second: str) -> list[float]:
        """The probability of each class."""
        # On matrices this small more threads gain nothing, and beside a busy browser they wait on each other.
        with self._threads.limit(limits=1, user_api="blas"):
            return self._classify(first, second)

    def _classify(self, first: str, second: str) -> list[float]:
        one, two = (
            list(self._tokenizer.encode(text, add_special_tokens=False).ids) for text in (first, second)
        )
        ids = [_START, *one[: _MOST_TOKENS - _MOST_SECOND - 3], _END, *two[:_MOST_SECOND], _END]
        states = self._norm(self._weights["embeddings.word_embeddings.weight"][ids], "embeddings.LayerNorm")
        for layer in range(_LAYERS):
            name = f"encoder.layer.{layer}"
            attended = self._linear(self._attend(states, layer), f"{name}.attention.output.dense")
            states = self._norm(states + attended, f"{name}.attention.output.LayerNorm")
            inner = _gelu(self._linear(states, f"{name}.intermediate.dense"))
            states = self._norm(
                states + self._linear(inner, f"{name}.output.dense"), f"{name}.output.LayerNorm"
            )
        pooled = _gelu(self._linear(states[:1], "pooler.dense"))
        return [round(float(share), 3) for share in _softmax(self._linear(pooled, "classifier"))[0]]

    def _attend(self, states: Array, layer: int) -> Array:
        """Each score has three parts: content to content, content to distance, and distance to content."""
        size = len(states)
        query, key, value = self._project(states, layer, "query", "key", "value")
        far_query, far_key = (
            far[:, _MOST_TOKENS - size : _MOST_TOKENS + size] for far in self._distances[layer]
        )
        row, column = np.indices((size, size))
        distance = row - column + size
        scores = query @ key.swapaxes(1, 2)
        scores += (query @ far_key.swapaxes(1, 2))[:, row, distance]
        scores += (key @ far_query.swapaxes(1, 2))[:, column, distance]
        mixed: Array = _softmax(scores / (3 * query.shape[-1]) ** 0.5) @ value
        return mixed.swapaxes(0, 1).reshape(size, -1)

    def _project(self, states: Array, layer: int, *parts: str) -> list[Array]:
        whole = (self._linear(states, f"encoder.layer.{layer}.attention.self.{part}_proj") for part in parts)
        return [one.reshape(len(states), _HEADS, -1).swapaxes(0, 1) for one in whole]

    def _linear(self, states: Array, name: str) -> Array:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, states: Array, name: str) -> Array:
        centred = states - states.mean(axis=-1, keepdims=True)
        scaled: Array = centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + _EPSILON)
        return scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _tensors(path: Path) -> dict[str, Array]:
    """A safetensors file, mapped and not read: most of it is the table of words, of which few are needed."""
    data = np.asarray(np.memmap(path, dtype=np.uint8, mode="r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    tensors = {}
    for name, entry in json.loads(data[8:start].tobytes()).items():
        if entry.get("dtype") == "F32":
            first, last = entry["data_offsets"]
            tensor = data[start + first : start + last].view(np.float32).reshape(entry["shape"])
            tensors[name.removeprefix("deberta.")] = np.require(tensor, requirements="A")
    return tensors


def _gelu(values: Array) -> Array:
    # The usual approximation, since NumPy has no erf.
    curved: Array = 0.5 * values * (1 + np.tanh(0.79788456 * (values + 0.044715 * values * values * values)))
    return curved


def _softmax(values: Array) -> Array:
    powers = np.exp(values - values.max(axis=-1, keepdims=True))
    shares: Array = powers / powers.sum(axis=-1, keepdims=True)
    return shares
