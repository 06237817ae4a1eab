"""A sequence-to-sequence model in a folder, run on this machine."""

import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

from showonce.errors import BadInput
from showonce.extras import require

# A sub-instruction holds one value of the instruction, and the name of one element.
_MOST_ANSWER_TOKENS = 128
# Transformers cannot be imported by two threads at once.
_LOADING = threading.Lock()
OWN_CODE: dict[str, Any] = {"use_kernels": False}
"""On a GPU, transformers would fetch code from its hub and run it, and fail where it cannot."""


class Seq2Seq:
    def __init__(self, tokenizer: Any, model: Any) -> None:
        self._tokenizer = tokenizer
        self._model = model
        # Episodes may run side by side, and a tokenizer takes one caller at a time.
        self._lock = threading.Lock()

    def counted_answer(self, prompt: str) -> tuple[str, int, int]:
        """The likeliest answer, and the numbers of tokens read and written."""
        with self._lock:
            given = self._tokenizer(prompt, truncation=True, return_tensors="pt").to(self._model.device)
            (written,) = self._model.generate(
                **given, max_new_tokens=_MOST_ANSWER_TOKENS, do_sample=False, num_beams=1
            )
            text = self._tokenizer.decode(written, skip_special_tokens=True)
        return str(text).strip(), given["input_ids"].shape[1], len(written) - 1

    def answer(self, prompt: str) -> str:
        return self.counted_answer(prompt)[0]


@lru_cache(maxsize=1)
def _load(folder: Path, version: tuple[int, ...]) -> Seq2Seq:
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        # Safetensors only, and none of the folder's own code: a folder may have come from anywhere.
        options: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
        tokenizer = AutoTokenizer.from_pretrained(folder, **options)
        model = AutoModelForSeq2SeqLM.from_pretrained(folder, use_safetensors=True, **OWN_CODE, **options)
    except Exception as error:
        # Each of the libraries that read these files has errors of its own.
        cause = " ".join(str(error).split())[:200]
        raise BadInput(f"The model in {folder} cannot be loaded ({cause}). Copy or train it again.") from None
    return Seq2Seq(tokenizer, model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu"))


def load(folder: str | Path) -> Seq2Seq:
    """Raises `BadInput`. The last model stays in memory for as long as its files do not change."""
    require("train", "torch", "transformers", purpose="A trained planner")
    path = Path(folder).expanduser().resolve()
    with _LOADING:
        return _load(path, tuple(file.stat().st_mtime_ns for file in sorted(path.glob("*")) if file.exists()))
