from classroom.library.starters import starters
from essays.prompts import create_prompt
from tests.permissions.rules import MARKUP, STAFF, THE_TEACHER

RULES = {
    STAFF: "library shared_library starter_library starter shared_item import_library export_library",
    THE_TEACHER: "copy_item share_item delete_item export_item",
}


def arrange(school, ids):
    lists = dict.fromkeys(("added_words", "removed_words", "points"), (MARKUP,))
    shared = create_prompt(school.teacher, MARKUP, text=MARKUP, passage=MARKUP, **lists)
    shared.is_shared = True
    shared.save()
    ids["shared_item", "item_id"] = shared.pk
    ids["starter", "slug"] = next(iter(starters()))
