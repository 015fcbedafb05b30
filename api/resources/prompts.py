from dataclasses import replace
from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_serializer, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.fields import Line, Sendable, Text, lines, read
from api.resources.library import ItemDetail, ItemList, ItemView
from api.sending import ResultState, not_ready
from classroom.errors import Refused
from classroom.library.items import content_of
from classroom.library.pictures import MAX_DESCRIPTION_CHARS, MAX_PICTURES, clean_description, pictures_in
from classroom.models import MAX_TITLE_CHARS
from essays import content, pictures, prompts
from essays.background import ANALYSE_PROMPT
from essays.extra_forms import (
    MAX_MEANING_CHARS,
    MAX_SAMPLE_CHARS,
    MAX_SAMPLES,
    MAX_STARTER_CHARS,
    MAX_STARTERS,
)
from essays.forms import MAX_POINT_CHARS, MAX_POINTS, MAX_WORD_TARGET
from essays.models import Prompt, PromptVersion
from essays.models.pictures import ShownPicture
from essays.prompts import MAX_MEANINGS, MAX_TOP_WORD_CHARS, MAX_TOP_WORDS
from scoring import MAX_PROMPT_CHARS

TOP_WORDS_LIMIT = f"Up to {MAX_TOP_WORDS} different words, pinned and added together."
WORD_TARGET = {"minimum": 1, "maximum": MAX_WORD_TARGET}


class PictureSerializer(Sendable):
    description = Line(
        help_text="Read out by screen readers, and part of the topic.",
        style={"maxLength": MAX_DESCRIPTION_CHARS},
    )
    data = Text(
        write_only=True, required=False, help_text="A new picture: a JPEG, PNG, WebP or GIF file in Base64."
    )
    checksum = Line(required=False, help_text="Send it without `data` to keep a picture that is there.")
    url = serializers.SerializerMethodField()
    width = serializers.IntegerField(read_only=True)
    height = serializers.IntegerField(read_only=True)

    def get_url(self, picture: ShownPicture) -> str:
        return reverse("api_picture", args=[picture.prompt_id, picture.checksum])

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        sent = dict(super().to_internal_value(data))
        if "data" in sent:
            sent.pop("checksum", None)  # that of the server which it came from
        return sent


class MeaningSerializer(Sendable):
    word = Line(style={"maxLength": MAX_TOP_WORD_CHARS})
    meaning = Line(required=False, allow_blank=True, style={"maxLength": MAX_MEANING_CHARS})
    example = Line(required=False, allow_blank=True, style={"maxLength": MAX_MEANING_CHARS})


class ShownMeaningSerializer(serializers.Serializer):
    word = Line()
    meaning = Line(required=False, allow_blank=True)
    example = Line(required=False, allow_blank=True)


class PromptSerializer(Sendable):
    id = serializers.IntegerField(read_only=True)
    title = Line(style={"maxLength": MAX_TITLE_CHARS})
    text = Text(style={"maxLength": MAX_PROMPT_CHARS})
    passage = Text(required=False, allow_blank=True, style={"maxLength": MAX_PROMPT_CHARS})
    min_words = serializers.IntegerField(required=False, allow_null=True, style=WORD_TARGET)
    max_words = serializers.IntegerField(required=False, allow_null=True, style=WORD_TARGET)
    strictness = serializers.ChoiceField(PromptVersion.Strictness.values, required=False)
    points = lines(
        required=False,
        allow_null=True,
        help_text=f"Up to {MAX_POINTS}. Null: they are found in the text.",
        longest=MAX_POINT_CHARS,
    )
    pinned_words = lines(required=False, longest=MAX_TOP_WORD_CHARS, help_text=TOP_WORDS_LIMIT)
    added_words = lines(required=False, longest=MAX_TOP_WORD_CHARS, help_text=TOP_WORDS_LIMIT)
    removed_words = lines(required=False, longest=MAX_TOP_WORD_CHARS)
    pictures = PictureSerializer(many=True, default=list, style={"maxItems": MAX_PICTURES})
    starters = lines(
        default=list,
        help_text=f"Up to {MAX_STARTERS} different sentence starters.",
        longest=MAX_STARTER_CHARS,
    )
    samples = serializers.ListField(
        child=Text(style={"maxLength": MAX_SAMPLE_CHARS}),
        default=list,
        help_text=f"Up to {MAX_SAMPLES} different answers, which pupils never see.",
    )
    meanings = MeaningSerializer(
        many=True,
        default=list,
        help_text="The teacher's own, for top words.",
        style={"maxItems": MAX_MEANINGS},
    )


@extend_schema_serializer(component_name="Prompt")
class PromptChangesSerializer(PromptSerializer):
    # A picture that is there already needs only its checksum.
    pictures = PictureSerializer(many=True, partial=True, style={"maxItems": MAX_PICTURES})


class TopWordsSerializer(ResultState):
    words = lines(required=False, help_text="As pupils see them, with the teacher's changes.")
    meanings = ShownMeaningSerializer(many=True, required=False, help_text="One for each word.")
    points = lines(required=False)
    has_topic = serializers.BooleanField(required=False, help_text="False: too little topic to judge by.")


class Prompts(ItemView):
    model, kind = Prompt, prompts.ESSAY
    serializer_class = PromptSerializer
    lookup_url_kwarg = "prompt_id"


@extend_schema_view(post=extend_schema(responses={201: PromptSerializer}))
class PromptList(Prompts, ItemList):
    """The prompts that you may edit and assign."""


class PromptDetail(Prompts, ItemDetail):
    """One prompt."""

    @extend_schema(request=PromptChangesSerializer)
    def patch(self, request: Request, prompt_id: int) -> Response:
        """Changes the fields that are sent. Earlier work keeps the version that it was judged against."""
        prompt = self.get_object()
        sent = read(PromptChangesSerializer, request.data, partial=True)
        if "pictures" in sent:  # slow, so it comes before the lock
            version = prompt.current_version()
            sent["pictures"] = pictures_in({"pictures": [_kept(version, one) for one in sent["pictures"]]})
        with transaction.atomic():
            prompt = Prompt.objects.select_for_update().get(pk=prompt.pk)
            prompts.edit_prompt(prompt, **content.checked(content_of(prompt) | sent))
        return Response(self.describe([prompt])[0])


def _kept(version: PromptVersion, sent: dict[str, Any]) -> ShownPicture | dict[str, Any]:
    if "checksum" not in sent:
        return sent
    if (picture := pictures.find_picture(version, sent["checksum"])) is None:
        raise Refused("The prompt has no picture with that checksum. Send its data to add it.")
    return replace(picture, description=clean_description(sent.get("description", picture.description)))


class PictureData(APIView):
    @extend_schema(responses={(200, "image/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, prompt_id: int, checksum: str) -> HttpResponse:
        """A JPEG or PNG file, for whoever may see its prompt or task."""
        return pictures.response_for(request.user, prompt_id, checksum)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # a client may accept only images


class TopWords(Prompts):
    @extend_schema(responses={200: TopWordsSerializer, 202: ResultState})
    def get(self, request: Request, prompt_id: int) -> Response:
        """The prompt's top words and points; 202 until a worker has found them."""
        version = self.get_object().current_version()
        if not version.is_analysed:
            return not_ready(ANALYSE_PROMPT.name, version.pk)
        meanings = ShownMeaningSerializer(version.words_for("any"), many=True).data
        found = {"words": version.top_words, "meanings": meanings, "points": version.points_to_cover}
        return Response({"state": "done", **found, "has_topic": version.analysis.has_topic})
