"""Feedback in words: one next step for the pupil, and plain notes for the teacher."""

from dataclasses import dataclass
from typing import Literal

from documents import count_words
from essays.feedback import Feedback


@dataclass(frozen=True)
class NextStep:
    heading: str
    advice: str
    is_success: bool = False  # the checks on the task found nothing to mend
    # What ends it while the pupil types (static/js/editor/step.js). Only a check can tell most, so a
    # sentence's worth of change ends those.
    until: Literal["edited", "unmarked", "punctuated", "long_enough", "short_enough"] = "edited"


# In the order in which they are worth mending. None of them blames: the model can be wrong.
_UNREADABLE = {
    "not_english": NextStep("I can only read English", "Your writing is safe. Try to write it in English."),
    "gibberish": NextStep(
        "I could not read this yet", "Write your ideas in whole sentences, then check again."
    ),
}
_BORROWED = {
    "copied_prompt": NextStep(
        "Now use your own words", "Some of this is from the task. What do you want to say?"
    ),
    "copied_passage": NextStep(
        "Now use your own words", "A lot of this is from the reading. Say it your way."
    ),
    "stuffed_words": NextStep("Put the words into sentences", "Top words help most inside your own ideas."),
    "repeated_sentences": NextStep(
        "Add a new idea", "Some sentences come more than once. Keep just one of each."
    ),
}
BORROWING = frozenset(_BORROWED)

_FULL_STOPS = NextStep(
    "Add full stops first",
    "Read it aloud. Where an idea ends, put a full stop. Then check again.",
    until="punctuated",
)
SHOW_THE_LINK = "If you can, add a few words that show the link."
LINK_OR_CUT = SHOW_THE_LINK  # the released name; no advice says to cut

VERDICT_NAMES = {
    "on_topic": "On topic",
    "drifts": "Drifts",
    "no_answer": "May not answer",  # no verdict of the judge's: see `misses_task`
    "off_topic": "Off topic",
    "unscorable": "Not judged",
}
ADVISORY_NOTES = {
    "empty": "There is no text.",
    "too_long": "The text is too long to check.",
    "too_short": "The text is very short.",
    "not_english": "The text does not seem to be in English.",
    "gibberish": "Some of the text does not read as words.",
    "copied_prompt": "The prompt seems to be copied into the text. That part is not counted.",
    "copied_passage": "Much of the text seems to be copied from the passage. That part is not counted.",
    "stuffed_words": "Topic words are listed rather than used. That part is not counted.",
    "repeated_sentences": "Sentences are repeated. Repeats are not counted.",
    "no_full_stops": "The text has hardly any full stops, so its sentences could not be judged one by one.",
    "vague_prompt": "The prompt has too little topic to judge by, so nothing is highlighted.",
}


def next_step(feedback: Feedback) -> NextStep:
    advisories, version = feedback.result.advisories, feedback.version
    if step := _first_of(_UNREADABLE, advisories):
        return step
    if "no_full_stops" in advisories:
        return _FULL_STOPS
    if feedback.verdict == "off_topic":
        return NextStep(
            "Read the task again", "This may be about something else. What does the task ask for?"
        )
    if step := _first_of(_BORROWED, advisories):
        return step
    if feedback.misses_task:
        return NextStep("Look at the question again", feedback.task.next_step)
    if count := sum(not one.objected or one.correction is True for one in feedback.highlights):
        heading = "Look at one sentence again" if count == 1 else f"Look at {count} sentences again"
        question = "How does it support your point?" if count == 1 else "How do they support your point?"
        return NextStep(heading, f"{question} {SHOW_THE_LINK}", until="unmarked")
    if "too_short" in advisories:
        return NextStep("Keep going", "Write a few more sentences, then check again.")
    if missing := next((point for point in feedback.points if point.state == "missing"), None):
        return NextStep("One more thing to write about", f"I could not find this part yet: “{missing.text}”")
    words = count_words(feedback.text)
    if version.min_words and words < version.min_words:
        return NextStep(
            "Keep going", f"Add an example or a detail. Try for {version.word_range}.", until="long_enough"
        )
    if version.max_words and words > version.max_words:
        return NextStep(
            "Make it a little shorter",
            f"Keep your best ideas. Try for {version.word_range}.",
            until="short_enough",
        )
    if doubtful := next((point for point in feedback.points if point.state == "unsure"), None):
        return NextStep(
            "Check one part of the task", f"I am not sure about this part. Is it there? “{doubtful.text}”"
        )
    if feedback.verdict != "on_topic" or "vague_prompt" in advisories:
        return NextStep("Read it through once more", "Does it do what the task asks? Then hand it in.")
    return NextStep(
        "Your writing keeps to the topic",
        "I cannot tell if your facts are right or your ideas are strong. Read it through and check those.",
        is_success=True,
    )


def _first_of(steps: dict[str, NextStep], advisories: list[str]) -> NextStep | None:
    return next((step for advisory, step in steps.items() if advisory in advisories), None)
