from essays.models.piles import Pile, PileEssay, PileFile
from essays.models.prompts import Prompt, PromptAnalysis, PromptVersion, Trial
from essays.models.writing import Correction, Draft, DraftVersion, Objection, Result, Submission

__all__ = [
    "Correction",
    "Draft",
    "DraftVersion",
    "Objection",
    "Pile",
    "PileEssay",
    "PileFile",
    "Prompt",
    "PromptAnalysis",
    "PromptVersion",
    "Result",
    "Submission",
    "Trial",
]
