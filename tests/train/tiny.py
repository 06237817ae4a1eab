"""Randomly initialised models, small enough to train in a second, with a tokenizer as lossy as T5's."""

import string
from pathlib import Path

_WORDS = """label for input id type text name div class form select option value button Task History Page
fill click choose with in done search Search Find homes City city textbox @ e1 e2"""
_LOST = "<{}\\^~`"


def t5_tokenizer():
    from transformers import T5Tokenizer

    pieces = [*(f"▁{word}" for word in _WORDS.split()), *_WORDS.split(), "▁", '="', '">']
    pieces += [one for one in string.ascii_letters + string.digits + string.punctuation if one not in _LOST]
    sentinels = [(f"<extra_id_{number}>", 0.0) for number in reversed(range(100))]
    marks = [("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0)]
    return T5Tokenizer(vocab=[*marks, *((piece, -5.0) for piece in pieces), *sentinels])


def tiny_model(folder: Path, kind: str = "t5") -> Path:
    """`kind` is t5, flan (whose output layer is its own), longt5-local or longt5-global."""
    import torch
    from transformers import AutoModelForSeq2SeqLM, LongT5Config, T5Config

    tokenizer = t5_tokenizer()
    shape = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2}
    shape |= {"vocab_size": len(tokenizer), "decoder_start_token_id": 0}
    if kind == "t5":
        config = T5Config(**shape)
    elif kind == "flan":
        config = T5Config(**shape, feed_forward_proj="gated-gelu", tie_word_embeddings=False)
    else:
        attention = {"longt5-local": "local", "longt5-global": "transient-global"}[kind]
        config = LongT5Config(**shape, encoder_attention_type=attention, local_radius=15)
    torch.manual_seed(0)
    model = AutoModelForSeq2SeqLM.from_config(config)
    if kind == "flan":
        model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.shared.weight) / 8)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
