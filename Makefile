PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
GET_TORCH := $(BIN)/pip install --quiet --no-deps 'torch>=2.13'
CPU_TORCH_INDEX := https://download.pytorch.org/whl/cpu

.PHONY: run test lint browser

run: $(VENV)/.app
	$(BIN)/wtc

test: $(VENV)/.dev browser
	$(BIN)/pytest

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# TORCH_INDEX chooses a build of torch: see docs/install.md. On Linux, PyPI's brings gigabytes of CUDA. So without
# an NVIDIA driver, take a wheel from pip's own find-links, else the CPU build, and leave it to PyPI if both fail.
$(BIN)/python:
	$(PYTHON) -m venv $(VENV)
ifdef TORCH_INDEX
	$(GET_TORCH) --index-url $(TORCH_INDEX)
else ifeq ($(shell uname)$(shell command -v nvidia-smi),Linux)
	$(GET_TORCH) --no-index 2>/dev/null || $(GET_TORCH) --retries 1 --index-url $(CPU_TORCH_INDEX) || true
endif

$(VENV)/.app: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/.app

# The system's own browser if there is one, else Debian's, else Playwright's.
browser: $(VENV)/.dev
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
		|| $(BIN)/playwright install chromium
