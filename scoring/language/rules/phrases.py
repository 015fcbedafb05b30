"""Learners' set mistakes, from `data/phrases.toml`, which describes its own patterns."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from scoring.language.dictionary import HINT_DATA, Form, load_dictionary
from scoring.language.doubts import Doubt

if TYPE_CHECKING:
    from spacy.tokens import Doc

PHRASES_FILE = HINT_DATA / "phrases.toml"
_ANY_FORM = re.compile(r"([a-z]+)~")


@dataclass(frozen=True)
class Phrase:
    pattern: re.Pattern[str]
    fixes: tuple[str, ...]
    rule: str
    message: str
    sureness: float


def set_phrases(doc: "Doc") -> Iterator[Doubt]:
    text = doc.text
    for phrase in load_phrases():
        for found in phrase.pattern.finditer(text):
            span = found.span("hint")
            fixes = tuple(_filled(fix, re.findall(r"[^\s,]+", found["hint"])) for fix in phrase.fixes)
            yield Doubt(span, span, fixes, phrase.rule, phrase.message, phrase.sureness)


def _filled(fix: str, written: list[str]) -> str:
    dictionary = load_dictionary()
    forms = dictionary.forms_of(written[0].lower(), "verb")
    form: Form = next((form for form in forms if written[0].lower() in forms[form]), "base")
    fix = _ANY_FORM.sub(lambda verb: dictionary.inflect(verb[1], form), fix)
    fix = fix.replace("$*", " ".join(written[:-1])).replace("$$", written[-1])
    return re.sub(r"\$(\d)", lambda number: written[int(number[1]) - 1], fix)


@cache
def load_phrases() -> list[Phrase]:
    table = tomllib.loads(PHRASES_FILE.read_text(encoding="utf-8"))
    phrases = []
    for group in table["group"]:
        for line in group["phrases"].strip().splitlines():
            wrong, _, fixes = line.partition(" => ")
            pattern = _compiled(wrong, table["sets"])
            phrases.append(
                Phrase(pattern, tuple(fixes.split(" / ")), group["rule"], group["message"], group["sureness"])
            )
    return phrases


def _compiled(wrong: str, sets: dict[str, str]) -> re.Pattern[str]:
    def every_form(verb: re.Match[str]) -> str:
        forms = load_dictionary().forms_of(verb[1], "verb").values()
        return f"(?:{'|'.join(dict.fromkeys(form for slot in forms for form in slot)) or verb[1]})"

    pattern = re.sub(r"@([a-z_]+)", lambda name: f"(?:{sets[name[1]]})", wrong)
    pattern = _ANY_FORM.sub(every_form, pattern).replace("«", "(?P<hint>").replace("»", ")")
    return re.compile(rf"(?<![\w'-]){pattern}(?![\w'-])", re.IGNORECASE)
