"""What a pupil reads for each finding: the next step, then the stronger hint. Easy words only."""

_RETELL = "Read the sentence, then cover it. Tell it to a friend, and write what you said."
_BUT_YOU_WROTE = "The sentence says “{0}”, but you wrote “{1}”."
_KEEP_IT = "You can keep “{0}” as it is. Change the words around it."
_NOT_SURE = "I am not sure this means the same."

# A message that is not here is its own finding.
FINDINGS = {
    message: finding
    for finding, messages in {
        "negation": "opposite added_not lost_not",
        "swapped": "roles cause order moved who_does_what why misplaced",
        "number": "amount",
        "meaning": "compare compare_place find_idea",
        "grammar": "grammar_verb grammar_small_word",
        "copy": "copy_of_terms",
    }.items()
    for message in messages.split()
}

MESSAGES = {
    "empty": ("Your answer has no idea in it yet. Write the sentence in your own words.", _RETELL),
    "garbage": ("I cannot read this as a sentence. Try one short sentence in your own words.", _RETELL),
    "shuffled": (
        "These words are not in the order of a sentence. Write one short sentence of your own.",
        _RETELL,
    ),
    "other_language": (
        "Please write your answer in English. Easy words are fine.",
        "Say it in your own language first. Then put it into English, one small part at a time.",
    ),
    "stuck": ("It is okay to find this hard. Start with one part: “{0}”.", _RETELL),
    "unrelated": (
        "This seems to be about something else. Read the sentence again and tell what it says.",
        _RETELL,
    ),
    "opinion": (
        "This tells what you think. Now tell only what the sentence says.",
        "Leave out how you feel. Who or what is the sentence about? What happens?",
    ),
    "copy": ("This is almost the same as the sentence. Try saying “{0}” in your own words.", _RETELL),
    "copy_of_terms": ("This is almost the same as the sentence. Start it in a new way.", _RETELL),
    "copied_model": (
        "This is almost the same as your teacher’s answer. Cover it, and say the sentence your own way.",
        _RETELL,
    ),
    "number": (
        "Check the number. The sentence says “{0}”, but you wrote “{1}”.",
        "You can keep “{0}” as it is. Change the words around it.",
    ),
    "opposite": (
        "The sentence says “{0}”, but you wrote “{1}”. Check that you did not say the opposite.",
        "Think of another way to say “{0}” that means the same.",
    ),
    "added_not": (
        "You wrote “{0}”. Read that part of the sentence again: does it say that?",
        "A word like “not” or “never” turns the meaning around. Try your sentence without it.",
    ),
    "lost_not": (
        "The sentence says “{0}”. Check that you did not say the opposite.",
        "A word like “not” or “never” turns the meaning around. Keep that idea in your sentence.",
    ),
    "roles": (
        "It looks like “{0}” and “{1}” changed places. Check what the sentence says about each one.",
        "Find “{0}” in the sentence and read what it says. Then do the same for “{1}”.",
    ),
    "cause": (
        "Check which thing makes the other happen. It looks like you turned them around.",
        "Ask: what happens, and why? Write what happens, then “because”, then why.",
    ),
    "order": (
        "Check which thing happens first. It looks like you turned them around.",
        "Try this shape: “First …, and then …”.",
    ),
    "moved": (
        "It looks like some things changed places. Check what the sentence says about each one.",
        "Take one part at a time. Who or what is it about? What do they do?",
    ),
    "thing": (f"Check who or what it is about. {_BUT_YOU_WROTE}", _KEEP_IT),
    "amount": (f"Check how many or how much. {_BUT_YOU_WROTE}", _KEEP_IT),
    "time": (f"Check when it happens, or how long it takes. {_BUT_YOU_WROTE}", _KEEP_IT),
    "hedge": (
        f"Check how sure the sentence is. {_BUT_YOU_WROTE}",
        "Does the sentence say “maybe”, “often” or “always”? Be just as sure as it is.",
    ),
    "detail": (f"Check the meaning of this part. {_BUT_YOU_WROTE}", "What does “{0}” mean here? Write that."),
    "added": (
        "You added something that the sentence does not say. Take out “{0}”.",
        "Tell only what the sentence says, even if you know more.",
    ),
    "who_does_what": (
        "It looks like two things changed places. Check who does what where you wrote “{1}”.",
        "Find “{0}” in the sentence and read what it says about that.",
    ),
    "why": (
        "Check which thing makes the other happen. Start from where you wrote “{1}”.",
        "Ask: what happens, and why? Write what happens, then “because”, then why.",
    ),
    "misplaced": (
        "It looks like “{1}” is in the wrong place. Check what the sentence says about it.",
        "Take one part at a time. Who or what is it about? What do they do?",
    ),
    "compare": (f"{_NOT_SURE} Compare your “{{1}}” with “{{0}}” in the sentence.", _KEEP_IT),
    "compare_place": (f"{_NOT_SURE} Compare what each sentence says about “{{0}}”.", _RETELL),
    "find_idea": (
        "I am not sure you told every part. Look for this idea in your answer: “{0}”.",
        "If it is not there, add one more short sentence about “{0}”.",
    ),
    "grammar_verb": (
        "You kept the meaning. Now mend the grammar: check the verb in “{0}”.",
        "Who does it, and when? Choose the form of the verb that fits both.",
    ),
    "grammar_small_word": (
        "You kept the meaning. Now mend the grammar: check the small words in “{0}”.",
        "Is a word like “to”, “of” or “their” wrong or missing? Say that part aloud.",
    ),
    "grammar": (
        "You kept the meaning. Now mend the grammar: look for a missing word or a wrong ending in “{0}”.",
        "Say that part aloud. Does it need “is”, “the” or another ending?",
    ),
    "missing_idea": (
        "Good start. Now add this idea in your own words: “{0}”.",
        "Keep what you wrote. Add one more short sentence about “{0}”.",
    ),
    "too_short": ("The sentence says more than this. Read it again and tell all of it.", _RETELL),
    "meaning": (
        "I am not sure this means the same. Read both sentences again and look for what is different.",
        _RETELL,
    ),
    "own_words": (
        "You kept the meaning. Now say “{0}” in your own words.",
        "How would you explain “{0}” to a younger child? Write that.",
    ),
    "new_shape": (
        "You used your own words. Now start your sentence in a new way.",
        "Try starting with the idea “{0}”, or make two short sentences.",
    ),
    "nearly": ("You kept the meaning. Now say it again, starting with the idea “{0}”.", _RETELL),
    "good": (
        "Well done! You kept the meaning and said it your own way.",
        "Can you find one more way to say it?",
    ),
}
