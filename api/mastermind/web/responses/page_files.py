"""The game page's files, prepared so that a browser loads them in few round trips.

Each URL contains a fingerprint of all the files. A browser can therefore cache them permanently,
and never combines files of two releases. They are read once, so restart the service after editing
one.
"""

import gzip
import posixpath
import re
from base64 import b64encode
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

from fastapi import Request, Response

FOLDER = Path(__file__).parents[2] / "page"
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# The modules that the first board needs, together with all that they import.
FIRST_MODULES = ("main.js", "views/game/view.js")
MODULE_IMPORT = re.compile(r'^(?:import .*|\}) from "(.+)";$', re.MULTILINE)
STYLE_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)
INLINE_SCRIPT = re.compile(r"<script>(.*?)</script>", re.DOTALL)


@dataclass
class PageFile:
    content: bytes
    media_type: str
    headers: dict[str, str]

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    def response(self, request: Request) -> Response:
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return Response(self.content, headers=self.headers, media_type=self.media_type)
        headers = self.headers | {"Content-Encoding": "gzip"}
        return Response(self.compressed, headers=headers, media_type=self.media_type)


@dataclass
class Page:
    index: PageFile
    fingerprint: str
    files: dict[str, PageFile]


@cache
def load_page() -> Page:
    sources = {
        file.relative_to(FOLDER).as_posix(): file.read_text(encoding="utf-8")
        for file in FOLDER.rglob("*")
        if file.suffix in MEDIA_TYPES and not file.name.startswith(".")
    }
    fingerprint = sha256(repr(sorted(sources.items())).encode()).hexdigest()[:12]
    index = sources.pop("index.html").replace("<!-- modules -->", module_preloads(sources))
    index = index.replace('="static/', f'="static/{fingerprint}/')

    security = security_headers(index)
    checked = security | {"Cache-Control": "no-cache", "Vary": "Accept, Accept-Encoding"}
    kept = security | {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    files = {
        path: PageFile(with_styles(path, sources).encode(), MEDIA_TYPES[Path(path).suffix], kept)
        for path in sources
    }
    return Page(PageFile(index.encode(), "text/html", checked), fingerprint, files)


def module_preloads(sources: dict[str, str]) -> str:
    """Return preload links for the first modules, or each level of imports costs a round trip."""
    modules: list[str] = list(FIRST_MODULES)
    for module in modules:  # the list grows as imports are found
        imported = (resolve(module, name) for name in MODULE_IMPORT.findall(sources[module]))
        modules += [path for path in imported if path not in modules]
    return "\n".join(f'<link rel="modulepreload" href="static/{path}">' for path in modules)


def with_styles(path: str, sources: dict[str, str]) -> str:
    """Return a file's text, with each `@import` replaced by the stylesheet that it names."""
    return STYLE_IMPORT.sub(lambda found: sources[resolve(path, found[1])], sources[path])


def resolve(importer: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), name))


def security_headers(index: str) -> dict[str, str]:
    [script] = INLINE_SCRIPT.findall(index)
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return {
        "Content-Security-Policy": (
            f"default-src 'none'; script-src 'self' 'sha256-{digest}'; style-src 'self'; "
            "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'; require-trusted-types-for 'script'"
        ),
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
