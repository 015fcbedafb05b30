"""What an admin does with model versions. Each act is logged."""

from pathlib import Path

from django.db import transaction

from accounts.models import User
from classroom.errors import Refused
from dashboard import audit
from dashboard.adapting.learners import PARAPHRASE, Learner
from jobs import versions
from jobs.models import ModelVersion, Priority
from jobs.queue import enqueue_again
from scoring import ModelUnavailable


def add_folder(folder: Path) -> ModelVersion:
    """For a command, since it loads the model: one that cannot rate a pair is not stored."""
    from scoring import load_paraphrase_model, rate_paraphrase, trained_model

    new = trained_model(folder)
    rate_paraphrase(
        "Owls hunt at night.", "After dark, an owl looks for food.", model=load_paraphrase_model(folder)
    )
    if new.name == PARAPHRASE.shipped_version():
        raise ModelUnavailable(f"{folder} holds the built-in model, which is always there to be chosen.")
    version = versions.add_version(PARAPHRASE.purpose, new.name, new.kind, new.paths)
    _record(audit.Act.ADD_MODEL, None, PARAPHRASE, version)
    return version


def activate(admin: User | None, learner: Learner, version: ModelVersion | None) -> None:
    """None is the shipped model."""
    if version != versions.active_version(learner.purpose):
        _switch(audit.Act.ACTIVATE_MODEL, admin, learner, version)


def roll_back(admin: User, learner: Learner, version: ModelVersion) -> None:
    """From `version` to the one that it replaced. A second click therefore goes no further back."""
    if version.is_active:
        earlier = versions.stored_versions().filter(pk=version.replaced_id or 0).first()
        _switch(audit.Act.ROLL_BACK, admin, learner, earlier)


def _switch(act: audit.Act, admin: User | None, learner: Learner, version: ModelVersion | None) -> None:
    try:
        if version:
            versions.check(version)
        with transaction.atomic():
            left = learner.name_of(versions.active_version(learner.purpose))
            versions.activate(learner.purpose, version, is_rollback=act == audit.Act.ROLL_BACK)
            _record(act, admin, learner, version, f"from {left} to " if act == audit.Act.ROLL_BACK else "")
    except ModelUnavailable as error:
        raise Refused(f"{learner.name_of(version)} was refused. {error} The model in use stays.") from error


@transaction.atomic
def remove(admin: User, learner: Learner, version: ModelVersion) -> None:
    """Its results stay."""
    if not ModelVersion.objects.select_for_update().filter(pk=version.pk, is_active=False).first():
        raise Refused("This model is in use. Activate another first.")
    _record(audit.Act.REMOVE_MODEL, admin, learner, version)
    version.delete()


def rescore(admin: User, learner: Learner) -> int:
    """Behind pupils' own checks, the newest text first. Returns how many there are."""
    active = versions.active_version(learner.purpose)
    if ids := sorted(learner.outdated_ids(active), reverse=True):
        _record(audit.Act.RESCORE, admin, learner, active)
        enqueue_again(learner.rescore.name, ids, Priority.BULK)
    return len(ids)


def _record(
    act: audit.Act, admin: User | None, learner: Learner, version: ModelVersion | None, lead: str = ""
) -> None:
    audit.record(act, admin, detail=f"{learner.purpose.label.lower()}: {lead}{learner.name_of(version)}")
