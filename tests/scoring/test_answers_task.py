import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.errors import ModelUnavailable
from scoring.lab.relevance.answers.fitting import fit_scorecard
from scoring.lab.relevance.evaluation.answers import evaluate_answers
from scoring.lab.relevance.labelled_answers import Answer, read_answers
from scoring.relevance.analysis import analyse_essay
from scoring.relevance.results import Prompt
from scoring.relevance.task.check import check_task
from scoring.relevance.task.model import load_answer_model
from scoring.relevance.task.names import character_left_out
from scoring.text.sentences import split_sentences

HELMETS = Prompt("Should cyclists have to wear helmets? Give reasons for your opinion.")
LIGHTHOUSE = (
    "Ada climbed the lighthouse stairs with the oil can. The wind shook the glass. Her father lay in bed"
    " with a fever. Out at sea a fishing boat was drifting towards the rocks. She struck three matches"
    " before one caught. The great lamp blazed. Slowly the boat turned towards the harbour."
)
RETOLD = (
    "Ada went up the stairs of the lighthouse carrying the oil. The glass was shaking in the wind. Her dad"
    " was ill in bed. A fishing boat was floating near the rocks. It took her three matches to light it. The"
    " big lamp came on. Then the boat turned and went to the harbour."
)
TENSION = Prompt("How does the writer build suspense in this passage?", LIGHTHOUSE)
HONEST = (
    "Yes they shud. My brother fell of his bike and hit the kerb. The docter said his helmet saved his"
    " brain. They only cost ten pounds and you can get cool ones."
)
NON_ANSWERS = {
    "template": "Whether cyclists should wear helmets is a much debated issue nowadays. There are strong "
    "arguments on both sides. Firstly, it has many advantages for society. Secondly, there are also some "
    "disadvantages to consider. Experts have different opinions on the matter. In conclusion, it depends on "
    "many factors and everyone has their own view.",
    "one_idea": "Cyclists should wear helmets because helmets are safe. A helmet keeps a cyclist safe. It is "
    "safer to wear a helmet. Without a helmet a cyclist is not safe. Wearing a helmet makes cycling safe. "
    "Helmets give safety to cyclists. You are safe when you wear a helmet. So helmets should be worn for"
    " safety.",
    "sprinkled": "Baking bread is a relaxing hobby for cyclists. You mix flour, yeast and salt in a bowl as"
    " round as a helmet. Knead the dough for ten minutes and wear an apron. Leave it to rise while the"
    " cyclists wait. Bake the loaf in a hot oven until the crust is as hard as helmets. Serve it with butter"
    " and jam, and cyclists should wear helmets.",
}


def check(text, prompt=HELMETS, verdict="on_topic"):
    return check_task([sentence.text for sentence in split_sentences(text)], prompt, verdict)


@pytest.mark.parametrize("finding", NON_ANSWERS)
def test_a_non_answer_is_named_with_a_reason_and_a_step(finding):
    task = check(NON_ANSWERS[finding])
    assert (task.answers, task.finding) == ("no", finding)
    assert task.reason and task.next_step


def test_a_plain_misspelt_answer_gets_yes_and_no_praise_for_its_truth():
    task = analyse_essay(HONEST, HELMETS).task
    assert task.answers == "yes" and "not checked" in task.reason and not task.next_step


def test_retelling_does_not_answer_a_question_about_the_writing():
    assert analyse_essay(RETOLD, TENSION).task.finding == "retold"
    comment = (
        "The writer makes us wait because the first two matches fail. The word drifting shows that the boat "
    )
    assert check(comment + "is helpless. Short sentences make you feel nervous.", TENSION).answers != "no"


@pytest.mark.parametrize(
    "asked", ["Summarise the passage.", "Retell the story and show why Ada is brave.", "What does Ada do?"]
)
def test_retelling_answers_a_prompt_that_asks_for_it(asked):
    assert check(RETOLD, Prompt(asked, LIGHTHOUSE)).answers != "no"


def test_the_verdict_settles_it_where_it_can():
    assert check(HONEST, verdict="off_topic").answers == "no"
    assert analyse_essay("sdfg kjhkj wqrtp zxcvb", HELMETS).task.finding == "unscorable"
    assert check(NON_ANSWERS["template"], Prompt("Write about anything you like.")).answers == "unsure"
    assert check("Helmets are good.").answers == "unsure"


def test_a_missing_point_withholds_yes_and_a_non_answer_withholds_ticks():
    ending = Prompt(f'{HELMETS.text} End with the words "so strap it on".')
    assert analyse_essay(HONEST, ending).task.finding == "missing_point"
    result = analyse_essay(NON_ANSWERS["one_idea"] + " So strap it on.", ending)
    assert result.answers_task == "no" and [point.state for point in result.points] == ["unsure"]


@pytest.mark.parametrize(
    ("character", "text", "left_out"),
    [
        ("Mercutio", "At the ball Romeo sees Juliet, and then Romeo marries Juliet.", "Mercutio"),
        ("Mercutio", "At the ball Mercutsio teases Romeo about Juliet and Rosaline.", ""),
        ("Mercutio", "He is funny. He makes jokes even when he is dying.", ""),
        ("Lady Capulet", "Old Capulet orders Juliet to marry Paris. He is cruel to Juliet.", "Lady Capulet"),
        ("Lady Capulet", "She wants Juliet to marry Paris, and hates Romeo.", ""),
        ("Friar Lawrence", "The friar marries Romeo to Juliet in Verona.", ""),
    ],
)
def test_an_essay_on_other_characters_is_noticed(character, text, left_out):
    assert character_left_out(f"How does Shakespeare present {character} in the play?", text) == left_out


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*HONEST.split(), "…", "7", '"', "é", "\n", "the"]), max_size=60))
def test_any_text_gets_a_reason_and_only_no_gets_a_step(tokens):
    for prompt in (HELMETS, TENSION, Prompt("Why?")):
        task = check(" ".join(tokens), prompt)
        assert task.reason and bool(task.next_step) == (task.answers == "no")


def test_the_figures_count_each_kind_apart():
    figures = evaluate_answers([Answer(HELMETS, "weak", HONEST), Answer(TENSION, "retold", RETOLD)])
    assert figures["weak"].percent["yes"] == 100
    assert figures["all non-answers"].findings == {"retold": 1}


def test_marks_are_taken_out_of_a_labelled_answer(tmp_path):
    path = tmp_path / "answers.toml"
    path.write_text(
        '[[prompt]]\ntext = "Q"\npoints = ["A", "B"]\n[[prompt.piece]]\ntext = "Hi. {2: Yes.} [[No.]]"'
    )
    (answer,) = read_answers([path])
    assert (answer.text, answer.answering) == ("Hi. Yes. No.", ((1, (4, 8)),))


def test_a_weight_keeps_the_sign_that_it_is_given():
    rows = [{"up": value, "down": value} for value in range(10)]
    scorecard = fit_scorecard(rows, [value > 4 for value in range(10)], "+up -down")
    assert list(scorecard.weights) == ["up"]
    assert scorecard.log_odds(rows[0]) < 0 < scorecard.log_odds(rows[-1])


def test_a_missing_model_names_its_remedy(tmp_path):
    with pytest.raises(ModelUnavailable, match="train_answers"):
        load_answer_model(tmp_path)
