from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.fields import read
from api.resources.marking import JudgementSerializer
from api.sending import ForWork, WorkFilter, acting_for, work_filter, work_for
from classroom import access
from classroom.models import Work
from classroom.standings import Status, status_of


class WorkSerializer(serializers.Serializer):
    assignment = serializers.IntegerField(source="assignment_id")
    pupil = serializers.IntegerField(source="pupil_id")
    status = serializers.SerializerMethodField(help_text=", ".join(Status.values))
    handed_in_at = serializers.DateTimeField(allow_null=True)
    mark = serializers.SerializerMethodField(help_text="Null for a pupil until it is released.")
    own_levels = JudgementSerializer(many=True, help_text="The pupil's own assessment by the rubric.")

    def get_status(self, work: Work) -> str:
        status = status_of(work)
        return (
            Status.HANDED_IN if status == Status.MARKED and self.context["request"].user.is_pupil else status
        )

    def get_mark(self, work: Work) -> str | None:
        return work.mark if work.released_at or self.context["request"].user.can_teach else None


@extend_schema_view(get=extend_schema(parameters=[WorkFilter]))
class WorkList(generics.ListAPIView):
    """Each pupil's standing and mark on each assignment that they have opened."""

    serializer_class = WorkSerializer

    def get_queryset(self) -> QuerySet[Work]:
        return access.works(self.request.user).filter(**work_filter(self.request, "")).order_by("id")


class HandIn(generics.GenericAPIView):
    serializer_class = WorkSerializer

    @extend_schema(request=ForWork)
    def post(self, request: Request) -> Response:
        """Hands in an essay's draft, or an exercise's best attempts. Asking twice does it once."""
        work = work_for(request, read(ForWork, request.data), None)
        with acting_for(request, work):
            work.assignment.work_kind.hand_in(work)
        return Response(self.get_serializer(work).data)
