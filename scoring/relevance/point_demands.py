"""Demands that prompts make in set phrases, reworded as points for a checklist. Imports no model library."""

import re
from functools import partial

from documents.words import count_words

MOST_COMPARED_WORDS = 6

# The views go unnamed: that an essay has only one can be seen, but seldom which.
BOTH_VIEWS = ("Discuss one of the two views", "Discuss the other view too")
OWN_OPINION = "Give your own opinion"
REASONS = "Give reasons"
COUNTER_ARGUMENT = "Answer those who disagree"
ALIKE, DIFFERENT = "Say how they are alike", "Say how they are different"
COMPARISON = "Compare them: say how they are alike or different"
QUOTATION = "Use a quotation"

_pattern = partial(re.compile, flags=re.IGNORECASE)

_GIVEN_WORDS = _pattern(
    r"\b(?P<place>begin|start|open|end|finish)(?:s|n?ing)?(?: (?:it|(?:a|your|the) \w+))?"
    r"(?: (?:with|like this))?(?: (?:the|these|this)(?: following)? (?:exact )?(?:words|sentence|line"
    r"|phrase))?(?:[:,]? ?(?P<mark>[\"'])(?P<quoted>\S.*?)(?P=mark)(?!\w)|(?:(?<=words)|(?<=sentence)"
    r"|(?<=line)): (?P<bare>[^.?!\"]+[.?!]?))"
)
_FORBIDS = _pattern(r"(?:\bnot|n't|\bnever|\bavoid)(?: \w+){0,3} $")
_ASKS_BOTH_VIEWS = _pattern(
    r"\b(?:discuss|consider|examine|explore|present|give|look at)\w* (?:both|the two|these two)"
    r"(?: of)?(?: the(?:se)?)?(?: \w+)? (?:views?|sides|opinions|viewpoints|points of view|arguments"
    r"|positions)"
)
_ASKS_OPINION = _pattern(
    r"\b(?:give|giving|state|stating|share|express|include|is|for) your (?:own |personal )?(?:opinion|view"
    r"|position)|\bwhat (?:do )?you think\W*(?:$|and)"
)
_FOR_AND_AGAINST = _pattern(
    r"\b(?:discuss|what are|describe|explain|consider|outline|give)\b[^.?]{0,20}? "
    r"(advantages|benefits|pros|arguments for) and (?:the )?(disadvantages|drawbacks|cons|against)\b"
)
_OBJECTORS = (
    r"(?:(?:those|people|someone|anyone|others) who (?:\w+ )?(?:disagrees?|thinks? (?:differently|otherwise))"
    r"|counter-? ?(?:argument|claim)s?|objections?|(?:opposing|opposite) (?:view|argument|side|opinion)s?"
    r"|(?:the )?other side|opponents)"
)
ANSWERS_OBJECTORS = _pattern(
    r"\b(?:answer|respond|reply|address|deal|rebut|refute|acknowledge|consider|include|anticipate|counter)\w*"
    rf"(?: [\w']+){{0,6}}? {_OBJECTORS}"
)
_ALIKE_AND_DIFFERENT = _pattern(
    r"\bcompare and contrast\b|\bsimilarit(?:y|ies) and (?:\w+ )?differences?|\b(?:alike"
    r"|similar) and different"
)
_COMPARE = _pattern(r"(?:^|[.?!:] ?)compare (?P<things>[^.?!]+)")
_TWO_THINGS = _pattern(r"(?!how|the ways?|these|the two)([^,]+?) (?:and|with|to) ([^,]+)")
_QUOTES = _pattern(r"\b(?:use|using|include|including|with) (?:[\w-]+ ){0,3}(?:quotations?|quotes?)\b")
_MUST_INCLUDE = _pattern(r"\bstory (?:must include|should include|that includes):? ([^.?!:]+)")


def given_words(text: str) -> list[tuple[bool, str]]:
    """Words that a text must begin or end with, each after whether they are its ending."""
    found = (
        (match["place"].lower() in ("end", "finish"), (match["quoted"] or match["bare"]).strip(" ,"))
        for match in _GIVEN_WORDS.finditer(text)
        if not _FORBIDS.search(text[: match.start()])
    )
    return [(is_ending, wording) for is_ending, wording in found if count_words(wording) > 1]


def opening_demands(text: str) -> list[str]:
    """Those that set the whole task, and so come first."""
    openings = [f'Begin with the words "{wording}"' for is_end, wording in given_words(text) if not is_end]
    included = re.split(r",? and |, ", listed[1]) if (listed := _MUST_INCLUDE.search(text)) else []
    things = [f"Include {thing}" for thing in included]
    return [*openings, *things, *_two_sides(text), *_comparison(text)]


def closing_demands(text: str) -> list[str]:
    counter = bool(ANSWERS_OBJECTORS.search(text))
    opinion = _ASKS_OPINION.search(text) and (counter or _two_sides(text))
    return [
        *([OWN_OPINION] if opinion else []),
        *([REASONS] if counter and re.search(r"\breasons\b", text) else []),
        *([QUOTATION] if _QUOTES.search(text) else []),
        *([COUNTER_ARGUMENT] if counter else []),
        *(f'End with the words "{wording}"' for is_end, wording in given_words(text) if is_end),
    ]


def _two_sides(text: str) -> list[str]:
    if _ASKS_BOTH_VIEWS.search(text):
        return list(BOTH_VIEWS)
    if sides := _FOR_AND_AGAINST.search(text):
        good, bad = (side.lower() for side in sides.groups())
        return [f"Give the {good}", f"Give the {'arguments against' if bad == 'against' else bad}"]
    return []


def _comparison(text: str) -> list[str]:
    if _ALIKE_AND_DIFFERENT.search(text):
        return [ALIKE, DIFFERENT]
    compared = _COMPARE.search(text)
    if not compared or re.search(r"\b(?:alike|similar\w*|differen\w+)\b", text[compared.end() :]):
        return []
    two = _TWO_THINGS.fullmatch(compared["things"])
    is_plain = two and all(
        count_words(thing) <= MOST_COMPARED_WORDS and not re.search(r"\b(?:and|of)\b", thing)
        for thing in two.groups()
    )
    return (
        [*(f"Write about {thing}" for thing in two.groups()), COMPARISON]
        if two and is_plain
        else [COMPARISON]
    )
