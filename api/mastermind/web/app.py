"""The app factory."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from functools import cache, partial

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from mastermind.service.bootstrap import Service, open_service
from mastermind.settings import Settings
from mastermind.web.description.openapi import GUIDE, TAGS, describe
from mastermind.web.middleware.api_keys import ApiKeys
from mastermind.web.middleware.client_address import ClientAddress
from mastermind.web.middleware.cors import Cors, OriginCheck
from mastermind.web.middleware.fallbacks import Fallbacks, on_unrouted
from mastermind.web.middleware.file_responses import FileResponses
from mastermind.web.middleware.rate_limit import Pacing, RateLimit
from mastermind.web.middleware.request_log import RequestLog
from mastermind.web.middleware.root_path import RootPath
from mastermind.web.middleware.router import CallRoute, FindRoute
from mastermind.web.responses.successes import RELEASE
from mastermind.web.routes import (
    accounts,
    challenges,
    coach,
    cookie,
    games,
    health,
    leagues,
    matches,
    page,
    qr_codes,
    statistics,
)

ROUTERS = (
    games.batched_router,
    games.router,
    accounts.open_router,
    accounts.router,
    statistics.router,
    cookie.router,
    coach.router,
    challenges.router,
    matches.router,
    leagues.router,
    health.router,
    qr_codes.router,
    page.router,
)


def create_app(
    settings: Settings, opener: Callable[[], AbstractAsyncContextManager[Service]]
) -> FastAPI:
    """The app calls `opener` when it starts, and keeps that service until it stops."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
        async with opener() as service:
            with metrics.watching(service) if metrics else nullcontext():
                yield {"service": service}

    app: FastAPI = FastAPIOffline(
        title="Mastermind",
        version=RELEASE,
        lifespan=lifespan,
        # The routes are listed here, because include_router matches each request twice.
        routes=[route for router in ROUTERS for route in router.routes],
        exception_handlers={HTTPException: on_unrouted},
        description=GUIDE,
        openapi_tags=TAGS,
        redirect_slashes=False,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True},
        telemetry={"tracing": False, "metrics": False, "logs": False},  # they would record ids
    )
    generate, has_keys = app.openapi, bool(settings.api_keys)
    app.openapi = cache(lambda: describe(generate(), app.routes, has_keys))  # type: ignore[method-assign]

    metrics = None
    if settings.metrics:
        from mastermind.web.middleware.metrics import Metrics

        metrics = Metrics()
        app.add_route("/metrics", metrics.respond, include_in_schema=False)

    # Each middleware wraps those above it, so a request meets the last one first.
    app.add_middleware(FileResponses)
    app.add_middleware(CallRoute)
    if settings.api_keys:
        app.add_middleware(ApiKeys, settings.api_keys)
    if "*" not in settings.cors_origins:
        app.add_middleware(OriginCheck, settings.cors_origins)
    if settings.rate_limit:
        app.add_middleware(RateLimit, settings.rate_limit)
    app.add_middleware(FindRoute, app.routes)
    app.add_middleware(Fallbacks)
    app.add_middleware(Cors, settings.cors_origins)
    if settings.rate_limit:
        app.add_middleware(Pacing)
    app.add_middleware(ClientAddress, settings.trusted_proxies)
    app.add_middleware(RequestLog, metrics.observe if metrics else None)
    if settings.root_path:
        app.add_middleware(RootPath, settings.root_path, app.routes)
    return app


if __name__ == "__main__":
    import json

    defaults = Settings.model_construct()
    print(json.dumps(create_app(defaults, partial(open_service, defaults)).openapi(), indent=2))
