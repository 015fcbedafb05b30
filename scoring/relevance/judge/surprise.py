"""What the language model makes of a suspect.

Evidence is likelier after the prompt and its claim than it is alone, and it makes what follows likelier.
A tangent does neither: the text reads on better without it.
"""

import json
from dataclasses import dataclass

import numpy as np

from scoring.notes import Codec, noted
from scoring.relevance.judge.language_model.model import Branches, Tokens, load_language_model
from scoring.relevance.judge.reading import Reading
from scoring.text.encoder import Vectors

# Each token costs about 2 ms, and the suspect is read three times and what follows it twice.
QUESTION_TOKENS, BEFORE_TOKENS, SUSPECT_TOKENS, AFTER_TOKENS = 36, 70, 48, 24
SENTENCES = 8  # enough to fill any of those
REMEMBERED_WINDOWS = 4096  # a lesson's drafts, so a second check reads only where the text has changed


@dataclass(frozen=True)
class Window:
    question: Tokens
    before: Tokens
    suspect: Tokens
    after: Tokens


@dataclass(frozen=True)
class Likelihoods:
    """Log-probabilities, one for each token."""

    in_place: Vectors  # of the suspect
    after_question: Vectors
    alone: Vectors
    going_on: Vectors  # of what follows it
    going_on_without: Vectors
    state: Vectors  # not those: the model's mean state as it reads the suspect in place


_LIKELIHOODS = Codec(
    lambda found: json.dumps([vector.tolist() for vector in vars(found).values()]).encode(),
    lambda note: Likelihoods(*(np.array(numbers, np.float32) for numbers in json.loads(note))),
)


def window_of(reading: Reading, run: range) -> Window:
    encode, texts = load_language_model().encode_sentences, reading.texts
    return Window(
        encode([reading.subject.question])[-QUESTION_TOKENS:],
        encode(texts[: run.start][-SENTENCES:])[-BEFORE_TOKENS:],
        encode(texts[run.start : run.stop][:SENTENCES])[:SUSPECT_TOKENS],
        encode(texts[run.stop :][: SENTENCES // 2])[:AFTER_TOKENS],
    )


@noted(_LIKELIHOODS, REMEMBERED_WINDOWS)
def read_window(window: Window) -> Likelihoods:
    model, tree = load_language_model(), Branches()
    question = tree.add(window.question + model.encode("\n\n"))
    before = tree.add(window.before, question) or question
    in_place = tree.add(window.suspect, before)
    going_on, going_on_without = tree.add(window.after, in_place), tree.add(window.after, before)
    omission = model.encode(" [...]")  # so that the suspect is not taken for the start of a text
    after_question = tree.add(window.suspect, tree.add(omission, question))
    alone = tree.add(window.suspect, tree.add(omission))
    found, states = model.read(tree, [in_place, after_question, alone, going_on, going_on_without])
    found.append(states[in_place].mean(axis=0))
    return Likelihoods(*found)


def surprise_features(found: Likelihoods) -> dict[str, float]:
    gains = {
        "essay": found.in_place - found.alone,
        "question": found.after_question - found.alone,
        "next": found.going_on - found.going_on_without,
    }
    return {
        f"{name}_{side}": float(np.maximum(sign * gain, 0).sum() / np.sqrt(len(gain) + 1))
        for name, gain in gains.items()
        for side, sign in (("gain", 1), ("loss", -1))
    }
