"""Reads from a prompt the points that an answer must cover. Imports no model library."""

import re
from collections.abc import Iterator
from functools import partial

from documents.words import count_words, plain
from scoring.relevance.instructions import FREE_CHOICE, TASK_WORDS, mend_lost_breaks
from scoring.relevance.point_demands import ANSWERS_OBJECTORS, closing_demands, given_words, opening_demands
from scoring.text.function_words import content_words, word_set
from scoring.text.sentences import split_sentences

MOST_POINTS = 8  # a longer list is a word bank or a choice of titles
MIN_QUESTION_WORDS = 2  # "Why?" belongs to the question before it

_pattern = partial(re.compile, flags=re.IGNORECASE)

_QUESTION = "what|which|who|where|when|why|how|whether"
_REQUEST = (
    "say|tell|explain|describe|mention|suggest|ask|thank|invite|apologi[sz]e|offer|recommend|give|name|warn"
    "|introduce|propose|advise|include|remind|list|compare|discuss|show|congratulate|arrange|analy[sz]e"
    "|comment on|refer to|respond to|deal with|state(?= (?:your|wh|how|the|one))|identify|outline|evaluate"
    "|request(?= an? )|express|reassure|accept(?= the)|decline(?= the)|(?:reach|add)(?= an? )"
    "|make(?= (?:a |some )?(?:recommendation|suggestion))|use(?= your own knowledge| quot| a quot)"
    "|(?:end|finish) with|answer(?= those| the arg| people| any)|support(?= (?:it|your))|write about(?= how"
    "| wh)"
)
_BULLET = re.compile(r"\s*(?:[-*–—](?=\s|[^\W\d])|[•●▪◦·‣]|\(?(?:\d{1,2}|[a-h])[.)](?=\s))\s*(\S.*)")
_INLINE_BULLET = re.compile(r"(?=[•●▪◦‣])|(?<=\s)(?=\(?[1-8a-h]\) )")
_OPTIONAL = _pattern(
    r"\byou (?:may|might|could|can) (?:\w+ ){0,3}(?:write|include|mention|use|think|consider|choose|say)\b"
    r"|\byou (?:may|might|could|can) (?:begin|start|end|finish)\b"
    r"|\byou (?:may|might|could|can):|\b(?:one|two|any|some) of (?:the following|these)\b"
    r"|\b(?:choose|pick) (?:one|from)\b|\bif you (?:like|wish|want)\b"
    r"|\b(?:word bank|(?:useful|these|following) words|ideas to help)\b"
)
_CHOICE_OF_TASKS = _pattern(r"\b(?:one|either) of (?:the following|these)\b|(?-i:\bOR\b)|[.?!\"'] or\b")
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
_LISTS_THINGS = _pattern(r"(?:mention|include|write about|tell \w+ about) ((?:[^,]+, )+[^,]+? and [^,]+)$")
# "Write to the manager, explaining why you left and asking for a refund"
_WHILE_WRITING = _pattern(
    r"(?:(?<=,)|(?<= and)|^write\b.*?(?<! about)(?<! of)(?<! for)(?<! on)) "
    r"(?P<verb>say|tell|explain|describ|suggest|ask|thank|invit|apologi[sz]|offer|recommend|giv)ing\b"
)
_LEAD_IN = _pattern(
    rf"^(?:say|explain|describe|discuss|tell (?:the )?\w+|mention|write about) (?=(?:{_QUESTION})\b)"
)
_ASKING = _pattern(r"\bask(?: \w+)?(?: about| for)?(?=\W*$)")
# These ask for a manner of writing, or for the opinion that the whole answer gives.
_NOT_A_POINT = _pattern(
    r"(?:give|include|use) (?:[\w']+ ){0,4}(?:reasons?|examples?|details(?! of| about)|evidence|quot\w+)\b"
    r"|give (?:it|your \w+|each \w+) a\b|(?:give|state|express) your (?:own )?(?:verdict|view|opinion"
    r"|position)|discuss both\b|explain to \w+\b|(?:explain|support) (?:it|your (?:answer|ideas?|choice"
    r"|view))|(?:use(?! your own knowledge)|check|write in|write at least|try to use)\b|refer to (?:the"
    r"|details)|(?:end|begin|start|finish) with(?! an? )|how you know\W*$"
    r"|(?:what|which|where|whether)(?: \w+){0,2} you (?:think|stand|agree|share)(?: with| about \w+)?\W*$"
    r"|what(?: is|'s| are) your (?:own )?(?:opinion|view|thought)s?\b|why or why not|explain your thinking"
    r"|how far do you agree|why not\W*$|how so\W*$"
)
# A set demand words these better.
_SET_PHRASE = _pattern(
    r"^compare\b|\b(?:advantages|benefits|pros|for) and (?:the )?(?:disadvantages|drawbacks|cons|against)"
    r"|similarit(?:y|ies) and|(?:alike|similar) and different|^\w+ (?:both|the two)\b"
    r"|^(?:about )?a (?:similarity|difference)$|^say that\b"
)
_ASKS_FOR_AN_ESSAY = _pattern(r"how (?:does|do) (?:\S+ ){1,3}(?:present|show|explore|portray)|how useful")
_TAKES_A_SIDE = _pattern(r"(?:is (?:it|this)|do you (?:think|feel) (?:it|this)) .{0,20}positive or")
# Task words that still make a point: "Suggest solutions."
_ABOUT_STYLE = TASK_WORDS - word_set(
    "cause causes effect effects solution solutions measures advantages disadvantages benefits drawbacks "
    "advantage disadvantage experience knowledge conclusion positive"
) | word_set("heading headings dialogue senses similes metaphors neat handwriting")


