from dataclasses import dataclass

from django.db import models
from django.urls import reverse

from classroom.errors import Refused
from classroom.library.pictures import PictureFile, checksum_of
from classroom.models import ImmutableModel


class Picture(ImmutableModel):
    """A picture's bytes. The versions of its prompt name it by its checksum, each with a description."""

    prompt = models.ForeignKey("essays.Prompt", models.CASCADE, related_name="pictures")
    checksum = models.CharField(max_length=64, help_text="SHA-256")
    media_type = models.CharField(max_length=20)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["prompt", "checksum"], name="picture_once_a_prompt")]

    def __str__(self) -> str:
        return f"picture of {self.prompt}"


@dataclass(frozen=True)
class ShownPicture:
    prompt_id: int
    checksum: str
    description: str
    width: int
    height: int

    @property
    def url(self) -> str:
        return reverse("prompt_picture", args=[self.prompt_id, self.checksum])

    def file(self) -> PictureFile:
        stored = Picture.objects.filter(prompt=self.prompt_id, checksum=self.checksum).first()
        if stored is None or checksum_of(bytes(stored.data)) != self.checksum:
            raise Refused(f"The picture “{self.description[:60]}” is damaged. Remove it, and add it again.")
        return PictureFile(bytes(stored.data), stored.media_type, self.width, self.height)
