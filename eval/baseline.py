"""The paper's stages on plain fp32 transformers: what `eval.speed` measures AutoFAQ against.

bert-base reads every paragraph and keeps its most typical sentences, TextRank picks 100 of them,
flan-t5-base writes two questions for each, greedily, and roberta-base-squad2 answers each one
from its sentence. Batches are sorted by length, and the cheap filters are left out.
"""

import sys
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from transformers import (
    AutoModel,
    AutoModelForQuestionAnswering,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    BatchEncoding,
)

from autofaq.models.store import FLAN_T5, MINILM, ROBERTA_SQUAD2
from autofaq.paper import SUMMARY_SENTENCES, TOP_SENTENCES
from autofaq.passages import paragraphs
from autofaq.textrank import centrality
from autofaq.timing import Stopwatch
from autofaq_crawler.article import Article
from eval.builds import reread

BATCH = 16
MAX_QUESTION_TOKENS = 32
PROMPTS = (
    "Write a question about this sentence: {}",
    "Ask a question that this sentence answers: {}",
)


class Model:
    def __init__(self, kind: type, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.network = kind.from_pretrained(name, dtype=torch.float32).eval()

    def batches(self, texts: Sequence) -> Iterator[tuple[list[int], BatchEncoding]]:
        lengths = [len(ids) for ids in self.tokenizer(list(texts), truncation=True).input_ids]
        order = sorted(range(len(texts)), key=lengths.__getitem__)
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            chosen = [texts[n] for n in batch]
            yield batch, self.tokenizer(chosen, padding=True, truncation=True, return_tensors="pt")

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        vectors = torch.zeros(len(texts), self.network.config.hidden_size)
        for batch, inputs in self.batches(texts):
            states = self.network(**inputs).last_hidden_state
            vectors[batch] = (states * inputs.attention_mask[..., None]).sum(1)
        return torch.nn.functional.normalize(vectors).numpy()


class Baseline:
    def __init__(self) -> None:
        self.bert = Model(AutoModel, "google-bert/bert-base-uncased")
        self.minilm = Model(AutoModel, MINILM.repo)
        self.t5 = Model(AutoModelForSeq2SeqLM, FLAN_T5.repo)
        self.reader = Model(AutoModelForQuestionAnswering, ROBERTA_SQUAD2.repo)

    @torch.inference_mode()
    def run(self, article: Article, watch: Stopwatch) -> list[str]:
        """The questions that have an answer."""
        with watch("summarise"):
            summaries = self._summarise(article)
        with watch("textrank"):
            sentences = [text for summary in summaries for text in summary]
            ranks = centrality(self.minilm.embed(sentences))
            top = [sentences[n] for n in np.argsort(-ranks)[:TOP_SENTENCES]]
        with watch("generate"):
            prompts = [(p.format(text), text) for text in top for p in PROMPTS]
            pairs = []
            for batch, inputs in self.t5.batches([prompt for prompt, _ in prompts]):
                written = self.t5.network.generate(**inputs, max_new_tokens=MAX_QUESTION_TOKENS)
                texts = self.t5.tokenizer.batch_decode(written, skip_special_tokens=True)
                pairs += [(text, prompts[n][1]) for n, text in zip(batch, texts, strict=True)]
        with watch("filter"):
            answered = []
            for batch, inputs in self.reader.batches(pairs):
                starts = self.reader.network(**inputs).start_logits.argmax(1)
                answered += [pairs[n][0] for n, start in zip(batch, starts, strict=True) if start]
        return answered

    def _summarise(self, article: Article) -> list[list[str]]:
        texts = [[sentence.text for sentence in p.sentences] for p in paragraphs(article)]
        vectors = self.bert.embed([text for paragraph in texts for text in paragraph])
        parts = np.split(vectors, np.cumsum([len(paragraph) for paragraph in texts])[:-1])
        return [
            [paragraph[n] for n in sorted(np.argsort(-part @ part.mean(0))[:SUMMARY_SENTENCES])]
            for paragraph, part in zip(texts, parts, strict=True)
        ]


if __name__ == "__main__":
    baseline = Baseline()
    for url in sys.argv[1:]:
        stages = Stopwatch()
        questions = baseline.run(reread(url), stages)
        print(len(questions), "questions;", {name: round(s, 1) for name, s in stages.items()})
