"""Serves either network on ONNX Runtime."""

import json
from typing import TYPE_CHECKING

from scoring.errors import ModelUnavailable
from scoring.model_folders import ModelFiles
from scoring.paraphrase.model import Prediction
from scoring.paraphrase.networks.inputs import ReadPair, TokenInputs, WordInputs
from scoring.paraphrase.networks.outputs import prediction_of
from scoring.text.onnx import open_session
from scoring.text.vectors import SETTING

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

    from scoring.paraphrase.evidence import Evidence

SIAMESE, BERT = "siamese", "bert"
GRAPH_FILE = "network.onnx"
WEIGHTS_FILE = "weights.safetensors"  # only for fine-tuning
CONFIG_FILE = "config.json"
TOKENIZER_FILE = "tokenizer.json"


class NetworkModel:
    def __init__(self, session: "InferenceSession", read_pair: ReadPair, version: str) -> None:
        self._session = session
        self._read_pair = read_pair
        self._input_names = [each.name for each in session.get_inputs()]
        self.version = version

    def predict(self, evidence: "Evidence") -> Prediction:
        return self.predict_texts(evidence.source_text, evidence.paraphrase_text)

    def predict_texts(self, source: str, paraphrase: str) -> Prediction:
        # Never a batch: dynamic int8 scales by the whole input, so pairs would affect each other.
        inputs = self._read_pair(source, paraphrase)
        (logits,) = self._session.run(None, {name: inputs[name][None] for name in self._input_names})
        return prediction_of(logits[0])


def load(files: ModelFiles, version: str) -> NetworkModel:
    read_pair = word_inputs(files) if files.kind == SIAMESE else TokenInputs(files[TOKENIZER_FILE].decode())
    return NetworkModel(open_session(files.path(GRAPH_FILE)), read_pair, version)


def word_inputs(files: ModelFiles) -> WordInputs:
    inputs = WordInputs()
    if inputs.fingerprint != json.loads(files[CONFIG_FILE])["word_vectors"]:
        raise ModelUnavailable(
            f"The model in {files.folder} was trained with other word vectors. "
            f"Set {SETTING} as it was then, or train the model again."
        )
    return inputs
