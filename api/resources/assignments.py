from datetime import UTC, datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from api.fields import Id, Line, Sendable, Text, lines
from api.policies import TeachersWrite
from api.resources.marking import GridSerializer
from api.resources.prompts import PictureSerializer, ShownMeaningSerializer
from classroom import access, assigning, rescaling
from classroom.errors import Refused
from classroom.forms.assigning import MAX_MINUTES, MAX_TRY_LIMIT
from classroom.models import Assignment, LibraryItem, SchoolClass
from classroom.scales import Scale
from classroom.views.lookups import get_assignment, get_class
from essays.prompts import ESSAY, version_for
from paraphrase.exercises import sentences_of
from paraphrase.models import Exercise
from scoring import HINT_KINDS

# Far from the calendar's ends, where a change of time zone would overflow.
EARLIEST, LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


class Moment(serializers.DateTimeField):
    def __init__(self, **options: Any) -> None:
        super().__init__(style={"pattern": "^2"}, **options)  # the year

    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        if not (str(value).startswith("2") or EARLIEST <= moment < LATEST):
            raise serializers.ValidationError(f"Give a year from {EARLIEST.year} to {LATEST.year - 1}.")
        return moment


@extend_schema_field(serializers.ListField(child=Id()))
class ChosenPupils(serializers.ListField):
    child = Id()

    def get_attribute(self, assignment: Assignment) -> list[int]:
        user = self.context["request"].user
        return [pupil.pk for pupil in assignment.chosen_pupils.all() if user.can_teach or pupil == user]


class AssignmentSerializer(Sendable):
    id = serializers.IntegerField(read_only=True)
    school_class = Id(source="school_class_id")
    item = Id(source="item_id", help_text="A prompt's or an exercise's id.")
    kind = serializers.CharField(source="item.kind", read_only=True, help_text="`essay` or `paraphrase`")
    title = serializers.CharField(source="item.title", read_only=True)
    pupils = ChosenPupils(required=False, max_length=1_000, help_text="Empty: everyone.")
    opens_at = Moment(required=False, help_text="Without an offset, a time is the school's.")
    due_at = Moment(required=False, allow_null=True)
    try_limit = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=MAX_TRY_LIMIT
    )
    holds_feedback = serializers.BooleanField(required=False)
    scale = Line(required=False, allow_blank=True, max_length=200, help_text="`10`, or `A, B, C`")
    marks = serializers.ChoiceField(
        [rescaling.CONVERT, rescaling.KEEP, rescaling.CLEAR],
        required=False,
        write_only=True,
        help_text="What becomes of marks when the scale changes. By default they are kept, if they fit.",
    )
    hint_kinds = serializers.ListField(
        child=serializers.ChoiceField(HINT_KINDS), required=False, max_length=3
    )
    time_limit = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=MAX_MINUTES, help_text="In minutes."
    )
    notes_pastes = serializers.BooleanField(required=False)
    word_level = serializers.ChoiceField(Assignment.WordLevel.values, required=False)

    def validate_scale(self, scale: str) -> str:
        Scale.parse(scale)
        return scale

    def create(self, sent: dict[str, Any]) -> Assignment:
        request = self.context["request"]
        sent.pop("marks", None)
        school_class = get_class(request, sent.pop("school_class_id"))
        item = get_object_or_404(access.library(request.user, LibraryItem), pk=sent.pop("item_id"))
        return assigning.assign(item, school_class, _members(school_class, sent.pop("pupils", [])), **sent)

    @transaction.atomic
    def update(self, assignment: Assignment, sent: dict[str, Any]) -> Assignment:
        for fixed in ("school_class_id", "item_id"):
            if sent.pop(fixed, getattr(assignment, fixed)) != getattr(assignment, fixed):
                raise Refused("An assignment keeps its class and its item. Create another one.")
        pupils = list(assignment.chosen_pupils.all())
        choice = sent.pop("marks", rescaling.KEEP)
        rescaling.rescale(
            assignment, sent.get("scale", assignment.scale), choice, self.context["request"].user
        )
        if "pupils" not in sent:
            sent["is_for_everyone"] = assignment.is_for_everyone
        else:
            pupils = _members(assignment.school_class, sent.pop("pupils"))
        assigning.change(assignment, pupils, **sent)
        return assignment


def _members(school_class: SchoolClass, pupil_ids: list[int]) -> list[User]:
    pupils = list(school_class.pupils.filter(pk__in=pupil_ids))
    if len(pupils) < len(set(pupil_ids)):
        raise Refused("Some of those pupils are not in this class.")
    return pupils


class Assignments(generics.GenericAPIView):
    permission_classes = [TeachersWrite]
    serializer_class = AssignmentSerializer
    lookup_url_kwarg = "assignment_id"

    def get_queryset(self) -> QuerySet[Assignment]:
        return access.assignments(self.request.user).prefetch_related("chosen_pupils").order_by("id")


class AssignmentList(Assignments, generics.ListCreateAPIView):
    """The assignments of your classes. A pupil gets those that are open to them."""


class AssignmentDetail(Assignments, generics.RetrieveUpdateDestroyAPIView):
    """One assignment. Deleting withdraws it to the bin."""

    def perform_destroy(self, assignment: Assignment) -> None:
        assignment.move_to_bin()


class TaskSentenceSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    text = Text()


class TaskSerializer(serializers.Serializer):
    passage = Text(allow_blank=True)
    rubric = GridSerializer(required=False)
    text = Text(required=False, help_text="For an essay, like the next six.")
    min_words = serializers.IntegerField(required=False, allow_null=True)
    max_words = serializers.IntegerField(required=False, allow_null=True)
    top_words = lines(required=False, help_text="At the assignment's word level.")
    meanings = ShownMeaningSerializer(many=True, required=False, help_text="One for each top word.")
    pictures = PictureSerializer(many=True, required=False)
    starters = lines(required=False, help_text="Sentence starters.")
    sentences = TaskSentenceSerializer(many=True, required=False, help_text="For an exercise, like the next.")
    kept_terms = lines(required=False)


class Task(APIView):
    @extend_schema(responses=TaskSerializer)
    def get(self, request: Request, assignment_id: int) -> Response:
        """What a pupil is asked to do. It never holds a sample or model answer."""
        assignment = get_assignment(request, assignment_id)
        rubric = {"rubric": assignment.rubric} if assignment.rubric else {}
        if assignment.item.kind == ESSAY:
            version = version_for(assignment)
            words = version.words_for(assignment.word_level)
            task = {"top_words": [one.word for one in words], "meanings": words, **rubric}
            return Response(TaskSerializer(vars(version) | task | {"pictures": version.shown_pictures}).data)
        exercise = Exercise.objects.get(pk=assignment.item_id)
        sentences = list(sentences_of(exercise.pk).values("id", "text"))
        return Response(
            {"passage": exercise.passage, "sentences": sentences, "kept_terms": exercise.kept_terms, **rubric}
        )
