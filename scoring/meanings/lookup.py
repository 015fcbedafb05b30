"""The meaning of a word, in the sense that suits a prompt. No meaning is better than a wrong one."""

from dataclasses import dataclass
from functools import cache, lru_cache

from documents.words import fold
from scoring.limits import MAX_PROMPT_CHARS
from scoring.meanings.senses import DICTIONARY_FILE, GENERAL, Sense, built_table, own_senses
from scoring.relevance.results import Prompt
from scoring.relevance.word_lists.glossary import Mentions, Topic, read_glossary
from scoring.relevance.word_lists.spelling import in_american
from scoring.relevance.word_lists.tasks import LITERARY, task_of
from scoring.text.function_words import content_words
from scoring.text.lexicon import load_lexicon

# What calls for a sense. A general sense that needs no calling starts between one shared word and two.
LISTED_BY_NAMED_TOPIC = 4.0
CUE_IN_PROMPT = 3.0
SUBJECT_OF_PROMPT = 2.0
SHARED_WORD = 1.0  # between the prompt and a topic that lists the word
GENERAL_SENSE = 1.5

_SUBJECT_OF_TASK = {"source": "history", "experiment": "science", "rhetoric": "literature"}


@dataclass(frozen=True)
class WordMeaning:
    meaning: str
    example: str  # a sentence; empty for some of the dictionary's words
    credit: str = ""  # "WordNet", where the words are that dictionary's


@dataclass(frozen=True)
class _Setting:
    mentions: Mentions
    named: frozenset[Topic]
    subjects: frozenset[str]


def meaning_of(word: str, prompt_text: str = "") -> WordMeaning | None:
    """Takes any capitals, either spelling, and a plural."""
    folded = fold(word)
    singulars = load_lexicon().headwords_of(folded) if folded.endswith("s") else []
    for form in (_british().get(form, form) for form in (folded, *singulars)):
        if senses := own_senses().get(form):
            calls = [_call_for(sense, form, _setting_of(prompt_text[:MAX_PROMPT_CHARS])) for sense in senses]
            best = senses[calls.index(max(calls))]
            return WordMeaning(best.meaning, best.example) if max(calls) > 0 else None
        if line := built_table(DICTIONARY_FILE).get(form):
            meaning, example = line.split("\t")
            return WordMeaning(meaning, example, "WordNet")
    return None


def _call_for(sense: Sense, word: str, setting: _Setting) -> float:
    call = CUE_IN_PROMPT * any(map(setting.mentions.has, sense.cues))
    if sense.subject == GENERAL:
        return call + GENERAL_SENSE * (not sense.needs_calling)
    topics = [topic for topic in _topics_by_term().get(word, ()) if topic.subject == sense.subject]
    shared = max((sum(map(setting.mentions.has, _words_of(topic) - {word})) for topic in topics), default=0)
    call += LISTED_BY_NAMED_TOPIC * any(topic in setting.named for topic in topics)
    call += SUBJECT_OF_PROMPT * (sense.subject in setting.subjects) + SHARED_WORD * min(shared, 2)
    if sense.cues and not any(map(setting.mentions.has, sense.cues)):
        call -= SHARED_WORD / 2  # so that the subject's usual sense wins
    if sense.needs_calling:
        return call if call > SHARED_WORD else 0
    return max(call, SHARED_WORD / 2)


@lru_cache(256)
def _setting_of(prompt_text: str) -> _Setting:
    mentions = Mentions(prompt_text)
    named = frozenset(
        topic
        for topic in read_glossary()
        if any(mentions.of_name(name) for name in topic.names if not name.is_ambiguous)
    )
    task = task_of(Prompt(prompt_text), None)
    of_task = "literature" if task in LITERARY else _SUBJECT_OF_TASK.get(task, "")
    return _Setting(mentions, named, frozenset({of_task, *(topic.subject for topic in named)}))


@cache
def _words_of(topic: Topic) -> frozenset[str]:
    return frozenset(content_words(" ".join([topic.title, *topic.terms])))


@cache
def _topics_by_term() -> dict[str, list[Topic]]:
    topics: dict[str, list[Topic]] = {}
    for topic in read_glossary():
        for term in topic.terms:
            topics.setdefault(fold(term), []).append(topic)
    return topics


@cache
def _british() -> dict[str, str]:
    return {american: word for word in own_senses() if (american := in_american(word)) not in own_senses()}
