"""The `siamese` and `bert` models in torch, for training and export."""
