from essays.models.desk import HintList, IgnoredHint, Plan, PlanVersion
from essays.models.notes import ReadingNote
from essays.models.pictures import Picture
from essays.models.piles import Pile, PileEssay, PileFile
from essays.models.prompts import Prompt, PromptAnalysis, PromptVersion, Trial
from essays.models.writing import Correction, Draft, DraftVersion, Objection, Result, Submission

__all__ = [
    "Correction",
    "Draft",
    "DraftVersion",
    "HintList",
    "IgnoredHint",
    "Objection",
    "Picture",
    "Pile",
    "PileEssay",
    "PileFile",
    "Plan",
    "PlanVersion",
    "Prompt",
    "PromptAnalysis",
    "PromptVersion",
    "ReadingNote",
    "Result",
    "Submission",
    "Trial",
]
