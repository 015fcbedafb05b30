from essays.models.prompts import Prompt, PromptAnalysis, PromptVersion, Trial
from essays.models.writing import Correction, Draft, DraftVersion, Objection, Result, Submission

__all__ = [
    "Correction",
    "Draft",
    "DraftVersion",
    "Objection",
    "Prompt",
    "PromptAnalysis",
    "PromptVersion",
    "Result",
    "Submission",
    "Trial",
]
