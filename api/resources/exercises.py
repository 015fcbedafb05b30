from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.fields import Line, Text, lines, read
from api.resources.library import ItemDetail, ItemList, ItemView
from paraphrase import content
from paraphrase.exercises import PARAPHRASE
from paraphrase.models import Exercise


class ExerciseSentenceSerializer(serializers.Serializer):
    text = Line()
    model_answer = Text(required=False, allow_blank=True)


class ExerciseSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    title = Line()
    passage = Text(required=False, allow_blank=True)
    kept_terms = lines(required=False, help_text="Terms that may stay as they are.")
    sentences = ExerciseSentenceSerializer(many=True)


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
