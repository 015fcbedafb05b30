"""How a sentence is put, whatever it is about: who speaks, in which tense, and how it links back."""

import math

from documents.words import fold, words
from scoring.relevance.instructions import TASK_WORDS
from scoring.text.function_words import FUNCTION_WORDS, content_words, word_set

_COURTESIES = "dear hi hello regards sincerely faithfully wishes bye thank thanks hope"

# Nothing here signals a tangent by itself ("by the way"): pupils seldom announce one.
_ANYWHERE = tuple(
    map(
        word_set,
        (
            "i me i'm im i've i'll i'd",
            "my mine",
            "we us our we're",
            "you your you're yourself",
            "he she him her his",
            "they them their people",
            "it it's its",
            "this that these those that's thats such",
            "was were had did went said got came saw took didn't didnt told made wasn't couldn't",
            "is are am has have do does don't dont",
            "will going tomorrow next i'll",
            "would should could can must might may",
            "because so if therefore why",
            "example instance",
            "think believe opinion agree disagree reason reasons conclusion",
            _COURTESIES,
        ),
    )
)
_AT_START = tuple(
    map(
        word_set,
        (
            "it it's its this that that's they these those he she",
            "and but so or because then also however",
            "first firstly second secondly third finally lastly next another moreover furthermore",
            "when if after once one last",
            "the",
        ),
    )
)
GENRE_COLUMNS = [0, 3, 5, 8, 9, 11, 12]  # those that tell a story from an argument
VOICE_COLUMNS = 12  # the leading columns, on person and tense, which a tangent tends to change
MAX_COURTESY_WORDS = 3  # content words beside the courtesy, as in "Dear Mr Ali Khan"

_MARKING_WORDS = word_set("""
    essay essays paragraph paragraphs paragraphing sentence sentences vocabulary grammar grammatical spelling
    spellings punctuation handwriting proofread proofreading cohesion cohesive coherence coherent
    connectives connective linking introduction conclusion draft errors mistakes corrections underlined
    structure structures ideas response task prompt writer's www ebi
""")
MIN_MARKING_WORDS = 2  # different ones
MARKING_SHARE = 0.12  # of the content words


def is_scaffolding(sentence: str) -> bool:
    """Whether it is a greeting, a name or a link, which names no subject at all."""
    named = set(content_words(sentence)) - TASK_WORDS
    if word_set(_COURTESIES).isdisjoint(words(sentence)):
        return not named or len(words(sentence)) <= 2
    return len(named - word_set(_COURTESIES)) <= MAX_COURTESY_WORDS


def is_about_the_writing(text: str) -> bool:
    """Whether it is a marker's comment or the pupil's own note on the work, as an upload may hold."""
    found = content_words(text)
    marking = [word for word in found if word in _MARKING_WORDS]
    return len(set(marking)) >= MIN_MARKING_WORDS and len(marking) >= MARKING_SHARE * len(found)


def style_of(sentence: str) -> list[float]:
    found = words(sentence) or [""]
    present = set(found)
    ending = fold(sentence).rstrip("\"')")[-1:]
    return [
        *(not group.isdisjoint(present) for group in _ANYWHERE),
        *(found[0] in group for group in _AT_START),
        any(word.endswith("ed") and not word.endswith("eed") and len(word) > 4 for word in present),
        ending == "?",
        ending not in ".!?",
        sum(word in FUNCTION_WORDS for word in found) / len(found),
        min(len(found), 4) / 4,
        math.log(len(found)) / 3,
    ]
