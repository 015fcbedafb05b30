"""The thresholds that training writes into a manifest. The model card says what they were chosen on."""

from dataclasses import replace

from scoring.relevance.judge.thresholds import DEFAULTS

TUNED = replace(
    DEFAULTS,
    suspect_off_from=1.5,
    in_a_short_text=-1.2,
    in_a_close_argument=-2.0,
    open_between=(-3.3, 4.5),
    milder_neighbour_share=0.15,
    full_prompt_off_from={70: 2.0, 120: 0.8, 170: 0.0},
    open_subject_allowance=0.8,
    form_counts={"no_letter": 2.0, "unasked_letter": 2.5, "given_words": -2.0, "no_given_words": 3.5},
)
