"""The game page. It uses the public API alone."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

PAGE_FOLDER = Path(__file__).parents[2] / "page"
PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class PageFiles(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(PAGE_HEADERS)
        return response


router = APIRouter(include_in_schema=False)
router.mount("/static", PageFiles(directory=PAGE_FOLDER))


@router.get("/")
async def get_page(request: Request) -> Response:
    accept = request.headers.get("Accept", "").lower()
    if "json" in accept and "html" not in accept:
        root = request.scope.get("root_path", "")
        links = {"docs": f"{root}/docs", "openapi": f"{root}/openapi.json"}
        return JSONResponse(links, headers={"Vary": "Accept"})
    headers = PAGE_HEADERS | {"Vary": "Accept"}
    return FileResponse(PAGE_FOLDER / "index.html", headers=headers, media_type="text/html")
