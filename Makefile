# Every target does its own set-up, and skips what is already there.

PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# pip compiles a wheel, but not an editable install. Where Python writes no bytecode, every command would.
COMPILE := $(BIN)/python -m compileall -q src
# A browser test spends much of its time waiting, so three fit on two cores.
SPREAD := -n 3 --dist worksteal
QUICK := $(addprefix tests/,values program page learn meaning documents test_docs.py jobs/test_values.py)

.PHONY: help demo test quick lint constraints reference browser test-tools
# The steps share one virtual environment and one package manager.
.NOTPARALLEL:

help:
	@echo "make demo          teach and run a job on the bundled practice site"
	@echo "make test          lint, types, import rules and every test"
	@echo "make quick         the same, with the tests of the logic and a few in a browser"
	@echo "make lint          lint, types and import rules only"
	@echo "make reference     write docs/commands.md from the help of each command"
	@echo "make constraints   pin the newest versions that pyproject.toml allows"

demo: .venv/product-installed browser
	$(BIN)/showonce demo

test: lint browser test-tools
	$(BIN)/pytest $(SPREAD)

quick: lint browser test-tools
	$(BIN)/pytest $(SPREAD) -m "not slow" $(QUICK)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

constraints: | $(BIN)/pip
	$(BIN)/python scripts/write_constraints.py

reference: .venv/product-installed
	$(BIN)/python scripts/write_reference.py

browser: .venv/product-installed
	@sh scripts/install-browser.sh $(BIN)/python

test-tools:
	@sh scripts/install-test-tools.sh

$(BIN)/pip:
	@sh scripts/create-venv.sh $(PYTHON)

.venv/product-installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP_INSTALL) --editable .
	$(COMPILE)
	@touch $@

.venv/dev-installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP_INSTALL) --editable ".[dev]"
	$(COMPILE)
	@touch $@ .venv/product-installed
