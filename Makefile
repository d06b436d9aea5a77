PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet

.PHONY: all test lint benchmark clean

all: .venv/installed
	$(BIN)/cardwright build
	$(BIN)/cardwright quiz --seed 1

test: .venv/test-tools
	$(BIN)/pytest -n auto

lint: .venv/test-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

benchmark: .venv/installed
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.edits

clean:
	find build -mindepth 1 ! -path build/.gitignore -delete

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

# The tests need only the reviewer's web files from aqt, not Qt.
.venv/test-tools: .venv/installed
	$(PIP) --editable '.[test,lint]'
	$(PIP) --no-deps aqt==26.9.3
	touch $@
