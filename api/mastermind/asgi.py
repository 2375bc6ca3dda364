"""`app`, for `uvicorn mastermind.asgi:app`. It takes its settings from the environment."""

from mastermind.settings import Settings
from mastermind.web.app import create_app

app = create_app(Settings.read())
