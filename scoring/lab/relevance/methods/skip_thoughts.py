"""Skip-Thoughts (Kiros et al. 2015): from a sentence's vector, two decoders write its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from scoring.errors import BadInput
from scoring.lab.relevance.methods.corpus import Corpus
from scoring.relevance.methods.skip_thoughts import GruWeights, word_inputs, word_space

BATCH_SIZE = 64  # half the paper's: in a short run, more steps count for more
LEARNING_RATE = 2e-3
MAX_GRADIENT_NORM = 10.0  # the paper's
MOST_WORDS = 30  # of a sentence; the paper's
OUTPUT_WORDS = 10_000  # the decoders write any rarer word as "unknown"
OUTPUT_CLUSTERS = (500, 2_500)  # an adaptive softmax; a full one would take most of the time
END, UNKNOWN = 0, 1  # output classes; the words follow, the commonest first


@dataclass(frozen=True)
class Trained:
    weights: GruWeights
    losses: list[float]  # of each step, in nats a word


@dataclass(frozen=True)
class Batch:
    """Padded sentences, time first. Padding is quicker on a CPU than torch's packed sequences."""

    inputs: Tensor  # a start mark of zeros, then each word's vector
    targets: Tensor  # the class of the word that follows each input
    lengths: Tensor  # in words


class Network(nn.Module):
    def __init__(self, dimensions: int, hidden: int) -> None:
        super().__init__()
        self.encoder = nn.GRU(dimensions, hidden)
        self.decoders = nn.ModuleList(nn.GRU(dimensions, hidden) for _ in ("before", "after"))
        self.conditions = nn.ModuleList(nn.Linear(hidden, dimensions) for _ in ("before", "after"))
        self.output = nn.AdaptiveLogSoftmaxWithLoss(hidden, OUTPUT_WORDS, OUTPUT_CLUSTERS, 2, head_bias=True)

    def encode(self, batch: Batch) -> Tensor:
        return self.encoder(batch.inputs[1:])[0][batch.lengths - 1, torch.arange(len(batch.lengths))]

    def forward(self, sentences: Batch, before: Batch, after: Batch) -> Tensor:
        thoughts = self.encode(sentences)
        states, targets = [], []
        for decoder, condition, batch in zip(self.decoders, self.conditions, (before, after), strict=True):
            # The thought starts the decoder and reaches its gates at every step.
            decoded = decoder(batch.inputs + condition(thoughts), thoughts[None])[0]
            unpadded = torch.arange(len(decoded))[:, None] <= batch.lengths
            states.append(decoded[unpadded])
            targets.append(batch.targets[unpadded])
        return self.output(torch.cat(states), torch.cat(targets)).loss

    def encoder_weights(self) -> GruWeights:
        names = ("weight_ih_l0", "bias_ih_l0", "weight_hh_l0", "bias_hh_l0")
        return GruWeights(*(self.encoder.get_parameter(name).detach().numpy().copy() for name in names))


class Batcher:
    def __init__(self, corpus: Corpus) -> None:
        space = word_space()
        commonest = np.argsort(-np.bincount(corpus.tokens), kind="stable")
        known = space.known([corpus.words[number] for number in commonest])
        number_of = {word: number for number, word in enumerate(known, UNKNOWN + 1)}
        self._numbers = torch.tensor([number_of.get(word, UNKNOWN) for word in corpus.words])
        self._inputs = nn.functional.pad(torch.from_numpy(word_inputs(space, known)), (0, 0, UNKNOWN + 1, 0))
        self._corpus = corpus
        self.dimensions = self._inputs.shape[1]

    def __call__(self, indices: NDArray[np.int64]) -> Batch:
        starts, ends = self._corpus.starts[indices], self._corpus.starts[indices + 1]
        sentences = [
            self._numbers[self._corpus.tokens[start:end][:MOST_WORDS]]
            for start, end in zip(starts, ends, strict=True)
        ]
        words = nn.functional.pad(pad_sequence(sentences, padding_value=END), (0, 0, 1, 1), value=END)
        targets = words[1:].masked_fill(words[1:] >= OUTPUT_WORDS, UNKNOWN)
        return Batch(self._inputs[words[:-1]], targets, torch.tensor(list(map(len, sentences))))


def train_skip_thoughts(
    corpus: Corpus, steps: int, hidden: int, file_shares: Sequence[float] | None = None, seed: int = 0
) -> Trained:
    middles = _middles(corpus)
    shares = corpus.sentence_shares(file_shares)[middles]
    drawn = np.random.default_rng(seed).choice(middles, (steps, BATCH_SIZE), p=shares / shares.sum())
    batcher = Batcher(corpus)
    torch.manual_seed(seed)
    network = Network(batcher.dimensions, hidden)
    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.1, total_iters=steps)
    losses = []
    for indices in (progress := tqdm(drawn, desc="Training", unit=" steps", disable=None)):
        loss = network(batcher(indices), batcher(indices - 1), batcher(indices + 1))
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), MAX_GRADIENT_NORM)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        progress.set_postfix_str(f"loss {losses[-1]:.2f}", refresh=False)
    return Trained(network.encoder_weights(), losses)


def _middles(corpus: Corpus) -> NDArray[np.int64]:
    """The sentences with a neighbour on each side, in the same document."""
    filled = np.diff(corpus.starts) > 0
    usable = (corpus.documents[:-2] == corpus.documents[2:]) & filled[:-2] & filled[1:-1] & filled[2:]
    if not usable.any():
        raise BadInput("No document has three sentences in a row. Training needs running text.")
    return np.flatnonzero(usable) + 1
