PYTHON ?= $(shell command -v python3.11 || echo python3)
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test test-install check requirements

run: .venv/installed
	$(BIN)/nimbus demo --port $(PORT)

# The second pass repeats every database test on PostgreSQL, where row locks are real.
test: .venv/installed-for-tests
	$(BIN)/pytest -n auto
	NIMBUS_TEST_DATABASE=postgres $(BIN)/pytest -n auto

# Installs the wheel, and then the last commit by its git URL, into an empty environment, and runs the demo there.
test-install: .venv/installed-for-tests
	$(BIN)/pytest -m packaging tests/packaging

check: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/django-admin makemigrations --check --dry-run --pythonpath . --settings tests.settings

# Pins the ranges of pyproject.toml. Needs uv.
requirements:
	uv pip compile --quiet --no-header --no-annotate --universal --python-version 3.11 pyproject.toml -o requirements.txt
	uv pip compile --quiet --no-header --no-annotate --universal --python-version 3.11 pyproject.toml --extra dev \
		-c requirements.txt -o requirements-dev.txt
	uv pip compile --quiet --no-header --no-annotate --universal --python-version 3.11 pyproject.toml --extra bench \
		-c requirements-dev.txt -o benchmarks/requirements.txt

.venv/installed: requirements.txt pyproject.toml
	@echo "Installing into .venv, which takes a minute or two the first time…"
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	touch $@

.venv/installed-for-tests: .venv/installed requirements-dev.txt
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@
