"""Runs the language model, as int8 on ONNX Runtime."""

import re
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from tokenizers import Tokenizer

from documents.words import fold
from scoring.downloads.cache import CachedModel
from scoring.downloads.sources import fetch_and_export
from scoring.text.encoder import Vectors
from scoring.text.onnx import open_shared_session

REPOSITORY = "HuggingFaceTB/SmolLM2-135M"
MODEL_FILE = "model.onnx"
MAX_POSITIONS = 512
START = 0  # the token that opens a document
HIDDEN = -1e9
SPACE = "Ġ"  # as the tokenizer writes it

Tokens = tuple[int, ...]

_ANONYMISED = re.compile(r"@[a-z]+\d+|generic_\w+")
_WORD = re.compile(r"(?<![\w'])(?:[a-z]{2,}|i)\b")
_FIRST_LETTER = re.compile(r"^\W*[a-z]")

LANGUAGE_MODEL = CachedModel(
    "SmolLM2-135M-int8-2",
    "the language model (270 MB)",
    partial(fetch_and_export, REPOSITORY, f"{__package__}.export"),
)


class Branches:
    """Texts that begin alike, as a tree, so that what they share is read once."""

    def __init__(self) -> None:
        self.tokens, self.parents = [START], [0]

    def add(self, tokens: Sequence[int], after: Sequence[int] = (0,)) -> range:
        """Goes on from the last of the places `after`, and returns the places of the new tokens."""
        places = range(len(self.tokens), len(self.tokens) + len(tokens))
        self.tokens += tokens
        self.parents += [after[-1], *places][: len(tokens)]
        return places


class LanguageModel:
    def __init__(self) -> None:
        folder = LANGUAGE_MODEL.path()
        self._session = open_shared_session(LANGUAGE_MODEL)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def encode(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text).ids)

    def encode_sentences(self, sentences: Sequence[str]) -> Tokens:
        """With the capitals that such words usually have, whatever the pupil typed."""
        plain = (_ANONYMISED.sub("sam", fold(text)).replace("\ufffd", "'") for text in sentences)
        cased = (_FIRST_LETTER.sub(lambda m: m[0].upper(), _WORD.sub(self._usual, text)) for text in plain)
        return tuple(token for text in cased for token in self.encode(f" {text}"))

    def read(self, branches: Branches, asked: Sequence[range]) -> tuple[list[Vectors], Vectors]:
        """The log-probabilities of the tokens at these places, and the model's state at every place."""
        count = len(branches.tokens)
        mask, positions = np.full((count, count), HIDDEN, np.float32), np.zeros(count, np.int64)
        for at, parent in enumerate(branches.parents):
            mask[at], positions[at] = mask[parent], positions[parent] + (at > 0)
            mask[at, at] = 0
        tokens, places = np.array(branches.tokens, np.int64), [at for each in asked for at in each]
        inputs = {
            "tokens": tokens[None],
            "positions": positions[None],
            "mask": mask,
            "at": np.array(branches.parents, np.int64)[places],
            "targets": tokens[places][None, :, None],
        }
        every, states = self._session.run(None, inputs)
        return np.split(every.ravel(), np.cumsum([len(each) for each in asked[:-1]], dtype=int)), states[0]

    def _usual(self, word: re.Match[str]) -> str:
        # The tokenizer numbers its tokens from the commonest up.
        small, capital = (
            self._tokenizer.token_to_id(SPACE + form) for form in (word[0], word[0].capitalize())
        )
        return word[0].capitalize() if capital is not None and (small is None or capital < small) else word[0]


@cache
def load_language_model() -> LanguageModel:
    return LanguageModel()
