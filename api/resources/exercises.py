from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.fields import Line, Sendable, Text, lines, read
from api.resources.library import ItemDetail, ItemList, ItemView
from classroom.models import MAX_TITLE_CHARS
from paraphrase import content
from paraphrase.exercises import MAX_SENTENCES, PARAPHRASE
from paraphrase.models import Exercise
from scoring import MAX_PARAPHRASE_CHARS


class ExerciseSentenceSerializer(Sendable):
    text = Line(style={"maxLength": MAX_PARAPHRASE_CHARS})
    model_answer = Text(required=False, allow_blank=True, style={"maxLength": MAX_PARAPHRASE_CHARS})


class ExerciseSerializer(Sendable):
    id = serializers.IntegerField(read_only=True)
    title = Line(style={"maxLength": MAX_TITLE_CHARS})
    passage = Text(required=False, allow_blank=True)
    kept_terms = lines(required=False, help_text="Terms that may stay as they are.")
    sentences = ExerciseSentenceSerializer(many=True, style={"minItems": 1, "maxItems": MAX_SENTENCES})


class Exercises(ItemView):
    model, kind = Exercise, PARAPHRASE
    serializer_class = ExerciseSerializer
    lookup_url_kwarg = "exercise_id"


@extend_schema_view(post=extend_schema(responses={201: ExerciseSerializer}))
class ExerciseList(Exercises, ItemList):
    """The paraphrase exercises that you may edit and assign."""


class ExerciseDetail(Exercises, ItemDetail):
    """One exercise."""

    def put(self, request: Request, exercise_id: int) -> Response:
        """Replaces it. A sentence that stays, or is only reworded, keeps its attempts."""
        exercise = content.store(self.get_object(), read(ExerciseSerializer, request.data))
        return Response(self.describe([exercise])[0])
