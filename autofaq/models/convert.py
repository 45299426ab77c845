"""Hugging Face checkpoints, with our adapters merged in, as int8 CTranslate2 models.

CTranslate2's own converter needs torch, which on Linux brings gigabytes of CUDA with it. Naming
the weights of two architectures here keeps torch off users' machines.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors


class _Weights:
    """A checkpoint's tensors by name. An adapter adds `name.B @ name.A` to the tensor `name`."""

    def __init__(self, source: Path, adapter: Path | None, prefix: str) -> None:
        self.base: Any = safe_open(source / "model.safetensors", "numpy")
        self.adapter = (
            {k: v.astype(np.float32) for k, v in load_file(adapter).items()} if adapter else {}
        )
        self.prefix = prefix

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        tensor: NDArray[np.float32] = self.base.get_tensor(self.prefix + name)
        if f"{name}.A" in self.adapter:
            tensor = tensor + self.adapter[f"{name}.B"] @ self.adapter[f"{name}.A"]
        return tensor

    def linear(self, spec: Any, *names: str, bias: bool = False) -> None:
        spec.weight = np.concatenate([self[f"{name}.weight"] for name in names])
        if bias:
            spec.bias = np.concatenate([self[f"{name}.bias"] for name in names])

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self[f"{name}.weight"], self[f"{name}.bias"]


def convert(source: Path, adapter: Path | None, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    roberta = config["model_type"] == "roberta"
    weights = _Weights(source, adapter, "roberta." if roberta else "")
    tokenizer = load_tokenizer(source)
    vocabulary = [tokenizer.id_to_token(n) or f"<unused {n}>" for n in range(config["vocab_size"])]

    build = _t5 if config["model_type"] == "t5" else _bert
    spec = build(config, weights, vocabulary)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    tokenizer.save(str(target / "tokenizer.json"))

    # Output layers are small, and run in numpy.
    outputs = (k for k in list(weights.base.keys()) if k.startswith(("qa_outputs", "classifier")))
    head = {k: weights.base.get_tensor(k) for k in outputs}
    head |= {k: v for k, v in weights.adapter.items() if not k.endswith((".A", ".B"))}
    save_file(head, target / "head.safetensors")


def load_tokenizer(source: Path) -> Tokenizer:
    if (source / "merges.txt").exists():
        tokenizer = Tokenizer(models.BPE.from_file(f"{source}/vocab.json", f"{source}/merges.txt"))
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer.post_processor = processors.RobertaProcessing(
            ("</s>", 2), ("<s>", 0), True, False
        )
    else:
        tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def _t5(config: dict[str, Any], weights: _Weights, vocabulary: list[str]) -> Any:
    spec = transformer_spec.TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        pre_norm=True,
        activation=common_spec.Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = weights["shared.weight"]
    weights.linear(spec.decoder.projection, "lm_head")
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.scale_embeddings = False
        stack.layer_norm.gamma = weights[f"{side}.final_layer_norm.weight"]
        # Only the first block has a position bias; the others share it.
        positions = weights[f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        for n, layer in enumerate(stack.layer):
            layer.self_attention.relative_attention_bias = positions
            layer.self_attention.relative_attention_max_distance = np.int32(
                config["relative_attention_max_distance"]
            )
            block = f"{side}.block.{n}.layer"
            attentions = [(layer.self_attention, "SelfAttention", ["qkv", "o"])]
            if side == "decoder":
                attentions.append((layer.attention, "EncDecAttention", ["q", "kv", "o"]))
            for step, (attention, name, fused) in enumerate(attentions):
                attention.queries_scale = 1.0
                attention.layer_norm.gamma = weights[f"{block}.{step}.layer_norm.weight"]
                for linear, parts in zip(attention.linear, fused, strict=True):
                    weights.linear(linear, *(f"{block}.{step}.{name}.{part}" for part in parts))
            ffn = f"{block}.{len(attentions)}"
            layer.ffn.layer_norm.gamma = weights[f"{ffn}.layer_norm.weight"]
            weights.linear(layer.ffn.linear_0, f"{ffn}.DenseReluDense.wi_0")
            weights.linear(layer.ffn.linear_0_noact, f"{ffn}.DenseReluDense.wi_1")
            weights.linear(layer.ffn.linear_1, f"{ffn}.DenseReluDense.wo")
    spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary(vocabulary)
    spec.config.bos_token = spec.config.decoder_start_token = "<pad>"
    return spec


def _bert(config: dict[str, Any], weights: _Weights, vocabulary: list[str]) -> Any:
    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    # Every token that we pass is of type 0, so that type's vector is folded into the positions.
    positions = weights["embeddings.position_embeddings.weight"]
    positions = positions + weights["embeddings.token_type_embeddings.weight"][0]
    first = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    encoder.position_encodings.encodings = positions[first:]
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    weights.norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for n, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{n}", layer.self_attention
        fused = (f"{at}.attention.self.{part}" for part in ("query", "key", "value"))
        weights.linear(attention.linear[0], *fused, bias=True)
        weights.linear(attention.linear[1], f"{at}.attention.output.dense", bias=True)
        weights.norm(attention.layer_norm, f"{at}.attention.output.LayerNorm")
        weights.linear(layer.ffn.linear_0, f"{at}.intermediate.dense", bias=True)
        weights.linear(layer.ffn.linear_1, f"{at}.output.dense", bias=True)
        weights.norm(layer.ffn.layer_norm, f"{at}.output.LayerNorm")
    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary(vocabulary)
    spec.config.unk_token = "[UNK]" if "[UNK]" in vocabulary else "<unk>"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec
