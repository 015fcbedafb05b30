"""The paper's surface, lexical, syntactic and semantic complexity indices; the trees see differences."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from scoring.paraphrase.features.sentence import Features, Sentence, share
from scoring.text.function_words import word_set
from scoring.text.lexicon import load_lexicon

PARTS_OF_SPEECH = "NOUN PROPN VERB AUX ADJ ADV PRON DET ADP NUM CCONJ SCONJ".split()
RELATIONS = "nsubj nsubjpass dobj pobj attr acomp amod advmod compound advcl relcl ccomp xcomp conj".split()
CONNECTIVES = {
    "cause": word_set("because since so therefore thus hence why cause causes due"),
    "contrast": word_set("but although though however yet while whereas despite unlike instead"),
    "time": word_set("when after before until then once during first next"),
    "condition": word_set("if unless whether"),
    "negation": word_set("not n't no never nothing nobody none neither nor without cannot"),
    "first_person": word_set("i me my we our"),
}
_SYLLABLE = re.compile("[aeiouy]+")


def complexity_indices(sentence: Sentence) -> Features:
    return _surface(sentence) | _lexical(sentence) | _syntactic(sentence) | _semantic(sentence)


def _surface(sentence: Sentence) -> Features:
    words = sentence.words
    return {
        "surface.log_words": math.log1p(len(words)),
        "surface.characters": sum(map(len, words)),
        "surface.word_length": _mean([len(word) for word in words]),
        "surface.longest_word": max(map(len, words), default=0),
        "surface.sentences": sum(token.dep_ == "ROOT" for token in sentence.tokens),
        "surface.word_entropy": _entropy(words),
        "surface.letter_entropy": _entropy("".join(words)),
    }


def _lexical(sentence: Sentence) -> Features:
    entries, content = load_lexicon().entries, sentence.content
    frequencies = [entries[lemma].zipf for lemma in content if lemma in entries]
    tags = Counter(token.pos_ for token in sentence.tokens)
    return {
        "lexical.log_content_words": math.log1p(len(content)),
        "lexical.density": share(len(content), len(sentence.words)),
        "lexical.variety": share(len(set(sentence.lemmas)), len(sentence.words)),
        "lexical.frequency": _mean(frequencies),
        "lexical.rarest": min(frequencies, default=0),
        "lexical.unknown": share(len(content) - len(frequencies), len(content)),
        "lexical.syllables": _mean([len(_SYLLABLE.findall(lemma)) for lemma in content]),
        **{f"lexical.{tag.lower()}": tags[tag] for tag in PARTS_OF_SPEECH},
    }


def _syntactic(sentence: Sentence) -> Features:
    tokens = sentence.tokens
    depths = [sum(1 for _ in token.ancestors) for token in tokens]
    relations = Counter(token.dep_ for token in tokens)
    return {
        "syntactic.depth": max(depths, default=0),
        "syntactic.mean_depth": _mean(depths),
        "syntactic.arc_length": _mean([abs(token.i - token.head.i) for token in tokens]),
        "syntactic.words_before_verb": depths.index(min(depths)) if depths else 0,
        **{f"syntactic.{relation}": relations[relation] for relation in RELATIONS},
    }


def _semantic(sentence: Sentence) -> Features:
    entries, vectors = load_lexicon().entries, sentence.content_vectors
    readings = [len(entries[lemma].kinds.split()) for lemma in sentence.content if lemma in entries]
    return {
        "semantic.focus": float((vectors @ vectors.T).mean()) if len(vectors) else 0.0,
        "semantic.ambiguity": _mean(readings),
        **{
            f"semantic.{name}": sum(word in listed for word in sentence.words)
            for name, listed in CONNECTIVES.items()
        },
    }


def _mean(values: Sequence[float]) -> float:
    return share(sum(values), len(values))


def _entropy(items: Sequence[str]) -> float:
    return -sum(count / len(items) * math.log2(count / len(items)) for count in Counter(items).values())
