"""A QR code of the smallest size."""

from mastermind.web.description.examples.games import Calls
from mastermind.web.routes.qr_codes import QrCode

LINK = "http://a.example"


def qr_code_calls() -> Calls:
    return {"make_qr_code": ({"text": LINK}, QrCode.of(LINK))}
