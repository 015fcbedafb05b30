"""Sentences that run together, questions without their mark, and clauses that lack a subject or a verb."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from scoring.language.doubts import Doubt, Proof
from scoring.language.rules.tokens import (
    SUBJECT_PRONOUNS,
    SUBJECTS,
    children,
    finite_verb,
    insert,
    next_main,
    span_of,
    tag_at,
    word_at,
)
from scoring.text.function_words import word_set

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

FINITE = ("VBD", "VBP", "VBZ", "MD")
LEAST_CLAUSE_WORDS = 4  # "I know, it is" and "Thanks, I will" are not run-ons
JOIN_MISSING = Proof(
    share=0.5, also=(".", ",", ";", "and", "but", "so", "because", "then", "!", "?", ":", "-")
)
WORD_MISSING = Proof(share=0.25)

_SUBORDINATING = word_set("""
    if when whenever while although though because since as after before once unless until whether whereas
    whatever wherever whoever however even now despite no not having being given imagine suppose say every
    each by to whilst
""")
REPORTING = word_set("""
    say think know believe hope guess suppose mean feel realise realize tell ask see hear find wish remember
    admit agree add explain notice show decide understand promise bet swear write argue claim insist
    note suggest warn recall reckon imagine expect
""")
_CLAUSE_OPENERS = SUBJECT_PRONOUNS | {"there", "this"}
_LEAD_INTO_CLAUSE = word_set("time way day moment reason sure thing things today fact part")
_QUESTION_WORDS = word_set("what why how where when who")
_ASKING = word_set("do does did can could would will is are have has shall")
_BEFORE_CLAUSE = word_set("because think thought believe if when although since so but that")


def is_clause(doc: "Doc") -> bool:
    return any(token.dep_ in SUBJECTS for token in doc) and any(token.tag_ in FINITE for token in doc)


def run_ons(doc: "Doc") -> Iterator[Doubt]:
    text = doc.text  # spaCy joins it anew each time
    if any(mark in text for mark in (*'"(:;—', " - ")):
        return
    start = 0
    for token in doc[LEAST_CLAUSE_WORDS:-2]:
        verb = next_main(token)
        is_opener = token.lower_ in _CLAUSE_OPENERS or (token.lower_ == "that" and word_at(token, -1) == ",")
        if not is_opener or token.dep_ not in SUBJECTS or verb is None or verb.tag_ not in FINITE:
            continue
        has_comma = word_at(token, -1) == ","
        last = token.nbor(-1 - has_comma)
        if (
            not last.text[-1].isalnum()
            or last.lower_ in _SUBORDINATING
            or not _stands_alone(doc[start : last.i + 1])
            or _ends_with_aside(doc[start : last.i + 1])
        ):
            continue
        if has_comma and not _is_aside_or_list(token):
            yield _run_on(last, token, None)
            start = token.i
        elif not has_comma and _could_end_clause(last):
            yield _run_on(last, token, replace(JOIN_MISSING, gap_at=token.idx))


def _run_on(last: "Token", opener: "Token", proof: Proof | None) -> Doubt:
    slot = (last.idx + len(last), opener.idx + 1)
    message = "Does a new sentence start here? Could you use a full stop, or a joining word?"
    return Doubt(
        span_of(last, opener), slot, (f". {opener.text[0].upper()}",), "run_on", message, 0.77, proof
    )


def _stands_alone(words: "Span") -> bool:
    """Whether the words hold a main clause, and no opening clause that still waits for one."""
    if len(words) < LEAST_CLAUSE_WORDS:
        return False
    has_main_clause = waiting = False
    for token in words:
        opens = token == words[0] or tag_at(token, -1) in ("CC", ",") or word_at(token, -1) in ("that", "so")
        if (
            token.text == ","
            and waiting
            and any(earlier.tag_ in FINITE for earlier in words.doc[words.start : token.i])
        ):
            waiting = False
        elif token.lower_ in _SUBORDINATING and (
            opens or not has_main_clause or token.lower_ in ("if", "when")
        ):
            waiting = True
        elif token.dep_ in SUBJECTS and not waiting and _is_main_verb(token.head, words):
            has_main_clause = True
    return has_main_clause and not waiting


def _is_main_verb(verb: "Token", words: "Span") -> bool:
    is_dependent = verb.dep_ in ("relcl", "acl", "csubj", "pcomp") or children(verb, "mark")
    is_asking = any(child.tag_.startswith("W") for child in verb.lefts)
    return (
        verb.i < words.end - 1
        and finite_verb(verb).tag_ in FINITE
        and not (is_dependent or is_asking or verb.lemma_ in REPORTING)
    )


def _is_aside_or_list(subject: "Token") -> bool:
    """ "It was, I think, late" and "I came, I saw, and I won"."""
    rest = subject.doc[subject.i :]
    is_aside = subject.head.lemma_ in REPORTING and word_at(subject.head, 1) in (",", ".", "")
    is_list = any(token.text == "," and word_at(token, 1) in ("and", "or") for token in rest)
    return is_aside or is_list or len(rest) < LEAST_CLAUSE_WORDS


def _ends_with_aside(words: "Span") -> bool:
    """In "It rained and, after lunch, we left" the comma belongs to the second clause's opening."""
    for token in reversed(words):
        if token.tag_ in FINITE:
            return False
        if token.text == "," or token.lower_ in ("but", "so", "because", "that") or token.dep_ == "cc":
            return token.dep_ != "cc" or token.head.pos_ in ("VERB", "AUX")
    return False


