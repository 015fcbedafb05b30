"""Vectors as bytes, bit for bit."""

import numpy as np

from scoring.notes import Codec

FLOAT = np.dtype("<f4")
VECTOR = Codec(lambda vector: np.asarray(vector, FLOAT).tobytes(), lambda note: np.frombuffer(note, FLOAT))
