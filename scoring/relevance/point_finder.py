"""Reads from a prompt the points that an answer must cover. Imports no model library."""

import re
from collections.abc import Iterator
from functools import partial

from documents.words import count_words, plain
from scoring.relevance.instructions import FREE_CHOICE, TASK_WORDS, mend_lost_breaks
from scoring.text.function_words import content_words, word_set
from scoring.text.sentences import split_sentences

MOST_POINTS = 8  # a longer list is a word bank or a choice of titles
MIN_QUESTION_WORDS = 2  # "Why?" belongs to the question before it

_pattern = partial(re.compile, flags=re.IGNORECASE)

_QUESTION = "what|which|who|where|when|why|how|whether"
_REQUEST = (
    "say|tell|explain|describe|mention|suggest|ask|thank|invite|apologi[sz]e|offer|recommend|give|name|warn"
    "|introduce|propose|advise|include|remind|list|compare|discuss|show"
)
_BULLET = re.compile(r"\s*(?:[-*–—](?=\s|[^\W\d])|[•●▪◦·‣]|\(?(?:\d{1,2}|[a-h])[.)](?=\s))\s*(\S.*)")
_INLINE_BULLET = re.compile(r"(?=[•●▪◦‣])|(?<=\s)(?=\(?[1-8a-h]\) )")
_OPTIONAL = _pattern(
    r"\byou (?:may|might|could|can) (?:\w+ ){0,3}(?:write|include|mention|use|think|consider|choose|say)\b"
    r"|\byou (?:may|might|could|can):|\b(?:one|two|any|some) of (?:the following|these)\b"
    r"|\b(?:choose|pick) (?:one|from)\b|\bif you (?:like|wish|want)\b"
    r"|\b(?:word bank|(?:useful|these|following) words|ideas to help)\b"
)
_OPENING = _pattern(
    r"^(?:(?:in (?:it|your \w+)|then|also|first|next|finally|please|and|you (?:should|must)"
    r"|(?:remember|be sure|do not forget|don't forget) to|make sure (?:that )?you),? )+"
)
_NEXT_CLAUSE = _pattern(
    rf"(?:[,;:] (?:and )?|(?<!where)(?<!when)(?<!how)(?<!why) and )(?:then )?"
    rf"(?=(?:{_REQUEST}|{_QUESTION}) \w)(?!which (?:is|was)\b)"
)
_IS_REQUEST = _pattern(rf"(?:{_REQUEST})\b")
_IS_QUESTION = _pattern(rf"(?:{_QUESTION})\b")
_LISTS_THINGS = _pattern(r"(?:mention|include) (.+, .+ and .+)")
_LEAD_IN = _pattern(rf"^(?:say|explain|describe|discuss|tell (?:the )?\w+|mention) (?=(?:{_QUESTION})\b)")
_ASKING = _pattern(r"\bask(?: \w+)?(?: about| for)?(?=\W*$)")
# These ask for a manner of writing, or for the opinion that the whole answer gives.
_NOT_A_POINT = _pattern(
    r"(?:give|include|use) (?:[\w']+ ){0,4}(?:reasons?|examples?|details|evidence|quotations?)\b"
    r"|give (?:it|your \w+) a\b|give your (?:own )?(?:verdict|view|opinion)\b|discuss both\b|explain to \w+\b"
    r"|(?:end|begin|start|finish) with\b|(?:use|check|write in|write at least|try to use)\b"
    r"|(?:what|which|where|whether)(?: \w+){0,2} you (?:think|stand|agree|share)(?: with| about \w+)?\W*$"
    r"|what(?: is|'s| are) your (?:own )?(?:opinion|view|thought)s?\b|why or why not|explain your thinking"
    r"|how far do you agree|why not\W*$|how so\W*$"
)
# Task words that still make a point: "Suggest solutions."
_ABOUT_STYLE = TASK_WORDS - word_set(
    "cause causes effect effects solution solutions measures advantages disadvantages benefits drawbacks"
) | word_set("heading headings dialogue senses similes metaphors neat handwriting")


def points_in(prompt_text: str) -> tuple[str, ...]:
    """Its bullets, or failing those its several questions and requests; nothing if it has only one."""
    if FREE_CHOICE.search(plain(prompt_text)):
        return ()
    parts = (part for line in prompt_text.splitlines() for part in _INLINE_BULLET.split(line))
    lines = [part.strip() for part in parts if part.strip()]
    has_bullets = sum(bool(_BULLET.match(line)) for line in lines) > 1
    found = _bullets(lines) if has_bullets else _requests(prompt_text)
    points = tuple(dict.fromkeys(_tidy(point) for point in found if _is_about_content(point)))
    return points if 1 < len(points) <= MOST_POINTS else ()


def _bullets(lines: list[str]) -> Iterator[str]:
    lead = ""
    for line in lines:
        if not (bullet := _BULLET.match(line)):
            lead = plain(sentences[-1].text) if (sentences := split_sentences(line)) else lead
        elif not _OPTIONAL.search(lead):
            point = plain(bullet[1])
            asking = _ASKING.search(lead)
            yield f"{'ask' if _IS_QUESTION.match(point) else asking[0]} {point}" if asking else point


def _requests(prompt_text: str) -> Iterator[str]:
    unquoted = re.sub(r'["“][^"“”]*[.?!]["”]', ". ", prompt_text)  # what is quoted is not put to the pupil
    for sentence in split_sentences(mend_lost_breaks(unquoted)):
        text = plain(sentence.text)
        if _OPTIONAL.search(text):
            continue
        is_question = text.endswith("?")
        clauses = _NEXT_CLAUSE.split(_OPENING.sub("", text))
        is_asking = bool(is_question and _IS_QUESTION.match(clauses[0]))
        for clause in clauses:
            is_asking = is_asking or bool(_IS_REQUEST.match(clause))
            if listed := _LISTS_THINGS.match(clause):
                yield from [] if _NOT_A_POINT.match(clause) else re.split(r",? and |, ", listed[1])
            elif is_asking:
                yield _LEAD_IN.sub("", clause).rstrip("?") + "?" * is_question


def _is_about_content(point: str) -> bool:
    if _NOT_A_POINT.match(point):
        return False
    if _IS_QUESTION.match(point):
        return count_words(point) >= MIN_QUESTION_WORDS
    return "yourself" in point.casefold() or not _ABOUT_STYLE.issuperset(content_words(point))


def _tidy(point: str) -> str:
    point = point.rstrip(" ,;.:").removesuffix(" and").rstrip(",;")
    return point[:1].upper() + point[1:]
