"""One essay's view of the dictionary: the task's words, the essay's names and the school's spelling."""

from dataclasses import dataclass, replace

from scoring.language.dictionary import load_dictionary
from scoring.language.results import Spelling
from scoring.language.spelling.readings import Reading, cost_of, readings_of
from scoring.language.unsuitable import is_unsuitable
from scoring.text.sounds import by_ear
from scoring.text.spelling import Speller

TASK_ALLOWANCE = 2.0  # nats: the pupil has just read the task's words


@dataclass(frozen=True)
class Vocabulary:
    accepted: frozenset[str]  # the task's words and the essay's names, in lower case
    repeated: frozenset[str]  # unknown words that the pupil spells the same way again and again
    task_speller: Speller
    spelling: Spelling

    def readings(self, word: str) -> tuple[Reading, ...]:
        """In the school's spelling, with the task's own words favoured."""
        readings = {reading.word.lower(): reading for reading in readings_of(word)}
        for meant, _ in self.task_speller.near(word, 1 + len(word) // 4, limit=3):
            if meant != word and not is_unsuitable(meant):
                new = Reading(meant, cost_of(word, by_ear(word), meant, (by_ear(meant),)))
                known = readings.get(meant, new)
                readings[meant] = replace(known, cost=known.cost - TASK_ALLOWANCE)
        return tuple(reading for meant, reading in readings.items() if not self.is_other_variety(meant))

    def is_other_variety(self, word: str) -> bool:
        entry = load_dictionary().words.get(word)
        return entry is not None and self.spelling != "any" and entry.variety not in ("", self.spelling)

    def in_own_variety(self, word: str) -> tuple[Reading, ...]:
        """The cheapest reading that only this variety has, or that is said the same: colour for color."""
        entries = load_dictionary().words
        twins = [
            replace(reading, rule="variety")
            for reading in self.readings(word)
            if (entry := entries.get(reading.word))
            and (entry.variety or set(entries[word].sounds).intersection(entry.sounds))
        ]
        return tuple(sorted(twins, key=lambda twin: (not entries[twin.word].variety, twin.cost))[:1])
