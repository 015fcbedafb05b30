"""Cuts a text into folded tokens that remember where they stood."""

import re
from dataclasses import dataclass, replace

from documents.words import WORD, fold
from scoring.text.function_words import word_set


@dataclass(frozen=True, slots=True)
class Token:
    """`start` and `end` are in the text as given; the parts of "didn't" share theirs."""

    text: str
    start: int
    end: int

    @property
    def is_word(self) -> bool:
        return any(map(str.isalnum, self.text)) or self.text == "%"


# Quotation marks are left out, so that no style of them can change a result.
_TOKEN = re.compile(rf"{WORD.pattern}|[.!?…]+|[,;:()%$£€°&/]|(?<![\w.,%°])[-−](?=[0-9])|[–—]")
_PART = re.compile(r"[^\-‐‑]+|[\-‐‑]")
_NUMBER_AND_UNIT = re.compile(
    r"([0-9][0-9.,]*)(km|cm|mm|m|kg|g|ml|l|c|f|am|pm|mph|hrs?|mins?)", re.IGNORECASE
)
_AUXILIARIES = "do does did is are was were has have had could would should must need"
_BEFORE_IS = word_set("it he she that there what who here where how")
_CLITICS = {"re": "are", "ve": "have", "ll": "will", "m": "am", "d": "would"}
_SPELT_OUT = {
    **{f"{verb}{ending}": f"{verb} not" for verb in _AUXILIARIES.split() for ending in ("n't", "nt")},
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys(("won't", "wont"), "will not"),
    **dict.fromkeys(("ain't", "aint"), "is not"),
    **dict.fromkeys(("dosent", "dosnt", "doesent", "dosen't", "dosn't", "dusnt"), "does not"),
    **dict.fromkeys(("dident", "didint", "did'nt"), "did not"),
    **dict.fromkeys(("cudnt", "coudnt", "couldent"), "could not"),
    **dict.fromkeys(("bc", "cuz", "coz", "cos", "bcuz", "becos", "becoz"), "because"),
    **{f"{word}s": f"{word} is" for word in ("that", "there", "what", "he", "she")},
    **{"im": "i am", "ive": "i have", "theyre": "they are", "youre": "you are", "let's": "let us"},
    **{"u": "you", "ur": "your", "ppl": "people", "thru": "through", "tho": "though", "alot": "a lot"},
    **{"gonna": "going to", "wanna": "want to", "idk": "i do not know", "noone": "no one", "&": "and"},
    **{"−": "-", "–": ",", "—": ","},
}


def tokenise(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        for part in _PART.finditer(text, *found.span()):
            if joined := _NUMBER_AND_UNIT.fullmatch(text, *part.span()):
                tokens += [Token(fold(joined[group]), *joined.span(group)) for group in (1, 2)]
            else:
                tokens += [Token(piece, *part.span()) for piece in _spell_out(fold(part[0]))]
    return tokens


def _spell_out(word: str) -> list[str]:
    if word in _SPELT_OUT:
        return _SPELT_OUT[word].split()
    if word[:1] in (".", "!", "?"):
        return ["?" if "?" in word else "."]
    stem, _, clitic = word.rpartition("'")
    if stem and clitic == "s":
        return [stem, "is" if stem in _BEFORE_IS else "'s"]
    return [stem, _CLITICS[clitic]] if stem and clitic in _CLITICS else word.split()


def respelt(token: Token, spelling: str) -> list[Token]:
    return [replace(token, text=piece) for piece in spelling.split()]
