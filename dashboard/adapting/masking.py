"""Takes pupils' names out of the texts that they and their teachers wrote."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_uppercase, digits

from accounts.models import User
from dashboard.pupils.search import plain
from scoring import FUNCTION_WORDS

_PART = r"[^\W_](?:[^\W_]|[\u0300-\u036f\u00ad])*"
_WORD = re.compile(rf"(?:\b[odOD]['’])?{_PART}")  # O'Brien is one word; Zoë's is two
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]")  # Thai, Lao, Japanese, Chinese, Korean


def _key(word: str) -> str:
    return plain(word).replace("'", "").replace("\u00ad", "")


class NameMask:
    def __init__(self, pupils: Iterable[User]) -> None:
        self._names: set[str] = set()
        for pupil in pupils:
            parts = [_key(part) for part in _WORD.findall(pupil.name)]
            self._names.update(parts, ["".join(parts)], [re.sub(r"^[od]'", "", plain(pupil.last_name))])
            self._names.add(pupil.username.rstrip(digits))
        self._unspaced = {name for name in self._names if _UNSPACED.search(name)}
        self._names = {name for name in self._names if len(name) > 1}

    def apply(self, source: str, others: Sequence[str]) -> list[str]:
        """The source, then the others. A name has one stand-in in all of them, so their ratings still hold.

        Pupils write names without a capital too. Such a word stays only if it is one like "will", or if
        the teacher wrote it so, as in "a brown bear".
        """
        everyday = {_key(word) for word in _WORD.findall(source) if word.islower()}
        stand_ins: dict[str, str] = {}

        def masked(match: re.Match[str]) -> str:
            key = _key(match[0])
            if not self._is_name(key) or (match[0].islower() and (key in everyday or key in FUNCTION_WORDS)):
                return match[0]
            return stand_ins.setdefault(key, f"Name{ascii_uppercase[len(stand_ins) % len(ascii_uppercase)]}")

        return [_WORD.sub(masked, text) for text in (source, *others)]

    def _is_name(self, key: str) -> bool:
        bare = key.rstrip(digits)
        is_listed = bare in self._names or (len(bare) > 3 and bare.removesuffix("s") in self._names)
        return is_listed or any(name in key for name in self._unspaced)
