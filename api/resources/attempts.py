from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api import sending
from api.fields import Id, Text, read
from classroom import access
from paraphrase import attempts
from paraphrase.background import RATE_ATTEMPT
from paraphrase.exercises import PARAPHRASE
from paraphrase.models import Attempt, Sentence
from paraphrase.progress import rated_attempt
from paraphrase.ratings import MARK_NAMES
from paraphrase.wordings import is_still_set
from scoring import MAX_PARAPHRASE_CHARS


class NewAttemptSerializer(sending.SentText):
    text = Text(allow_blank=True, style={"minLength": 1, "maxLength": MAX_PARAPHRASE_CHARS})
    sentence = Id(help_text="From the assignment's task.")


class AttemptSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    assignment = serializers.IntegerField(source="work.assignment_id")
    pupil = serializers.IntegerField(source="work.pupil_id")
    sentence = serializers.IntegerField(source="sentence_id")
    text = Text(help_text="Without the spaces around it.")
    created_at = serializers.DateTimeField()
    result_url = serializers.SerializerMethodField()

    def get_result_url(self, attempt: Attempt) -> str:
        return self.context["request"].build_absolute_uri(reverse("api_attempt_result", args=[attempt.pk]))


class RatingSerializer(serializers.Serializer):
    score = serializers.FloatField(help_text="1 to 6. A lexical or syntactic 6 is the same as the source.")
    level = serializers.ChoiceField(["low", "mid", "high"])
    is_teachers = serializers.BooleanField(help_text="Whether a teacher has corrected it.")
    is_unsure = serializers.BooleanField(help_text="Whether the check could not decide. Only for semantic.")


class WordsSerializer(serializers.Serializer):
    start = serializers.IntegerField()
    end = serializers.IntegerField()


class MarkSerializer(WordsSerializer):
    kind = serializers.ChoiceField(list(MARK_NAMES.items()))


class AttemptResultSerializer(sending.ResultState):
    semantic = RatingSerializer(required=False)
    lexical = RatingSerializer(required=False)
    syntactic = RatingSerializer(required=False)
    quality = RatingSerializer(required=False)
    next_step = Text(required=False)
    source_marks = MarkSerializer(many=True, required=False)
    paraphrase_marks = MarkSerializer(many=True, required=False)
    changed = WordsSerializer(many=True, required=False, help_text="The words that alter the meaning.")
    model_version = serializers.CharField(required=False)


class Attempts(generics.GenericAPIView):
    serializer_class = AttemptSerializer
    lookup_url_kwarg = "attempt_id"

    def get_queryset(self) -> QuerySet[Attempt]:
        visible = Attempt.objects.filter(work__in=access.works(self.request.user))
        return visible.filter(**sending.work_filter(self.request)).select_related("work").order_by("id")


@extend_schema_view(get=extend_schema(parameters=[sending.WorkFilter]))
class AttemptList(Attempts, generics.ListAPIView):
    """Attempts at paraphrases."""

    @extend_schema(
        request=NewAttemptSerializer, responses={202: AttemptSerializer}, parameters=[sending.IDEMPOTENCY_KEY]
    )
    def post(self, request: Request) -> Response:
        """Sends an attempt for rating. Poll `result_url`."""
        sent = read(NewAttemptSerializer, request.data)
        work = sending.work_for(request, sent, PARAPHRASE)
        sentence = get_object_or_404(Sentence, exercise=work.assignment.item_id, pk=sent["sentence"])
        if not is_still_set(sentence):
            raise Http404
        created_id = sending.create_once(
            request, sent, lambda: attempts.attempt(work, sentence, sent["text"]).pk
        )
        return sending.accepted(
            self.get_serializer(get_object_or_404(work.attempts.all(), pk=created_id)).data
        )


class AttemptDetail(Attempts, generics.RetrieveAPIView):
    """One attempt."""


class AttemptResult(Attempts):
    @extend_schema(responses={200: AttemptResultSerializer, 202: sending.ResultState})
    def get(self, request: Request, attempt_id: int) -> Response:
        """The four ratings and a next step; 202 until it is rated."""
        attempt = self.get_object()
        if sending.is_held(request, attempt.work):
            return Response({"state": "held"})
        rated = rated_attempt(attempt, by_pupil=request.user.is_pupil)
        if rated.result is None:
            return sending.not_ready(RATE_ATTEMPT.name, attempt.pk)
        ratings: dict[str, object] = {
            rating.dimension: RatingSerializer(rating).data for rating in rated.ratings
        }
        altered = [span for span in rated.text_spans if span.kind == "altered"]
        return Response(
            {
                "state": "done",
                **ratings,
                "next_step": rated.next_step,
                "source_marks": MarkSerializer(rated.source_spans, many=True).data,
                "paraphrase_marks": MarkSerializer(rated.text_spans, many=True).data,
                "changed": WordsSerializer(altered, many=True).data,
                "model_version": rated.result.model_version,
            }
        )
