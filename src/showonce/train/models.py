"""Loading a checkpoint of the T5 family, and fitting it to HTML and to long inputs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    LongT5Config,
    LongT5ForConditionalGeneration,
    PreTrainedTokenizerBase,
)

from showonce.agent.trained import OWN_CODE
from showonce.errors import BadInput
from showonce.train.settings import Attention, Settings
from showonce.train.tokenizer import lossless

_FAMILY = ("t5", "mt5", "umt5", "longt5")
_LAYER_NAMES = {"local": "LocalSelfAttention", "transient-global": "TransientGlobalSelfAttention"}
_NEW_ROW_SPREAD = 0.3
"""Of the known rows' spread: enough to tell new tokens apart, too little for them to be predicted."""
_GLOBAL_BIAS = -8.0
"""A T5 has never seen global tokens, so it starts by all but ignoring them."""


@dataclass
class Base:
    """What a training starts from."""

    model: Any
    tokenizer: PreTrainedTokenizerBase
    known_tokens: int
    """How many of the tokens the model was trained with."""

    @property
    def is_long(self) -> bool:
        return bool(self.model.config.model_type == "longt5")

    def embed_new_tokens(self) -> None:
        """Give a row to each token that was added.

        `resize_token_embeddings` would also tie the output layer to the input's, which ruins Flan-T5,
        where the two differ.
        """
        model, size = self.model, len(self.tokenizer)
        if size <= self.known_tokens:
            return
        for table in {model.get_input_embeddings().weight, model.get_output_embeddings().weight}:
            known = table.data[: self.known_tokens]
            noise = torch.randn(size - len(known), known.shape[1], generator=torch.Generator().manual_seed(0))
            table.data = torch.cat([known, known.mean(0) + _NEW_ROW_SPREAD * known.std(0) * noise])
        model.get_input_embeddings().num_embeddings = model.get_output_embeddings().out_features = size
        model.config.vocab_size = self.known_tokens = size


def _lengthened(model: Any, attention: Attention) -> Any:
    """A LongT5 with the weights of `model`. The two differ only in where the encoder looks."""
    described = model.config.to_dict() | {"encoder_attention_type": attention}
    for key in ("model_type", "architectures"):
        described.pop(key, None)
    long = LongT5ForConditionalGeneration(LongT5Config(**described))
    if model.lm_head.weight is not model.shared.weight:
        long.lm_head.weight = torch.nn.Parameter(torch.empty_like(model.lm_head.weight))
    weights = {}
    for name, weight in model.state_dict().items():
        parts = name.split(".")
        if parts[0] == "encoder":
            parts = [_LAYER_NAMES[attention] if part.endswith("SelfAttention") else part for part in parts]
        weights[".".join(parts)] = weight
    for name in long.load_state_dict(weights, strict=False).missing_keys:
        if "global_relative_attention_bias" in name:
            long.get_parameter(name).data.fill_(_GLOBAL_BIAS)
        elif "global_input_layer_norm" in name:
            # Left at 1, it makes the global tokens many times as large as the others, which they drown.
            layer = name.partition(_LAYER_NAMES[attention])[0]
            long.get_parameter(name).data.fill_(weights[f"{layer}layer_norm.weight"].abs().median())
    return long


def _from_pretrained(kind: Any, name: str, **options: Any) -> Any:
    try:
        return kind.from_pretrained(name, **options)
    # The hub, the configuration and the weights' format each have errors of their own, with no common base.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise BadInput(
            f'The model "{name}" could not be loaded: {cause}. '
            "Give --model a model's folder, or its name on the Hugging Face hub."
        ) from error


def load(settings: Settings, *, kernel: str | None = None) -> Base:
    """`kernel` is transformers' `attn_implementation`."""
    name = settings.model
    config = _from_pretrained(AutoConfig, name)
    if config.model_type not in _FAMILY:
        raise BadInput(f'"{name}" is a {config.model_type} model. Give --model a T5, Flan-T5, mT5 or LongT5.')
    if settings.attention and config.model_type == "umt5":
        raise BadInput(f'"{name}" has position weights in every layer, so it cannot take --attention.')
    # Without its files transformers makes up an empty tokenizer, in silence.
    if Path(name).is_dir() and not any(Path(name).glob("tokenizer*.json")):
        raise BadInput(f"{name} holds no tokenizer. Save the model's tokenizer into that folder.")
    config.dropout_rate = settings.dropout
    if config.dense_act_fn == "gelu_new":
        # The same function, in one pass over the memory instead of eight.
        config.dense_act_fn = "gelu_pytorch_tanh"
    tokenizer = _from_pretrained(AutoTokenizer, name, split_special_tokens=True)
    model = _from_pretrained(
        AutoModelForSeq2SeqLM,
        name,
        config=config,
        dtype=torch.float32,
        attn_implementation=kernel,
        **OWN_CODE,
    )
    if settings.attention and settings.attention != getattr(config, "encoder_attention_type", None):
        model = _lengthened(model, settings.attention)
    if getattr(model.config, "decoder_start_token_id", None) is None:
        model.config.decoder_start_token_id = model.config.pad_token_id
    model.generation_config.decoder_start_token_id = model.config.decoder_start_token_id
    return Base(model, lossless(tokenizer), min(len(tokenizer), config.vocab_size))
