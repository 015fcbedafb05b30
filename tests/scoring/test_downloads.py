import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from scoring.downloads.cache import CachedModel
from scoring.downloads.pins import verify
from scoring.downloads.sources import download
from scoring.errors import ModelUnavailable
from scoring.text.encoder import ENCODER, ENCODER_REPOSITORY


@pytest.fixture
def flaky_url():
    """A server that breaks off its first answer halfway."""
    answers = iter([b"half", b"complete"])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", "8")
            self.end_headers()
            self.wfile.write(next(answers))

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/model"
    server.shutdown()


def test_a_broken_download_restarts_cleanly_and_is_then_kept(flaky_url, tmp_path, monkeypatch):
    monkeypatch.setenv("DRAFTLIGHT_CACHE_DIR", str(tmp_path))
    model = CachedModel("model", "a model", lambda folder: download(flaky_url, folder / "weights"))
    with pytest.raises(ModelUnavailable, match="Could not fetch a model"):
        model.path()
    assert not (tmp_path / "model").exists()
    for _ in range(2):
        assert (model.path() / "weights").read_bytes() == b"complete"


def test_a_file_that_is_not_the_pinned_one_is_refused(tmp_path):
    verify(ENCODER_REPOSITORY, "tokenizer.json", ENCODER.path())
    (tmp_path / "tokenizer.json").write_bytes((ENCODER.path() / "tokenizer.json").read_bytes() + b" ")
    with pytest.raises(OSError, match="checksum"):
        verify(ENCODER_REPOSITORY, "tokenizer.json", tmp_path)
