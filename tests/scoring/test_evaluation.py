import csv
import io
import json

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from scoring.errors import BadInput
from scoring.lab.relevance.evaluation.corpora import Essay, EssayCorpus, read_essay_corpus
from scoring.lab.relevance.evaluation.highlights import Rate, splice_rates, swap_rates
from scoring.lab.relevance.evaluation.identification import true_ranks
from scoring.lab.relevance.evaluation.splices import Splicer, insert_run
from scoring.relevance.results import EssayResult, SentenceResult
from scoring.text.sentences import split_sentences

PROMPTS = {
    "pets": "Why do dogs make good pets?",
    "twin": "Why are dogs such good pets to keep?",
    "cars": "Should cars be banned from the centre of cities?",
}
TEXTS = {
    "pets": "Dogs are loyal pets. My dog waits for me. He barks at strangers.\nWe walk him every day. "
    "A puppy needs training. Dogs make a family happy. So get a dog",
    "twin": "Dogs are friendly. They wag their tails. I love them.",
    "cars": "Cars fill our cities. Traffic makes the air dirty. Buses carry more people. "
    "Streets are safer without cars. Shops get more walkers. We should ban cars.",
}
CORPUS = EssayCorpus("tiny", PROMPTS, tuple(Essay(f"{key}-1", key, text) for key, text in TEXTS.items()))


