"""How well each filter agrees with people's ratings of generated questions."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from spacy.language import Language

from autofaq import sentences
from autofaq.models.parser import load_parser
from autofaq.models.reader import Reader
from autofaq.models.store import ROBERTA_SQUAD2, converted
from autofaq_heuristics import grammar, ner, qa_match, wh_words
from autofaq_heuristics.verdict import Candidate, Verdict

# QA match is the costly filter, so it reads a sample of each set.
QA_ROWS, SEED = 250, 0


@dataclass(frozen=True)
class Ratings:
    """`rows` have a question, paragraph, answer and title. The rest name the column that each
    filter is compared with, in which higher is better."""

    name: str
    rows: pd.DataFrame
    qa_match: str
    grammar: str
    wh_words: str
    ner: str


def rating_sets(data: Path, paper: Path) -> Iterator[Ratings]:
    def read(name: str) -> pd.DataFrame:
        rows = pd.read_json(data / name / "ratings.jsonl.gz", lines=True, dtype={"answer": str})
        return rows if "title" in rows else rows.assign(title="")

    yield Ratings("QGEval", read("qgeval"), "answerability", "fluency", "conciseness", "clarity")
    understood = "understandability"
    yield Ratings(
        "QG-Bench", read("lmqg_human"), "correctness", "grammaticality", understood, understood
    )

    rows = read("quiz_design")
    rows = rows.assign(kept=rows.label, fluent=rows.reason != "disfluent")
    yield Ratings("Quiz Design", rows, "kept", "fluent", "kept", "kept")

    rows = pd.read_csv(paper).query("count_unique_pseudonyms > 0")
    votes = rows.sum_yes_meaningful + rows.sum_no_meaning + rows.sum_maybe_meaning
    rows = rows.assign(
        paragraph=rows.summarized_paragraph,
        answer="",
        answerability=rows.avg_answerability_rating,
        grammar=rows.avg_grammar_rating,
        meaningful=rows.sum_yes_meaningful / votes,
    )
    yield Ratings("AutoFAQ paper", rows, "answerability", "grammar", "meaningful", "meaningful")


def compare(ratings: Ratings, nlp: Language, reader: Reader) -> Iterator[dict[str, object]]:
    def line(name: str, rated: pd.Series, verdicts: list[Verdict]) -> dict[str, object]:
        return {"filter": name, "set": ratings.name, **agreement(rated, verdicts)}

    rows = ratings.rows
    sample = rows.sample(min(QA_ROWS, len(rows)), random_state=SEED)
    pairs = list(zip(sample.question, sample.paragraph, strict=True))
    answers, rated = reader.answer(pairs), sample[ratings.qa_match]
    yield line("QA match", rated, qa_match.check([Candidate(*pair) for pair in pairs], answers))
    if sample.answer.str.len().any():
        spanned = [Candidate(*pair, span) for pair, span in zip(pairs, sample.answer, strict=True)]
        yield line("QA match, span", rated, qa_match.check(spanned, answers))

    questions = list(nlp.pipe(rows.question))
    yield line("grammar", rows[ratings.grammar], grammar.check(questions))
    yield line("wh-words", rows[ratings.wh_words], wh_words.check(questions))
    yield line("wh-words, strict", rows[ratings.wh_words], wh_words.check(questions, strict=True))
    # These sets hold no whole articles, so the paragraph stands in for one.
    named = [
        ner.check([question], ner.key_terms(title.replace("_", " "), [], sentences.split(text)))[0]
        for question, title, text in zip(questions, rows.title, rows.paragraph, strict=True)
    ]
    yield line("NER", rows[ratings.ner], named)
    yield line("NER, plain", rows[ratings.ner], ner.check(questions))


def agreement(rated: pd.Series, verdicts: list[Verdict]) -> dict[str, object]:
    table = pd.DataFrame(verdicts).assign(rating=rated.to_numpy(float))
    means = table.groupby("passed").rating.mean().map("{:.2f}".format)
    failed = ~table.passed
    return {
        "criterion": rated.name,
        "n": len(table),
        "failed": f"{failed.sum()} ({failed.mean():.1%})",
        "mean, passed": means.get(True, "-"),
        "mean, failed": means.get(False, "-"),
        "AUC": f"{auc(table.score, table.rating > table.rating.mean()):.2f}",
    }


def auc(scores: pd.Series, good: pd.Series) -> float:
    """The chance that a good row scores above another, with ties counted as half."""
    return float((scores.rank()[good].mean() - (good.sum() + 1) / 2) / (~good).sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, required=True, help="holds qgeval, lmqg_human, quiz_design"
    )
    parser.add_argument("--paper", type=Path, required=True, help="the paper's rated entries (CSV)")
    args = parser.parse_args()
    nlp, reader = load_parser(), Reader(converted(ROBERTA_SQUAD2))
    table = pd.DataFrame(
        line
        for ratings in rating_sets(args.data, args.paper)
        for line in compare(ratings, nlp, reader)
    ).sort_values("filter", key=lambda names: names.factorize()[0], kind="stable")
    for cells in (table.columns, ["---"] * table.shape[1], *table.to_numpy()):
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
