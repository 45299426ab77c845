"""TextRank (Mihalcea and Tarau, 2004) over sentence embeddings."""

from collections.abc import Sequence

import networkx
import numpy as np
from numpy.typing import ArrayLike

from autofaq.models.encoder import Floats
from autofaq.passages import Paragraph

# Each sentence votes for its nearest few, so that the graph grows in step with the article.
NEIGHBOURS = 12
_ROWS = 512


def textrank(paragraphs: Sequence[Paragraph], embeddings: ArrayLike) -> dict[Paragraph, Floats]:
    """The centrality of each paragraph's sentences, from an embedding for each in turn."""
    vectors = np.asarray(embeddings, np.float32)
    ranks = centrality(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
    ends = np.cumsum([len(paragraph.sentences) for paragraph in paragraphs], dtype=int)
    return dict(zip(paragraphs, np.split(ranks, ends)[:-1], strict=True))


def centrality(vectors: Floats) -> Floats:
    """How central each sentence is, as its place among them all: from near 0 to 1 for the best."""
    count = len(vectors)
    if count < 2:
        return np.ones(count, np.float32)
    graph = networkx.empty_graph(count)
    for first in range(0, count, _ROWS):
        for n, row in enumerate(vectors[first : first + _ROWS] @ vectors.T, first):
            row[n] = 0
            nearest = np.argpartition(-row, min(NEIGHBOURS, count - 1))[:NEIGHBOURS]
            graph.add_weighted_edges_from((n, int(m), float(row[m])) for m in nearest if row[m] > 0)
    ranks = networkx.pagerank(graph, max_iter=200)
    order = np.argsort([ranks[n] for n in range(count)], kind="stable")
    return ((order.argsort() + 1) / count).astype(np.float32)
