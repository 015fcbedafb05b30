"""A trainable network to and from a model folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors.torch

from scoring.lab.paraphrase.networks.export import export_graph
from scoring.lab.paraphrase.networks.network import Network
from scoring.lab.paraphrase.networks.siamese import Siamese
from scoring.model_folders import ModelFiles, save_model
from scoring.paraphrase.networks.model import GRAPH_FILE, SIAMESE, WEIGHTS_FILE


def save_network(network: Network, folder: Path, training: Mapping[str, Any]) -> None:
    # Half precision halves the folder, and its rounding is smaller than the serving graph's.
    weights = {
        name: (each.half() if each.is_floating_point() else each).contiguous()
        for name, each in network.state_dict().items()
    }
    graph = export_graph(network, network.is_quantised)
    files = {GRAPH_FILE: graph, WEIGHTS_FILE: safetensors.torch.save(weights)}
    save_model(folder, network.kind, files | network.description_files(), training)


def load_network(files: ModelFiles) -> Network:
    network: Network
    if files.kind == SIAMESE:
        network = Siamese.described_by(files)
    else:
        from scoring.lab.paraphrase.networks.bert import Bert  # transformers takes seconds to import

        network = Bert.described_by(files)
    network.load_state_dict(safetensors.torch.load_file(files.path(WEIGHTS_FILE)))
    return network.eval()
