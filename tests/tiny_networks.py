"""Real networks that are small enough to train in seconds."""

from collections import Counter

from documents.words import words
from scoring.lab.paraphrase.labelled import CORPUS_FILES, read_labelled_files
from scoring.lab.paraphrase.networks.settings import NetworkSettings
from scoring.lab.paraphrase.networks.training import train_network

TRAINING_PAIRS = [pair for pair in read_labelled_files(CORPUS_FILES[:1]) if not pair.is_test][:200]


def tiny_siamese(folder, pairs=TRAINING_PAIRS, epochs=4, seed=0):
    """Trains a `siamese` model into the folder, on teenagers' pairs unless others are given."""
    train_network(pairs, folder, NetworkSettings("siamese", epochs=epochs, seed=seed))
    return folder


def tiny_encoder(folder):
    """An untrained BERT of one narrow layer, with a tokenizer, for `--encoder`."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    counts = Counter(word for pair in TRAINING_PAIRS for word in words(pair.source))
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *counts]
    BertTokenizer({token: number for number, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=128,
        initializer_range=0.3,  # wide, so that even untrained its first token shows what it read
    )
    BertModel(config).save_pretrained(folder)
    return folder
