from django.conf import settings

from jobs.models import Purpose
from jobs.versions import add_version
from tests.permissions.rules import MARKUP, THE_ADMIN

RULES = {
    THE_ADMIN: "models export_ratings adapt_model adapting_progress rescore_results rescoring_progress "
    "activate_built_in activate_model roll_back_model remove_model"
}


def arrange(school, ids):
    (file := settings.DATA_DIR / "weights").write_bytes(b"1")
    version = add_version(Purpose.PARAPHRASE, "never-active", MARKUP, [file])
    ids.update(purpose=version.purpose, model_id=version.pk)
