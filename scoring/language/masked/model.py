"""Runs distilroberta-base on one piece of text at a time, as int8 on ONNX Runtime."""

from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from scoring.downloads.cache import CachedModel
from scoring.downloads.sources import fetch_and_export
from scoring.text.onnx import open_shared_session

MASKED_REPOSITORY = "distilbert/distilroberta-base"
MODEL_FILE = "model.onnx"
TABLE_FILE = "words.npz"
ROWS_FILE = "rows.npy"
START, END, MASK = 0, 2, 50264
COMMON_TOKENS = 12_000  # tokens are numbered by frequency, and these hold nearly all of the probability
MAX_TOKENS = 126  # of a text that is read whole: well over the longest sentence that the splitter gives
CONTEXT_TOKENS = 7  # on each side of a gap; cost grows with it, and farther words seldom decide
FLUENCY_TURNS = 3
REMEMBERED_GAPS = 2_000  # 7 MB: several rules ask about one place, and an edit leaves most places alone
FURTHER_PIECE_COST = 2.5  # nats for each piece of a word after its first, which a single mask cannot score

Floats = NDArray[np.float32]

MASKED_MODEL = CachedModel(
    "distilroberta-base-int8-1",
    "the grammar model (330 MB)",
    partial(fetch_and_export, MASKED_REPOSITORY, f"{__package__}.export"),
)


def _unpack_rows(folder: Path) -> None:
    with np.load(MASKED_MODEL.path() / TABLE_FILE) as table:
        np.save(folder / ROWS_FILE, table["rows"])


MASKED_ROWS = CachedModel(  # as a file that workers can map and share
    f"{MASKED_MODEL.folder_name}-rows", "the grammar model's words", _unpack_rows, doing="Preparing"
)


@dataclass(frozen=True)
class Gap:
    """What the model expects at one place."""

    model: "MaskedModel"
    guess: Floats
    log_total: float
    space: str  # before the word

    def fit(self, word: str) -> float:
        """The log-probability that the word stands here."""
        first, *others = self._tokens(word)
        return self.model.logit(self.guess, first) - self.log_total - FURTHER_PIECE_COST * len(others)

    def pieces(self, word: str) -> int:
        return len(self._tokens(word))

    def _tokens(self, word: str) -> list[int]:
        return self.model.tokens((self.space if word[0].isalnum() else "") + word)


class MaskedModel:
    """Nothing is batched: dynamic int8 scales by the whole input, so texts would affect each other."""

    def __init__(self) -> None:
        folder = MASKED_MODEL.path()
        self._session = open_shared_session(MASKED_MODEL)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True  # a pupil's "<mask>" is only text
        with np.load(folder / TABLE_FILE) as table:
            self._scales, self._biases = table["scales"], table["biases"]
        self._rows = np.asarray(np.load(MASKED_ROWS.path() / ROWS_FILE, mmap_mode="r"))
        self._guess = lru_cache(REMEMBERED_GAPS)(self._run)

    def tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def gap(self, before: str, after: str) -> Gap:
        """The place between two texts: `gap("She ", " to school.").fit("goes")`."""
        left, right = self.tokens(before.rstrip())[-CONTEXT_TOKENS:], self.tokens(after)[:CONTEXT_TOKENS]
        guesses, log_totals = self._guess((START, *left, MASK, *right, END))
        return Gap(self, guesses[0], float(log_totals[0]), " " * before.endswith(" "))

    def fluency(self, text: str) -> float:
        """The mean log-probability of the text's tokens, each hidden in turn with every third other."""
        tokens = self.tokens(text)[:MAX_TOKENS]
        fits = []
        for turn in range(min(FLUENCY_TURNS, len(tokens))):
            hidden = [MASK if at % FLUENCY_TURNS == turn else token for at, token in enumerate(tokens)]
            guessed = zip(tokens[turn::FLUENCY_TURNS], *self._run((START, *hidden, END)), strict=True)
            fits += [min(self.logit(guess, token) - total, 0.0) for token, guess, total in guessed]
        return float(np.mean(fits)) if fits else 0.0

    def logit(self, guess: Floats, token: int) -> float:
        return float(self._rows[token] @ guess * self._scales[token] + self._biases[token])

    def _run(self, tokens: tuple[int, ...]) -> tuple[Floats, Floats]:
        """For each mask, the model's guess and the logarithm of what its scores add up to."""
        ids = np.array(tokens, dtype=np.int64)
        inputs = {"vectors": self._rows[ids] * self._scales[ids, None], "places": np.flatnonzero(ids == MASK)}
        guesses, common = self._session.run(["guesses", "common"], inputs)
        top = common.max(axis=1)
        return guesses, top + np.log(np.exp(common - top[:, None]).sum(axis=1))


@cache
def load_masked_model() -> MaskedModel:
    return MaskedModel()
