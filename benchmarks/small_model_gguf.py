"""Fetch a SmolLM2 model and write it as the GGUF file that `small_model.py` serves.

    python benchmarks/small_model_gguf.py HuggingFaceTB/SmolLM2-360M-Instruct smol.gguf

It needs gguf, safetensors, ml_dtypes and huggingface_hub, which showonce does not.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 - teaches numpy bfloat16
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


def interleaved(weights, heads):
    """llama.cpp rotates neighbouring pairs, where transformers rotates the two halves of a head."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def main(name, out):
    (folder,) = {Path(hf_hub_download(name, file)).parent for file in FILES}
    config, tokenizer = (json.loads((folder / file).read_text()) for file in FILES[:2])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    vocabulary, special = tokenizer["model"]["vocab"], {one["content"] for one in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType["CONTROL" if one in special else "NORMAL"] for one in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

    names, small = (
        gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"]),
        gguf.GGMLQuantizationType.Q8_0,
    )
    for key, stored in load_file(folder / FILES[3]).items():
        weights, part = stored.astype(np.float32), key.split(".")[-2]
        weights = interleaved(weights, heads[part]) if part in heads else weights
        new = names.get_name(key, try_suffixes=[".weight"])
        if weights.ndim == 2:
            writer.add_tensor(new, gguf.quantize(weights, small), raw_dtype=small)
        else:
            writer.add_tensor(new, weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
