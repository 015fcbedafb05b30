import re

from documents.words import fold

_SPACE_BEFORE_MARK = re.compile(r" (?=[,.;:!?)%]|'s\b|n't\b)|(?<=[($]) ")
_QUOTES = re.compile(r"""''|["#]|(?<!\w)'(?!s\b)|(?<!s)'(?!\w)""")


def model_text(text: str) -> str:
    """One spelling of a sentence, so that capitals, quotes, spacing and a last stop never move a rating."""
    unquoted = " ".join(_QUOTES.sub(" ", fold(text)).split())
    return _SPACE_BEFORE_MARK.sub("", unquoted).rstrip(" .!?,;:") + "."
