"""The sentence model: a recurrent network whose sentences also consult each other over their similarities.

A first reading guesses which sentences belong. Each later one asks how like those a sentence is,
so the sentences of a tangent cannot vouch for each other.
"""

import torch
from torch import Tensor, nn

HIDDEN = 48
GATES = 3  # ways of choosing which other sentences count
READINGS = 2  # after the first
SHARPNESS = 6.0  # between the mean and the maximum of the similarities
DROPOUT = 0.15
REACHES = 4
PROSE_SAY = 0.5
PROSE_FROM_SENTENCES = (8, 16)  # their say grows from nothing to that over these lengths


class Consultation(nn.Module):
    def __init__(self, kinds: int) -> None:
        super().__init__()
        self.gates = nn.Linear(HIDDEN, GATES)
        self.mix = nn.Sequential(
            nn.Linear(2 * HIDDEN + REACHES * kinds * GATES, HIDDEN), nn.ReLU(), nn.Dropout(DROPOUT)
        )
        self.reader = nn.GRU(HIDDEN, HIDDEN // 2, batch_first=True, bidirectional=True)

    def forward(self, state: Tensor, kernels: Tensor, reaches: Tensor) -> Tensor:
        batch, count = state.shape[0], state.shape[1]
        gates = torch.sigmoid(self.gates(state))
        heard = (kernels @ gates).reshape(batch, count, REACHES, -1, GATES)
        total = (reaches @ gates).reshape(batch, count, REACHES, 1, GATES)
        likeness = torch.log((heard + 0.05) / (total + 0.05)).reshape(batch, count, -1)
        whole = state.mean(dim=1, keepdim=True).expand_as(state)
        mixed = self.mix(torch.cat([state, whole, likeness - 1], dim=2))
        return state + mixed + self.reader(mixed)[0]


class SentenceNetwork(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, mean: Tensor, spread: Tensor, kinds: int) -> None:
        super().__init__()
        self.register_buffer("mean", mean)
        self.register_buffer("spread", spread)
        self.first = nn.Sequential(
            nn.Dropout(0.05), nn.Linear(len(mean), HIDDEN), nn.ReLU(), nn.Dropout(DROPOUT)
        )
        self.readings = nn.ModuleList(Consultation(kinds) for _ in range(READINGS))
        self.out = nn.Linear(HIDDEN, 1)

    def forward(self, sentences: Tensor, kernels: Tensor, reaches: Tensor) -> Tensor:
        """The log-odds that each sentence is off topic: essay × sentence."""
        state = self.first(((sentences - self.mean) / self.spread).clamp(-5, 5))
        for reading in self.readings:
            state = reading(state, kernels, reaches)
        return self.out(state)[:, :, 0]


def kernels_of(pairs: Tensor) -> tuple[Tensor, Tensor]:
    """Similarities weighted by reach: all other sentences, the distant ones, just before, just after."""
    batch, count = pairs.shape[0], pairs.shape[2]
    position = torch.arange(count, dtype=torch.float32)
    offset = position[None, :] - position[:, None]
    nearness = torch.exp(-0.7 * (offset.abs() - 1))
    reaches = torch.stack(
        [(offset != 0).float(), (offset.abs() > 2).float(), (offset < 0) * nearness, (offset > 0) * nearness],
        1,
    )
    sharpened = torch.exp(SHARPNESS * pairs.clamp(max=0.7)).transpose(1, 2)
    kernels = sharpened[:, :, None] * reaches[None, :, :, None]
    return kernels.reshape(batch, -1, count), reaches.reshape(-1, count)


class Ensemble(nn.Module):
    """What ships. Networks that saw only long prose are sharper on long essays, and get a say in those."""

    def __init__(self, networks: list[SentenceNetwork], prose_networks: list[SentenceNetwork]) -> None:
        super().__init__()
        self.networks, self.prose_networks = nn.ModuleList(networks), nn.ModuleList(prose_networks)

    def forward(self, sentences: Tensor, pairs: Tensor) -> Tensor:
        kernels, reaches = kernels_of(pairs)
        general, prose = (
            torch.stack([network(sentences, kernels, reaches) for network in group]).mean(dim=0)
            for group in (self.networks, self.prose_networks)
        )
        shortest, longest = PROSE_FROM_SENTENCES
        count = torch.ones_like(general).sum(dim=1, keepdim=True)
        say = PROSE_SAY * ((count - shortest) / (longest - shortest)).clamp(0, 1)
        return (1 - say) * general + say * prose
