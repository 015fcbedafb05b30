"""The words that a prompt's teacher would want pupils to write with. Fewer is better than wrong.

Each source gives its words in order, and has a share. The list takes from them in proportion.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from documents.words import fold, plain
from scoring.relevance.results import Prompt
from scoring.relevance.subject import Subject, subject_of
from scoring.relevance.vocabulary import load_vocabulary
from scoring.relevance.word_lists.glossary import GLOSSARY_FILES, Mentions, read_glossary
from scoring.relevance.word_lists.matching import Match, match_topics
from scoring.relevance.word_lists.open_words import nearest_in_lexicon, words_of_texts
from scoring.relevance.word_lists.spelling import in_american, spells_american
from scoring.relevance.word_lists.tasks import LITERARY, task_of, task_terms
from scoring.relevance.word_lists.themes import theme_words
from scoring.text.encoder import load_encoder
from scoring.text.forms import word_forms
from scoring.text.function_words import word_set

TOP_WORDS = 20
MOST_FROM_PROMPT = 5  # the pupil can read those already; a glossary topic has better, and gives none

SAME_ROOT_LETTERS = 6  # a shared beginning this long is one root: "imagine", "imagination"
SAME_ROOT_COSINE = 0.5  # for a shorter one: "teach" and "teacher" pass it; "plan" and "planet" do not

# The score that an everyday word needs, and how far it may fall under the best word's. On a question of
# fact, a word that is merely near is wrong ("lava" for limestone caves), so more is asked there.
THEME_FITS, THEME_WITHIN = 1.2, 1.3
THEME_FITS_FACTS, FACTS_WITHIN = 1.7, 0.7
THEME_SURE = 1.9  # beside a school subject's topic, or where the question is about a name that we do not know

_THEMES_OF_TEXTS = "literary_themes"
_SUBJECTS = frozenset(path.stem for path in GLOSSARY_FILES) - {_THEMES_OF_TEXTS}
_SUBJECTS_OF_STORIES = frozenset(
    {"history", "literature", "religion_and_sport", "stories"}
)  # no story needs "emissions"
_OWN_LIFE = re.compile(r"\ba time\b|\babout your\b|\byour (?:favou?rite|best|first|last)\b|^my\b")
_ASKS_FOR_FACTS = re.compile(
    r"\b(?:why|how|what|who|explain|assess|evaluate|compare|what extent|find out|instructions)\b"
)
_ASKS_FOR_A_VIEW = re.compile(r"\b(?:you|your|should|agree|story|good|best|imagine)\b")
_DESCRIBES = re.compile(r"^describe (?!how|why|the)|\b(?:description|imagine|poem)\b")
_OF_THE_PAST = re.compile(r"\b(?:why|how far|what extent) (?:did|was|were)\b")
_GRAVE_SUBJECTS = word_set("""
    war army soldier weapon bomb crime criminal police violence violent prison death funeral grief slavery
    slave racism segregation smoking cigarette tobacco alcohol drug
