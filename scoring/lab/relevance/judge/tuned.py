"""The thresholds that training writes into a manifest. The model card says what they were chosen on."""

from dataclasses import replace

from scoring.relevance.judge.thresholds import DEFAULTS

TUNED = replace(
    DEFAULTS,
    suspect_off_by_length={8: 0.6, 16: 0.6},
    suspect_under_a_title=0.0,
    open_between=(-3.0, 3.0),
    milder_neighbour_share=0.0,
    full_prompt_off_from={70: 2.0, 120: 0.8, 170: 0.0},
    open_subject_allowance=0.8,
    form_counts={"no_letter": 2.0, "unasked_letter": 2.5, "given_words": -2.0, "no_given_words": 3.5},
)
