"""A loopback web host that can be as slow or as badly set up as real ones."""

import contextlib
import mimetypes
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

PACKET = 16_384


@dataclass
class Host:
    """Serves `files` at `url` inside a `with` block. Every field can be changed meanwhile."""

    files: dict
    headers: dict = field(default_factory=dict)
    # Content types by suffix, in place of the right ones.
    types: dict = field(default_factory=dict)
    # Files that are stored gzipped and sent with Content-Encoding.
    gzipped: set = field(default_factory=set)
    # All connections share the one link.
    bits_per_second: float = float("inf")
    latency: float = 0.0
    # The name and size of each answer. A name that was not found has size None.
    sent: list = field(default_factory=list)

    def __enter__(self):
        self._link, self._free_at = threading.Lock(), 0.0
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.host = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def bytes_sent(self):
        return sum(size or 0 for _, size in self.sent)

    def wait_for_link(self, size):
        with self._link:
            # A little slack lets a late thread catch up, so the mean rate is the one asked for.
            start = max(self._free_at, time.perf_counter() - 0.01)
            self._free_at = done = start + 8 * size / self.bits_per_second
        time.sleep(max(0, done - time.perf_counter()))


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        host = self.server.host
        name = unquote(urlsplit(self.path).path)[1:]
        name += "index.html" if name.endswith("/") or not name else ""
        data = host.files.get(name)
        host.sent.append((name, data and len(data)))
        time.sleep(host.latency)
        if data is None:
            self.send_error(404)
            return
        kind = host.types.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0]
        headers = {"Content-Type": kind or "application/octet-stream", "Content-Length": len(data)}
        if name in host.gzipped:
            headers["Content-Encoding"] = "gzip"
        self.send_response(200)
        for header in (headers | host.headers).items():
            self.send_header(*header)
        self.end_headers()
        for at in range(0, len(data), PACKET):
            host.wait_for_link(min(PACKET, len(data) - at))
            self.wfile.write(data[at : at + PACKET])

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass
