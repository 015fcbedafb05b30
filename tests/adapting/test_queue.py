import pytest
from django.urls import reverse

from paraphrase import rating_queue
from paraphrase.models import TeacherRating
from paraphrase.teacher_ratings import rated_pairs
from scoring.adapting.choosing import weights
from tests.rated_school import answered
from tests.texts import GOOD_PARAPHRASE, SOURCE

OWLS = "Owls hunt at night."
SKILLS = {"semantic": 6, "lexical": 5, "syntactic": 4, "quality": 3}


@pytest.fixture
def teacher(school, client_for):
    return client_for(school.teacher)


def offered(client):
    return client.get(reverse("rating_queue")).context["attempt"]


def send(client, attempt, fields=SKILLS):
    return client.post(reverse("rate_answer", args=[attempt.pk]), fields)


def test_the_least_sure_come_first_spread_over_sources_and_without_repeats(school, teacher):
    texts = [
        (SOURCE, GOOD_PARAPHRASE),
        (SOURCE, GOOD_PARAPHRASE.upper().replace("WOLVES", "WOLFS")),
        (SOURCE, "A dam keeps wolves out."),
        (OWLS, "After dark an owl looks for food."),
    ]
    least_sure, _twin, same_source, other_source = answered(school, texts, [1, 0.99, 0.9, 0.8])
    order = []
    while attempt := offered(teacher):
        order.append(attempt)
        send(teacher, attempt)
    assert order == [least_sure, other_source, same_source]


def test_answers_that_the_model_is_sure_of_get_a_turn_and_count_for_more(school, teacher):
    made = answered(
        school, [(f"Owl {n} hunts.", "It looks for food.") for n in range(30)], [1] * 9 + [0] * 21
    )
    for _ in range(9):
        send(teacher, offered(teacher))
    sure = TeacherRating.objects.filter(attempt__in=made[9:], dimension="quality").count()
    assert 1 <= sure <= 3
    assert sum(pair.weight > 1 for pair in rated_pairs()) == sure
    assert weights([0, 1, 1, 1], [0, 0, 0, 1]) == pytest.approx([3, 1 / 3, 1 / 3, 1 / 3])


def test_the_page_hides_the_pupil_and_the_models_ratings(school, teacher, client_for):
    answered(school, [(SOURCE, GOOD_PARAPHRASE)])
    page = teacher.get(reverse("rating_queue")).text
    assert GOOD_PARAPHRASE in page
    assert school.pupil.first_name not in page and " checked" not in page
    assert offered(client_for(school.other_teacher)) is None


def test_ratings_are_stored_on_the_papers_scales_and_can_be_changed(school, teacher):
    (attempt,) = answered(school, [(SOURCE, GOOD_PARAPHRASE)])
    send(teacher, attempt)
    assert rated_pairs()[0].blind == {"semantic": 6, "lexical": 2, "syntactic": 3, "quality": 3}
    assert 'name="lexical" value="5" required checked' in teacher.get(f"/rate/{attempt.pk}/").text
    send(teacher, attempt, SKILLS | {"quality": 5})
    assert [pair.blind["quality"] for pair in rated_pairs()] == [5]
    assert rating_queue.rated_by(school.teacher).count() == 1


@pytest.mark.parametrize("lexical", ["", "0", "7", "２"])
def test_a_missing_or_odd_score_stores_nothing(school, teacher, lexical):
    (attempt,) = answered(school, [(SOURCE, GOOD_PARAPHRASE)])
    assert send(teacher, attempt, SKILLS | {"lexical": lexical}).status_code == 422
    assert not TeacherRating.objects.exists()


def test_a_skipped_answer_gives_way_to_the_next(school, teacher):
    first, second = answered(school, [(SOURCE, GOOD_PARAPHRASE), (OWLS, "They hunt late.")], [1, 0.5])
    send(teacher, first, {"skip": "1"})
    assert offered(teacher) == second
    assert not TeacherRating.objects.exists()
