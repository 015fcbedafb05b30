"""The part of a draft that the pupil has finished, which is worth reading before they ask."""

from scoring import split_sentences

READ_AHEAD_CHARS = 20_000  # 3,500 words; what follows is read when it is checked
RUN_ON_WORDS = 30  # some pupils write no full stops
STOPS = ".!?…。！？\n"
CLOSERS = "\"'’”»)] \t\u00a0"


def has_finished_more(before: str, after: str) -> bool:
    """A quick guess, for every autosave: a sentence has ended, or an earlier one has changed."""
    return _up_to_last_stop(before) != _up_to_last_stop(after) or (before != after and _ends_on_a_stop(after))


def finished_part(text: str) -> str:
    text = text[:READ_AHEAD_CHARS]
    if _ends_on_a_stop(text):
        return text
    sentences = split_sentences(text)
    return text[: sentences[-1].start] if sentences else ""


def _ends_on_a_stop(text: str) -> bool:
    return text.rstrip(CLOSERS).endswith(tuple(STOPS))


def _up_to_last_stop(text: str) -> tuple[str, int]:
    text = text[:READ_AHEAD_CHARS]
    end = max(map(text.rfind, STOPS)) + 1
    return text[:end], len(text[end:].split()) // RUN_ON_WORDS
