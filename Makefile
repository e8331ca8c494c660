PYTHON ?= python3
PREFIX ?= $(HOME)/.local
BIN := .venv/bin
TORCH := $(shell grep '^torch==' constraints.txt)

# Makes the environment $(1) and installs $(2) in it, at the tested versions.
# On Linux the default torch brings several GB of CUDA, so without an NVIDIA GPU the CPU build is tried first.
define environment
	@if [ -x "$(1)/bin/pip" ]; then "$(1)/bin/python" check_platform.py; else $(PYTHON) check_platform.py; fi
	@echo "Installing into $(1). The first time, this takes a few minutes."
	@test -x "$(1)/bin/pip" || $(PYTHON) -m venv "$(1)"
	@if [ "$$(uname)" = Linux ] && ! nvidia-smi -L >/dev/null 2>&1; then \
		"$(1)/bin/pip" install -qq --retries 1 --no-deps --index-url https://download.pytorch.org/whl/cpu '$(TORCH)+cpu' \
		|| echo "No CPU build of torch could be had, so the default one is installed."; \
	fi
	@"$(1)/bin/pip" install --quiet --disable-pip-version-check --constraint constraints.txt $(2)
endef

.PHONY: demo test lint setup install uninstall

demo: setup
	@$(BIN)/memwall demo

test: lint
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/.ready

.venv/.ready: pyproject.toml constraints.txt
	$(call environment,.venv,--editable '.[dev]')
	@$(BIN)/python -m compileall -q engine tui
	@touch $@

install:
	$(call environment,$(PREFIX)/lib/memwall,.)
	@mkdir -p "$(PREFIX)/bin" && ln -sf "$(PREFIX)/lib/memwall/bin/memwall" "$(PREFIX)/bin/memwall"
	@echo "Installed $(PREFIX)/bin/memwall. That folder must be on your PATH."

uninstall:
	rm -rf "$(PREFIX)/lib/memwall" "$(PREFIX)/bin/memwall"
