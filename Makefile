# Needs Python 3.11 or later, and make. Everything is installed in .venv.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -c constraints.txt
# More workers than two cores, since tests spend much of their time waiting.
PYTEST := $(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder
# Tests start the server many times, and some machines tell Python to keep no bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-operations test-services lint lint-scripts soak bench messages screenshots image-steps

run: .venv/installed
	$(BIN)/solitaire-poker serve $(ARGS)

test: .venv/installed-dev
	@$(BIN)/python -m tests.support.browsers
	$(PYTEST) $(or $(ARGS),-m "not slow")

test-operations: .venv/installed-dev
	$(PYTEST) -m slow

# The storage and race tests again, on throwaway PostgreSQL and Redis servers.
test-services: .venv/installed-dev
	$(BIN)/python -m tools.services $(PYTEST) $(or $(ARGS),-m storage)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The one target that needs Node.js.
lint-scripts:
	npm install --prefix tools/eslint --no-package-lock --no-audit --no-fund --silent
	tools/eslint/node_modules/.bin/eslint --config tools/eslint/config.js --max-warnings 0 .

soak: .venv/installed-dev
	SOAK=1 $(BIN)/pytest tests/system/faults $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

messages: .venv/installed-dev
	$(BIN)/python -m tools.messages $(ARGS)

screenshots: .venv/installed-dev
	$(BIN)/python -m tools.screenshots

# The Dockerfile's own steps, in a temporary folder, for a machine with no Docker engine.
image-steps: .venv/installed-dev
	$(BIN)/python -m tools.image

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing in .venv; the first time takes a minute."
	@$(PIP) -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing the development tools in .venv."
	@$(PIP) -e '.[dev]'
	@touch .venv/installed $@
