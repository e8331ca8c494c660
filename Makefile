PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check
TORCH := $(shell grep '^torch==' constraints.txt)

.PHONY: demo test setup lint

demo: setup
	@$(BIN)/memwall demo

test: lint
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/.ready

# On Linux the default torch brings several GB of CUDA, so without an NVIDIA GPU the CPU build is tried first.
.venv/.ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "memwall needs Python 3.11 or newer: make PYTHON=python3.12")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@if [ "$$(uname)" = Linux ] && ! nvidia-smi -L >/dev/null 2>&1; then \
		$(PIP) install --quiet --retries 1 --no-deps --index-url https://download.pytorch.org/whl/cpu '$(TORCH)+cpu' \
		|| echo "No CPU build of torch could be had; installing the default one."; \
	fi
	$(PIP) install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@
