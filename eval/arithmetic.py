"""Count the int8 operations that an article costs, and measure how many the processor can do.

Only the products with the models' weights are counted: two operations for a weight and a token.
"""

import argparse
import json
import timeit
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import Mock

import torch

from autofaq.models.hardware import cores
from autofaq.models.loader import Models
from autofaq.models.store import FLAN_T5, MINILM, ROBERTA_SQUAD2, Checkpoint
from autofaq.pipeline import make_faq
from autofaq.settings import Settings
from autofaq_crawler.extract import extract_html

ENCODERS = {
    "summariser": MINILM,
    "embedder": MINILM,
    "ranker": ROBERTA_SQUAD2,
    "reader": ROBERTA_SQUAD2,
}
SIDE = 2048


def limit() -> float:
    """Operations a second, in the best of some large products on all cores."""
    torch.set_num_threads(cores())
    inputs = torch.ones(SIDE, SIDE, dtype=torch.uint8)
    weights = torch.ops.onednn.qlinear_prepack(inputs.to(torch.int8), [SIDE, SIDE])
    scaling = torch.ones(1), torch.zeros(1, dtype=torch.int64), None, 1.0, 0, torch.float32

    def multiply() -> None:
        torch.ops.onednn.qlinear_pointwise(inputs, 1.0, 0, weights, *scaling, "none", [], "")

    return 2 * SIDE**3 / min(timeit.repeat(multiply, number=1, repeat=20))


def count(pages: Sequence[Path]) -> Counter[str]:
    settings, operations = Settings(device="cpu"), Counter[str]()
    models = Models.load(settings)
    translator, t5 = models.writer._model, _config(FLAN_T5)

    def translate(prompts: list[list[str]], **options: object) -> list:
        results = translator.translate_batch(prompts, **options)
        written = sum(len(tokens) + 1 for result in results for tokens in result.hypotheses)
        operations["writer"] += _t5_operations(t5, sum(map(len, prompts)), written)
        return results

    models.writer._model = Mock(translate_batch=translate)
    encoders = {name: getattr(models, name)._encoder for name in ENCODERS}
    for encoder in encoders.values():
        encoder.run = Mock(wraps=encoder.run)
    for page in pages:
        make_faq(extract_html(page.read_bytes(), page.name), settings, models)
    for name, encoder in encoders.items():
        tokens = sum(len(ids) for call in encoder.run.call_args_list for ids in call.args[0])
        operations[name] = _bert_operations(_config(ENCODERS[name]), tokens)
    return operations


def _config(checkpoint: Checkpoint) -> dict:
    return json.loads((checkpoint.download() / "config.json").read_bytes())


def _bert_operations(config: dict, tokens: int) -> int:
    width, inner = config["hidden_size"], config["intermediate_size"]
    return 2 * tokens * config["num_hidden_layers"] * width * (4 * width + 2 * inner)


def _t5_operations(config: dict, read: int, written: int) -> int:
    """On either side a token meets six attention matrices a layer, counting the decoder's keys
    and values with the prompt."""
    width = config["d_model"]
    layers = config["num_layers"] * width * (6 * width + 3 * config["d_ff"])
    return 2 * ((read + written) * layers + written * width * config["vocab_size"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.arithmetic", description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path, help="HTML files, an article each")
    pages = parser.parse_args().pages
    rate, operations = limit(), count(pages)
    print(f"The limit: {rate / 1e9:.0f} Gop/s")
    for name, total in (*operations.most_common(), ("all", operations.total())):
        each = total / len(pages)
        print(f"{name}: {each / 1e9:.0f} Gop an article, {each / rate:.1f} s at the limit")


if __name__ == "__main__":
    main()
