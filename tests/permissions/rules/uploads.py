from documents.archives import Member
from essays.piles.reading import start_pile
from tests.actions import finish_jobs
from tests.permissions.rules import MARKUP, THE_PUPIL, THE_TEACHER

RULES = {THE_TEACHER: "upload_essays pile cancel_pile", THE_PUPIL: "upload_own_file"}


def arrange(school, ids):
    files = [Member(f"{MARKUP}.txt", f"Dogs {MARKUP}".encode()), Member(f"{MARKUP}.docx", b"")]
    ids["pile_id"] = start_pile(school.assignment, files).pk
    finish_jobs()
