# Needs Python 3.11 or later. Choose another with: make demo PYTHON=python3.13
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint wheel setup install constraints

demo: setup
	@mkdir -p demo
	$(BIN)/gistmap map examples/sleep -o demo/map.html -o demo/map.png
	$(BIN)/gistmap map examples/sleep
	@echo "Open demo/map.html and click a relation to see its sentences."

test: setup
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Builds dist/*.whl, installs it alone in a new environment, and maps the example from there.
wheel: setup
	rm -rf dist build/wheel
	$(BIN)/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist .
	$(PYTHON) -m venv build/wheel
	build/wheel/bin/pip install --quiet --disable-pip-version-check --no-compile \
		--constraint constraints.txt dist/*.whl
	cd build/wheel && LC_ALL=C bin/gistmap map ../../examples/sleep --no-cache -o map.html -o map.png
	test -f build/wheel/lib/python*/site-packages/gistmap/py.typed

setup: install
	$(BIN)/gistmap download

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --constraint constraints.txt --editable ".[dev]"
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("gistmap needs Python 3.11 or later: name one, as in make demo PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

# Pins new dependencies and keeps the other pins. Delete constraints.txt first to move them all.
constraints: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--fork-strategy fewest --no-annotate --custom-compile-command "make constraints" \
		--quiet --output-file constraints.txt
