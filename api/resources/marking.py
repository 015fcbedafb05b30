"""Rubrics, and what teachers have said of a work. These are read here, and changed on the pages."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers

from api.fields import Text, lines
from api.sending import WorkFilter, work_filter
from classroom import access
from classroom.models import Comment, Mark, Rubric


class LevelSerializer(serializers.Serializer):
    name = Text()
    points = serializers.FloatField(allow_null=True)


class CriterionSerializer(serializers.Serializer):
    name = Text()
    descriptors = serializers.ListField(child=Text(allow_blank=True), help_text="One for each level.")
    weight = serializers.FloatField()


class GridSerializer(serializers.Serializer):
    title = Text()
    levels = LevelSerializer(many=True, help_text="The weakest first; none in a list of success criteria.")
    criteria = CriterionSerializer(many=True)


class RubricSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    owner = serializers.IntegerField(source="owner_id")
    is_shared = serializers.BooleanField()
    grid = GridSerializer()


class JudgementSerializer(serializers.Serializer):
    criterion = Text()
    level = Text()
    descriptor = Text(allow_blank=True)
    points = serializers.FloatField(allow_null=True)
    most = serializers.FloatField(allow_null=True)


class OfWork(serializers.Serializer):
    id = serializers.IntegerField()
    assignment = serializers.IntegerField(source="work.assignment_id")
    pupil = serializers.IntegerField(source="work.pupil_id")
    author = serializers.IntegerField(source="author_id", allow_null=True)
    created_at = serializers.DateTimeField(allow_null=True)


class GivenMarkSerializer(OfWork):
    mark = Text(allow_blank=True)
    scale = Text(allow_blank=True)
    note = Text(allow_blank=True)
    levels = JudgementSerializer(many=True)
    handed_in_at = serializers.DateTimeField(
        source="hand_in.created_at", allow_null=True, help_text="Of the hand-in that it judged."
    )


class CommentSerializer(OfWork):
    anchor = Text(
        allow_blank=True, help_text="The id of an essay's submission, or of an exercise's sentence."
    )
    start = serializers.IntegerField(help_text="In code points of the submission's text.")
    end = serializers.IntegerField()
    quote = Text(allow_blank=True)
    text = Text()
    code = Text(allow_blank=True)
    replies = lines()
    done_at = serializers.DateTimeField(allow_null=True)


class RubricList(generics.ListAPIView):
    """Your rubrics, and those that colleagues share. A pupil finds a task's rubric with the task."""

    serializer_class = RubricSerializer

    def get_queryset(self) -> QuerySet[Rubric]:
        return access.rubrics(self.request.user).order_by("id")


@extend_schema_view(get=extend_schema(parameters=[WorkFilter]))
class MarkList(generics.ListAPIView):
    """The history of marks, oldest first. A pupil gets only the newest of each released work."""

    serializer_class = GivenMarkSerializer

    def get_queryset(self) -> QuerySet[Mark]:
        marks = access.marks(self.request.user).filter(**work_filter(self.request))
        return marks.select_related("work", "hand_in").order_by("id")


@extend_schema_view(get=extend_schema(parameters=[WorkFilter]))
class CommentList(generics.ListAPIView):
    """Teachers' comments on words. A pupil gets those that were passed on."""

    serializer_class = CommentSerializer

    def get_queryset(self) -> QuerySet[Comment]:
        return access.all_comments(self.request.user).filter(**work_filter(self.request))
