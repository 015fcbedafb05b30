"""Everything that set-up fetches. `python -m scoring.downloads.catalogue` fetches what is missing."""

import sys

from scoring.downloads.torch_setup import offer_torch
from scoring.errors import ScoringError
from scoring.language.masked.model import MASKED_MODEL, MASKED_ROWS
from scoring.paraphrase.nli.larger import LARGER_NLI_MODEL
from scoring.paraphrase.nli.model import NLI_MODEL
from scoring.relevance.judge.language_model.model import LANGUAGE_MODEL
from scoring.relevance.vocabulary import VOCABULARY_VECTORS
from scoring.relevance.word_lists.matching import GLOSSARY_VECTORS
from scoring.text.encoder import ENCODER
from scoring.text.encoder import MODEL_FILE as ENCODER_FILE
from scoring.text.onnx import packed
from scoring.text.pipeline import SPACY_PIPELINE
from scoring.text.vectors import chosen_word_vectors

REQUIRED_MODELS = (
    ENCODER,
    SPACY_PIPELINE,
    VOCABULARY_VECTORS,
    GLOSSARY_VECTORS,
    NLI_MODEL,
    LARGER_NLI_MODEL,
    MASKED_MODEL,
    MASKED_ROWS,
    LANGUAGE_MODEL,
)

if __name__ == "__main__":
    try:
        networks = map(packed, (NLI_MODEL, LARGER_NLI_MODEL, MASKED_MODEL, LANGUAGE_MODEL))
        for model in (*REQUIRED_MODELS, chosen_word_vectors(), packed(ENCODER, ENCODER_FILE), *networks):
            model.path()
    except ScoringError as error:
        sys.exit(str(error))
    offer_torch()
