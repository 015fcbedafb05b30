"""One BiLSTM reads each text's word vectors; the two readings are pooled, combined and classified."""

import json

import torch
from torch import Tensor, nn

from scoring.lab.paraphrase.networks.network import Network
from scoring.model_folders import ModelFiles
from scoring.paraphrase.networks.inputs import WordInputs
from scoring.paraphrase.networks.model import CONFIG_FILE, SIAMESE, word_inputs

HIDDEN = 128  # in each direction


class Siamese(Network):
    kind = SIAMESE
    input_names = ("source", "paraphrase")

    def __init__(self, inputs: WordInputs, hidden: int = HIDDEN) -> None:
        super().__init__(inputs, 2 * hidden)
        self.config = {"hidden": hidden, "word_vectors": inputs.fingerprint}
        # Two plain LSTMs on padded texts are quicker on a CPU than a two-way one on packed texts.
        self.forwards = nn.LSTM(inputs.width, hidden, batch_first=True)
        self.backwards = nn.LSTM(inputs.width, hidden, batch_first=True)
        self.combine = nn.Linear(2 * 4 * hidden, 2 * hidden)

    @classmethod
    def described_by(cls, files: ModelFiles) -> "Siamese":
        return cls(word_inputs(files), json.loads(files[CONFIG_FILE])["hidden"])

    def description_files(self) -> dict[str, bytes]:
        return {CONFIG_FILE: json.dumps(self.config).encode()}

    def forward(self, source: Tensor, paraphrase: Tensor) -> Tensor:
        first, second = self._read(source), self._read(paraphrase)
        # Only how the readings differ: given the readings themselves, it would learn the sources by heart.
        differences = torch.cat([(first - second).relu(), (second - first).relu()], dim=1)
        return self.classify(self.combine(differences).relu())

    def _read(self, vectors: Tensor) -> Tensor:
        """The largest and the mean of the states. Padding is rows of zeros after the words."""
        is_word = vectors.abs().sum(dim=2, keepdim=True) > 0
        lengths = is_word.long().sum(dim=1, keepdim=True)
        mirrored = (lengths - is_word.long().cumsum(dim=1)).expand_as(vectors)
        states = torch.cat([self.forwards(vectors)[0], self.backwards(vectors.gather(1, mirrored))[0]], dim=2)
        largest = states.masked_fill(~is_word, -1).amax(dim=1)
        return torch.cat([largest, (states * is_word).sum(dim=1) / lengths[:, 0].clamp(min=1)], dim=1)
