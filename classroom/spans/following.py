"""Finds a span's words again after the text was edited. `static/js/spans/follow.js` does the same."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

from rapidfuzz.distance import LCSseq

from classroom.spans.span import Span

_WORD = re.compile(r"[^\W_]+")
_PUNCTUATION = re.compile(r"(?:[^\w\s]|_)*")
_SENTENCE_BREAK = re.compile(r"[.!?\n]")

KEPT_SHARE = 2 / 3  # of a span's words; with fewer it is a new sentence, to which nothing was said
LONGEST_GAP = 3  # new words in a row; past that, a matching "the" belongs to another sentence
MOVABLE_FROM = 3  # words; fewer may well stand elsewhere by chance
MOST_PAIRS = 4_000_000  # of changed words to align, which bounds the cost of the longest essays


def _as_line(keys: list[str]) -> str:
    return f" {' '.join(keys)} "


class _Words:
    def __init__(self, text: str) -> None:
        found = list(_WORD.finditer(text))
        self.text = text
        self.keys = [word[0].lower() for word in found]
        self.starts = [word.start() for word in found]
        self.ends = [word.end() for word in found]
        # A search in one string stays quick where every word is the same.
        self._line = _as_line(self.keys)
        self._offsets = list(accumulate((len(key) + 1 for key in self.keys), initial=0))
        self._only_places: dict[str, int | None] = {}

    def has_at(self, at: int, line: str) -> bool:
        return 0 <= at < len(self.keys) and self._line.startswith(line, self._offsets[at])

    def only_place(self, line: str) -> int | None:
        """None unless these words stand here exactly once."""
        if line not in self._only_places:
            offset = self._line.find(line)
            is_only = offset >= 0 and self._line.find(line, offset + 1) < 0
            self._only_places[line] = bisect_left(self._offsets, offset) if is_only else None
        return self._only_places[line]

    def runs_on(self, at: int) -> bool:
        """Whether this word and the next are in one sentence."""
        return 0 <= at < len(self.keys) - 1 and not _SENTENCE_BREAK.search(
            self.text, self.ends[at], self.starts[at + 1]
        )


class Follower:
    """For one pair of texts, and any number of spans."""

    def __init__(self, old: str, new: str) -> None:
        self._old_text, self._new_text = old, new

    def follow(self, span: Span) -> Span | None:
        """None once its words are gone or rewritten."""
        if self._old_text == self._new_text:
            return span
        old, new = self._old, self._new
        first, stop = bisect_right(old.ends, span.start), bisect_left(old.starts, span.end)
        found = first < stop and (self._unchanged(first, stop) or self._edited(first, stop))
        if not found:
            return None
        start, end = new.starts[found[0]], new.ends[found[1] - 1]
        if span.start < old.starts[first]:
            start -= _punctuation_length(new.text[new.ends[found[0] - 1] if found[0] else 0 : start][::-1])
        if span.end > old.ends[stop - 1]:
            end += _punctuation_length(new.text[end:])
        return replace(span, start=start, end=end)

    @cached_property
    def _old(self) -> _Words:
        return _Words(self._old_text)

    @cached_property
    def _new(self) -> _Words:
        return _Words(self._new_text)

    @cached_property
    def _landings(self) -> dict[int, int]:
        """From each old word that stayed to its place among the new."""
        old, new = self._old.keys, self._new.keys
        shorter = min(len(old), len(new))
        head = next((at for at in range(shorter) if old[at] != new[at]), shorter)
        tail = next((at for at in range(shorter - head) if old[-1 - at] != new[-1 - at]), shorter - head)
        blocks = [(0, 0, head), (len(old) - tail, len(new) - tail, tail)]
        old, new = old[head : len(old) - tail], new[head : len(new) - tail]
        if len(old) * len(new) <= MOST_PAIRS:
            matches = LCSseq.editops(old, new).as_matching_blocks()
            blocks += [(head + match.a, head + match.b, match.size) for match in matches]
        return {was + step: now + step for was, now, size in blocks for step in range(size)}

    def _unchanged(self, first: int, stop: int) -> tuple[int, int] | None:
        line, count = _as_line(self._old.keys[first:stop]), stop - first
        landed = {self._landings[at] - (at - first) for at in range(first, stop) if at in self._landings}
        place = next((at for at in sorted(landed) if self._new.has_at(at, line)), None)
        if place is None and count >= MOVABLE_FROM and self._old.only_place(line) is not None:
            place = self._new.only_place(line)
        return None if place is None else (place, place + count)

    def _edited(self, first: int, stop: int) -> tuple[int, int] | None:
        runs: list[list[int]] = [[]]
        for at in range(first, stop):
            if at in self._landings:
                if runs[-1] and self._landings[at] - self._landings[runs[-1][-1]] > LONGEST_GAP + 1:
                    runs.append([])
                runs[-1].append(at)
        kept = max(runs, key=len)
        if len(kept) < KEPT_SHARE * (stop - first):
            return None
        start, last = self._landings[kept[0]], self._landings[kept[-1]]
        for _ in range(first, kept[0]):  # a first or last word that was respelt still belongs to it
            start -= self._new.runs_on(start - 1)
        for _ in range(kept[-1] + 1, stop):
            last += self._new.runs_on(last)
        return start, last + 1


def _punctuation_length(text: str) -> int:
    return len(match[0]) if (match := _PUNCTUATION.match(text)) else 0
