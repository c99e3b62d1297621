"""A small web server for the site. It answers from memory, so it can serve nothing else."""

import contextlib
import errno
import mimetypes
import socket
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from urllib.parse import unquote

from optim_py.errors import InputError
from optim_py.publish.site import ENTRY_SCRIPT

# Python's own table, as the one in the Windows registry is often wrong about scripts.
_TYPES = mimetypes.MimeTypes()


class SiteServer(ThreadingHTTPServer):
    # On Windows, reuse would let us bind a port on which another program is listening.
    allow_reuse_address = not hasattr(socket, "SO_EXCLUSIVEADDRUSE")
    request_queue_size = 128  # A class connects at once, and a refused browser waits a second.

    def __init__(self, files: dict[str, bytes], host: str, port: int) -> None:
        self.files = files
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), _Handler)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = f"http://{f'[{shown}]' if ':' in shown else shown}:{self.server_port}/"

    def server_bind(self) -> None:
        """Without the look-up of our own name, which can take half a minute with no network."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: SiteServer

    def do_GET(self) -> None:
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
        data = self.server.files.get(name)
        if data is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        hashed = not name.endswith(".html") and name != ENTRY_SCRIPT
        kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind if name.endswith(".bin") else f"{kind};charset=utf-8")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "max-age=31536000, immutable" if hashed else "no-cache")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data)

    do_HEAD = do_GET  # noqa: N815

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # A reader may leave during a download.
            super().handle()

    def log_message(self, *_: object, **__: object) -> None:
        """Requests are not worth a line each."""


def listen(files: dict[str, bytes], host: str, port: int) -> SiteServer:
    """A server on `port` or, if that is busy, on a free one."""
    try:
        return SiteServer(files, host, port)
    except (OSError, OverflowError) as error:
        if port and getattr(error, "errno", None) == errno.EADDRINUSE:
            print(f"Port {port} is busy, so another is used.")
            return listen(files, host, 0)
        raise InputError(f"Cannot listen on {host}, port {port}: {error}") from error


def serve(files: dict[str, bytes], host: str, port: int, *, open_browser: bool) -> None:
    with listen(files, host, port) as server, contextlib.suppress(KeyboardInterrupt):
        print(f"Serving optim-py at {server.url} (Ctrl+C stops it)", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
