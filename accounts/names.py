"""People's names as they are sorted, searched and made into usernames."""

import re
from typing import Any

from anyascii import anyascii
from django.db import models

MAX_SORT_CHARS = 200
_WORD = re.compile("[a-z0-9]+")


def spelt_plainly(text: str) -> str:
    """Its words in small Latin letters, in any script: Łukasz is lukasz, and Мария is mariya."""
    return " ".join(_WORD.findall(anyascii(text).lower().replace("'", "")))


def username_stem(first_name: str, last_name: str) -> str:
    first, last = (spelt_plainly(name).replace(" ", "") for name in (first_name, last_name))
    return first[:20] + last[:1] if first else last[:20] or "pupil"


def sort_name(first_name: str, last_name: str) -> str:
    # A digit parts them, since it comes before every letter also where a database overlooks spaces.
    return "0".join(spelt_plainly(name).replace(" ", "") for name in (first_name, last_name))[:MAX_SORT_CHARS]


class SortNameField(models.CharField):
    """Follows the row's names, also in a bulk insert."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, sort_name(model_instance.first_name, model_instance.last_name))
        return getattr(model_instance, self.attname)
