PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-all lint bench soak hardware words install uninstall

play: .venv/.product
	$(BIN)/jstotem play $(ARGS)

# With ARGS it is one process, so that -s and --pdb work.
test: .venv/.test
	$(BIN)/pytest $(or $(ARGS),--numprocesses=auto --maxprocesses=8 --dist=worksteal)

# Needs other programs: docs/developing.md lists them. ONLY=rigs leaves out what `test` runs.
# One at a time: emulators and browsers need the whole machine.
test-all: $(if $(ONLY),,test) .venv/.rigs
	$(BIN)/pytest tests/rigs $(ARGS)

lint: .venv/.rigs .venv/.lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/.test
	$(BIN)/python -m benchmarks $(ARGS)

soak: .venv/.test
	SOAK=full $(BIN)/pytest -s --timeout=0 tests/wiring/test_soak.py $(ARGS)

hardware: .venv/.rigs
	$(BIN)/python -m hardware

words: .venv/.test
	$(BIN)/python -m jstotem.locale.update $(ARGS)

install uninstall:
	@PYTHONPATH=systemd $(PYTHON) -B -m jstotem_installer $@ $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "jstotem needs Python 3.11 or newer, not " + sys.version.split()[0] + ". Install one from python.org and open a new terminal, or name it: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[test,$*]'
	@touch $@

node_modules/.installed: package.json
	npm install --silent --no-package-lock
	@touch $@