""")


@dataclass(frozen=True)
class Source:
    terms: Sequence[str]
    share: float  # beside the main topic's 1


def find_top_words(prompt: Prompt) -> tuple[str, ...]:
    """Best first, and empty for a prompt without a subject."""
    if (subject := subject_of(prompt)) is None:
        return ()
    asked, given = Mentions(prompt.text), Mentions(" ".join([prompt.passage, *prompt.pictures]))
    is_own = subject.is_story or bool(_OWN_LIFE.search(fold(prompt.text)))
    matches = match_topics(asked, given, subject.meaning, _SUBJECTS_OF_STORIES if is_own else _SUBJECTS)
    task = task_of(prompt, matches[0].topic if matches else None)
    if not is_own and _ASKS_FOR_FACTS.search(fold(prompt.text)) and not _DESCRIBES.search(fold(prompt.text)):
        matches = [match for match in matches if match.topic.subject != "stories"]
    if task in LITERARY:
        matches = [
            match for match in matches if match.topic.needs_naming or match.topic.subject == "literature"
        ]
    is_american = spells_american(f"{prompt.text} {prompt.passage}", _spelling_pairs())

    listed = [*_from_glossary(matches, asked, task), *_from_task(task, bool(matches))]
    sources = [
        Source([in_american(term) if is_american else term for term in terms if not asked.has(term)], share)
        for terms, share in listed
    ]
    sources += _from_texts(prompt, subject, asked, bool(matches))
    if task not in LITERARY | {"source", "rhetoric"} and not any(
        match.topic.needs_naming for match in matches
    ):
        sources += _from_everyday(prompt, subject, matches, is_american)
    return _one_of_each(_in_proportion(sources), asked)


def _from_glossary(matches: Sequence[Match], asked: Mentions, task: str) -> list[tuple[Sequence[str], float]]:
    listed: list[tuple[Sequence[str], float]] = [
        (match.topic.terms, 0.4 if at else 1) for at, match in enumerate(matches)
    ]
    if task in LITERARY:
        themes = (topic for topic in read_glossary() if topic.subject == _THEMES_OF_TEXTS)
        named = (topic for topic in themes if any(map(asked.of_name, topic.names)))
        listed += [(topic.terms, 0.25 if matches else 0.6) for topic in islice(named, 2)]
    return listed


def _from_task(task: str, has_topic: bool) -> list[tuple[Sequence[str], float]]:
    if task in LITERARY | {"source", "rhetoric", "experiment"}:
        return [(task_terms(task), 0.3 if has_topic and task in LITERARY else 0.8)]
    return [(task_terms(task)[:3], 0.13)]


def _from_texts(prompt: Prompt, subject: Subject, asked: Mentions, has_topic: bool) -> list[Source]:
    # A name in a sample answer may be a pupil's.
    found = (
        words_of_texts([prompt.passage, *prompt.pictures], subject, with_names=True),
        words_of_texts(prompt.samples, subject, with_names=False),
    )
    return [
        Source([term for term in terms if not asked.has(term)], 0.6 if has_topic else 1.3) for terms in found
    ]


def _from_everyday(
    prompt: Prompt, subject: Subject, matches: Sequence[Match], is_american: bool
) -> list[Source]:
    text = fold(prompt.text)
    asks_for_facts = bool(_ASKS_FOR_FACTS.search(text)) and not _ASKS_FOR_A_VIEW.search(text)
    is_about_a_name = asks_for_facts and bool(re.search(r"(?<=[a-z,] )[A-Z][a-z]{2,}", plain(prompt.text)))
    scored = list(islice(theme_words(subject), 3 * TOP_WORDS))
    best = scored[0][1]
    if matches and matches[0].topic.subject in ("everyday", "stories"):
        needed = THEME_FITS_FACTS
    elif matches or is_about_a_name:
        needed = THEME_SURE
    elif asks_for_facts:
        needed = max(THEME_FITS_FACTS, best - FACTS_WITHIN)
    else:
        needed = max(THEME_FITS, best - THEME_WITHIN)
    allows_grave = any(map(Mentions(f"{prompt.text} {prompt.passage}").has, _GRAVE_SUBJECTS))
    everyday = [
        word.american if is_american else word.british
        for word, score in scored
        if score >= needed and (allows_grave or not word.is_grave)
    ]
    if matches:
        asked = Mentions(prompt.text)
        return [Source([word for word in everyday if not asked.has(word)], 0.2)]
    if is_about_a_name:
        return [Source(everyday, 1), Source(task_terms("cause") if _OF_THE_PAST.search(text) else (), 0.5)]
    return [Source(everyday, 1), Source(nearest_in_lexicon(subject) if asks_for_facts else (), 0.6)]


def _in_proportion(sources: Sequence[Source]) -> list[str]:
    """A word that two sources give comes sooner."""
    votes: dict[str, float] = {}
    for source in sources:
        for rank, term in enumerate(source.terms):
            votes[term] = votes.get(term, 0) + source.share / (rank + 1.5)
    return sorted(votes, key=lambda term: -votes[term])


def _one_of_each(terms: Iterable[str], asked: Mentions) -> tuple[str, ...]:
    chosen: list[str] = []
    for term in terms:
        is_one_too_many = asked.has(term) and sum(map(asked.has, chosen)) == MOST_FROM_PROMPT
        if not is_one_too_many and not any(_same_root(fold(term), fold(other)) for other in chosen):
            chosen.append(term)
        if len(chosen) == TOP_WORDS:
            break
    return tuple(chosen)


def _same_root(word: str, other: str) -> bool:
    if word_forms(word) & word_forms(other):
        return True
    if " " in word + other:
        return False
    shorter, longer = sorted((word, other), key=len)
    if not longer.startswith(shorter[: min(SAME_ROOT_LETTERS, max(4, len(shorter) - 3))]):
        return False
    one, another = load_encoder().encode([word, other])
    return float(one @ another) >= SAME_ROOT_COSINE


@cache
def _spelling_pairs() -> list[tuple[str, str]]:
    pairs = {(word.british, word.american) for word in load_vocabulary().words}
    pairs |= {(term, in_american(term)) for topic in read_glossary() for term in topic.terms}
    return [(british, american) for british, american in pairs if british != american]
