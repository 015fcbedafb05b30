"""What a form that has acted was answered, kept so that its repeat can be given the same. See docs/forms.md.

An answer may hold passwords or a link. So it is sealed with a key that is made from the form's token, which
only the browser has: neither the database nor the site's secret key can open it.
"""

import hashlib
import json
import zlib
from base64 import b64decode, b64encode, urlsafe_b64encode
from dataclasses import asdict, dataclass
from datetime import timedelta

from cryptography.fernet import Fernet, InvalidToken
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import FormReceipt

TOKEN_FIELD = "form_token"
TOKEN_HEADER = "X-Draftlight-Form-Token"
SMALL_BODY_BYTES = 2**20  # such a body is kept for a view that reads it whole; an upload is not held twice
ANSWER_LIFETIME = timedelta(days=1)  # cards that are made after school can be printed the next morning
RECEIPT_LIFETIME = timedelta(days=30)  # far longer than a sign-in, without which an old page can send nothing


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: str  # in Base64
    notices: list[tuple[int, str]]  # the level and text of those that wait for the next page
    user_id: int | None  # who was signed in afterwards
    sign_in_proof: str  # empty unless the form signed them in

    @staticmethod
    def pack(content: bytes) -> str:
        return b64encode(zlib.compress(content)).decode()

    @property
    def body(self) -> bytes:
        return zlib.decompress(b64decode(self.content))


@dataclass(frozen=True)
class Sending:
    """One form, sent to one address with one set of values."""

    key: str
    seal: Fernet

    @classmethod
    def of(cls, request: HttpRequest) -> "Sending | None":
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) <= SMALL_BODY_BYTES:
            request.body  # noqa: B018  (parsing a multipart form uses up a body that was not read first)
        token = request.headers.get(TOKEN_HEADER) or request.POST.get(TOKEN_FIELD)
        if not token:
            return None
        sent = json.dumps([token, request.get_full_path(), _values(request)])
        key, secret = (salted_hmac(f"form.{use}", sent, algorithm="sha256") for use in ("key", "seal"))
        return cls(key.hexdigest(), Fernet(urlsafe_b64encode(secret.digest())))

    def claim(self) -> None:
        """Waits for a twin that has claimed it; raises IntegrityError if that one commits."""
        FormReceipt.objects.create(key=self.key)

    def release(self) -> None:
        FormReceipt.objects.filter(key=self.key).delete()

    def keep(self, answer: Answer) -> None:
        sealed = self.seal.encrypt(json.dumps(asdict(answer)).encode())
        FormReceipt.objects.filter(key=self.key).update(sealed_answer=sealed.decode())

    def first_answer(self) -> Answer | None:
        sealed = FormReceipt.objects.filter(key=self.key).values_list("sealed_answer", flat=True).first()
        try:
            return Answer(**json.loads(self.seal.decrypt(sealed or "", int(ANSWER_LIFETIME.total_seconds()))))
        except InvalidToken:
            return None


def _values(request: HttpRequest) -> list[object]:
    texts = [pair for pair in request.POST.lists() if pair[0] not in ("csrfmiddlewaretoken", TOKEN_FIELD)]
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append([name, upload.name, digest.hexdigest()])
    return [sorted(texts), files]


def prune() -> None:
    now = timezone.now()
    FormReceipt.objects.filter(created_at__lt=now - RECEIPT_LIFETIME).delete()
    answered = FormReceipt.objects.exclude(sealed_answer="")
    answered.filter(created_at__lt=now - ANSWER_LIFETIME).update(sealed_answer="")
