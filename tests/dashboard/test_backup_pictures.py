import pytest

from essays.pictures import add_picture
from tests.dashboard.test_backup import back_up, run
from tests.pictures import a_picture


@pytest.mark.django_db(transaction=True)
def test_a_restore_brings_back_a_prompts_picture(school, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    add_picture(school.prompt, picture := a_picture())
    path = back_up()
    school.prompt.pictures.all().delete()
    run("restore", path)
    assert school.prompt.current_version().shown_pictures[0].file() == picture.file()
