"""The paper's `siamese` and `bert` models. `model`, `inputs` and `outputs` serve them, without torch."""
