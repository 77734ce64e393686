"""A static host on this machine."""

import contextlib
import functools
import gzip
import mimetypes
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

CHUNK = 16_000


@functools.cache
def gzipped(file):
    return gzip.compress(file.read_bytes(), 6)


class Host(ThreadingHTTPServer):
    """Serves each of `folders` under its prefix.

    `helpful` gives right types, compression, caching, and a first byte alone. Without it, all but
    pages and styles is `application/octet-stream`. `bits_per_second` is shared by all connections.
    While `is_down(path)`, it hangs up without an answer.
    """

    request_queue_size = 64

    def __init__(self, folders, helpful=True, bits_per_second=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folders, self.helpful, self.bits_per_second = folders, helpful, bits_per_second
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.sent = []
        self.is_down = lambda _: False
        self._link, self._free_at = threading.Lock(), 0.0

    def file_at(self, path):
        for prefix, folder in self.folders.items():
            if path.startswith(prefix):
                file = folder / (path.removeprefix(prefix) or "index.html")
                if ".." not in file.parts and file.is_file():
                    return file
        return None

    def wait_to_send(self, size, path):
        if self.bits_per_second:
            with self._link:
                self._free_at = max(self._free_at, time.monotonic() - 0.01)
                self._free_at += 8 * size / self.bits_per_second
                until = self._free_at
            time.sleep(max(0, until - time.monotonic()))

    def handle_error(self, request, client_address):
        """A page that is closed while it loads is no fault of the host's."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        if self.server.is_down(path):
            self.close_connection = True
            return
        file = self.server.file_at(path)
        if file is None:
            self.send_error(404)
            return
        kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
        compress = self.server.helpful and file.suffix not in (".zip", ".whl", ".woff2")
        if self.server.helpful and self.headers["Range"] == "bytes=0-0":
            body, compress = file.read_bytes()[:1], False
            self.send_response(206)
            self.send_header("Content-Range", f"bytes 0-0/{file.stat().st_size}")
        else:
            body = gzipped(file) if compress else file.read_bytes()
            self.send_response(200)
        if self.server.helpful:
            self.send_header("Cache-Control", "max-age=600")
        elif file.suffix not in (".html", ".css", ".svg"):
            kind = "application/octet-stream"
        if compress:
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.server.sent.append((path, len(body)))
        for start in range(0, len(body), CHUNK):
            self.server.wait_to_send(len(body[start : start + CHUNK]), path)
            self.wfile.write(body[start : start + CHUNK])

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosted(folders, **options):
    with Host(folders, **options) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
