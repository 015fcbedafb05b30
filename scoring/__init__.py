"""Draftlight's language models, in plain Python. docs/python.md describes what is offered here.

A name is imported on first use, so importing this package loads no model library, and a web process can use
its limits and result types.
"""

import os
from typing import TYPE_CHECKING

from plumbing.forwarding import forward_old_paths
from plumbing.front_door import open_lazily

if TYPE_CHECKING:
    from scoring.adapting.choosing import NOT_WORTH_RATING, Candidate, is_ordinary_turn, next_to_rate
    from scoring.adapting.choosing import weights as rating_weights
    from scoring.adapting.judge_models import load_version as load_judge_version
    from scoring.adapting.marked import ReadEssay
    from scoring.adapting.marked import needs as marking_needs
    from scoring.adapting.paraphrase_models import load_version as load_paraphrase_version
    from scoring.adapting.paraphrase_models import trained_model
    from scoring.adapting.rated import RatedPair, is_held_out
    from scoring.adapting.rated import needs as rating_needs
    from scoring.adapting.report import Adapted, Measure, Need
    from scoring.adapting.report import Report as AdaptingReport
    from scoring.adapting.report import Verdict as AdaptingVerdict
    from scoring.adapting.shipped import highlights_version as shipped_judge_version
    from scoring.adapting.shipped import paraphrase_version as shipped_paraphrase_version
    from scoring.concerns.finder import Concerns, find_concerns
    from scoring.errors import BadInput, ModelUnavailable, ScoringError
    from scoring.essay_hints import hints_for_essay
    from scoring.language.hints import find_hints, hints_version
    from scoring.language.results import HINT_KINDS, RULE_NAMES, Hint, HintKind, Spelling
    from scoring.limits import MAX_ESSAY_CHARS, MAX_PARAPHRASE_CHARS, MAX_PROMPT_CHARS
    from scoring.meanings.levels import WordLevel, easier_words
    from scoring.meanings.lookup import WordMeaning, meaning_of
    from scoring.model_folders import version_on_base
    from scoring.notes import Notebook
    from scoring.parallel import in_order
    from scoring.paraphrase.batch import rate_attempts, read_attempts
    from scoring.paraphrase.columns import TERM_SEPARATOR
    from scoring.paraphrase.model import ParaphraseModel
    from scoring.paraphrase.model import load_model as load_paraphrase_model
    from scoring.paraphrase.rating import rate_paraphrase
    from scoring.paraphrase.results import (
        DIMENSIONS,
        HIGH_FROM,
        Dimension,
        Level,
        Mark,
        MarkKind,
        ParaphraseResult,
        Rating,
        level_of,
    )
    from scoring.paraphrase.terms import suggest_kept_terms
    from scoring.relevance.analysis import analyse_essay, read_beginning
    from scoring.relevance.batch import read_essays, score_essay, score_essays
    from scoring.relevance.judge.models import Models as Judge
    from scoring.relevance.judge.models import load_models as load_judge
    from scoring.relevance.methods import DEFAULT_METHOD, METHOD_NAMES, load_method
    from scoring.relevance.methods.compare import compare_methods
    from scoring.relevance.prompt_analysis import analyse_prompt
    from scoring.relevance.results import (
        EssayResult,
        PointResult,
        Prompt,
        PromptAnalysis,
        SentenceResult,
        Stretch,
        Strictness,
        TaskResult,
    )
    from scoring.relevance.topic import has_topic
    from scoring.text.forms import word_forms
    from scoring.text.function_words import FUNCTION_WORDS
    from scoring.text.sentences import split_sentences

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # ONNX Runtime reads it on import, in an export too
forward_old_paths()
open_lazily(__name__)
