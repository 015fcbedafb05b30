"""Words that no list of ours need hold: those of the teacher's own texts, and the lexicon's nearest."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from documents.words import WORD, fold
from scoring.relevance.instructions import TASK_WORDS
from scoring.relevance.subject import Subject
from scoring.relevance.vocabulary import centred_word_vectors
from scoring.relevance.word_lists.glossary import is_unfit
from scoring.text.encoder import Vectors, load_encoder
from scoring.text.function_words import FUNCTION_WORDS
from scoring.text.lexicon import load_lexicon, load_rare_words
from scoring.text.sentences import split_sentences

EVERYDAY_ZIPF = 5.2  # nobody needs to be offered a commoner word
RARE_ZIPF = 3.0  # a rarer word is worth no more
MOST_ENCODED = 60  # candidates, at about 2 ms each
NEAR_IN_TEXT = 0.15  # cosine to the subject, below which a word is only a passing detail
NAME_USES = 2  # a name used once is seldom what the text is about

LEXICON_ZIPFS = (2.9, 4.8)
NEAR_IN_LEXICON = 0.42  # a word that nobody chose has to be plainly on the subject,
ASSOCIATED_IN_LEXICON = 0.4  # by both kinds of vector
_COARSE = ("sexual", "porn", "slut", "shit", "stupid", "torture", "cocaine")
NEAR_COARSE = 0.4


def words_of_texts(texts: Sequence[str], subject: Subject, with_names: bool) -> list[str]:
    """The words that carry the texts' subject, best first."""
    uses = Counter(word for text in texts for word in _candidates(text))
    lexicon = load_lexicon()
    worth = {}
    for word, count in uses.items():
        entry = lexicon.entries.get(word)
        if entry or (count >= NAME_USES and (with_names or word.islower())) or word in load_rare_words():
            rarity = EVERYDAY_ZIPF - max(entry.zipf if entry else 0, RARE_ZIPF)
            worth[word] = (1 + math.log(count)) * math.sqrt(max(rarity, 0))
    best = sorted(filter(worth.__getitem__, worth), key=lambda word: -worth[word])[:MOST_ENCODED]
    nearness = dict(zip(best, (load_encoder().encode(best) @ subject.meaning).tolist(), strict=True))
    near = [word for word in best if nearness[word] >= NEAR_IN_TEXT]
    return sorted(near, key=lambda word: -nearness[word] * worth[word])


def nearest_in_lexicon(subject: Subject) -> list[str]:
    nouns, vectors = _lexicon_nouns()
    association = vectors @ subject.association
    best = [at for at in np.argsort(-association)[:MOST_ENCODED] if association[at] >= ASSOCIATED_IN_LEXICON]
    nearness = load_encoder().encode([nouns[at] for at in best]) @ subject.meaning
    return [nouns[best[at]] for at in np.argsort(-nearness) if nearness[at] >= NEAR_IN_LEXICON]


def _candidates(text: str) -> list[str]:
    """Nouns and verbs as their headwords, adjectives as written, and names with their capitals."""
    lexicon = load_lexicon()
    sentences = [WORD.findall(sentence.text) for sentence in split_sentences(text)]
    in_lower_case = {word for sentence in sentences for word in sentence if word.islower()}
    names = {word for sentence in sentences for word in sentence[1:] if word.istitle()}
    found = []
    for written in (re.sub(r"['’]s$", "", word) for sentence in sentences for word in sentence):
        word = fold(written)
        if (
            word in FUNCTION_WORDS
            or word in TASK_WORDS
            or len(word) < 3
            or not word.isalpha()
            or is_unfit(word)
        ):
            continue
        if written in names and word not in in_lower_case:
            found += [] if word in lexicon else [written]  # half of "New York" is no word to offer
        elif word in lexicon or written.islower():
            entry = lexicon.entries.get(word)
            if not entry or entry.kinds != "adv":
                found.append(word if entry and "adj" in entry.kinds else lexicon.headword(word))
    return found


@cache
def _lexicon_nouns() -> tuple[list[str], Vectors]:
    lexicon, (rarest, commonest) = load_lexicon(), LEXICON_ZIPFS
    nouns = [
        word
        for word, entry in lexicon.entries.items()
        if "noun" in entry.kinds and rarest <= entry.zipf <= commonest and len(word) > 3
        if not lexicon.headwords_of(word) and not is_unfit(word)
    ]
    vectors = centred_word_vectors(nouns)
    is_fit = (vectors @ centred_word_vectors(_COARSE).T).max(axis=1) < NEAR_COARSE
    return [noun for noun, fits in zip(nouns, is_fit, strict=True) if fits], vectors[is_fit].astype(
        np.float16
    )
