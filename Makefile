# Each target installs what it needs into .venv. PYTHON must be 3.11 or later.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test accuracy lint hooks

# `make demo UNIVOCAL=COMMAND` shows an installed univocal, and installs nothing.
demo: $(if $(UNIVOCAL),,.venv/has-univocal)
	@$(PYTHON) examples/demo.py "$(or $(UNIVOCAL),$(BIN)/univocal)"

test: .venv/has-test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 8 $(TESTS)
	@command -v vale > /dev/null || echo "note: vale is not on PATH, so the tests against real Vale were skipped"
	@test -d .tools/node_modules/@microsoft/jest-sarif || echo "note: the SARIF schema is not installed (.ci/run installs it), so the test against it was skipped"

# The accuracy jobs that need no network. Each fails when a figure misses its target.
accuracy: .venv/has-univocal
	$(BIN)/python -m benchmarks.accuracy planted

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# univocal's own hooks, on its own docs.
hooks: .venv/has-test
	$(BIN)/pre-commit run --all-files

.venv/has-univocal: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "univocal needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/has-test .venv/has-lint .venv/has-browser: .venv/has-%: .venv/has-univocal
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
