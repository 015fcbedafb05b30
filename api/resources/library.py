"""Prompts and exercises are both library items, so their views differ only in shape."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from api.fields import read
from api.policies import TeachersOnly
from classroom import access
from classroom.kinds import KINDS
from classroom.library import items
from classroom.models import LibraryItem


class ItemView(generics.GenericAPIView):
    permission_classes = [TeachersOnly]
    model: type[LibraryItem]
    kind: str

    def get_queryset(self) -> QuerySet[LibraryItem]:
        return access.library(self.request.user, self.model).order_by("id")

    def describe(self, found: Sequence[LibraryItem]) -> list[dict[str, Any]]:
        contents = KINDS[self.kind].to_data(found)
        return self.serializer_class([{"id": item.pk, **contents[item.pk]} for item in found], many=True).data


class ItemList(ItemView, generics.ListAPIView):
    def list(self, request: Request) -> Response:
        return self.get_paginated_response(self.describe(self.paginate_queryset(self.get_queryset())))

    def post(self, request: Request) -> Response:
        item = KINDS[self.kind].from_data(request.user, read(self.serializer_class, request.data))
        return Response(self.describe([item])[0], status=201)


class ItemDetail(ItemView):
    def get(self, request: Request, **ids: int) -> Response:
        return Response(self.describe([self.get_object()])[0])

    def delete(self, request: Request, **ids: int) -> Response:
        """Moves it to the bin. Only its owner may."""
        items.delete(get_object_or_404(access.own_items(request.user), pk=self.get_object().pk))
        return Response(status=204)
