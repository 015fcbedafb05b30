"""The note that Blackboard puts beside each attempt in a download. It names the pupil, and is no essay."""

import re
from dataclasses import dataclass
from html import unescape

from documents.words import count_words

NOTE_WORDS = 25  # fewer, typed beside an attached file, are a greeting or Blackboard's "nothing was typed"
NOTE_CHARS = 1_000
_FILE_NAME = re.compile(r"_\d{4}(?:-\d\d){5}\.txt$")
_PUPIL = re.compile(r"[^:\n]{1,20}: {0,20}([^\n]{1,200}?) \([^()\n]+\)\n(?:[^:\n]{1,40}:[^\n]*\n){2}")
_TYPED = re.compile(r"^Submission Field:\n(.*)\nComments:\n", re.DOTALL | re.MULTILINE)
_NOTHING_TYPED = re.compile(r"(?i)(?:there (?:is|are|was) )?no [^.\n]*(?:text|submi)[^.\n]*\.?")
_ATTACHED = re.compile(r"^\s*Filename: *(\S.*)$", re.MULTILINE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


@dataclass(frozen=True)
class Receipt:
    pupil: str
    typed: str  # an essay written in Blackboard's own box
    attached: tuple[str, ...]


def read_receipt(text: str, name: str) -> Receipt | None:
    text = text.replace("\r\n", "\n")
    pupil = _PUPIL.match(text)
    field = _TYPED.search(text) if pupil and text.count("Submission Field:") == 1 else None
    if not pupil or not (field or _FILE_NAME.search(name)):
        return None
    attached = tuple(found.strip() for found in _ATTACHED.findall(text[-5_000:]))
    typed = re.sub(r"</p>|<br ?/?>", "\n", field[1] if field else "")
    typed = unescape(_TAG.sub("", typed)).strip()
    is_short = len(typed) < NOTE_CHARS and count_words(typed) < NOTE_WORDS
    is_note = is_short and (attached or _NOTHING_TYPED.fullmatch(typed))
    return Receipt(pupil[1], "" if is_note else typed, attached)
