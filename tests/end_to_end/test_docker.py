"""The image's user and health check, tested without Docker."""

import json
import re
import subprocess
import sys

from mastermind.settings import VARIABLES
from tests.servers import ROOT, environment, free_port, serving


def test_the_user_is_a_number_that_owns_the_data():
    dockerfile = (ROOT / "Dockerfile").read_text("utf-8")
    user = re.search(r"(?m)^USER ([1-9]\d*)$", dockerfile)[1]
    assert f"useradd --uid {user} " in dockerfile


def test_compose_passes_on_every_setting_that_the_image_does_not_fix():
    compose = (ROOT / "docker-compose.yml").read_text("utf-8")
    fixed = re.search(r"(?m)^ENV (.*)", (ROOT / "Dockerfile").read_text("utf-8"))[1]
    passed_on = re.findall(r"(?m)^  (MASTERMIND_\w+):$", compose)
    assert passed_on == [name for name in VARIABLES if f"{name}=" not in fixed]
    assert compose.count("*settings") == 2


def test_the_health_check_goes_past_a_proxy_and_follows_the_service(tmp_path):
    dockerfile = (ROOT / "Dockerfile").read_text("utf-8").replace("\\\n", "")
    _python, *arguments = json.loads(re.search(r"(?m)^HEALTHCHECK .*? CMD (.*)", dockerfile)[1])
    proxy = f"http://127.0.0.1:{free_port()}"

    def is_healthy(port):
        proxies = {"HTTP_PROXY": proxy, "http_proxy": proxy, "NO_PROXY": "", "no_proxy": ""}
        variables = environment(MASTERMIND_PORT=str(port), **proxies)
        done = subprocess.run([sys.executable, *arguments], env=variables, capture_output=True)
        return {0: True, 1: False}[done.returncode]  # Docker knows no other status

    with serving(tmp_path / "games.db") as api:
        assert is_healthy(api.base_url.port)
        (tmp_path / "games.db").unlink()
        assert not is_healthy(api.base_url.port)
    assert not is_healthy(api.base_url.port)
