"""A verb in the wrong form for the word before it, or in the wrong tense for its sentence."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from scoring.language.dictionary import Form, load_dictionary
from scoring.language.doubts import Doubt, Proof
from scoring.language.rules.tokens import (
    BE,
    DO,
    HAVE,
    SUBJECT_PRONOUNS,
    SUBJECTS,
    change,
    children,
    finite_verb,
    insert,
    next_main,
    rewrite,
    tag_at,
    word_at,
)
from scoring.text.function_words import word_set

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

AFTER_MODAL = Proof(margin=2.0)
AFTER_OTHER_WORD = Proof(margin=3.5, share=0.002)
WITH_PAST_TIME = Proof(margin=1.5)
BESIDE_PAST_VERB = Proof(margin=3.3, share=0.05)  # a present verb in a past sentence is often meant
MISSING_TO = Proof(share=0.7)

_BEFORE_ING = word_set("of by without about before after in on from at with for")
_TAKE_ING = word_set("enjoy avoid finish suggest mind practise practice imagine keep recommend consider")
_TAKE_TO = word_set("want need decide hope like love try plan learn forget agree prefer able going ought")
_TIME_LINKS = word_set("when whenever while after")
_BE_FORMS: dict[Form, str] = {"base": "be", "participle": "been", "ing": "being"}
_PAST_OF = {"am": "was", "is": "was", "are": "were", "can": "could", "will": "would"}
_PAST_TIME = re.compile(
    r"\b(?:yesterday|ago|(?<!the )last (?:night|week|weekend|month|year|summer|winter|\w+day))\b",
    re.IGNORECASE,
)


def verb_forms(doc: "Doc") -> Iterator[Doubt]:
    for token in doc:
        verb = next_main(token)
        if verb is None or not verb.is_lower:
            continue
        word = token.lower_
        if token.tag_ == "MD" or (
            word in DO and (token.dep_ == "aux" or word_at(token, 1) in ("not", "n't"))
        ):
            yield from _after_modal(token, verb)
        elif word == "to":
            yield from _after_to(token, verb)
        elif word in HAVE and _is_verb(verb) and _is_only(verb, ("base", "past"), "participle"):
            yield _in_form(verb, token, ("participle",), AFTER_OTHER_WORD)
        elif word in BE and _is_verb(verb) and _is_only(verb, ("base", "past", "s"), "participle"):
            yield from _after_be(token, verb)
        elif word in _BEFORE_ING and token.tag_ == "IN" and _is_verb(verb) and _is_base(verb):
            yield from _after_preposition(token, verb)
        may_be_verb = verb.tag_ in ("VB", "VBP") or word_at(token, -1) in ("would", "'d")
        if _lemma(token) in _TAKE_TO and may_be_verb and _is_base(verb):
            yield insert(verb, ["to"], "verb_form", f"Do you need “to” after “{token}”?", 0.85, MISSING_TO)


def _lemma(token: "Token") -> str:
    return token.lower_ if token.lower_ in ("going", "able") else token.lemma_.lower()


def _is_verb(token: "Token") -> bool:
    dictionary, word = load_dictionary(), token.lower_
    is_nothing_else = not dictionary.forms_of(word, "noun") and not dictionary.forms_of(word, "adj")
    return token.tag_.startswith("VB") or (is_nothing_else and token.pos_ in ("NOUN", "ADJ"))


def _is_base(verb: "Token") -> bool:
    return verb.lower_ == "be" or _is_only(verb, ("base",), "participle")


def _is_only(verb: "Token", wrong: tuple[Form, ...], right: Form) -> bool:
    forms = load_dictionary().forms_of(verb.lower_, "verb")
    return (
        bool(forms) and verb.lower_ not in forms[right] and any(verb.lower_ in forms[form] for form in wrong)
    )


def _inflected(verb: "Token", form: Form) -> str:
    return _BE_FORMS[form] if verb.lower_ in BE else load_dictionary().inflect(verb.lower_, form)


def _in_form(verb: "Token", cause: "Token", forms: tuple[Form, ...], proof: Proof) -> Doubt:
    named = (
        cause.text
        if cause.is_alpha and cause.whitespace_
        else cause.doc[cause.i - (not cause.is_alpha) :][:2]
    )
    options = [_inflected(verb, form) for form in forms]
    return change(verb, options, "verb_form", f"After “{named}”, should this be “{{fix}}”?", 0.88, proof)


def _after_modal(modal: "Token", verb: "Token") -> Iterator[Doubt]:
    if verb.lower_ in SUBJECT_PRONOUNS and modal.dep_ == "aux":
        verb = next_main(verb) or verb
    if verb.dep_ == "ROOT" and modal.head != verb and children(modal, *SUBJECTS) and verb.lower_ in BE:
        return  # "All that I can is ..."
    wrong: tuple[Form, ...] = ("past", "participle", "s", "ing")
    if verb.tag_.startswith("VB") and (_is_only(verb, wrong, "base") or verb.lower_ in BE - {"be"}):
        yield _in_form(verb, modal, ("base",), AFTER_MODAL)
    elif (
        modal.tag_ != "MD" or modal.lower_ in ("ought", "need", "dare") or tag_at(modal, -1) in ("DT", "PRP$")
    ):
        return
    elif verb.lower_ == "to" and verb.i == modal.i + 1 and tag_at(verb, 1) == "VB":
        if not any(
            token.lower_ in ("everything", "all", "what", "whatever", "as", "best") for token in modal.doc
        ):
            after = verb.nbor()
            yield rewrite(verb, after, after.text, "verb_form", f"Do you need “to” after “{modal}”?", 0.9)
    elif verb.tag_ == "JJ" and not load_dictionary().forms_of(verb.lower_, "verb"):
        yield insert(verb, ["be"], "missing_word", "Is “be” missing here?", 0.85, Proof(share=0.5))


def _after_to(to: "Token", verb: "Token") -> Iterator[Doubt]:
    if to.i == 0:
        return
    before = to.nbor(-1)
    is_infinitive = verb.tag_ == "VB" and _is_base(verb)
    if _is_base(verb) and word_at(to, -1) == "forward" and word_at(to, -2).startswith("look"):
        if verb.pos_ == "VERB" or verb.lower_ in ("hear", "see", "meet", "receive"):
            message = "After “look forward to”, should this be “{fix}”?"
            yield change(verb, [_inflected(verb, "ing")], "verb_form", message, 0.95)
    elif is_infinitive and before.tag_ in ("VB", "VBP", "VBZ") and _lemma(before) in _TAKE_ING:
        message = f"After “{before}”, should this be “{{fix}}”?"
        yield rewrite(to, verb, _inflected(verb, "ing"), "verb_form", message, 0.85)
    elif is_infinitive and to.i > 1 and _takes_no_to(to.nbor(-2), before):
        yield rewrite(
            to, verb, verb.text, "verb_form", f"Do you need “to” after “{to.nbor(-2)} {before}”?", 0.88
        )
    elif verb.tag_.startswith("VB") and _is_only(verb, ("past", "participle", "s", "ing"), "base"):
        yield _in_form(verb, to, ("base",), AFTER_OTHER_WORD)


def _takes_no_to(verb: "Token", person: "Token") -> bool:
    return _lemma(verb) in ("let", "make") and person.lower_ in ("me", "us", "him", "you", "people")


def _after_be(be: "Token", verb: "Token") -> Iterator[Doubt]:
    """ "All you do is press it" is right, so a subject with a clause of its own is left alone."""
    subjects = children(be if be.dep_ not in ("aux", "auxpass") else be.head, *SUBJECTS)
    if not any(token.pos_ == "VERB" for subject in subjects for token in subject.subtree):
        yield _in_form(verb, be, ("participle", "ing"), AFTER_OTHER_WORD)


def _after_preposition(preposition: "Token", verb: "Token") -> Iterator[Doubt]:
    if preposition.lower_ == "for" and verb.i == preposition.i + 1:
        message = f"Before “{verb}”, should this be “to”?"
        yield change(preposition, ["to"], "verb_form", message, 0.85, AFTER_OTHER_WORD)
    yield _in_form(verb, preposition, ("ing",), AFTER_OTHER_WORD)


def tenses(doc: "Doc") -> Iterator[Doubt]:
    if '"' in doc.text or " since " in doc.text:
        return  # speech keeps its own tense, and "since" reaches the present
    past_time = _PAST_TIME.search(doc.text)
    for head in doc:
        verb = finite_verb(head)
        if head.pos_ not in ("VERB", "AUX") or head.dep_ in ("aux", "auxpass") or not _is_present(verb, head):
            continue
        past = _PAST_OF.get(verb.lower_) or load_dictionary().inflect(verb.lower_, "past")
        if past_time and verb.tag_ != "MD" and _is_dated(head, past_time.start()):
            yield _dated_in_past(verb, head, past)
        elif any(finite_verb(other).tag_ == "VBD" for other in _joined_verbs(head)):
            message = "The rest of the sentence is in the past. Should this be “{fix}”?"
            yield change(verb, [past], "tense", message, 0.76, BESIDE_PAST_VERB)


def _dated_in_past(verb: "Token", head: "Token", past: str) -> Doubt:
    was = "were" if word_at(verb, -1) in ("we", "they", "you") else "was"
    simple = was if head.lower_ == "been" else load_dictionary().inflect(head.lower_, "past")
    if verb.lower_ in HAVE and head.i == verb.i + 1 and simple:
        return rewrite(verb, head, simple, "tense", "You say when it happened. Should this be “{fix}”?", 0.85)
    return change(
        verb, [past], "tense", "Did this happen in the past? Should it be “{fix}”?", 0.85, WITH_PAST_TIME
    )


def _is_present(verb: "Token", head: "Token") -> bool:
    follows_past = head.dep_ == "conj" and head.head.tag_ == "VBD" and not children(head.head, "xcomp")
    is_bare = verb.tag_ == "VB" and follows_past
    return verb.is_alpha and (verb.tag_ in ("VBP", "VBZ") or is_bare or verb.lower_ in ("can", "will"))


def _is_dated(verb: "Token", time_at: int) -> bool:
    """Whether this is the verb that "yesterday" belongs to."""
    time = next(token for token in verb.doc if token.idx + len(token) > time_at)
    above = list(time.ancestors)
    owner = next((token for token in above if token.pos_ in ("VERB", "AUX")), None)
    is_loose = all(token.dep_ != "prep" for token in above[: above.index(verb)]) if verb in above else False
    return owner == verb and is_loose and verb.lower_ not in ("is", "are", "remember")


def _joined_verbs(verb: "Token") -> Iterator["Token"]:
    is_timed = verb.dep_ == "advcl" and verb.left_edge.lower_ in _TIME_LINKS
    if is_timed or (verb.dep_ in ("conj", "ccomp") and verb.head.i < verb.i):
        yield verb.head
    for clause in children(verb, "advcl"):
        if clause.left_edge.lower_ in _TIME_LINKS:
            yield clause
