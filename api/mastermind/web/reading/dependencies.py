"""What routes get through `Depends`."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import APIKeyHeader, HTTPBearer

from mastermind.domain.account import PLAYER_KEY_HEADER, SentKeys
from mastermind.domain.refusals import UnknownPlayer
from mastermind.service import accounts
from mastermind.service.bootstrap import Service


async def running_service(request: Request) -> Service:
    service: Service = request.scope["state"]["service"]  # the app's lifespan put it there
    return service


class KeyHeader(HTTPBearer):
    """`Authorization: Bearer KEY`. A key that is left out is None, which the domain refuses."""

    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        given = await super().__call__(request)
        return given.credentials if given else None


class PlayerKeyHeader(APIKeyHeader):
    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        return sent_player_key(request)


def sent_player_key(request: Request) -> str | None:
    """Return the `Player-Key` header. An empty one gives "", so it is refused and not ignored."""
    key: bytes | None = dict(request.scope["headers"]).get(b"player-key")
    return None if key is None else key.decode("latin-1").strip()


async def refuse_unknown_player(request: Request) -> None:
    if (key := sent_player_key(request)) is not None:
        await accounts.load(await running_service(request), key)


PLAYER = PlayerKeyHeader(
    name=PLAYER_KEY_HEADER, scheme_name="player_key", description="From `POST /players`."
)
OWNER = KeyHeader(
    scheme_name="owner_key",
    description="From `POST /challenges`, `POST /matches` or `POST /leagues`.",
    auto_error=False,
)
ENTRANT = KeyHeader(
    scheme_name="entrant_key",
    description="From `POST /matches/{id}/entrants`, or from the owner of a roster.",
    auto_error=False,
)
OptionalPlayerKey = Annotated[str | None, Depends(PLAYER)]
OwnerKey = Annotated[str | None, Depends(OWNER)]
EntrantKey = Annotated[str | None, Depends(ENTRANT)]


async def required_player_key(key: OptionalPlayerKey) -> str:
    if key is None:
        raise UnknownPlayer(
            f"This call is for players; send the header {PLAYER_KEY_HEADER}, with a key from "
            "POST /players."
        )
    return key


async def keys_of_owner(owner: OwnerKey, player: OptionalPlayerKey) -> SentKeys:
    return SentKeys(owner, player)


async def keys_of_entrant(entrant: EntrantKey, player: OptionalPlayerKey) -> SentKeys:
    return SentKeys(entrant, player)


async def keys_of_either(
    owner: OwnerKey, entrant: EntrantKey, player: OptionalPlayerKey
) -> SentKeys:
    # `owner` and `entrant` read the same header. Naming both makes OpenAPI list either key.
    return SentKeys(owner or entrant, player)


PlayerKey = Annotated[str, Depends(required_player_key)]
OwnerKeys = Annotated[SentKeys, Depends(keys_of_owner)]
EntrantKeys = Annotated[SentKeys, Depends(keys_of_entrant)]
EitherKeys = Annotated[SentKeys, Depends(keys_of_either)]
RunningService = Annotated[Service, Depends(running_service)]
