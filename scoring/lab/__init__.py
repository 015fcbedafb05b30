"""Trains and measures the models. Only commands and the adapting job import it; serving never does.

A name is imported on first use, so a command starts without torch.
"""

from typing import TYPE_CHECKING

from plumbing.front_door import open_lazily

if TYPE_CHECKING:
    from scoring.concerns.model import SHIPPED_DIR as SHIPPED_CONCERN_MODEL
    from scoring.concerns.model import load_concern_model
    from scoring.downloads.torch_setup import ensure_torch
    from scoring.lab.adapting.highlights import adapt_highlights
    from scoring.lab.adapting.paraphrase import adapt_by_correction, adapt_by_fine_tuning
    from scoring.lab.concerns.evaluation import evaluate_essays as evaluate_concern_essays
    from scoring.lab.concerns.evaluation import evaluate_pieces as evaluate_concern_pieces
    from scoring.lab.concerns.examples import TEST_FILE as CONCERN_TEST_FILE
    from scoring.lab.concerns.examples import read_pieces as read_concern_pieces
    from scoring.lab.concerns.training import train_concerns
    from scoring.lab.language.build_dictionary import build_dictionary
    from scoring.lab.language.count_pairs import count_pairs
    from scoring.lab.language.evaluation import evaluate_hints
    from scoring.lab.meanings.building import build_meanings
    from scoring.lab.options import add_corpus_options, positive, seed
    from scoring.lab.paraphrase.evaluation.report import report_lines
    from scoring.lab.paraphrase.evaluation.run import evaluate as evaluate_pairs
    from scoring.lab.paraphrase.evaluation.run import evaluate_files
    from scoring.lab.paraphrase.experiments.options import (
        add_experiment_options,
        populations_of,
        run_each_model,
    )
    from scoring.lab.paraphrase.experiments.transfer import run_transfer, transfer_lines
    from scoring.lab.paraphrase.experiments.tuning import run_tuning, tuning_lines
    from scoring.lab.paraphrase.labelled import CONTRASTS_FILE, CORPUS_FILES, read_labelled_files
    from scoring.lab.paraphrase.meaning.measuring import count_lines, evaluate_minimal_changes
    from scoring.lab.paraphrase.meaning.training import train_meaning_check
    from scoring.lab.paraphrase.networks.training import train_network
    from scoring.lab.paraphrase.options import add_training_options, network_settings
    from scoring.lab.paraphrase.public_pairs import read_public_pairs
    from scoring.lab.paraphrase.training.run import train as train_trees
    from scoring.lab.relevance.answers.train_points import train_points
    from scoring.lab.relevance.answers.train_task import train_task
    from scoring.lab.relevance.evaluation.advisories import evaluate_constructed, evaluate_honest
    from scoring.lab.relevance.evaluation.answers import corpus_answers, evaluate_answers, frozen_answers
    from scoring.lab.relevance.evaluation.corpora import read_essay_corpus
    from scoring.lab.relevance.evaluation.points import evaluate_frozen_points, evaluate_points
    from scoring.lab.relevance.evaluation.report import as_json, as_text
    from scoring.lab.relevance.evaluation.run import EVERY_METHOD, TESTS
    from scoring.lab.relevance.evaluation.run import evaluate as evaluate_relevance
    from scoring.lab.relevance.evaluation.tangents import describe as describe_tangents
    from scoring.lab.relevance.evaluation.tangents import evaluate_tangents
    from scoring.lab.relevance.evaluation.top_words import TEST_FILE as TOP_WORDS_TEST_FILE
    from scoring.lab.relevance.evaluation.top_words import evaluate_top_words, read_wanted_words
    from scoring.lab.relevance.judge.fit_second_opinion import train_second_opinion
    from scoring.lab.relevance.judge.train import Recipe, train_relevance
    from scoring.lab.relevance.methods.corpus import check_shares, read_corpus
    from scoring.lab.relevance.methods.skip_thoughts import BATCH_SIZE as SKIP_THOUGHTS_BATCH_SIZE
    from scoring.lab.relevance.methods.skip_thoughts import train_skip_thoughts
    from scoring.lab.relevance.methods.whitening import fit_whitening
    from scoring.lab.relevance.methods.word_weights import EPOCHS as WORD_WEIGHTS_EPOCHS
    from scoring.lab.relevance.methods.word_weights import describe_weights, train_word_table
    from scoring.lab.relevance.pieces import ESSAYS_DIR, EVIDENCE_DIR, PIECES_DIR, read_pieces
    from scoring.lab.text.lexicon_builder import build_word_lists
    from scoring.language.dictionary import HINT_DATA
    from scoring.meanings.senses import BUILT_DIR as BUILT_MEANINGS_DIR
    from scoring.paraphrase.model import KINDS as PARAPHRASE_KINDS
    from scoring.relevance.judge.folder import SHIPPED_DIR as SHIPPED_JUDGE
    from scoring.relevance.methods.skip_thoughts import weights_path as skip_thoughts_path
    from scoring.relevance.methods.whitening import SHIPPED_WHITENING
    from scoring.relevance.methods.word_table import SETTING as WORD_WEIGHTS_SETTING
    from scoring.text.lexicon import LEXICON_FILE

open_lazily(__name__)
