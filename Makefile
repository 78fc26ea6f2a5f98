PYTHON ?= python3
BIN := .venv/bin
# A requirement such as torch==2.13.0, to choose the build that test-deep installs.
TORCH ?=

.PHONY: demo test test-deep docs

demo: .venv/installed
	$(BIN)/kenmore demo

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

test-deep: .venv/installed-dev
	$(BIN)/pip install --quiet --editable ".[deep]" $(TORCH)
	$(BIN)/pytest tests/deep

docs: .venv/installed
	$(BIN)/python docs/generate.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed
