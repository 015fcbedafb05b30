class ScoringError(Exception):
    """A problem that the person at the keyboard can mend; the message says how."""


class ModelUnavailable(ScoringError):
    """A model is not downloaded, not trained or damaged."""


class BadInput(ScoringError, ValueError):
    """A text or a file cannot be used as it is."""
