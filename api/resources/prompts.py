from django.db import transaction
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.fields import Line, Text, lines, read
from api.resources.library import ItemDetail, ItemList, ItemView
from api.sending import ResultState, not_ready
from classroom.library.items import content_of
from essays import content, prompts
from essays.background import ANALYSE_PROMPT
from essays.models import Prompt, PromptVersion


class PromptSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    title = Line()
    text = Text()
    passage = Text(required=False, allow_blank=True)
    min_words = serializers.IntegerField(required=False, allow_null=True)
    max_words = serializers.IntegerField(required=False, allow_null=True)
    strictness = serializers.ChoiceField(PromptVersion.Strictness.values, required=False)
    points = lines(required=False, allow_null=True, help_text="Null: they are found in the text.")
    pinned_words = lines(required=False)
    added_words = lines(required=False)
    removed_words = lines(required=False)


class TopWordsSerializer(ResultState):
    words = lines(required=False, help_text="As pupils see them, with the teacher's changes.")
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

    @transaction.atomic
    def patch(self, request: Request, prompt_id: int) -> Response:
        """Changes the fields that are sent. Earlier work keeps the version that it was judged against."""
        prompt = self.get_object()
        changed = content_of(prompt) | read(PromptSerializer, request.data, partial=True)
        prompts.edit_prompt(prompt, **content.checked(changed))
        return Response(self.describe([prompt])[0])


class TopWords(Prompts):
    @extend_schema(responses={200: TopWordsSerializer, 202: ResultState})
    def get(self, request: Request, prompt_id: int) -> Response:
        """The prompt's top words and points; 202 until a worker has found them."""
        version = self.get_object().current_version()
        if not version.is_analysed:
            return not_ready(ANALYSE_PROMPT.name, version.pk)
        found = {"words": version.top_words, "points": version.points_to_cover}
        return Response({"state": "done", **found, "has_topic": version.analysis.has_topic})
