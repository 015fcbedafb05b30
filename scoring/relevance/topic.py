"""What a prompt is about, once its instructions are taken away. Imports no model library."""

import re
from functools import lru_cache

from documents.words import count_words, plain, words
from scoring.relevance.instructions import (
    FREE_CHOICE,
    INSTRUCTION_PHRASES,
    LABEL_WORDS,
    MENTIONS_READING,
    READING_WORDS,
    TASK_WORDS,
    mend_lost_breaks,
)
from scoring.relevance.results import Prompt
from scoring.text.function_words import content_words, word_set
from scoring.text.sentences import split_sentences

REMEMBERED_PROMPTS = 1024
TITLE_WORDS = 5
MIN_PASSAGE_WORDS = 5  # content words; fewer is a note such as "see page 12", not a passage
MIN_TEACHER_WORDS = 3  # one or two words may be spellings to practise, not a subject
LONG_TOPIC_WORDS = 120  # past this, most of a prompt is background to its question
ASKING_SENTENCES = 3

# "Support your answer with ..." is an instruction whatever it goes on to ask for.
_ADVICE = re.compile(
    r"(?:support|back up|justify) your (?:answer|position|opinion|ideas?|views?|response|argument)"
    r"|(?:check|proofread|edit) your (?:work|writing|spelling)"
    r"|hand (?:it |this )?in\b|due (?:on |by )?\w+day",
    re.IGNORECASE,
)
_CLAUSE_THAT_ASKS = re.compile(r"(?:and )?(?:discuss|explain|giv|us|why|what|includ|say)\w*", re.IGNORECASE)
_ASKS = re.compile(
    r"^(?:now |please )?(?:write|describe|explain|discuss|compare|tell|say|argue|persuade|evaluate|analy[sz]e"
    r"|assess|summari[sz]e|give|suggest|consider)\b|\?\W*$",
    re.IGNORECASE,
)

_PICTURE = "(?:picture|image|photo|photograph|illustration|cartoon|painting|drawing|pic)s?"
_POINTS_TO_PICTURE = re.compile(
    rf"\b(?:this|these|(?<!^)the|one of the|following|attached) (?:two |three |four )?{_PICTURE}\b"
    rf"|\b{_PICTURE} (?:above|below|shown|description|prompt|writing|story|[a-d1-9]\b)",
    re.IGNORECASE,
)
# Beside a picture these name nothing: "Describe a place as suggested by this picture."
_PICTURE_WORDS = word_set("""
    picture pictures image images photo photos photograph photographs illustration illustrations cartoon
    cartoons painting paintings drawing drawings pic pics look looking study see hear smell touch taste sense
    senses five suggested suggests inspired inspiration stimulus prompted shown show shows attached board
    provided place scene setting landscape person people character characters going feeling thinking saying
    notice foreground background left right colours colors starting imagination help closely opening
""")


def topic_text(prompt_text: str) -> str:
    """The prompt without its instructions; a prompt that is nothing else comes back whole."""
    return " ".join(topic_sentences(prompt_text)) or plain(prompt_text)


@lru_cache(REMEMBERED_PROMPTS)
def topic_sentences(prompt_text: str) -> tuple[str, ...]:
    """What is left of each sentence that names a subject."""
    if _is_title(plain(prompt_text)):
        return (plain(prompt_text),)
    return tuple(topic for _, topic in _with_topics(prompt_text))


@lru_cache(REMEMBERED_PROMPTS)
def question_of(prompt_text: str) -> str:
    """The topic; of a long prompt, only the sentences that ask something, or else its last."""
    if count_words(topic := topic_text(prompt_text)) <= LONG_TOPIC_WORDS:
        return topic
    sentences = _with_topics(prompt_text)
    asking = [topic for sentence, topic in sentences if _ASKS.search(sentence)]
    return " ".join(asking[-ASKING_SENTENCES:] or [topic for _, topic in sentences[-1:]]) or topic


@lru_cache(REMEMBERED_PROMPTS)
def has_topic(prompt: Prompt) -> bool:
    """Whether the prompt names enough of a subject for anything to be off it."""
    if FREE_CHOICE.search(plain(prompt.text)):
        return False
    return (
        bool(topic_sentences(prompt.text))
        or len(content_words(prompt.passage)) >= MIN_PASSAGE_WORDS
        or len(prompt.words) >= MIN_TEACHER_WORDS
        or bool(picture_sentences(prompt))
    )


def picture_sentences(prompt: Prompt) -> list[str]:
    """The teacher's descriptions, but for such as "Picture 1"."""
    ignored = TASK_WORDS | _PICTURE_WORDS
    sentences = (sentence.text for text in prompt.pictures for sentence in split_sentences(text))
    return [text for text in sentences if any(word.isalpha() for word in set(content_words(text)) - ignored)]


def _with_topics(prompt_text: str) -> list[tuple[str, str]]:
    """Each sentence that names a subject, and what is left of it."""
    whole = plain(prompt_text)
    ignored = TASK_WORDS | READING_WORDS if MENTIONS_READING.search(whole) else TASK_WORDS
    if _POINTS_TO_PICTURE.search(whole):
        ignored |= _PICTURE_WORDS
    found = []
    for sentence in split_sentences(mend_lost_breaks(prompt_text)):
        topic = _without_instructions(text := plain(sentence.text))
        if not _ADVICE.match(text) and not ignored.issuperset(content_words(topic)):
            found.append((text, topic))
        elif _POINTS_TO_PICTURE.search(text) and _ASKS.match(text):
            found.clear()  # the picture is the subject; what came before said whom the writing is for
    return found


def _is_title(text: str) -> bool:
    tokens = words(text)
    instructions = (MENTIONS_READING, _POINTS_TO_PICTURE, _ADVICE, *INSTRUCTION_PHRASES)
    if len(tokens) > TITLE_WORDS or any(phrase.search(text) for phrase in instructions):
        return False
    names_a_thing = (
        len(tokens) == 2 and tokens[0] == "the" and tokens[1] in ("letter", "message", "note", "postcard")
    )
    return names_a_thing or (
        LABEL_WORDS.isdisjoint(tokens) and (bool(content_words(text)) or len(tokens) > 2)
    )


def _without_instructions(sentence: str) -> str:
    for phrase in INSTRUCTION_PHRASES:
        sentence = " ".join(phrase.sub(" ", sentence).split()).lstrip(",:;-*•. ")
    head, _, last_clause = sentence.rpartition(", ")
    if head and _CLAUSE_THAT_ASKS.match(last_clause) and TASK_WORDS.issuperset(content_words(last_clause)):
        sentence = head
    sentence = re.sub(r" (?=[,.?!])", "", sentence).rstrip(",; ")
    return sentence if sentence.endswith((".", "?", "!", ":", '"')) else f"{sentence}."
