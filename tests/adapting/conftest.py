import pytest
from django.urls import reverse

from essays import background as essay_jobs
from paraphrase import background as paraphrase_jobs


@pytest.fixture(autouse=True)
def new_machine(settings, tmp_path):
    """A worker with nothing loaded and nothing on its disk. Calling it gives another."""

    def start():
        settings.DATA_DIR = tmp_path / f"machine{len(list(tmp_path.glob('machine*')))}"
        settings.DATA_DIR.mkdir()
        essay_jobs.SERVED._loaded = paraphrase_jobs.SERVED._loaded = None

    start()
    return start


@pytest.fixture
def press(school, client_for):
    """Presses a button of the Models page as the admin, and gives the page that follows."""
    client = client_for(school.admin)

    def post(route, version=None, purpose="paraphrase"):
        arguments = [version.purpose, version.pk] if version else [purpose]
        return client.post(reverse(route, args=arguments), follow=True).text

    post.page = lambda: client.get(reverse("models")).text
    return post
