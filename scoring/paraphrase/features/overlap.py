"""Word-level Levenshtein distance, and the overlap of words, parts of speech and sentence frames."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from rapidfuzz.distance import LCSseq, Levenshtein, Prefix

from scoring.paraphrase.features.sentence import Features, Sentence, share

WORD_CLASSES = {
    "nouns": ("NOUN", "PROPN"),
    "verbs": ("VERB",),
    "modifiers": ("ADJ", "ADV"),
    "numbers": ("NUM",),
}
STEM_LETTERS = 5  # joins "evaporate" and "evaporation"
_BROAD_TAGS = {"PROPN": "NOUN", "PRON": "NOUN", "AUX": "VERB", "NUM": "ADJ"}
_MINOR_RELATIONS = frozenset("det amod compound nummod poss case advmod aux prt quantmod predet".split())

View = Callable[[Sentence], Sequence[Hashable]]

SEQUENCES: dict[str, View] = {
    "words": lambda text: text.words,
    "lemmas": lambda text: text.lemmas,
    "content": lambda text: text.content,
    "tags": lambda text: [token.pos_ for token in text.tokens],
    "fine_tags": lambda text: [token.tag_ for token in text.tokens],
    "relations": lambda text: [token.dep_ for token in text.tokens],
    "frame": lambda text: [token.dep_ for token in text.tokens if token.dep_ not in _MINOR_RELATIONS],
    "main_clause": lambda text: [token.dep_ for token in text.tokens if token.head.dep_ == "ROOT"],
    "broad_tags": lambda text: [
        _BROAD_TAGS.get(token.pos_, token.pos_) for token in text.tokens if token.dep_ not in _MINOR_RELATIONS
    ],
    "skeleton": lambda text: [
        "_" if content else word for word, content in zip(text.words, text.is_content, strict=True)
    ],
}
BAGS: dict[str, View] = {
    "words": lambda text: text.words,
    "content": lambda text: text.content,
    "stems": lambda text: list({lemma[:STEM_LETTERS] for lemma in text.content}),
    "function_words": lambda text: [word for word in SEQUENCES["skeleton"](text) if word != "_"],
    "word_pairs": lambda text: _runs(text.lemmas, 2),
    "word_triples": lambda text: _runs(text.lemmas, 3),
    "letter_runs": lambda text: _runs(" ".join(text.content), 4),
    "tags": SEQUENCES["tags"],
    "tag_triples": lambda text: _runs(["^", *SEQUENCES["tags"](text), "$"], 3),
    "arcs": lambda text: [(token.head.pos_, token.dep_, token.i < token.head.i) for token in text.tokens],
    "roles": lambda text: [
        (lemma, token.dep_)
        for lemma, token, content in zip(text.lemmas, text.tokens, text.is_content, strict=True)
        if content
    ],
}


def overlap_features(source: Sentence, paraphrase: Sentence) -> Features:
    features: Features = {"levenshtein.edits": Levenshtein.distance(source.words, paraphrase.words)}
    for name, view in SEQUENCES.items():
        first, second = view(source), view(paraphrase)
        common = LCSseq.similarity(first, second)
        features[f"levenshtein.{name}"] = Levenshtein.normalized_distance(first, second)
        features[f"overlap.{name}.in_order"] = share(common, min(len(first), len(second)))
        features[f"overlap.{name}.same_start"] = share(Prefix.similarity(first, second), len(first))
    for name, view in BAGS.items():
        before, after = Counter(view(source)), Counter(view(paraphrase))
        common = (before & after).total()
        features[f"overlap.{name}.kept"] = share(common, before.total())
        features[f"overlap.{name}.reused"] = share(common, after.total())
    for name, tags in WORD_CLASSES.items():
        features[f"overlap.{name}.lost"] = _unmatched(source, paraphrase, tags)
        features[f"overlap.{name}.new"] = _unmatched(paraphrase, source, tags)
    return features


def _unmatched(text: Sentence, other: Sentence, tags: Sequence[str]) -> float:
    lemmas = [lemma for lemma, token in zip(text.lemmas, text.tokens, strict=True) if token.pos_ in tags]
    return share(sum(lemma not in other.lemmas for lemma in lemmas), len(lemmas))


def _runs(items: Sequence[Hashable], length: int) -> list[tuple[Hashable, ...]]:
    return list(zip(*(items[start:] for start in range(length)), strict=False))
