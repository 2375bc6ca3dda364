PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test test-release lint format soak bench bench-coach openapi pins

run: $(VENV)/run.stamp  ## serve the API and the page
	@exec $(BIN)/mastermind serve

test: $(VENV)/dev.stamp  ## run the tests
	@$(BIN)/python -m compileall -q api  # once, for the many processes that the tests start
	$(BIN)/pytest --numprocesses 3 --dist worksteal --ignore tests/release

test-release: $(VENV)/dev.stamp  ## install the package three ways, and generate clients; needs npm
	$(BIN)/pytest tests/release

lint: $(VENV)/dev.stamp  ## style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/dev.stamp
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

soak: $(VENV)/dev.stamp  ## kill -9 a loaded server 200 times
	KILLS=200 $(BIN)/pytest tests/end_to_end/test_kill.py

bench: $(VENV)/dev.stamp  ## the service's speed; needs wrk
	$(BIN)/python -m benchmarks.service $(ONLY)

bench-coach: $(VENV)/dev.stamp  ## the coach's strength and speed
	$(BIN)/python -m benchmarks.coach $(ONLY)

openapi: $(VENV)/run.stamp  ## rewrite the committed description from the code
	$(BIN)/python -m mastermind.web.app > openapi/openapi.json

pins:  ## pin the dependencies of pyproject.toml anew; needs uv
	$(COMPILE) --group dev --output-file requirements-dev.txt
	$(COMPILE) --constraint requirements-dev.txt --output-file requirements.txt

COMPILE := uv pip compile pyproject.toml --extra postgres --quiet --universal --python-version 3.11 --no-header --no-annotate

$(VENV)/run.stamp: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; name it, as in: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)
	$(PIP) --requirement requirements.txt
	$(PIP) --no-deps --editable .
	@touch $@

$(VENV)/dev.stamp: requirements-dev.txt $(VENV)/run.stamp
	$(PIP) --requirement requirements-dev.txt
	@touch $@
