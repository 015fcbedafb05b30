"""Measures `match_points` on model-labelled answers, whole and with one point's sentences left out."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from scoring.errors import BadInput
from scoring.lab.relevance.pieces import Split, read_pieces, split_of
from scoring.relevance.points import match_points
from scoring.relevance.results import Prompt
from scoring.text.sentences import Sentence, split_sentences

LABELS_FILE = Path(__file__).parents[1] / "data" / "answered_points.toml"


@dataclass(frozen=True)
class LabelledAnswer:
    prompt: Prompt
    sentences: list[Sentence]
    on_topic: list[bool]
    answering: dict[str, set[int]]  # the sentences that answer each point


@dataclass(frozen=True)
class PointFigures:
    points: int
    wrongly_missing: int
    right_sentence: int
    missing_noticed: int  # of `points`, each tried with the sentences that answer it taken out


def read_labelled_answers(split: Split) -> list[LabelledAnswer]:
    pieces = defaultdict(list)
    for piece in read_pieces(split):
        pieces[piece.prompt_id].append(piece)
    answers = []
    for entry in tomllib.loads(LABELS_FILE.read_text(encoding="utf-8"))["answer"]:
        if split_of(entry["prompt"]) == split:
            piece = pieces[entry["prompt"]][entry["piece"]]
            sentences = split_sentences(piece.text)
            answering = {
                point: {
                    at for at, sentence in enumerate(sentences) if sentence.text.startswith(tuple(openings))
                }
                for point, openings in entry["points"].items()
            }
            if not all(answering.values()):
                raise BadInput(
                    f"A label for {entry['prompt']} in {LABELS_FILE} names no sentence. Correct it."
                )
            on_topic = [not piece.is_off(sentence.start, sentence.end) for sentence in sentences]
            answers.append(LabelledAnswer(piece.prompt, sentences, on_topic, answering))
    return answers


def evaluate_points(split: Split) -> PointFigures:
    total = wrongly_missing = right_sentence = missing_noticed = 0
    for answer in read_labelled_answers(split):
        points = list(answer.answering)
        for at, found in enumerate(match_points(points, answer.prompt, answer.sentences, answer.on_topic)):
            answering = answer.answering[found.text]
            kept = [index for index in range(len(answer.sentences)) if index not in answering]
            rest, usable = (
                [answer.sentences[index] for index in kept],
                [answer.on_topic[index] for index in kept],
            )
            total += 1
            wrongly_missing += found.sentence is None
            right_sentence += found.sentence in answering
            missing_noticed += match_points(points, answer.prompt, rest, usable)[at].sentence is None
    return PointFigures(total, wrongly_missing, right_sentence, missing_noticed)
