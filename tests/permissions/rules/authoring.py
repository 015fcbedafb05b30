from essays import prompts
from tests.permissions.rules import MARKUP, THE_CLASS, THE_TEACHER
from tests.pictures import a_picture

RULES = {
    THE_TEACHER: "edit_samples edit_starters edit_meanings add_picture edit_picture remove_picture",
    THE_TEACHER | THE_CLASS: "prompt_picture api_picture",
}


def arrange(school, ids):
    picture = a_picture(MARKUP)
    meanings = [dict.fromkeys(("word", "meaning", "example"), MARKUP)]
    prompts.edit_prompt(
        school.prompt, pictures=[picture], starters=[MARKUP], samples=[MARKUP * 4], meanings=meanings
    )
    ids.update(checksum=picture.checksum)