@pytest.fixture
def folder(tmp_path):
    with (tmp_path / "prompts.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("prompt_id", "text"), *PROMPTS.items()])
    rows = (
        {"essay_id": essay.id, "prompt_id": essay.prompt_id, "text": essay.text} for essay in CORPUS.essays
    )
    (tmp_path / "essays.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path


def evaluate(*arguments):
    output = io.StringIO()
    call_command("evaluate_relevance", *arguments, stdout=output)
    return output.getvalue()


def result(verdict, text="", off=()):
    sentences = tuple(
        SentenceResult(found.start, found.end, found.text, 0.5, "off" if index in off else "unsure")
        for index, found in enumerate(split_sentences(text))
    )
    return EssayResult(verdict, 0.5, (), sentences, (), "test")


@pytest.mark.parametrize("seed", range(20))
def test_a_splice_comes_from_the_body_of_an_unrelated_essay(seed):
    splicer, essay = Splicer(CORPUS, seed), CORPUS.essays[0]
    splice = splicer.splice(essay)
    texts = [sentence.text for sentence in splice.sentences]
    run, body = [texts[index] for index in splice.foreign], split_sentences(TEXTS["cars"])[1:-1]
    assert splice.foreign.start >= 1 and 1 <= len(run) <= 3
    assert " ".join(run) in " ".join(sentence.text for sentence in body)
    assert [text for text in texts if text not in run] == [own.text for own in split_sentences(essay.text)]
    assert tuple(split_sentences(splice.text)) == splice.sentences
    assert splicer.swap(essay) == "cars"
    assert splicer.splice(essay) == splice
    assert splicer.splice(CORPUS.essays[1]) is None


def test_only_off_counts_and_declining_is_a_miss():
    text = "One here. Two here. Three here."
    splice = insert_run(text, split_sentences(text), 1, ["Alien one.", "Alien two."])
    rates = splice_rates(splice, result("drifts", splice.text, off={1, 4}))
    assert rates == {"tangents_found": Rate(1, 1), "caught": Rate(1, 2), "false_flags_spliced": Rate(1, 3)}
    assert splice_rates(splice, result("unscorable"))["caught"] == Rate(0, 2)
    rates = swap_rates(own=result("off_topic"), swapped=result("unscorable"))
    assert (rates["caught"], rates["false_alarms"]) == (Rate(0, 1), Rate(1, 1))


def test_ties_are_broken_at_random():
    scores = np.tile(np.float32([0.9, 0.5, 0.5, 0.5, 0.1]), (3000, 1))
    ranks = true_ranks(scores, [1] * 3000, np.random.default_rng(0))
    np.testing.assert_allclose(np.bincount(ranks) / 3000, [0, 0, 1 / 3, 1 / 3, 1 / 3], atol=0.03)


def test_the_command_runs_all_three_tests_and_repeats_itself(folder):
    output = evaluate(folder, "--json")
    report = json.loads(output)
    assert report["identification"]["encoder"]["sentences"] == 16
    assert report["identification"]["encoder"]["accuracy"] > 50
    assert report["drift"]["false_flags_spliced"]["of"] == 13
    assert report["drift"]["false_flags_unspliced"]["of"] == 16
    assert report["swap"]["caught"]["of"] == 3 and report["swap"]["caught"]["count"] > 0
    assert list(report["drift"])[:2] == ["essays_with_a_false_flag", "tangents_found"]
    assert report["swap"]["caught_with_prompt_pasted"] == report["swap"]["caught"]
    assert evaluate(folder, "--json") == output


def test_choosing_methods_tests_and_a_limit(folder):
    report = json.loads(evaluate(folder, "--method", "majority", "tfidf", "--json"))
    assert list(report["identification"]) == ["majority", "tfidf"] and "drift" not in report
    majority = report["identification"]["majority"]
    assert (majority["accuracy"], majority["mrr"]) == (100 * 7 / 16, 100 * (7 + 6 / 2 + 3 / 3) / 16)
    text = evaluate(folder, "--test", "swap", "--limit", "2")
    assert "2 essays" in text and "Swap test" in text and "Drift" not in text


def test_a_corpus_with_one_prompt_has_nothing_to_catch(folder):
    (folder / "prompts.csv").write_text(f"prompt_id,text\npets,{PROMPTS['pets']}")
    with pytest.raises(CommandError, match="Essay twin-1 answers prompt 'twin'"):
        evaluate(folder)
    (folder / "essays.jsonl").write_text(json.dumps({"prompt_id": "pets", "text": TEXTS["pets"]}))
    report = json.loads(evaluate(folder, "--json"))
    assert report["drift"]["caught"] == report["swap"]["caught"] == {"percent": None, "count": 0, "of": 0}


def test_a_folder_that_is_no_corpus(tmp_path):
    with pytest.raises(CommandError, match="is not a corpus"):
        evaluate(tmp_path)


def test_the_fce_release(tmp_path):
    (tmp_path / "prompts").mkdir()
    (tmp_path / "dataset" / "0100_2000_6").mkdir(parents=True)
    (tmp_path / "prompts" / "0100_2000_6.xml").write_text(
        """<exam><q n="1"><p>Write to
        a <b>friend</b>.</p><p>Invite her.</p></q><q n="2">Unanswered.</q>
        <q n="5"><p>Choose a book.</p><qq nn="5a">Its hero.</qq><qq nn="b">Its ending.</qq></q></exam>"""
    )
    answer = (
        "<answer{0}><question_number>{1}</question_number><exam_score>3.1</exam_score>"
        "<coded_answer>{2}</coded_answer></answer{0}>"
    )
    letter = (
        '<p>Dear Ann,</p><p>I <NS type="TV"><i><NS type="S"><i>writed</i><c>wrote</c></NS></i>'
        '<c>am writing</c></NS> to <NS type="MD"><c>the</c></NS> you<NS type="RP"><i>,</i><c>.</c></NS></p>'
    )
    answers = [("1", letter), ("5a", "<p>Brave.</p>"), ("5B", "<p>Sad.</p>"), ("9", "<p>Lost.</p>")]
    script = tmp_path / "dataset" / "0100_2000_6" / "doc1.xml"
    body = "".join(answer.format(number, *parts) for number, parts in enumerate(answers, 1))
    script.write_text(f"<learner><head><text>{body}</text></head></learner>")

    corpus = read_essay_corpus(tmp_path)
    assert [(corpus.prompts[essay.prompt_id], essay.text) for essay in corpus.essays] == [
        ("Write to a friend.\nInvite her.", "Dear Ann,\nI writed to you,"),
        ("Choose a book.\nIts hero.", "Brave."),
        ("Choose a book.\nIts ending.", "Sad."),
    ]
    assert (len(corpus.prompts), corpus.skipped) == (3, 1)

    script.write_text("<learner>")
    with pytest.raises(BadInput, match=r"doc1\.xml as XML"):
        read_essay_corpus(tmp_path)
