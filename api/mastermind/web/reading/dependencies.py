"""What routes get through `Depends`."""

from typing import Annotated

from fastapi import Depends, Header, Request

from mastermind.service.bootstrap import Service


async def running_service(request: Request) -> Service:
    service: Service = request.state.service  # the app's lifespan put it there
    return service


async def bearer_key(
    # The description shows this header as a security scheme instead.
    authorization: Annotated[str, Header(include_in_schema=False)] = "",
) -> str | None:
    scheme, _, key = authorization.partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None


RunningService = Annotated[Service, Depends(running_service)]
BearerKey = Annotated[str | None, Depends(bearer_key)]
