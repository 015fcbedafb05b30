"""The paper's cohesion indices: how well the two texts hold together when they are read as one."""

import numpy as np

from scoring.paraphrase.features.alignment import alignment_features
from scoring.paraphrase.features.sentence import Features, Sentence, share, unit

CHAIN_COSINE = 0.55  # words this close continue one lexical chain


def cohesion_indices(source: Sentence, paraphrase: Sentence) -> Features:
    first, second = source.content_vectors, paraphrase.content_vectors
    joined = source.content + paraphrase.content
    links = _word_links(source, paraphrase)
    content_links = links[np.array(source.is_content, dtype=bool)][
        :, np.array(paraphrase.is_content, dtype=bool)
    ]
    chained = content_links >= CHAIN_COSINE
    new_words = content_links[:, content_links.max(axis=0, initial=0) < 1]
    indices = {
        "cosine": float(unit(first.sum(axis=0)) @ unit(second.sum(axis=0))),
        "variety": share(len(set(joined)), len(joined)),
        "chains_continued": share(chained.any(axis=1).sum(), len(first)),
        "chains_given": share(chained.any(axis=0).sum(), len(second)),
        "new_word_links": share(new_words.max(axis=0, initial=0).sum(), new_words.shape[1]),
        **{f"words.{name}": value for name, value in alignment_features(links).items()},
        **{f"content.{name}": value for name, value in alignment_features(content_links).items()},
    }
    return {f"cohesion.{name}": value for name, value in indices.items()}


def _word_links(source: Sentence, paraphrase: Sentence) -> np.ndarray:
    same = np.array(source.lemmas, dtype=str)[:, None] == np.array(paraphrase.lemmas, dtype=str)
    return np.where(same, 1, np.minimum(source.vectors @ paraphrase.vectors.T, 0.99))
