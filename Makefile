# `make demo`, `make quick` and `make test` do all of their own set-up.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python .venv --constraint .ci/constraints.txt
PYTEST := $(BIN)/pytest -q -n 2 --dist worksteal
NODE_MODULES := clients/vscode/node_modules/.package-lock.json

.PHONY: demo quick test wine lint check-extension tools format openrpc pins vsix chromium npm

demo: .venv/.runtime chromium
	@$(BIN)/jevd demo

# The tests start jevd hundreds of times, and with no bytecode kept each start takes twice as long.
quick test: export PYTHONDONTWRITEBYTECODE :=

quick: .venv/.dev
	$(PYTEST) -m "not slow" $(TESTS)

test:
	$(MAKE) -j2 lint check-extension
	$(PYTEST) $(TESTS)

wine: .venv/.dev chromium
	@.ci/need wine wine
	@.ci/need x86_64-w64-mingw32-ld binutils-mingw-w64-x86-64
	tests/fixtures/install_dart.sh
	$(BIN)/python -m tests.wine $(TESTS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	for system in linux win32 darwin; do $(BIN)/mypy --platform $$system --cache-dir .mypy_cache/$$system || exit; done
	$(BIN)/lint-imports --no-cache

check-extension: tools
	npm --prefix clients/vscode run check

tools: chromium npm $(NODE_MODULES)
	@[ "$$(uname)" != Linux ] || .ci/need systemd-analyze systemd
	@.ci/need adb adb
	@PATH="$$PATH:/usr/sbin" .ci/need nats-server nats-server nats-server
	tests/fixtures/install_todomvc.sh
	tests/fixtures/install_dart.sh
	tests/fixtures/install_code_server.sh

$(NODE_MODULES): clients/vscode/package.json clients/vscode/package-lock.json | npm
	npm --prefix clients/vscode ci
	@touch $@

npm:
	@.ci/need npm npm

vsix:
	npm --prefix clients/vscode run vsix

chromium:
	@[ -n "$$JEVD_CHROMIUM" ] || .ci/need chromium chromium

format: .venv/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

openrpc: .venv/.runtime
	$(BIN)/python -m jevd.protocol.openrpc > protocol/openrpc.json

pins: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		--output-file .ci/constraints.txt pyproject.toml

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "jevd needs Python 3.11 or newer: make PYTHON=python3.12 ...")'
	@$(PYTHON) -m venv .venv || { echo "On Debian or Ubuntu, run: sudo apt-get install python3-venv" >&2; exit 1; }
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint .ci/constraints.txt uv

.venv/.runtime: pyproject.toml .ci/constraints.txt | $(BIN)/uv
	$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml .ci/constraints.txt | $(BIN)/uv
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.runtime
