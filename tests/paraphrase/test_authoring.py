from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from jobs.models import Job
from tests.pages import form_in
from tests.paraphrase.steps import answer, client_of, read
from tests.texts import SOURCE


def test_terms_are_suggested_from_the_chosen_sentences_until_they_are_kept(school):
    sent = {"passage": "Sharks swim.", "typed": "Plants make glucose in summer.", "kept_terms": " Summer,"}
    terms = client_of(school.teacher).post(reverse("suggested_terms"), sent).context["form"].suggested_terms
    assert "glucose" in terms
    assert not {"summer", "Sharks", "make"} & set(terms)


def test_the_teacher_is_told_what_a_rewording_does(practice):
    answer(practice, "A dam.")
    teacher = client_of(practice.teacher)
    form = form_in(teacher.get(reverse("edit_exercise", args=[practice.exercise.pk])), "typed")
    page = teacher.get(form.send(teacher, typed=SOURCE.replace(" to", ", to")).url).text
    assert "keep the wording that they began" in page
    assert "The model answer." in read(practice, "exercise")


def test_a_trial_that_waits_long_says_so(practice):
    teacher = client_of(practice.teacher)
    url = reverse("sentence_trial", args=[practice.exercise.pk, practice.sentence.pk])
    teacher.post(url, {"text": "A dam."})
    for waited, is_slow in ((timedelta(minutes=-1), False), (timedelta(minutes=1), True)):
        Job.objects.update(created_at=timezone.now() - waited)
        assert ("slow just now" in teacher.get(url).text) == is_slow
