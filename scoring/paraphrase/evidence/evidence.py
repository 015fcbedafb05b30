"""The findings about a pair, as marks for the pupil and as numbers for a model."""

from scoring.paraphrase.evidence.features import features_of
from scoring.paraphrase.evidence.findings import Findings
from scoring.paraphrase.evidence.marks import marks_of
from scoring.paraphrase.results import Mark


class Evidence(Findings):
    @property
    def source_marks(self) -> tuple[Mark, ...]:
        """Only the advice marks ideas as missing: that takes the rating of the meaning too."""
        return marks_of(self, self.source)

    @property
    def paraphrase_marks(self) -> tuple[Mark, ...]:
        return marks_of(self, self.attempt)

    def features(self) -> dict[str, float]:
        """Named numbers for the trees: always the same names, in the same order."""
        return features_of(self)
