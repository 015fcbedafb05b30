"""What a check of the writing returns. Imports no model library."""

from dataclasses import dataclass
from typing import Literal

HintKind = Literal["spelling", "punctuation", "grammar"]
HINT_KINDS: tuple[HintKind, ...] = ("spelling", "punctuation", "grammar")
Spelling = Literal["any", "british", "american"]

MOST_WORDS = 5  # that one hint covers

# Each rule's kind, and what a teacher calls it. Stored hints hold the keys, so none is ever renamed.
_RULES: dict[HintKind, dict[str, str]] = {
    "spelling": {
        "spelling": "Spelling",
        "variety": "British or American spelling",
    },
    "punctuation": {
        "capital": "Capital letter to start a sentence",
        "capital_i": "Capital I",
        "capital_name": "Capital letter for days, places and languages",
        "extra_capital": "Capital letter not needed",
        "full_stop": "Missing full stop",
        "question_mark": "Missing question mark",
        "run_on": "Run-on sentence",
        "comma": "Commas",
        "apostrophe": "Apostrophes",
        "doubled": "Doubled word",
        "spacing": "Missing space",
    },
    "grammar": {
        "agreement": "Subject and verb agreement",
        "verb_form": "Verb form",
        "tense": "Tense",
        "noun_number": "Singular and plural",
        "article": "Articles (a, an, the)",
        "preposition": "Prepositions",
        "confused": "Confused words",
        "one_word": "One word or two",
        "word_form": "Word form",
        "comparison": "Comparing",
        "pronoun": "Pronouns",
        "missing_word": "Missing word",
        "word_order": "Word order",
        "word_choice": "Word choice",
    },
}
RULE_NAMES: dict[str, str] = {rule: name for rules in _RULES.values() for rule, name in rules.items()}
RULE_KINDS: dict[str, HintKind] = {rule: kind for kind, rules in _RULES.items() for rule in rules}


@dataclass(frozen=True)
class Hint:
    start: int  # in code points
    end: int
    kind: HintKind
    message: str
    suggestions: tuple[str, ...]  # each replaces text[start:end], the likeliest first; there may be none
    rule: str  # a key of RULE_NAMES
    sureness: float  # 0 to 1, for choosing which hints to show first; not a probability
