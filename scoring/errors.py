from documents.errors import BadInput, MendableError

__all__ = ["BadInput", "ModelUnavailable", "ScoringError"]

ScoringError = MendableError  # one family, so that one `except` serves for reading a file and scoring it


class ModelUnavailable(ScoringError):
    """A model is not downloaded, not trained or damaged."""
