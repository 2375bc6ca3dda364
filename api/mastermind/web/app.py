"""The app factory."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from mastermind.domain.refusals import Refusal
from mastermind.service.coaching import Coach
from mastermind.service.lifeline import end_with_parent
from mastermind.settings import Settings
from mastermind.storage.database import Database
from mastermind.storage.schema import migrate
from mastermind.storage.store import Store
from mastermind.web.description import GUIDE, TAGS, describe
from mastermind.web.middleware.cors import Cors
from mastermind.web.middleware.rate_limit import RateLimit, with_mapped_twins
from mastermind.web.middleware.request_log import RequestLog, silence_uvicorn_paths
from mastermind.web.middleware.routing import Routing, on_unrouted
from mastermind.web.problems import on_refusal
from mastermind.web.routes import challenges, coach, games, health, page
from mastermind.web.validation import on_invalid

ROUTERS = (games.router, coach.router, challenges.router, health.router, page.router)


def create_app(settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        silence_uvicorn_paths()
        end_with_parent()
        database = Database(settings.database)
        with database.explained():
            migrate(database)
        app.state.store, app.state.coach = Store(database), Coach()
        gc.freeze()  # or each full collection walks all that was imported, and shows in the p99
        try:
            yield
        finally:
            await app.state.store.close()
            app.state.coach.close()

    app: FastAPI = FastAPIOffline(
        title="Mastermind",
        version=version("mastermind-api"),
        lifespan=lifespan,
        # Not include_router, which matches each request against its routes twice.
        routes=[route for router in ROUTERS for route in router.routes],
        exception_handlers={
            Refusal: on_refusal,
            RequestValidationError: on_invalid,
            HTTPException: on_unrouted,
        },
        description=GUIDE,
        openapi_tags=TAGS,
        redirect_slashes=False,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True},
        telemetry={"tracing": False, "metrics": False, "logs": False},  # they hold raw paths
    )
    generate = app.openapi
    app.openapi = cache(lambda: describe(generate(), app.routes))  # type: ignore[method-assign]

    observe = None
    if settings.metrics:
        from mastermind.web.metrics import Metrics

        metrics = Metrics()
        observe = metrics.observe
        app.add_route("/metrics", metrics.reply, include_in_schema=False)

    # From the inside out.
    app.add_middleware(Routing)
    if settings.rate_limit:
        app.add_middleware(RateLimit, settings.rate_limit)
        app.add_middleware(ProxyHeadersMiddleware, with_mapped_twins(settings.trusted_proxies))
    app.add_middleware(Cors, settings.cors_origins)
    app.add_middleware(RequestLog, observe)
    return app


if __name__ == "__main__":
    import json

    print(json.dumps(create_app(Settings()).openapi(), indent=2))
