"""What is said of each finding: to the teacher only what was checked, to the pupil one kind step."""

from scoring.relevance.results import TaskResult
from scoring.relevance.task.question import Move

_REASONS = {
    "off_topic": "As a whole, the essay seems to be about something other than the prompt.",
    "sprinkled": "It uses the prompt's words, but its other words seem to be about another subject.",
    "subject_only": "It is on the prompt's subject, but little was found that takes up the question itself.",
    "one_idea": "Its sentences are close in meaning, and bring few new words after the first.",
    "template": "Most of its sentences are general phrases that would fit any prompt. Few details were"
    " found.",
    "retold": "Most of its sentences follow the passage closely, and little comment on it was found.",
}
_NEXT_STEPS = {
    "off_topic": "Read the task again. Write one sentence that answers it, then build on that.",
    "sprinkled": "Read the task again. Write one sentence that answers it, then add a reason or detail of"
    " your own.",
    "subject_only": "You have the right subject. Now read the question again, and add a sentence that"
    " answers it.",
    "one_idea": "Your main idea is clear. Now add something new, like another reason, a detail or an"
    " example.",
    "template": "You have a good frame. Now fill it: add one real example or detail of your own.",
    "retold": "You know what the text says. Now read the question again, and add what you think and why.",
}
_FROM_SUBJECT_TO: dict[Move | None, str] = {
    "view": "You have the right subject. Now read the question again, and say what you think and why.",
    "reason": "You have the right subject. Now read the question again, and give a reason with the word"
    " “because”.",
}

UNSCORABLE = TaskResult("unsure", "unscorable", "The text could not be scored, so this was not checked.")
NO_TOPIC = TaskResult("unsure", "no_topic", "The prompt names too little of a subject to check this against.")
TOO_SHORT = TaskResult("unsure", "too_short", "There is too little writing to tell.")
WEAK_LINK = TaskResult(
    "unsure", "weak_link", "Little in its wording links it to the prompt. It may still answer."
)
ANSWERS = TaskResult(
    "yes",
    reason="It takes up the prompt with details of its own. Whether they are true or well argued was not"
    " checked.",
)


def does_not_answer(finding: str, move: Move | None = None) -> TaskResult:
    step = _FROM_SUBJECT_TO.get(move) if finding == "subject_only" else None
    return TaskResult("no", finding, _REASONS[finding], step or _NEXT_STEPS[finding])


def in_doubt(finding: str) -> TaskResult:
    reason = _REASONS[finding]
    return TaskResult("unsure", finding, f"There are weak signs only: {reason[0].lower()}{reason[1:]}")


def lacks_character(name: str) -> TaskResult:
    reason = f"The prompt asks about {name}. That name was not found in the essay, and others were."
    return TaskResult(
        "no", "subject_only", reason, f"The question is about {name}. Add what you know about {name}."
    )


def lacks_point(point: str) -> TaskResult:
    return TaskResult("unsure", "missing_point", f"No sentence was found for the point “{point}”.")
