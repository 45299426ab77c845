"""Fit the summariser's last two outputs on the vectors that its int8 encoder gives.

This needs no backward pass, so it takes minutes to learn from thousands of ratings.
"""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from sklearn.linear_model import LogisticRegression, Ridge

from autofaq.models.embedder import WIDTH, Embedder
from autofaq.models.store import MINILM, converted
from autofaq.models.summariser import Summariser
from eval import labels
from eval.labels import Rows


def train(rated: Rows, adapter: Path) -> None:
    """`promise` is whether an answer from a sentence, and most of its questions, were rated good.
    `meaning` is the embedding that the plain model gives the sentence alone."""
    paragraphs = [labels.as_read(*each) for each in rated]
    features = Summariser(converted(MINILM, adapter)).features(paragraphs)
    starts = [each[row["start"]] for each, (_, row) in zip(features, rated, strict=True)]
    good = [labels.went_well(row) for _, row in rated]
    promise = LogisticRegression(alpha=30, max_iter=500).fit(starts, good)

    texts = [sentence.text for paragraph in paragraphs[::4] for sentence in paragraph.sentences]
    embeddings = Embedder(converted(MINILM)).embed(texts)
    meaning = Ridge().fit(np.vstack(features[::4])[:, :WIDTH], embeddings)

    tensors = load_file(adapter)
    for name, fit in (("promise", promise), ("meaning", meaning)):
        tensors[f"{name}.weight"] = np.ascontiguousarray(fit.coef_, np.float16)
        tensors[f"{name}.bias"] = fit.intercept_.astype(np.float16)
    save_file(tensors, adapter)
