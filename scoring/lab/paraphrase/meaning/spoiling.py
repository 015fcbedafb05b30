"""Makes sound sentences worse, as pupils do: by ear, with broken grammar, or shuffled."""

import re
from collections.abc import Sequence
from random import Random

from scoring.lab.paraphrase.meaning.examples import Example, Spans
from scoring.text.function_words import word_set
from scoring.text.lexicon import load_lexicon
from scoring.text.pipeline import load_pipeline
from scoring.text.spelling import SOUNDS_LIKE

MISSPELT, BROKEN, SHUFFLED = 400, 300, 120  # sentences of each
MISSPELT_SHARE = 0.3  # of the words that have a misspelling: a weak speller of nine

_BY_EAR = tuple(
    (re.compile(pattern), written)
    for pattern, written in (
        (r"(\w)\1", r"\1"),
        (r"ea|ie|ei", "ee"),
        (r"ight", "ite"),
        (r"ould", "ud"),
        (r"[ts]ion", "shun"),
        (r"c(?=[ei])", "s"),
        (r"ck|c(?=[aoulr])", "k"),
        (r"ph", "f"),
        (r"^wh", "w"),
        (r"(?<=\w{3})e$", ""),
        (r"(?<=\w{3})[eo]r", "a"),
        (r"(?<=\w{3})[aio](?=[nlrt])", "e"),
        (r"ou", "ow"),
        (r"ai(\w)$", r"a\1e"),
        (r"(?<=\w{3})y$", "ey"),
        (r"(?<=\w{3})ed$", "d"),
        (r"(?<=\w{2})(\w)(\w)(?=\w)", r"\2\1"),
    )
)
_PREPOSITIONS = ("in", "at", "of", "for", "to", "on", "from", "with")
_OTHER_CASE = {"their": "they", "his": "he", "him": "he", "them": "they", "its": "it", "she": "her"}
_OTHER_CASE |= {"he": "him", "our": "we", "your": "you", "who": "what", "than": "that", "much": "many"}
_BE = word_set("is are was were")
_OTHER_NUMBER = {"is": "are", "are": "is", "was": "were", "were": "was", "has": "have", "have": "has"}


def spoilt_examples(sound: Sequence[Example], chance: Random) -> list[Example]:
    """Half of the shuffled ones are the source's own words."""
    examples = [
        Example(each.source, misspelt(each.attempt, chance), "misspelt")
        for each in chance.sample(sound, MISSPELT)
    ]
    for each in chance.sample(sound, BROKEN):
        text, spans = broken(each.attempt, chance)
        examples += [Example(each.source, text, "broken", spans)] if len(spans) > 1 else []
    for each in chance.sample(sound, SHUFFLED):
        text = shuffled(chance.choice((each.source, each.attempt)), chance)
        examples.append(Example(each.source, text, "shuffled"))
    return examples


def misspelt(text: str, chance: Random) -> str:
    def by_ear(found: re.Match[str]) -> str:
        word = found[0]
        spellings = [pattern.sub(written, word, count=1) for pattern, written in _BY_EAR if len(word) > 3]
        spellings = [each for each in spellings if each not in load_lexicon()] + SOUNDS_LIKE.get(word, [])
        spellings = [each for each in spellings if each != word]
        return chance.choice(spellings) if spellings and chance.random() < MISSPELT_SHARE else word

    return re.sub(r"[a-z]+", by_ear, text.lower())


def shuffled(text: str, chance: Random) -> str:
    words = text.lower().rstrip(".").replace(",", "").split()
    return " ".join(words[::-1] if chance.random() < 0.2 else chance.sample(words, len(words)))


def broken(text: str, chance: Random) -> tuple[str, Spans]:
    """With three to five learner's errors. A span is a wrong word, or the word after a missing one."""
    tokens = list(load_pipeline()(text))
    errors = {token.i: found for token in tokens if (found := _errors(token.lower_, token.tag_, token.dep_))}
    chosen = chance.sample(sorted(errors), min(len(errors), chance.randint(3, 5)))
    result, spans, follows_gap = "", [], False
    for token in tokens:
        written = chance.choice(errors[token.i]) if token.i in chosen else token.text
        if written and (token.i in chosen or follows_gap):
            spans.append((len(result), len(result) + len(written)))
        follows_gap = not written
        result += written and written + token.whitespace_
    return result, tuple(spans)


def _errors(word: str, tag: str, role: str) -> list[str]:
    lexicon = load_lexicon()
    base = lexicon.headword(word)
    forms = lexicon.entries[base].forms if base in lexicon.entries else ()
    ing = [form for form in forms if form.endswith("ing") and form != word]
    if word in _OTHER_NUMBER:
        return [_OTHER_NUMBER[word], *(["", "", "be"] if word in _BE else [])]
    if word in _OTHER_CASE:
        return [_OTHER_CASE[word]]
    if tag == "VBZ" and forms:
        return [base, f"is {base}", *ing]
    if tag in ("VBP", "VBD") and forms:
        return [f"is {base}", f"was {base}", *ing]
    if tag == "VB" and forms:
        return [*ing, f"to {word}", *(form for form in forms if form.endswith("s"))]
    if tag in ("VBG", "VBN") and base != word:
        return [base]
    if tag == "TO":
        return ["", "for"]
    if word in _PREPOSITIONS:
        return ["", _PREPOSITIONS[_PREPOSITIONS.index(word) - 1]]
    if tag in ("JJR", "RBR") and word.endswith("er"):
        return [f"more {word}"]
    return [""] if word in ("a", "an", "the") and role == "det" else []
