"""Each rule finds its mistake, and leaves alone the correct English that looks like one."""

import pytest

from scoring import RULE_NAMES, find_hints
from scoring.language.rules.phrases import load_phrases

MISTAKES = [
    ("spelling", "I was late becos the bus broke down.", "I was late because the bus broke down."),
    ("spelling", "My best frend lives near me.", "My best friend lives near me."),
    ("spelling", "We walk to skool every day.", "We walk to school every day."),
    ("spelling", "Beacuse it rained, we stayed inside.", "Because it rained, we stayed inside."),
    ("spelling", "My birthday is in Febuary.", "My birthday is in February."),
    ("spelling", "We ate alot of cake.", "We ate a lot of cake."),
    ("capital", "We went home. then we ate.", "We went home. Then we ate."),
    ("capital_i", "Yesterday i saw a fox.", "Yesterday I saw a fox."),
    ("capital_name", "We learn english at school.", "We learn English at school."),
    ("extra_capital", "After lunch, We played outside.", "After lunch, we played outside."),
    ("full_stop", "We played in the park all day", "We played in the park all day."),
    ("question_mark", "Can you come to my party.", "Can you come to my party?"),
    (
        "run_on",
        "My cousin was ill, she could not go to school.",
        "My cousin was ill. She could not go to school.",
    ),
    (
        "run_on",
        "The dog was very hungry he ate all the food.",
        "The dog was very hungry. He ate all the food.",
    ),
    ("comma", "However we did not win.", "However, we did not win."),
    ("apostrophe", "I dont like onions.", "I don't like onions."),
    ("apostrophe", "The dog wagged it's tail.", "The dog wagged its tail."),
    ("apostrophe", "I think its a good idea.", "I think it's a good idea."),
    ("doubled", "We went to the the shop.", "We went to the shop."),
    ("spacing", "We went home.Then we ate.", "We went home. Then we ate."),
    ("agreement", "My brother like football.", "My brother likes football."),
    ("agreement", "He don't like milk.", "He doesn't like milk."),
    ("agreement", "There is many shops in my town.", "There are many shops in my town."),
    ("verb_form", "She can swims very fast.", "She can swim very fast."),
    ("verb_form", "I look forward to hear from you.", "I look forward to hearing from you."),
    ("verb_form", "We buyed a new car.", "We bought a new car."),
    ("verb_form", "I want go to the beach.", "I want to go to the beach."),
    ("tense", "Yesterday we go to the zoo.", "Yesterday we went to the zoo."),
    ("noun_number", "I have two brother.", "I have two brothers."),
    ("noun_number", "Please send me some informations.", "Please send me some information."),
    ("article", "She ate a apple.", "She ate an apple."),
    ("article", "He is very good friend.", "He is a very good friend."),
    ("preposition", "It depends of the weather.", "It depends on the weather."),
    ("preposition", "I often listen music.", "I often listen to music."),
    ("confused", "The children lost there coats.", "The children lost their coats."),
    ("one_word", "I made it by my self.", "I made it by myself."),
    ("word_form", "I was very boring.", "I was very bored."),
    ("comparison", "Trains are more faster than buses.", "Trains are faster than buses."),
    ("pronoun", "Me and my sister went out.", "My sister and I went out."),
    ("missing_word", "I like tennis because is fun.", "I like tennis because it is fun."),
    ("word_order", "Please tell me what should I bring.", "Please tell me what I should bring."),
    ("word_choice", "I made my homework.", "I did my homework."),
]
CORRECT = [
    '"Where are you going?" asked Mum. "Out," I said.',
    "We bought apples, pears, etc. and went home at 5 p.m. on Friday.",
    "If I were a bird, I would fly away. If there were no school, I would sleep.",
    "Let it go, I thought. My family are always late, and so am I.",
    "The book I read was good. The more you read, the more you know.",
    "She had had enough. It was very very cold.",
    "He is a European and an honest man. It took an hour to reach a university.",
    "The police are here. Ten pounds is a lot of money. One of the dogs was barking.",
    "All I want to do is sleep. Does he have a car? What makes it work?",
    "By the time we arrived, it was dark. No matter what you do, it is wrong.",
    "We went by bus to town. In conclusion, school should start later.",
    "In conclusion, I believe that there are many ways to help.",
    "It does not seem funny now, but in fifth grade it was hilarious.",
    "When I was five, I learnt that the Earth goes round the Sun.",
    "My favourite colour is gray, and my neighbor likes the theatre.",
    "Priya came to my house. I played with Danil and Wojtek in the park.",
    "See www.exampel.org/mispelt or write to frend@exampel.org today.",
    "My grandma always says, el que madruga dios lo ayuda.",
]


@pytest.mark.parametrize(("rule", "written", "mended"), MISTAKES)
def test_the_first_suggestion_mends_the_mistake(rule, written, mended):
    (hint,) = find_hints(written)

    assert written[: hint.start] + hint.suggestions[0] + written[hint.end :] == mended
    assert hint.rule == rule
    assert hint.message.endswith("?")
    assert find_hints(mended) == ()


@pytest.mark.parametrize("text", CORRECT)
def test_correct_english_gets_no_hint(text):
    assert find_hints(text) == ()


def test_every_named_rule_has_an_example():
    assert {rule for rule, _, _ in MISTAKES} | {"variety"} == set(RULE_NAMES)


def test_every_set_phrase_marks_its_hint_and_asks_a_question():
    for phrase in load_phrases():
        assert "hint" in phrase.pattern.groupindex, phrase.pattern
        assert all(phrase.fixes) and phrase.rule in RULE_NAMES and phrase.message.endswith("?"), (
            phrase.pattern
        )
