from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api import sending
from api.fields import Text, lines, read
from classroom import access
from classroom import work as works
from classroom.autosave import Edit
from classroom.errors import Refused
from classroom.models import Work
from essays import submissions
from essays.advice import next_step
from essays.background import SCORE_SUBMISSION
from essays.drafts import draft_of, save_draft
from essays.feedback import Feedback, feedback_for
from essays.hints import hints_for
from essays.models import Submission
from essays.prompts import ESSAY
from jobs.queue import has_failed
from scoring import HINT_KINDS, MAX_ESSAY_CHARS


class NewSubmissionSerializer(sending.SentText):
    text = Text(allow_blank=True, style={"minLength": 1, "maxLength": MAX_ESSAY_CHARS})
    hand_in = serializers.BooleanField(default=False, help_text="False asks for a check.")


class SubmissionSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    assignment = serializers.IntegerField(source="work.assignment_id")
    pupil = serializers.IntegerField(source="work.pupil_id")
    text = Text()
    word_count = serializers.IntegerField()
    hand_in = serializers.BooleanField(source="is_hand_in")
    created_at = serializers.DateTimeField()
    result_url = serializers.SerializerMethodField()

    def get_result_url(self, submission: Submission) -> str:
        return self.context["request"].build_absolute_uri(
            reverse("api_submission_result", args=[submission.pk])
        )


class SentenceSerializer(serializers.Serializer):
    start = serializers.IntegerField(help_text="In code points of the text.")
    end = serializers.IntegerField()
    text = Text()
    highlighted = serializers.BooleanField(help_text="The teacher's word counts over the model's.")
    label = serializers.ChoiceField(["on", "unsure", "off"], required=False, help_text="For teachers.")
    relevance = serializers.FloatField(required=False, help_text="For teachers.")


class PointSerializer(serializers.Serializer):
    text = Text()
    sentence = serializers.IntegerField(allow_null=True, help_text="The index of its answer, if it has one.")
    state = serializers.ChoiceField(["answered", "unsure", "missing"])


class HintSerializer(serializers.Serializer):
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    kind = serializers.ChoiceField(HINT_KINDS)
    message = Text()
    suggestions = lines()


class EssayResultSerializer(sending.ResultState):
    next_step = Text(required=False)
    sentences = SentenceSerializer(many=True, required=False)
    hints = HintSerializer(
        many=True, required=False, allow_null=True, help_text="They come later; null until then."
    )
    verdict = serializers.ChoiceField(
        ["on_topic", "drifts", "off_topic", "unscorable"],
        required=False,
        help_text="For teachers, like the rest.",
    )
    relevance = serializers.FloatField(required=False)
    answers_task = serializers.ChoiceField(["yes", "unsure", "no"], required=False)
    task_reason = Text(required=False, allow_blank=True)
    advisories = lines(required=False)
    points = PointSerializer(many=True, required=False)
    model_version = serializers.CharField(required=False)


class Submissions(generics.GenericAPIView):
    serializer_class = SubmissionSerializer
    lookup_url_kwarg = "submission_id"

    def get_queryset(self) -> QuerySet[Submission]:
        visible = Submission.objects.filter(work__in=access.works(self.request.user))
        return visible.filter(**sending.work_filter(self.request)).select_related("work").order_by("id")


@extend_schema_view(get=extend_schema(parameters=[sending.WorkFilter]))
class SubmissionList(Submissions, generics.ListAPIView):
    """Checks and hand-ins of essays."""

    @extend_schema(
        request=NewSubmissionSerializer,
        responses={202: SubmissionSerializer},
        parameters=[sending.IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Makes the text the pupil's draft and sends it for scoring. Poll `result_url`."""
        sent = read(NewSubmissionSerializer, request.data)
        work = sending.work_for(request, sent, ESSAY)
        with sending.acting_for(request, work):
            created_id = sending.create_once(
                request, sent, lambda: _submit(work, sent["text"], sent["hand_in"]).pk
            )
        submission = generics.get_object_or_404(work.submissions.all(), pk=created_id)
        return sending.accepted(self.get_serializer(submission).data)


@transaction.atomic
def _submit(work: Work, text: str, is_hand_in: bool) -> Submission:
    submissions.require_scorable(text)
    works.lock(work)
    # The editor drops a check that is overtaken, but a program may be polling for this one.
    waiting = work.submissions.filter(is_hand_in=False, results=None).first()
    if waiting and (is_hand_in or waiting.text != text) and not has_failed(SCORE_SUBMISSION.name, waiting.pk):
        raise Refused(f"Submission {waiting.pk} is still being checked. Send this when its result is in.")
    if save_draft(work, Edit(text, draft_of(work).revision))[0] == "closed":
        works.require_open(work)
    return submissions.hand_in(work) if is_hand_in else submissions.check(work)


class SubmissionDetail(Submissions, generics.RetrieveAPIView):
    """One submission."""


class SubmissionResult(Submissions):
    @extend_schema(responses={200: EssayResultSerializer, 202: sending.ResultState})
    def get(self, request: Request, submission_id: int) -> Response:
        """The feedback; 202 until it is scored. A pupil gets highlights and a next step, and no score."""
        submission = self.get_object()
        if sending.is_held(request, submission.work):
            return Response({"state": "held"})
        feedback = feedback_for(submission, for_pupil=request.user.is_pupil)
        if feedback is None:
            return sending.not_ready(SCORE_SUBMISSION.name, submission.pk)
        hints = hints_for(submission, for_pupil=request.user.is_pupil)
        listed = HintSerializer(hints.found, many=True).data if hints.state == "done" else None
        return Response(_describe(feedback, with_scores=request.user.can_teach) | {"hints": listed})


def _describe(feedback: Feedback, *, with_scores: bool) -> dict[str, Any]:
    step, result = next_step(feedback), feedback.result
    sentences = [
        {"start": one.start, "end": one.end, "text": one.text, "highlighted": one.is_highlighted}
        | ({"label": one.model_label, "relevance": one.relevance} if with_scores else {})
        for one in feedback.sentences
    ]
    scores = {name: getattr(result, name) for name in ("relevance", "advisories", "model_version")}
    scores |= {"answers_task": feedback.task.answers, "task_reason": feedback.task.reason}
    scores["points"] = [
        {"text": one.text, "sentence": one.sentence and one.sentence.index, "state": one.state}
        for one in feedback.points
    ]
    shown = {"state": "done", "next_step": f"{step.heading}. {step.advice}", "sentences": sentences}
    return shown | ({"verdict": feedback.verdict, **scores} if with_scores else {})
