"""Train the span writer, which asks for a marked span of a sentence, on SQuAD."""

import random
import re
from pathlib import Path

from eval import corpus
from eval.train import writer

EXAMPLES = 6000
MAX_SENTENCE_WORDS = 50
_WELL_FORMED = re.compile(r"[A-Z]\S*(?: \S+){4,}\?")


def train(squad: Path, count: int, out: Path) -> None:
    """One pass over `count` questions, or over all that are fit to learn from."""
    rows = list(filter(_teaches, corpus.rows(squad / "train.jsonl.gz")))
    print(f"{len(rows):,} span questions to choose from", flush=True)
    chosen = random.Random(0).sample(rows, min(count, len(rows)))
    writer.train([list(map(writer.span_example, chosen))], 1.5e-3, None, out)


def _teaches(row: dict) -> bool:
    """A question with a name or number that its sentence lacks would teach the model to invent."""
    question, sentence = row["question"].strip(), row["sentence"].lower()
    names = re.findall(r"(?<= )[A-Z\d]\w+", question)
    return (
        row["answer_unique"]
        and len(sentence.split()) <= MAX_SENTENCE_WORDS
        and bool(_WELL_FORMED.fullmatch(question))
        and all(name.lower() in sentence for name in names)
    )
