PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
READY := .venv/.ready
export DENO_NO_UPDATE_CHECK := 1

.PHONY: serve book test lab lint outputs bench

serve: book
	$(BIN)/python tools/serve.py $(PORT)

book: $(READY)
	$(BIN)/jupyter-book build -W --keep-going --all -q .

test: $(READY)
	$(BIN)/python -m pytest --nbval --nbval-current-env -n auto --maxprocesses 4

lab: $(READY)
	$(BIN)/jupyter lab

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/deno lint
	$(BIN)/deno fmt --check

# Write exercises/ from the question bank.
# Then re-run notebooks and store their outputs: all of them, or NOTEBOOKS="chapters/01-model.ipynb".
outputs: $(READY)
	$(BIN)/python -m tools.exercises
	$(BIN)/python -m tools.outputs $(NOTEBOOKS)

# All the benchmarks, or ONLY="fitting site". See docs/performance.md.
bench: $(READY)
	$(BIN)/python -m benchmarks $(ONLY)

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed. Name one: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
