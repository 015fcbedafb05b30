import html
import random
import re

import pytest
from lxml.html import fragment_fromstring

from classroom.spans.drawing import Extras, draw
from classroom.spans.following import Follower
from classroom.spans.span import Layer, Span
from tests.spans import EDITS, ESSAY, SENTENCE, random_spans


def follow(old, new, words):
    start = old.index(words)
    span = Follower(old, new).follow(Span(start, start + len(words), Layer.COMMENT))
    return span and new[span.start : span.end]


@pytest.mark.parametrize("edit", EDITS)
def test_a_span_follows_small_edits_and_no_rewriting(edit):
    new, expected = EDITS[edit]
    assert follow(ESSAY, new, SENTENCE) == expected


def test_a_span_does_not_jump_to_a_twin_when_its_own_words_go():
    old = "It was fun. We swam all day. It was fun. Then we left."
    second = Span(29, 40, Layer.COMMENT)
    assert Follower(old, "It was fun. We swam all day. Then we left.").follow(second) is None
    assert Follower(old, f"Hi! {old}").follow(second) == Span(33, 44, Layer.COMMENT)


@pytest.mark.parametrize("seed", range(20))
def test_untouched_sentences_are_found_exactly_whatever_happens_to_the_others(seed):
    chance = random.Random(seed)
    words = "the a dog cat ran sat 李 👍🏿x café and then it very big home".split()
    sentences = [f"{' '.join(chance.choices(words, k=chance.randint(2, 12)))} w{n}." for n in range(24)]
    old, others = sentences[:12], sentences[12:]
    new = [one if chance.random() < 0.7 else others.pop() for one in old]
    new.insert(chance.randrange(12), new.pop(chance.randrange(12)))
    for sentence in set(old) & set(new):
        assert follow(" ".join(old), "\r\n".join(new), sentence) == sentence


@pytest.mark.parametrize("seed", range(20))
def test_every_letter_lies_in_exactly_its_spans_however_they_overlap(seed):
    text, spans = random_spans(seed)
    drawn = draw(text, spans, lambda span: Extras({"id": f"s{span.about}", "data-key": str(span.about)}))
    root = fragment_fromstring(f"<div>{drawn}</div>")
    assert root.text_content() == text == html.unescape(re.sub("<[^>]*>", "", drawn))
    for span in spans:
        pieces = root.xpath(f"//*[@data-key='{span.about}']")
        assert "".join(piece.text_content() for piece in pieces) == text[span.start : span.end]
        assert len(root.xpath(f"//*[@id='s{span.about}']")) == 1


def test_what_follows_a_span_comes_once_and_never_inside_another():
    spans = [Span(0, 9, Layer.SENTENCE), Span(10, 19, Layer.SENTENCE), Span(4, 13, Layer.COMMENT)]
    drawn = draw("One, two. Six, ten.", spans, lambda span: Extras(after="<!>" * (span.layer == "comment")))
    assert drawn.count("&lt;!&gt;") == 1
    assert drawn.endswith(", ten.</span>&lt;!&gt;")
