"""The evidence as numbers. The shipped trees were fitted on these: change one, and they must be refitted."""

from itertools import pairwise

from rapidfuzz.distance import Indel, LCSseq

from scoring.paraphrase.evidence.alignment import crossed_share
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.findings import Findings
from scoring.paraphrase.evidence.ideas import coverage_of
from scoring.paraphrase.evidence.polarity import hidden_negatives, negatives
from scoring.paraphrase.evidence.reading import Reading, Word
from scoring.text.lexicon import load_lexicon

EVERYDAY_ZIPF = 4.0  # a rarer word is likely a term or a name, which raters let a pupil keep
MOST_ORDERED = 80  # words compared in pairs


def features_of(evidence: Findings) -> dict[str, float]:
    found = _wording(evidence) | _shape(evidence) | _meaning(evidence)
    return {name: float(value) for name, value in found.items()}


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _wording(evidence: Findings) -> dict[str, float]:
    source, attempt, alignment = evidence.source, evidence.attempt, evidence.alignment
    free = evidence.free_words(attempt)
    everyday = [word for word in free if not alignment.is_shared(word) or _is_everyday(word)]
    copied = [sum(word not in evidence.kept for word in run.attempt) for run in evidence.copied]
    own = sum(not alignment.is_shared(word) for word in free)
    return {
        "attempt_words_shared": evidence.shared_share(attempt),
        "source_words_shared": evidence.shared_share(source),
        "everyday_words_shared": _share(sum(map(alignment.is_shared, everyday)), len(everyday)),
        "roots_shared": _share(sum(alignment.likeness[word] >= 0.9 for word in free), len(free)),
        "own_words": own,
        "shared_words": len(free) - own,
        "copied_share": _share(sum(copied), len(attempt.words)),
        "longest_copied_share": _share(max(copied, default=0), len(source.words)),
        "is_copy": evidence.is_copy,
    }


def _is_everyday(word: Word) -> bool:
    entries = load_lexicon().entries
    is_common = any(stem in entries and entries[stem].zipf >= EVERYDAY_ZIPF for stem in word.stems)
    return is_common and not word.parsed.like_num


def _shape(evidence: Findings) -> dict[str, float]:
    source, attempt, partner = evidence.source, evidence.attempt, evidence.alignment.partner
    paired = [word for word in attempt.content if word in partner][:MOST_ORDERED]
    places = [partner[word].at for word in paired]
    shifts = [abs(word.at / len(attempt.words) - partner[word].at / len(source.words)) for word in paired]
    in_source_terms = [partner[word].at if word in partner else -1 for word in attempt.words]
    in_order = LCSseq.similarity(list(range(len(source.words))), in_source_terms)
    theirs, ours = _subject(source), _subject(attempt)
    frames = [
        [word.parsed.pos_ if word.is_content else word.text for word in text.words]
        for text in (source, attempt)
    ]
    links = [[word.parsed.dep_ for word in text.words] for text in (source, attempt)]
    opening = [word.at for word in paired[:1]]
    return {
        "crossed_pairs": crossed_share(places),
        "order_breaks": sum(first > second for first, second in pairwise(places)),
        "mean_shift": _share(sum(shifts), len(shifts)) if shifts else 0.3,
        "largest_shift": max(shifts, default=0.5),
        "in_order_of_attempt": _share(in_order, len(attempt.words)),
        "in_order_of_source": _share(in_order, len(source.words)),
        "first_pair_place": _share(places[0], len(source.words)) if opening else 0.5,
        "last_pair_place": _share(places[-1] + 1, len(source.words)) if opening else 0.5,
        "same_links": _share(
            sum(word.parsed.dep_ == partner[word].parsed.dep_ for word in paired), len(paired)
        ),
        "same_subject": bool(theirs and ours and partner.get(theirs) is ours),
        "frame_similarity": Indel.normalized_similarity(*frames),
        "link_similarity": Indel.normalized_similarity(*links),
        "opening_similarity": Indel.normalized_similarity(frames[0][:4], frames[1][:4]),
        "voice_changed": ("auxpass" in links[0]) != ("auxpass" in links[1]),
        "length_ratio": min(_share(len(attempt.words), len(source.words)), 3),
        "content_ratio": min(_share(len(attempt.content), len(source.content)), 3),
    }


def _subject(text: Reading) -> Word | None:
    return next((word for word in text.words if word.parsed.dep_ in ("nsubj", "nsubjpass", "expl")), None)


def _meaning(evidence: Findings) -> dict[str, float]:
    source, attempt, likeness = evidence.source, evidence.attempt, evidence.likeness
    coverages = [idea.coverage for idea in evidence.ideas]
    denials = len(negatives(attempt)) - len(negatives(source))
    return {
        "source_covered": coverage_of(source.content, likeness),
        "attempt_covered": coverage_of(attempt.content, likeness),
        "least_source_likeness": min((likeness[word] for word in source.content), default=0),
        "least_attempt_likeness": min((likeness[word] for word in attempt.content), default=0),
        "least_idea_covered": min(coverages, default=0),
        "ideas_uncovered": _share(sum(coverage < 0.3 for coverage in coverages), len(coverages)),
        "negatives_added": denials,
        "hidden_negatives_added": len(hidden_negatives(attempt)) - len(hidden_negatives(source)),
        "opposites": len(evidence.alignment.opposites),
        "reversal": _strength(evidence.reversal),
        "swap": _strength(evidence.swap),
        "changed_number": _strength(evidence.number),
        "lost_numbers": evidence.lost_numbers,
        "new_numbers": evidence.new_numbers,
        "opinion": evidence.opinion,
        "unreadable": bool(evidence.unreadable) or evidence.is_stuck,
    }


def _strength(change: Change | None) -> int:
    return 1 + change.is_certain if change else 0
