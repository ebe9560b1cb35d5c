PYTHON ?= $(shell command -v python3.11 || echo python3)
PORT ?= 8000
RUNS ?= 500
SEED ?= 1
BIN := .venv/bin
PARALLEL := -n auto --dist worksteal

.PHONY: run test test-all test-postgres test-install check hostile chaos bench requirements

run: .venv/installed
	$(BIN)/nimbus demo --port $(PORT)

# The quick suite, on SQLite.
test: .venv/installed-for-tests
	$(BIN)/pytest $(PARALLEL) -m "not slow and not packaging"

# The rest: the slow tests on SQLite, and every database test on PostgreSQL.
test-all: .venv/installed-for-tests
	$(BIN)/pytest $(PARALLEL) -m slow
	$(MAKE) test-postgres

test-postgres: .venv/installed-for-tests
	NIMBUS_TEST_DATABASE=postgres $(BIN)/pytest $(PARALLEL)

# Installs the wheel, and then the last commit by its git URL, into an empty environment, and runs the demo there.
test-install: .venv/installed-for-tests
	$(BIN)/pytest -m packaging tests/packaging

check: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/django-admin makemigrations --check --dry-run --pythonpath . --settings tests.settings

hostile: .venv/installed-for-tests
	NIMBUS_HOSTILE_RUNS=$(RUNS) NIMBUS_HOSTILE_SEED=$(SEED) $(BIN)/pytest -q -n auto tests/hostile/test_hostile_model.py

chaos: .venv/installed-for-tests
	$(BIN)/python -m tests.chaos

# Each part can be run alone, and takes --help. Figures go to build/bench/.
bench: .venv/installed-for-benchmarks
	$(BIN)/python -m benchmarks.peers
	$(BIN)/python -m benchmarks.statements
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.memory
	$(BIN)/python -m benchmarks.plot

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

.venv/installed-for-benchmarks: .venv/installed-for-tests benchmarks/requirements.txt
	$(BIN)/pip install --quiet --disable-pip-version-check -r benchmarks/requirements.txt
	touch $@
