"""Which of the source's words an attempt still has, and could do without."""

from collections.abc import Sequence

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.evidence.reading import Word
from scoring.paraphrase.terms import is_rewordable, term_spans

LONGEST_QUOTE = 6  # words of a copied phrase: few enough to reword in one go
REWORDED_SHARE = 0.6  # of the words that have an everyday equal


def fixed_words(evidence: Evidence) -> set[Word]:
    """The source's names, numbers and terms. The parse finds the nouns that a word list takes for verbs."""
    spans = term_spans(evidence.source.given)
    return {
        word
        for word in evidence.source.content
        if word in evidence.kept
        or word.parsed.like_num
        or any(start < word.end and word.start < end for start, end in spans)
        or (word.parsed.pos_ in ("NOUN", "PROPN") and not is_rewordable(word.text))
    }


def keeps_only_terms(evidence: Evidence) -> bool:
    """The attempt has other words for most of what can be said otherwise."""
    fixed = fixed_words(evidence)
    free = [word for word in evidence.source.content if word not in fixed]
    replaced = sum(not evidence.alignment.is_shared(word) for word in free)
    has_own = any(not evidence.alignment.is_shared(word) for word in evidence.attempt.content)
    return has_own and replaced >= REWORDED_SHARE * len(free)


def still_copied(evidence: Evidence) -> Sequence[Word]:
    """The best copied stretch to reword: each of its words is known to have an everyday equal."""
    fixed = fixed_words(evidence) | {word for word in evidence.source.content if not is_rewordable(word.text)}
    stretches = [
        run.source[start:end]
        for run in evidence.alignment.runs
        for start in range(len(run.source))
        for end in range(start + 1, min(start + LONGEST_QUOTE, len(run.source)) + 1)
        if run.source[start].is_content
        and run.source[end - 1].is_content
        and fixed.isdisjoint(run.source[start:end])
    ]

    def worth(words: Sequence[Word]) -> int:
        places = range(words[0].parsed.i, words[-1].parsed.i + 1)
        loose_ends = sum(word.parsed.head.i not in places or word.parsed.dep_ == "ROOT" for word in words)
        is_cut = words[-1].parsed.head.i > places[-1] or words[-1].parsed.n_rights > 0
        return sum(word.is_content for word in words) - 2 * loose_ends - 2 * is_cut

    return max(stretches, key=worth, default=())
