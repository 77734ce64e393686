"""What lets a browser keep the site and install it: a service worker, and a manifest."""

import base64
import hashlib
import json
import mimetypes
from collections.abc import Mapping

from lessonkit_build.site import framed

WORKER = "sw.js"
MANIFEST = "manifest.webmanifest"
# Enough to tell versions apart. Every reader downloads the list, and digests do not compress.
DIGEST_BYTES = 12
NOT_FOR_READERS = {WORKER, "404.html", "sitemap.xml", "sitemap.xml.gz", "objects.inv"}


def manifest(name: str, icon: str) -> bytes:
    """`icon` is a path in the site."""
    icons = [{"src": icon, "sizes": "any", "type": mimetypes.guess_type(icon)[0]}]
    fields = {"name": name, "start_url": "./", "scope": "./", "display": "standalone"}
    return json.dumps(fields | {"icons": icons}).encode()


def worker(script: bytes, files: Mapping[str, bytes]) -> bytes:
    """`script`, under the list of the site's `files` that `offline/shelf.ts` reads."""
    listed = {
        path: [base64.b64encode(hashlib.sha256(data).digest()[:DIGEST_BYTES]).decode(), len(data)]
        for path, data in sorted(files.items())
        if path not in NOT_FOR_READERS and not path.startswith(framed.FOLDER)
        # Hosts do not serve hidden files.
        if "/." not in f"/{path}"
    }
    return f"const FILES={json.dumps(listed, separators=(',', ':'))};\n".encode() + script
