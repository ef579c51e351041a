PYTHON ?= python3
RULES ?= weirth
BIN := .venv/bin

.PHONY: run demo test lint docs bench soak mutants

run: .venv/.run
	@$(BIN)/firstswing

demo: .venv/.demo
	@$(BIN)/firstswing demo --rules $(RULES)

test: .venv/.dev
	$(BIN)/pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.dev
	$(BIN)/python -m tests.docs

bench: .venv/.dev
	$(BIN)/python -m tests.bench

soak: .venv/.dev
	$(BIN)/python -m tests.soak

mutants: .venv/.mutants
	$(BIN)/python -m tests.mutants $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "First Swing needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/.demo .venv/.dev .venv/.mutants: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[$*]"
	@touch $@