def points_in(prompt_text: str) -> tuple[str, ...]:
    """Its bullets, or failing those its questions and requests, and what it demands in a set phrase.

    A lone question is the task itself, so it makes no point.
    """
    text = plain(mend_lost_breaks(prompt_text))
    if FREE_CHOICE.search(text):
        return ()
    parts = (part for line in prompt_text.splitlines() for part in _INLINE_BULLET.split(line))
    lines = [part.strip() for part in parts if part.strip()]
    has_bullets = sum(bool(_BULLET.match(line)) for line in lines) > 1
    required = "" if _CHOICE_OF_TASKS.search(text) else _without_suggestions(text)
    opening, closing = opening_demands(required), closing_demands(required)
    found = [
        point
        for point in (_bullets(lines) if has_bullets else _requests(prompt_text))
        if _is_about_content(point) and not (opening and _SET_PHRASE.search(point))
    ]
    points = tuple(dict.fromkeys(map(_tidy, [*opening, *found, *closing])))
    return points if (len(points) > 1 or opening or closing) and len(points) <= MOST_POINTS else ()


def _without_suggestions(text: str) -> str:
    for sentence in split_sentences(text):
        if _OPTIONAL.search(sentence.text):
            text = text.replace(sentence.text, "")
    return text


def _bullets(lines: list[str]) -> Iterator[str]:
    lead = ""
    for line in lines:
        if not (bullet := _BULLET.match(line)):
            lead = plain(sentences[-1].text) if (sentences := split_sentences(line)) else lead
        elif not _OPTIONAL.search(lead):
            point = plain(bullet[1])
            asking = _ASKING.search(lead)
            yield f"{'ask' if _IS_QUESTION.match(point) else asking[0]} {point}" if asking else point


def _requests(prompt_text: str) -> list[str]:
    """A first request that sets the whole task is no point beside those that say what to put in it."""
    requests = [(at, point) for at, point in _requests_by_sentence(prompt_text) if _is_about_content(point)]
    details = [point for at, point in requests if at]
    is_whole_task = len(requests) - len(details) == 1 and (
        _ASKS_FOR_AN_ESSAY.match(requests[0][1]) or (len(details) > 1 and not requests[0][1].endswith("?"))
    )
    return details if is_whole_task else [point for _, point in requests]


def _requests_by_sentence(prompt_text: str) -> Iterator[tuple[int, str]]:
    unquoted = re.sub(r'["“][^"“”]*[.?!]["”]', ". ", prompt_text)  # what is quoted is not put to the pupil
    for at, sentence in enumerate(split_sentences(mend_lost_breaks(unquoted))):
        text = _as_requests(plain(sentence.text))
        if _OPTIONAL.search(text):
            continue
        is_question = text.endswith("?")
        clauses = _NEXT_CLAUSE.split(_OPENING.sub("", text))
        is_asking = bool(is_question and (_IS_QUESTION.match(clauses[0]) or _TAKES_A_SIDE.match(text)))
        for clause in clauses:
            is_asking = is_asking or bool(_IS_REQUEST.match(clause))
            if at and (listed := _LISTS_THINGS.match(clause)):
                things = [] if _NOT_A_POINT.match(clause) else re.split(r",? and |, ", listed[1])
                yield from ((at, thing) for thing in things)
            elif is_asking:
                yield at, _LEAD_IN.sub("", clause).rstrip("?") + "?" * is_question


def _as_requests(sentence: str) -> str:
    def as_request(match: re.Match[str]) -> str:
        verb = match["verb"].lower()
        return f" {verb}e" if verb in ("describ", "invit", "apologis", "apologiz", "giv") else f" {verb}"

    return (
        _WHILE_WRITING.sub(as_request, sentence).strip() if sentence.lower().startswith("write") else sentence
    )


def _is_about_content(point: str) -> bool:
    if _NOT_A_POINT.match(point) or ANSWERS_OBJECTORS.match(point) or given_words(point):
        return False
    if _IS_QUESTION.match(point):
        return count_words(point) >= MIN_QUESTION_WORDS
    return bool(re.search(r"yourself|^say that", point.casefold())) or not _ABOUT_STYLE.issuperset(
        content_words(point)
    )


def _tidy(point: str) -> str:
    point = point.rstrip(" ,;.:").removesuffix(" and").rstrip(",;")
    return point[:1].upper() + point[1:]
