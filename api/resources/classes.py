from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import MAX_NAME_CHARS, User
from accounts.services import create_pupil
from api.fields import Line, Sendable, read
from api.policies import TeachersOnly, TeachersWrite
from classroom import access, classes
from classroom.models import MAX_TITLE_CHARS, SchoolClass
from classroom.views.lookups import get_class


class ClassSerializer(Sendable):
    id = serializers.IntegerField(read_only=True)
    name = Line(max_length=MAX_TITLE_CHARS)
    join_code = serializers.SerializerMethodField(help_text="Null for pupils, and while joining is closed.")
    archived_at = serializers.DateTimeField(read_only=True, allow_null=True)

    def get_join_code(self, school_class: SchoolClass) -> str | None:
        return school_class.join_code if self.context["request"].user.can_teach else None

    def create(self, sent: dict[str, Any]) -> SchoolClass:
        return classes.create_class(self.context["request"].user, sent["name"])

    def update(self, school_class: SchoolClass, sent: dict[str, Any]) -> SchoolClass:
        classes.rename_class(school_class, sent.get("name", school_class.name))
        return school_class


class PupilSerializer(Sendable):
    id = serializers.IntegerField(read_only=True)
    first_name = Line(max_length=MAX_NAME_CHARS)
    last_name = Line(max_length=MAX_NAME_CHARS, allow_blank=True, default="")
    username = serializers.CharField(read_only=True)


class NewPupilSerializer(PupilSerializer):
    password = serializers.CharField(read_only=True, help_text="Shown only this once.")


class Classes(generics.GenericAPIView):
    permission_classes = [TeachersWrite]
    serializer_class = ClassSerializer
    lookup_url_kwarg = "class_id"

    def get_queryset(self) -> QuerySet[SchoolClass]:
        return access.classes(self.request.user).order_by("id")


class ClassList(Classes, generics.ListCreateAPIView):
    """The classes that you teach, or are in."""


class ClassDetail(Classes, generics.RetrieveUpdateAPIView):
    """One class."""


class PupilList(generics.ListAPIView):
    """A class's pupils."""

    permission_classes = [TeachersOnly]
    serializer_class = PupilSerializer

    def get_queryset(self) -> QuerySet[User]:
        return get_class(self.request, self.kwargs["class_id"]).pupils.order_by("id")

    @extend_schema(responses={201: NewPupilSerializer})
    @transaction.atomic
    def post(self, request: Request, class_id: int) -> Response:
        """Creates a pupil's account, in this class."""
        school_class = get_class(request, class_id)
        classes.require_current(school_class)
        card = create_pupil(**read(PupilSerializer, request.data))
        classes.enrol(school_class, card.user)
        return Response(PupilSerializer(card.user).data | {"password": card.password}, status=201)
