"""A tokenizer through which HTML passes unchanged.

T5's has no piece for < { } \\ ^ ~ ` or most scripts, folds white space, and takes the closing tag </s> for
the end of the text. The one made here keeps each piece at its number, so that the weights still fit.
"""

import json

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors
from transformers import PreTrainedTokenizerBase, TokenizersBackend

_PROBE = '<p class="a">{x}  <s>\\^~`</s>\n\t<pad> ﬁ½ Łódź 東京 ▁🙂</p>'
_SPACE_MARK = "▁"
_TAG_OPENINGS = ("<", " <", "</", " </")
# A piece never reaches across "<". So a text cannot spell </s>, <extra_id_0> or a byte's piece.
_WORD = " ?</?| ?[^ <]+| "


def encode(tokenizer: PreTrainedTokenizerBase, texts: list[str]) -> list[list[int]]:
    """The tokens of each text, whole and without an end mark."""
    tokens: list[list[int]] = tokenizer(texts, add_special_tokens=False, verbose=False)["input_ids"]
    return tokens


def _pieces(tokenizer: PreTrainedTokenizerBase) -> list[tuple[str, float]]:
    """Each piece and its score, in the order of their numbers."""
    model = json.loads(tokenizer.backend_tokenizer.to_str())["model"]
    scores = dict(model["vocab"]) if model["type"] == "Unigram" else {}
    names = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    return [(name.replace(_SPACE_MARK, " "), scores.get(name, -1.0)) for name in names]


def lossless(tokenizer: PreTrainedTokenizerBase) -> PreTrainedTokenizerBase:
    """`tokenizer` if any text survives it, or else one that spells what it has no piece for in bytes."""
    if tokenizer.decode(encode(tokenizer, [_PROBE])[0], skip_special_tokens=True) == _PROBE:
        return tokenizer
    pieces = _pieces(tokenizer)
    known = {name for name, _ in pieces}
    wanted = ("<unk>", *_TAG_OPENINGS, *(f"<0x{byte:02X}>" for byte in range(256)))
    pieces += [(name, -1.0) for name in wanted if name not in known]
    unknown = [name for name, _ in pieces].index("<unk>")
    backend = Tokenizer(models.Unigram(pieces, unk_id=unknown, byte_fallback=True))
    # T5 knows a word by the space before it, the first word too.
    backend.normalizer = normalizers.Prepend(" ")
    backend.pre_tokenizer = pre_tokenizers.Split(Regex(_WORD), "isolated")
    backend.decoder = decoders.Sequence(
        [decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", left=1)]
    )
    end = str(tokenizer.eos_token)
    backend.post_processor = processors.TemplateProcessing(
        single=["$A", end], special_tokens=[(end, tokenizer.eos_token_id)]
    )
    backend.add_special_tokens([name for name, _ in pieces if name.startswith("<extra_id_")])
    # Not T5's own class, which would build the lossy tokenizer again when it is loaded.
    return TokenizersBackend(  # type: ignore[no-untyped-call]
        tokenizer_object=backend,
        eos_token=end,
        pad_token=str(tokenizer.pad_token),
        unk_token="<unk>",
        split_special_tokens=True,
        clean_up_tokenization_spaces=False,
        model_input_names=["input_ids", "attention_mask"],
    )


def sentinels(tokenizer: PreTrainedTokenizerBase, count: int) -> list[int]:
    """The first `count` sentinels. T5 has 100 and a long window needs more, which are added."""
    names = [f"<extra_id_{number}>" for number in range(count)]
    known = tokenizer.get_vocab()
    tokenizer.add_tokens([name for name in names if name not in known], special_tokens=True)
    known = tokenizer.get_vocab()
    return [known[name] for name in names]
