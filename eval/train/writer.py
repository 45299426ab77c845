"""Train the question writer.

It first imitates FAQ questions from our labels and span questions from SQuAD. It is then shown its
own candidates with their ratings, and learns to make the good ones likely and the bad ones not,
so that its confidence in a question also says how good the question is.
"""

import random
from pathlib import Path

import torch
from torch.nn import functional
from transformers import T5ForConditionalGeneration

from autofaq.models.convert import load_tokenizer
from autofaq.models.store import FLAN_T5
from autofaq.models.writer import MAX_PROMPT_TOKENS, faq_prompt, spellable
from autofaq.passages import Passage
from eval import corpus, labels
from eval.labels import Rows
from eval.train import fit

EPOCHS = 2
SQUAD_EXAMPLES = 3000
# Old examples among the ratings keep both kinds of question from being forgotten.
REPLAYED = 400
# Leaving the lowest encoder blocks alone saves their backward pass.
TARGETS = r"(encoder\.block\.([4-9]|1\d)|decoder\.block\.\d+)\..*\.(q|v|o|wo)"
# A question is taken for good where its mean log-probability is above EVEN.
SLOPE, EVEN = 6.0, -0.35

# A prompt and its questions, each rated good or bad, or None where it is a label to imitate.
Example = tuple[str, list[tuple[str, bool | None]]]


def imitate(written: Rows, squad: Path, out: Path) -> None:
    faq, spans = _faq_examples(written), _span_examples(squad)
    # Each span question is seen once, so the epochs share them out.
    train([faq + spans[epoch::EPOCHS] for epoch in range(EPOCHS)], 1.2e-3, None, out)


def correct(written: Rows, rated: Rows, squad: Path, out: Path) -> None:
    """Goes on from the adapter in `out`."""
    examples: list[Example] = [
        (
            faq_prompt(labels.passage(paragraph, row)),
            [(question, fault == "-") for question, fault in row["questions"]]
            + [(row["better"], None)] * bool(row["better"]),
        )
        for paragraph, row in rated
    ]
    for old in (_faq_examples(written), _span_examples(squad)):
        examples += random.Random(0).sample(old, REPLAYED)
    train([examples], 5e-4, out, out)


def _faq_examples(written: Rows) -> list[Example]:
    return [
        (faq_prompt(Passage(paragraph, start, stop)), [(question, None)])
        for paragraph, row in written
        for start, stop, question in row["entries"]
    ]


def _span_examples(squad: Path) -> list[Example]:
    rows = [row for row in corpus.rows(squad / "train.jsonl.gz") if row["answer_unique"]]
    return list(map(span_example, random.Random(0).sample(rows, SQUAD_EXAMPLES)))


def span_example(row: dict) -> Example:
    return corpus.squad_prompt(row), [(row["question"].strip(), None)]


def train(epochs: list[list[Example]], rate: float, start: Path | None, out: Path) -> None:
    source = FLAN_T5.download()
    tokenizer = load_tokenizer(source)
    tokenizer.enable_truncation(MAX_PROMPT_TOKENS)
    prompts, questions, verdicts, schedule = [], [], [], []
    for epoch, examples in enumerate(epochs):
        first = len(prompts)
        for prompt, rated in examples:
            prompts.append(tokenizer.encode(prompt).ids)
            questions.append([tokenizer.encode(spellable(text)).ids for text, _ in rated])
            verdicts.append([verdict for _, verdict in rated])
        lengths = [
            len(prompts[n]) + sum(map(len, questions[n])) for n in range(first, len(prompts))
        ]
        schedule += [[first + n for n in b] for b in fit.shuffled_batches(lengths, 1600, epoch)]

    # The same function as T5's own GELU, in one fast kernel.
    model = T5ForConditionalGeneration.from_pretrained(
        source, dropout_rate=0.0, dense_act_fn="gelu_pytorch_tanh", attn_implementation="eager"
    )
    fit.add_lora(model, TARGETS, rank=16)
    if start:
        fit.load_adapter(model, start)

    def loss(batch: list[int]) -> torch.Tensor:
        means = confidences(model, [prompts[n] for n in batch], [questions[n] for n in batch])
        flat = [verdict for n in batch for verdict in verdicts[n]]
        rated = torch.tensor([verdict is not None for verdict in flat])
        good = torch.tensor([verdict is not False for verdict in flat])
        judging = functional.binary_cross_entropy_with_logits(
            SLOPE * (means[rated] - EVEN), good[rated].float(), reduction="sum"
        )
        return (judging - means[good & ~rated].sum() - 0.3 * means[good & rated].sum()) / len(flat)

    fit.fit(model, schedule, loss, rate, out.with_suffix(".checkpoint"))
    fit.save_adapter(model, out)


def confidences(
    model: torch.nn.Module, prompts: list[list[int]], questions: list[list[list[int]]]
) -> torch.Tensor:
    """The mean log-probability per token of each question of each prompt.

    A prompt's questions go through the decoder end to end, masked from each other, so the prompt is
    encoded once. T5's positions are relative, so each question is scored as if it were alone.
    """
    ids = fit.padded(prompts, 0)
    wanted = fit.padded([[t for q in group for t in q] for group in questions], -100)
    shifted = fit.padded([[t for q in group for t in (0, *q[:-1])] for group in questions], 0)
    owner = fit.padded([[n for n, q in enumerate(group) for _ in q] for group in questions], -1)
    visible = (owner[:, :, None] == owner[:, None, :]).tril()[:, None]
    logits = model(
        input_ids=ids,
        attention_mask=ids != 0,
        decoder_input_ids=shifted,
        decoder_attention_mask=torch.where(visible, 0.0, -1e9).to(model.dtype),
        use_cache=False,
    ).logits
    real = wanted >= 0
    tokens = -functional.cross_entropy(logits[real], wanted[real], reduction="none")
    lengths = [len(question) for group in questions for question in group]
    return torch.stack([part.mean() for part in tokens.split(lengths)])
