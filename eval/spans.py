"""BLEU-4 and ROUGE-L of the span writer on SQuAD, as the script of Du et al. (2017) scores them.

That script, which UniLM also uses, keeps one prediction for each distinct source sentence, the
last, and takes all of that sentence's questions as its references. So only those are written.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from nltk.tokenize import NLTKWordTokenizer
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.rouge.rouge import Rouge

from autofaq.ask import BEAMS
from autofaq.models.hardware import Hardware
from autofaq.models.writer import load_span_writer
from eval.corpus import rows, squad_prompt

_BRACKETS = {"(": "-lrb-", ")": "-rrb-", "[": "-lsb-", "]": "-rsb-", "{": "-lcb-", "}": "-rcb-"}
_CHUNK = 512


def tokenised(question: str) -> str:
    """In lower case and Penn Treebank tokens, as the references are."""
    tokens = NLTKWordTokenizer().tokenize(question)
    return " ".join(_BRACKETS.get(token, token) for token in tokens).lower()


def scored_rows(test: Sequence[dict]) -> list[dict]:
    return list({row["du_src"]: row for row in test}.values())


def scores(test: Sequence[dict], written: dict[str, str]) -> dict[str, tuple[float, float]]:
    """BLEU-4 and ROUGE-L for each choice of references. `written` is by the row's id."""
    every, own, ours = defaultdict(list), {}, {}
    for row in test:
        every[row["du_src"]].append(row["du_tgt"])
    for row in scored_rows(test):
        own[row["du_src"]], ours[row["du_src"]] = [row["du_tgt"]], [tokenised(written[row["id"]])]
    return {
        name: (
            100 * Bleu(4).compute_score(references, ours, verbose=0)[0][3],
            100 * Rouge().compute_score(references, ours)[0],
        )
        for name, references in (("all of the sentence's", every), ("the span's own", own))
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.spans", description=__doc__)
    parser.add_argument("test", type=Path, help="test.jsonl.gz, with du_src and du_tgt")
    parser.add_argument("--keep", type=Path, required=True, help="the questions; a run resumes")
    parser.add_argument("--beams", type=int, default=BEAMS)
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()

    test = rows(args.test)
    written = {r["id"]: r["question"] for r in rows(args.keep)} if args.keep.exists() else {}
    left = [row for row in scored_rows(test) if row["id"] not in written]
    writer = load_span_writer(Hardware.choose(threads=args.threads))
    for first in range(0, len(left), _CHUNK):
        chunk = left[first : first + _CHUNK]
        drafts = writer.write([squad_prompt(row) for row in chunk], args.beams)
        with args.keep.open("a", encoding="utf-8") as kept:
            for row, (best, *_) in zip(chunk, drafts, strict=True):
                written[row["id"]] = best.text
                print(json.dumps({"id": row["id"], "question": best.text}), file=kept)
    print(f"{len(scored_rows(test)):,} sentences, {len(test):,} questions")
    for name, (bleu, rouge) in scores(test, written).items():
        print(f"References: {name}. BLEU-4 {bleu:.2f}, ROUGE-L {rouge:.2f}")


if __name__ == "__main__":
    main()
