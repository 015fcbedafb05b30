"""An encoder reads the pair as one input, and one linear layer classifies its first token's state."""

import json
from typing import Any

from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from scoring.errors import ModelUnavailable
from scoring.lab.paraphrase.networks.network import Network
from scoring.model_folders import ModelFiles
from scoring.paraphrase.networks.inputs import TokenInputs
from scoring.paraphrase.networks.model import BERT, CONFIG_FILE, TOKENIZER_FILE

MAX_TOKENS = 256  # 75 words come near this only if they are gibberish
RESERVED_POSITIONS = 2  # RoBERTa counts from after its padding token


class Bert(Network):
    kind = BERT
    input_names = ("input_ids", "token_type_ids", "attention_mask")
    is_quantised = True

    def __init__(self, encoder: Any, tokenizer_json: str) -> None:
        super().__init__(TokenInputs(tokenizer_json), encoder.config.hidden_size)
        self.encoder = encoder
        self.tokenizer_json = tokenizer_json
        self.tells_texts_apart = getattr(encoder.config, "type_vocab_size", 0) > 1

    @classmethod
    def pretrained(cls, name: str) -> "Bert":
        logging.set_verbosity_error()  # it lists the unused layers of the encoder's first task
        logging.disable_progress_bar()
        try:
            tokenizer = Tokenizer.from_str(AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str())
            encoder = AutoModel.from_pretrained(name, dtype="float32", use_safetensors=True)
            if encoder.config.is_encoder_decoder or not tokenizer.num_special_tokens_to_add(is_pair=True):
                raise ValueError("it does not read a pair of texts as BERT does")
            if tokenizer.get_vocab_size() <= len(tokenizer.get_added_tokens_decoder()):
                raise ValueError("its tokenizer is missing")  # transformers makes up an empty one
            positions = getattr(encoder.config, "max_position_embeddings", MAX_TOKENS)
        except Exception as error:  # each download client and model has errors of its own
            reason = (str(error).strip() or repr(error)).splitlines()[0]
            raise ModelUnavailable(
                f"Could not load the encoder {name}: {reason}\n"
                "Name a BERT-like model on Hugging Face, or a folder with its safetensors weights and its "
                "tokenizer. The first use of a name needs the internet."
            ) from error
        tokenizer.no_padding()
        tokenizer.enable_truncation(min(MAX_TOKENS, positions - RESERVED_POSITIONS))
        return cls(encoder, tokenizer.to_str())

    @classmethod
    def described_by(cls, files: ModelFiles) -> "Bert":
        config = AutoConfig.for_model(**json.loads(files[CONFIG_FILE]))
        return cls(AutoModel.from_config(config), files[TOKENIZER_FILE].decode())

    def description_files(self) -> dict[str, bytes]:
        config = self.encoder.config.to_json_string()
        return {CONFIG_FILE: config.encode(), TOKENIZER_FILE: self.tokenizer_json.encode()}

    def forward(self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor) -> Tensor:
        types = {"token_type_ids": token_type_ids} if self.tells_texts_apart else {}
        states = self.encoder(input_ids=input_ids, attention_mask=attention_mask, **types).last_hidden_state
        return self.classify(states[:, 0])
