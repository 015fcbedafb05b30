import pytest

from classroom.assigning import assign
from classroom.work import open_work
from paraphrase import exercises
from tests.texts import SOURCE


@pytest.fixture
def practice(school):
    """The school, with an exercise in place of the essay."""
    school.exercise = exercises.create_exercise(school.teacher, "Animals", [SOURCE, "Owls hunt at night."])
    school.sentence, school.second_sentence = exercises.sentences_of(school.exercise.pk)
    exercises.set_model_answer(school.sentence, "The model answer.")
    school.assignment = assign(school.exercise, school.group)
    school.work = open_work(school.assignment, school.pupil)
    return school
