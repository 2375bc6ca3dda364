"""The game page. It uses the public API alone."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from mastermind.web.responses.page_files import load_page
from mastermind.web.responses.problems import NotFound

router = APIRouter(include_in_schema=False)


@router.get("/")
async def get_page(request: Request) -> Response:
    accept = request.headers.get("Accept", "").lower()
    if "json" in accept and "html" not in accept:
        root = request.scope.get("root_path", "")
        links = {"docs": f"{root}/docs", "openapi": f"{root}/openapi.json"}
        return JSONResponse(links, headers={"Vary": "Accept"})
    return load_page().index.response(request)


@router.get("/static/{path:path}")
async def get_page_file(request: Request, path: str) -> Response:
    """A tab that is still open from another release gets 404, and then reloads."""
    page = load_page()
    fingerprint, _, name = path.partition("/")
    if fingerprint != page.fingerprint or name not in page.files:
        raise NotFound()
    return page.files[name].response(request)
