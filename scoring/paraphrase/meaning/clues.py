"""What word lists notice and the NLI model often passes over. The check has learnt how far to trust each."""

import numpy as np

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.ideas import coverage_of, split_ideas
from scoring.paraphrase.evidence.reading import Reading, Word
from scoring.paraphrase.meaning.comparison import Floats
from scoring.paraphrase.meaning.links import CAUSE, ORDER, agreement
from scoring.paraphrase.meaning.names import other_name
from scoring.text.function_words import word_set

EVIDENCE_FEATURES = (
    "swap reversal changed_number lost_numbers new_numbers opposites source_covered attempt_covered "
    "least_idea_covered length_ratio content_ratio"
).split()

# In each line one word rules out the others. Words joined by a stroke mean the same.
_UNITS = "second minute hour/hourly day/daily week/weekly month/monthly year/yearly/annual decade"
_SEASONS = "spring summer autumn/fall winter"
_TIMES_OF_DAY = "morning/dawn/sunrise noon/midday afternoon evening/dusk/sunset/night/midnight/tonight"
_RIVALS = (
    ("time", "monday tuesday wednesday thursday friday saturday sunday"),
    ("time", "january february march april june july august september october november december"),
    ("time", _SEASONS),
    ("time", _TIMES_OF_DAY),
    ("time", _UNITS),
    ("detail", "north/northern south/southern east/eastern west/western"),
    ("detail", "red orange yellow green blue purple pink brown black white grey/gray"),
    (
        "thing",
        "mother/mum/mom father/dad brother sister uncle aunt/auntie cousin son daughter nephew niece "
        "wife husband grandmother/gran/granny/grandma grandfather/grandad/grandpa",
    ),
)
_DOUBTS = word_set("""
    may might could perhaps maybe possibly possible probably likely seem appear suggest tend often usually
    sometimes generally mostly frequently think believe claim chance risk hint thought
""")
_SOFT = _DOUBTS | word_set("can partly rarely seldom")
_CERTAIN = word_set("""
    always definitely certainly surely bound guarantee prove proven undoubtedly doubt exception fact never
""")
_SOME, _ALL = word_set("some many most few"), word_set("all every everyone everybody")
_DESPITE = word_set("although though despite spite but yet however even still whereas while")
_BECAUSE = word_set("because so since therefore thanks due why")


def suspects(evidence: Evidence) -> list[Change | None]:
    """A certain one rules out praise, whatever the model makes of the pair."""
    return [_rival_word(evidence), other_name(evidence), _overstatement(evidence)]


def clues(evidence: Evidence) -> Floats:
    source, attempt, features = evidence.source, evidence.attempt, evidence.features()
    links = [agreement(source, attempt, cues) for cues in (CAUSE, ORDER)]
    unmatched = [
        sum(word.is_content for word in idea) * (1 - coverage_of(list(idea), evidence.likeness))
        for idea in split_ideas(attempt)
    ]
    found = [
        *(features[name] for name in EVIDENCE_FEATURES),
        *(suspect is not None for suspect in suspects(evidence)),
        *(min(link, 0) for link in links),
        *(max(link, 0) for link in links),
        bool(_among(source, _DOUBTS)) and not _among(attempt, _SOFT | _SOME),
        _gained(evidence, _BECAUSE) and bool(_among(source, _DESPITE)) and not _among(attempt, _DESPITE),
        min(unmatched[-1], 5) if len(unmatched) > 1 else 0,  # an added fact usually comes last
    ]
    return np.array(found, dtype=np.float32)


def _among(text: Reading, listed: frozenset[str]) -> list[Word]:
    return [word for word in text.words if word.stems & listed]


def _gained(evidence: Evidence, listed: frozenset[str]) -> bool:
    return bool(_among(evidence.attempt, listed)) and not _among(evidence.source, listed)


def _overstatement(evidence: Evidence) -> Change | None:
    attempt, same = evidence.attempt, evidence.alignment.same
    will_be = [
        word
        for word in attempt.words
        if word.text in ("sure", "certain") and attempt.text_at(word.at + 1) == "to"
    ]
    for kind, mild, strong in (
        ("hedge", _SOFT, [*_among(attempt, _CERTAIN), *will_be]),
        ("quantity", _SOME, _among(attempt, _ALL)),
    ):
        lost = [word for word in _among(evidence.source, mild) if word not in same]
        new = [
            word
            for word in strong
            if word not in same and attempt.text_at(word.at - 1) not in ("not", "nearly", "almost")
        ]
        if lost and new:
            return Change(kind, (lost[0],), (new[0],))
    return None


def _rival_word(evidence: Evidence) -> Change | None:
    for kind, line in _RIVALS:
        groups = [frozenset(group.split("/")) for group in line.split()]
        found = [(_among(evidence.source, group), _among(evidence.attempt, group)) for group in groups]
        # "Twelve months" for "a year" has a likeness of 1.
        lost = [
            theirs[0]
            for theirs, ours in found
            if theirs and not ours and evidence.likeness.get(theirs[0]) != 1
        ]
        new = [
            ours[0] for theirs, ours in found if ours and not theirs and evidence.likeness.get(ours[0]) != 1
        ]
        if lost and new:
            # "Until morning" may stand for "all night", and "an hour and a half" for "ninety minutes".
            is_converted = line == _UNITS and bool(evidence.lost_numbers or evidence.new_numbers)
            is_loose = line in (_SEASONS, _TIMES_OF_DAY) or is_converted
            return Change(kind, (lost[0],), (new[0],), is_certain=not is_loose)
    return None
