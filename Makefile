# The first of these that is new enough. On macOS, python3 is often the system's 3.9.
PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11 python3.14; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && exit; done; echo python3)
VENV ?= .venv
KILLS ?= 200
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --numprocesses 4 --dist worksteal --ignore tests/release
PAGE_TOOLS := tools/page

.PHONY: run test test-slow bytecode test-release lint format soak bench bench-coach strategies openapi pins

run: $(VENV)/run.stamp  ## serve the API and the page
	@exec $(BIN)/mastermind serve

test: bytecode  ## run the tests, apart from the slow ones
	$(PYTEST) -m "not slow"

test-slow: bytecode  ## kills, outages, fuzzing, the page's long tests and the coach's long games
	$(PYTEST) -m slow

bytecode: $(VENV)/dev.stamp
	@$(BIN)/python -m compileall -q api  # once, for the many processes that the tests start

test-release: $(VENV)/dev.stamp  ## install the package, try clients and agents, and play in Firefox; needs npm, Firefox and geckodriver
	$(BIN)/pytest --numprocesses 3 --dist loadfile tests/release

lint: $(VENV)/dev.stamp $(PAGE_TOOLS)/node_modules  ## style, types and the direction of imports; needs npm
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix $(PAGE_TOOLS) run --silent lint

format: $(VENV)/dev.stamp $(PAGE_TOOLS)/node_modules
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npm --prefix $(PAGE_TOOLS) run --silent format

soak: $(VENV)/dev.stamp  ## kill -9 a loaded server 200 times
	KILLS=$(KILLS) $(BIN)/pytest tests/end_to_end/test_kill.py

bench: $(VENV)/dev.stamp  ## the service's speed; needs wrk
	$(BIN)/python -m benchmarks.service $(ONLY)

bench-coach: $(VENV)/dev.stamp  ## the coach's strength and speed
	$(BIN)/python -m benchmarks.coach $(ONLY)

strategies: $(VENV)/strategies.stamp  ## rebuild the coach's stored strategies; installs Numba
	$(BIN)/python -m tools.strategies $(ONLY)

openapi: $(VENV)/run.stamp  ## rewrite the committed description from the code
	$(BIN)/python -m mastermind.web.app > openapi/openapi.json

pins:  ## pin the dependencies of pyproject.toml anew; needs uv
	$(COMPILE) --group dev --output-file requirements-dev.txt
	$(COMPILE) --constraint requirements-dev.txt --output-file requirements.txt
	$(COMPILE_GROUP) strategies --constraint requirements-dev.txt --output-file tools/strategies/requirements.txt

COMPILE := uv pip compile pyproject.toml --extra postgres --quiet --universal --python-version 3.11 --no-header --no-annotate
COMPILE_GROUP := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate --group

$(VENV)/run.stamp: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; name it, as in: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)
	$(PIP) --requirement requirements.txt
	$(PIP) --no-deps --editable .
	@touch $@

$(VENV)/dev.stamp: requirements-dev.txt $(VENV)/run.stamp
	$(PIP) --requirement requirements-dev.txt
	@touch $@

$(VENV)/strategies.stamp: tools/strategies/requirements.txt $(VENV)/run.stamp
	$(PIP) --requirement $<
	@touch $@

$(PAGE_TOOLS)/node_modules: $(PAGE_TOOLS)/package-lock.json
	npm --prefix $(PAGE_TOOLS) ci --no-audit --no-fund --loglevel error
	@touch $@
