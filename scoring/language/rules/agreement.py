"""A verb that does not match its subject."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from scoring.language.dictionary import load_dictionary
from scoring.language.doubts import Doubt, Proof
from scoring.language.rules.tokens import change, children, finite_verb, tag_at, widened, word_at
from scoring.text.function_words import word_set

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

AFTER_PRONOUN = Proof(margin=1.0)
AFTER_NOUN = Proof(margin=2.5)  # the parser sometimes picks the wrong noun

_FOR_MANY = {"is": "are", "was": "were", "has": "have", "does": "do", "am": "are"}
_FOR_ONE = {"are": "is", "were": "was", "have": "has", "do": "does", "am": "is"}
_FOR_I = {"is": "am", "are": "am", "were": "was", "has": "have", "does": "do"}
_ONE = word_set("""
    he she it this everyone everybody everything someone somebody something nobody nothing anyone anybody news
""")
_MANY = word_set("you we they these those people children men women police many both")
# Groups take either verb in Britain, and an amount takes the number of what it measures.
_EITHER = word_set("""
    family team government staff class group band crowd audience public committee council company couple crew
    club army population generation youth community majority minority number lot lots half percent rest part
    plenty variety range kind type sort bunch pair dozen series species means maths mathematics physics
    politics economics athletics gymnastics statistics ethics data media fish sheep deer none % total amount
    years months weeks days hours minutes dollars pounds euros miles kilometres kilometers third quarter
""")
_TAKE_BARE_VERB = word_set("""
    let make help see hear watch have feel notice suggest recommend insist demand require propose request ask
""")
_UNREAL = word_set("if wish wished wishes though suppose")


def agreement(doc: "Doc") -> Iterator[Doubt]:
    has_verb = any(token.tag_ in ("VBZ", "VBD", "VBP", "VB", "MD") for token in doc)
    for token in doc:
        if token.dep_ in ("nsubj", "nsubjpass", "csubj"):
            yield from _with_subject(token, token.head)
        elif token.dep_ == "expl":
            yield from _after_there(token)
        if _precedes_mistagged_verb(token, has_verb):
            yield from _mismatch(token, token.nbor(), "one", AFTER_NOUN)


def _with_subject(subject: "Token", head: "Token") -> Iterator[Doubt]:
    verb = finite_verb(head)
    if not verb.tag_.startswith("VB") or (verb.i < subject.i and verb.pos_ != "AUX"):
        return
    if subject.lower_ in ("who", "which", "that") and head.dep_ == "relcl":
        if head.head.i != subject.i - 1:
            return
        subject = head.head
    elif verb.tag_ in ("VB", "VBP") and verb.lower_ not in ("are", "am") and _may_be_bare(subject, head):
        return
    is_adjacent_pronoun = subject.tag_ == "PRP" and abs(verb.i - subject.i) == 1
    yield from _mismatch(
        subject, verb, _number(subject), AFTER_PRONOUN if is_adjacent_pronoun else AFTER_NOUN
    )


def _may_be_bare(subject: "Token", head: "Token") -> bool:
    """ "Let it go", "I suggest that he go" and "does she like" are right."""
    return (
        (head.dep_ == "ccomp" and head.head.lemma_.lower() in _TAKE_BARE_VERB)
        or tag_at(subject.left_edge, -1) == "MD"
        or word_at(subject.left_edge, -1) in ("do", "does", "did", "n't")
    )


def _precedes_mistagged_verb(subject: "Token", has_verb: bool) -> bool:
    """The tagger reads the verb in "she like" as a preposition, having never seen the mistake."""
    if subject.lower_ in ("he", "she"):
        is_after_link = tag_at(subject, -1) in ("", "IN", "CC", ",", "WRB", "RB")
        is_subject = is_after_link and word_at(subject, -1) not in ("or", "not", "n't")
    else:
        is_subject = not has_verb and subject.tag_ in ("NN", "NNP") and word_at(subject, 2).isalpha()
    return (
        is_subject
        and not tag_at(subject, 1).startswith(("VB", "RB", "MD"))
        and load_dictionary().is_form(word_at(subject, 1), "base")
    )


def _number(subject: "Token") -> str:
    word = subject.lower_
    may_be_joined = word_at(subject, -1) in ("and", "or") and subject.head.dep_ != "conj"
    if children(subject, "conj", "cc", "appos") or word in _EITHER or may_be_joined:
        return ""
    if subject.dep_ == "csubj":
        return "one" if subject.tag_ == "VBG" and not children(subject, "nsubj") else ""
    if word in ("most", "some", "all") and any(
        part.tag_ == "NNS" for of in subject.rights for part in of.rights
    ):
        return "many"
    if word == "i":
        return "i"
    if (
        word in _ONE
        or (word in ("one", "each") and word_at(subject, 1) == "of" and subject.dep_ != "attr")
        or subject.tag_ == "NN"
    ):
        return "one"
    return "many" if word in _MANY or subject.tag_ == "NNS" else ""


def _mismatch(subject: "Token", verb: "Token", number: str, proof: Proof) -> Iterator[Doubt]:
    dictionary, word = load_dictionary(), verb.lower_
    if word == "were" and _UNREAL.intersection(token.lower_ for token in verb.doc[: verb.i]):
        return
    options = []
    if word in _FOR_MANY or word in _FOR_ONE:
        options = [{"one": _FOR_ONE, "many": _FOR_MANY, "i": _FOR_I, "": {}}[number].get(word, "")]
    elif number == "one" and dictionary.is_form(word, "base") and not dictionary.is_form(word, "past"):
        options = [dictionary.inflect(word, "s"), dictionary.inflect(word, "past")]
    elif number in ("many", "i") and dictionary.is_form(word, "s"):
        options = [dictionary.inflect(word, "base")]
    if any(options):
        message = f"Should the verb be “{{fix}}”, to go with “{subject.text}”?"
        is_certain = proof is AFTER_PRONOUN and _never_agree(subject, verb)
        sureness = 0.92 if proof is AFTER_PRONOUN else 0.85
        doubt = change(verb, options, "agreement", message, sureness, None if is_certain else proof)
        yield doubt if subject.pos_ == "PRON" else widened(doubt, subject)


def _never_agree(subject: "Token", verb: "Token") -> bool:
    """ "We was" and "he don't" need no second opinion."""
    is_marked = verb.lower_ in _FOR_MANY or word_at(verb, 1) == "n't"
    return subject.lower_ in ("i", "he", "she", "we", "they") and verb.i == subject.i + 1 and is_marked


def _after_there(there: "Token") -> Iterator[Doubt]:
    verb = finite_verb(there.head)
    for thing in children(there.head, "attr")[:1]:
        is_amount = thing.lower_ in ("lot", "lots", "plenty")
        counted = [noun for of in children(thing, "prep")[:1] for noun in children(of, "pobj")]
        noun = counted[0] if is_amount and counted else thing
        if number := _number(noun):
            yield from _mismatch(noun, verb, number, AFTER_PRONOUN)
