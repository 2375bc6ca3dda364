"""`make bench` is too slow to run here, but it must not fall behind the code."""

import json

from benchmarks.service.call_loads import LOADS
from tests.servers import ROOT


def test_each_call_has_a_load():
    paths = json.loads((ROOT / "openapi/openapi.json").read_text("utf-8"))["paths"]
    calls = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert LOADS.keys() == calls, "add a load to benchmarks/service/call_loads.py"