def _could_end_clause(last: "Token") -> bool:
    is_content = last.tag_ in ("NN", "NNS", "NNP", "JJ", "PRP") or last.lower_ in (
        "too",
        "there",
        "again",
        "home",
    )
    return is_content and last.lower_ not in _LEAD_INTO_CLAUSE


def questions(doc: "Doc") -> Iterator[Doubt]:
    if len(doc) < 4 or doc[-1].text != "." or not doc[-2].is_alpha or '"' in doc.text:
        return
    words = [*(token.lower_ for token in doc if token.lower_ != "n't"), "", ""]
    is_wh = words[0] in _QUESTION_WORDS
    verb, subject = words[is_wh : is_wh + 2]
    # "Do it now" is an order, and a learner's "Is it good." is often "It is good."
    is_order = not is_wh and verb in ("do", "have", "is") and subject in ("it", "there")
    if verb in _ASKING and subject in SUBJECT_PRONOUNS | {"there"} and not is_order:
        end = doc[-1].idx
        message = "Is this a question? Does it need a question mark?"
        yield Doubt((doc[-2].idx, end + 1), (end, end + 1), ("?",), "question_mark", message, 0.85)


def missing_words(doc: "Doc") -> Iterator[Doubt]:
    for token in doc[:-1]:
        before = word_at(token, -1)
        if token.lower_ in ("is", "was") and _lacks_subject(token, before):
            yield insert(
                token, ["it", "there"], "missing_word", "Is “{fix}” missing here?", 0.84, WORD_MISSING
            )
        elif before in SUBJECT_PRONOUNS and _lacks_be(token):
            forms = {
                "i": ["am", "was"],
                "you": ["are", "were"],
                "we": ["are", "were"],
                "they": ["are", "were"],
            }
            options = forms.get(before, ["is", "was"])
            proof = Proof(share=WORD_MISSING.share, also=("'m", "'re", "'s", "’"))
            yield insert(token, options, "missing_word", "Is “{fix}” missing here?", 0.84, proof)


def _lacks_subject(verb: "Token", before: str) -> bool:
    if verb.i == 0:
        return verb.doc[-1].text == "." and verb.nbor().tag_ in ("JJ", "RB", "DT")
    head = verb.head if verb.dep_ in ("aux", "auxpass") else verb
    may_share_subject = before == "but" and head.dep_ == "conj" and head.head.lemma_ != "be"
    is_clause_start = (
        before in _BEFORE_CLAUSE and before != "that" and word_at(verb, -2) not in ("do", "doing")
    )
    return is_clause_start and not may_share_subject and not children(head, "nsubj", "nsubjpass", "expl")


def _lacks_be(token: "Token") -> bool:
    starts_clause = tag_at(token, -2) in ("", "CC") or word_at(token, -2) in _BEFORE_CLAUSE
    is_description = token.tag_ in ("JJ", "VBG") or (
        token.lower_ in ("very", "so") and tag_at(token, 1) == "JJ"
    )
    return starts_clause and is_description
