"""What routes get through `Depends`."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from mastermind.service.bootstrap import Service


async def running_service(request: Request) -> Service:
    service: Service = request.scope["state"]["service"]  # the app's lifespan put it there
    return service


class KeyHeader(HTTPBearer):
    """`Authorization: Bearer KEY`. A key that is left out is None, which the domain refuses."""

    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        given = await super().__call__(request)
        return given.credentials if given else None


OWNER = KeyHeader(
    scheme_name="owner_key",
    description="From `POST /challenges` or `POST /matches`.",
    auto_error=False,
)
ENTRANT = KeyHeader(
    scheme_name="entrant_key",
    description="From `POST /matches/{id}/entrants`, or from the owner of a roster.",
    auto_error=False,
)
OwnerKey = Annotated[str | None, Depends(OWNER)]
EntrantKey = Annotated[str | None, Depends(ENTRANT)]


async def either_key(owner: OwnerKey, entrant: EntrantKey) -> str | None:
    return owner or entrant  # it is one header; naming both describes the call as taking either


EitherKey = Annotated[str | None, Depends(either_key)]
RunningService = Annotated[Service, Depends(running_service)]
