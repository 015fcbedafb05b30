"""Joined letters that a PDF's font misnames: Calibri's "ti" may come out as "quesOon" or "ques5on".

A pupil's own slips must stay, so a sign is replaced only where the whole text shows it to be the font's.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from documents.known_words import known_words

LIGATURES = ("ti", "fi", "tt", "fl", "ff", "ft", "tf", "tti", "ffi", "ffl")  # the commonest first
ENOUGH_WORDS = 2  # if the letters never appear side by side; a slip is not made in two different words
PLENTY_OF_WORDS = 4  # even if they do, as in a heading in another font
_NEVER_TYPED = re.compile(r"[\ufffd\ue000-\uf8ffƟƞƩƫŌ]")
_INSIDE_A_WORD = re.compile(r"(?<![A-Za-z])([A-Za-z]*[a-z])([^a-z\s'’-])([a-z]+)")
_LONGEST_WORD = 30


def restore_ligatures(paragraphs: Sequence[str]) -> list[str]:
    text = "\n".join(paragraphs)
    seen = defaultdict(set)
    for head, sign, tail in _INSIDE_A_WORD.findall(text):
        seen[sign].add((head.lower(), tail))
    meant = dict.fromkeys(_NEVER_TYPED.findall(text), LIGATURES[0])
    for sign, halves in seen.items():
        mended = {
            letters: sum(head + letters + tail in known_words() for head, tail in halves)
            for letters in LIGATURES
        }
        letters = max(mended, key=mended.__getitem__)
        needed = 1 if sign in meant else PLENTY_OF_WORDS if letters in text else ENOUGH_WORDS
        if mended[letters] >= max(needed, len(halves) / 2):
            meant[sign] = letters
    for sign, letters in meant.items():
        paragraphs = [_restore(paragraph, sign, letters) for paragraph in paragraphs]
    return list(paragraphs)


def _restore(text: str, sign: str, letters: str) -> str:
    is_unnamed = bool(_NEVER_TYPED.match(sign))

    def restored(match: re.Match[str]) -> str:
        word = match[0]
        if sign not in word or word == sign or len(word) > _LONGEST_WORD:
            return word
        is_inside = bool(re.search(f"[a-z]{re.escape(sign)}[a-z]", word))
        if not (is_unnamed or is_inside) and word.lower().strip(".,;:!?()") in known_words():
            return word  # "On" is not "tin"
        for tried in (letters, *LIGATURES) if is_unnamed else (letters,):
            if word.replace(sign, tried).lower() in known_words():
                return word.replace(sign, tried)
        return word.replace(sign, letters) if is_inside and sign != "\ufffd" else word

    return re.sub(f"[A-Za-z{re.escape(sign)}]+", restored, text)
