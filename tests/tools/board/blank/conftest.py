import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tools.board.blank import image


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.server.body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(self.server.body)))
        self.end_headers()
        self.wfile.write(self.server.body[: self.server.cut_at])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """Stands in for micropython.org in every test here, and moves the cache and the backups."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(image.platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.body, server.cut_at = [], None, None
        monkeypatch.setattr(image, "DOWNLOADS", f"http://127.0.0.1:{server.server_port}")
        thread = threading.Thread(target=server.serve_forever, args=(0.005,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()
