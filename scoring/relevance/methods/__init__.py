"""Ways to score one sentence against a prompt: those of Rei & Cummins 2016, and `encoder`.

Importing this package loads no model library.
"""

from functools import cache
from typing import TYPE_CHECKING

from scoring.errors import BadInput

if TYPE_CHECKING:
    from scoring.relevance.methods.base import Method

METHOD_NAMES = (
    "random",
    "majority",
    "tfidf",
    "word2vec",
    "idf-embeddings",
    "skip-thoughts",
    "weighted-embeddings",
    "combination",
    "encoder",
)
DEFAULT_METHOD = "encoder"


@cache
def load_method(name: str) -> "Method":
    from scoring.relevance.methods import baselines, embeddings, tfidf
    from scoring.relevance.methods.word_table import chosen_word_table
    from scoring.text.vectors import load_word_vectors

    match name:
        case "random":
            return baselines.RandomScores()
        case "majority":
            return baselines.Majority()
        case "tfidf":
            return tfidf.TfIdf(chosen_word_table())
        case "word2vec" | "idf-embeddings" | "weighted-embeddings":
            table = chosen_word_table()
            scales = {"idf-embeddings": table.idf, "weighted-embeddings": table.weight}
            return embeddings.SummedVectors(load_word_vectors(), table, scales.get(name, lambda word: 1.0))
        case "combination":
            return embeddings.Combination(load_method("tfidf"), load_method("weighted-embeddings"))
        case "skip-thoughts":
            from scoring.relevance.methods.skip_thoughts import load_skip_thoughts

            return load_skip_thoughts()
        case "encoder":
            from scoring.relevance.methods.encoder import EncoderMethod

            return EncoderMethod()
    raise BadInput(f"There is no method called {name!r}. Choose one of: {', '.join(METHOD_NAMES)}.")
