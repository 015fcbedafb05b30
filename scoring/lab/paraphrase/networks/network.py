"""What training needs of a network."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from scoring.paraphrase.networks.inputs import Inputs, ReadPair
from scoring.paraphrase.networks.outputs import POINTS
from scoring.paraphrase.results import DIMENSIONS

DROPOUT = 0.2  # the paper's, for BERT


class Network(nn.Module):
    """`forward` takes padded inputs by name, and gives logits: pairs x dimensions x points."""

    kind: str
    input_names: tuple[str, ...]
    is_quantised = False

    def __init__(self, read_pair: ReadPair, summary_width: int) -> None:
        super().__init__()
        self.read_pair = read_pair
        self.dropout = nn.Dropout(DROPOUT)
        self.head = nn.Linear(summary_width, len(DIMENSIONS) * len(POINTS))

    def classify(self, summaries: Tensor) -> Tensor:
        return self.head(self.dropout(summaries)).view(-1, len(DIMENSIONS), len(POINTS))

    def batch(self, pairs: Sequence[Inputs]) -> dict[str, Tensor]:
        return {
            name: pad_sequence([torch.from_numpy(pair[name]) for pair in pairs], batch_first=True).to(
                self.head.weight.device
            )
            for name in self.input_names
        }

    def description_files(self) -> dict[str, bytes]:
        """All that it takes, beside the weights, to build this network again."""
        raise NotImplementedError
