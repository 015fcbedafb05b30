"""What the words of an attempt show: copying, missing ideas and changes of meaning."""

from scoring.paraphrase.evidence.evidence import Evidence
from scoring.paraphrase.evidence.gather import gather_evidence

__all__ = ["Evidence", "gather_evidence"]
