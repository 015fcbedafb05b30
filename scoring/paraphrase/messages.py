"""What a pupil reads for each finding: the next step, then the stronger hint. Easy words only."""

_RETELL = "Read the sentence, then cover it. Tell it to a friend, and write what you said."

MESSAGES = {
    "empty": ("Your answer has no idea in it yet. Write the sentence in your own words.", _RETELL),
    "garbage": ("I cannot read this as a sentence. Try one short sentence in your own words.", _RETELL),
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
    "nearly": ("You are close. Check that you told every part, in your own way.", _RETELL),
    "good": (
        "Well done! You kept the meaning and said it your own way.",
        "Can you find one more way to say it?",
    ),
}
