"""What follows from a teacher's ratings, so that nothing that the model said contradicts them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from paraphrase.models import AttemptResult
from scoring import DIMENSIONS, Dimension, level_of

PARTS: tuple[Dimension, ...] = ("semantic", "lexical", "syntactic")  # in the order in which to mend them
SIMILARITIES = ("lexical", "syntactic")  # on these a low score is the good one
UNSURE = "meaning"  # the finding of a check that could not decide
# Faults that none of the three parts measures, so only the teacher's Overall clears them.
OTHER_FAULTS = ("grammar", "copied_model")
NOT_YET, NEARLY_AT_LEAST, NEARLY_AT_MOST, WELL_DONE = 2.0, 3.0, 4.0, 5.0

LIKED = "Your teacher read this one and likes it. Well done!"
ANOTHER_WAY = "Your teacher read this one and would like you to try it another way."
OPENINGS = {True: "Your teacher says you kept the meaning.", False: "Your teacher read this one."}
NEXT_STEPS: dict[str, str] = {
    "semantic": "The meaning is not the same yet. Read the sentence again and look for what is different.",
    "lexical": "Now use more of your own words.",
    "syntactic": "Now start your sentence in a new way.",
}
# The marks that say a part falls short.
FAULT_MARKS: dict[Dimension, set[str]] = {
    "semantic": {"altered", "compare", "missing"},
    "lexical": {"copied"},
    "quality": {"grammar"},
}


def is_met(dimension: Dimension, score: float) -> bool:
    return level_of(dimension, score) == ("low" if dimension in SIMILARITIES else "high")


@dataclass(frozen=True)
class Overruling:
    result: AttemptResult
    teacher_scores: Mapping[str, int]

    @cached_property
    def scores(self) -> dict[str, float]:
        scores = {name: getattr(self.result, name) for name in DIMENSIONS} | self._decided
        if "quality" not in self.teacher_scores and self._overruled:
            scores["quality"] = self._overall()
        return scores

    @property
    def is_unsure(self) -> bool:
        return self.result.finding == UNSURE and "semantic" not in self._decided

    @property
    def message(self) -> str:
        """Empty where the model's own still holds."""
        is_good = is_met("quality", self.scores["quality"])
        if not self._overruled and is_good == self._model_passed("quality"):
            return ""
        if is_good:
            return LIKED
        first = next(iter(self._shortfalls), None)
        if not self._overruled or (first is None and "quality" in self.teacher_scores):
            return ANOTHER_WAY
        if first is None or (first == "semantic" and first not in self._overruled):
            return ""
        return f"{OPENINGS['semantic' in self._overruled and first != 'semantic']} {NEXT_STEPS[first]}"

    @property
    def cleared_marks(self) -> set[str]:
        upheld = (name for name in FAULT_MARKS if name in self._decided and is_met(name, self._decided[name]))
        return {kind for name in upheld if not self._model_passed(name) for kind in FAULT_MARKS[name]}

    @cached_property
    def _decided(self) -> dict[str, float]:
        """The teacher's scores. To call an answer good is also to say that it keeps the meaning."""
        scores: dict[str, float] = dict(self.teacher_scores)
        if is_met("quality", scores.get("quality", 0)) and not self._model_passed("semantic"):
            scores.setdefault("semantic", scores["quality"])
        return scores

    @cached_property
    def _overruled(self) -> list[Dimension]:
        """To decide what the model was unsure of overrules it either way."""
        decided = [name for name in PARTS if name in self._decided]
        settled = "semantic" if self.result.finding == UNSURE else None
        return [name for name in decided if name == settled or self._passed(name) != self._model_passed(name)]

    @property
    def _shortfalls(self) -> list[Dimension]:
        return [name for name in PARTS if not self._passed(name)]

    def _passed(self, name: Dimension) -> bool:
        return is_met(name, self._decided[name]) if name in self._decided else self._model_passed(name)

    def _model_passed(self, name: Dimension) -> bool:
        is_unsure = name == "semantic" and self.result.finding == UNSURE
        return is_met(name, getattr(self.result, name)) and not is_unsure

    def _overall(self) -> float:
        overall, shortfalls = self.result.quality, self._shortfalls
        if self._model_passed("quality") and all(map(self._passed, self._overruled)):
            return overall
        if "semantic" in shortfalls:
            return min(overall, NEARLY_AT_MOST if self.is_unsure else NOT_YET)
        if "lexical" in shortfalls or self.result.finding in OTHER_FAULTS:
            return min(overall, NEARLY_AT_MOST)
        return min(max(overall, NEARLY_AT_LEAST), NEARLY_AT_MOST) if shortfalls else max(overall, WELL_DONE)
