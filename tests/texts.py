"""Model-written texts that many tests share."""

PROMPT = "Should every family keep a pet? Say what you think, and give reasons."
ON_TOPIC = [
    "I think every family should keep a pet.",
    "Dogs and cats are good friends when you feel lonely.",
    "Children learn to be responsible when they feed an animal every day.",
    "Walking a dog also keeps the whole family healthy.",
    "That is why a pet makes a home happier.",
]
TANGENT = "The central bank raised interest rates because taxes and inflation rose last year."
FOCUSED_ESSAY = " ".join(ON_TOPIC)
DRIFTING_ESSAY = " ".join([*ON_TOPIC[:3], TANGENT, *ON_TOPIC[3:]])
PASSWORD = "plum-otter-river-93"

SOURCE = "Beavers build dams across rivers to keep their homes safe from wolves."
GOOD_PARAPHRASE = "So that wolves cannot get to where it lives, a beaver blocks the stream with a wall."
POOR_PARAPHRASES = [SOURCE, "I like pizza and football.", "Beavers build dams."]
