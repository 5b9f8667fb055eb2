PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo test test-data test-slow lint docs install

demo: $(READY)
	mkdir -p runs
	$(BIN)/allennlp predict "$$($(BIN)/drts model-path)" fixtures/examples.jsonl \
		--output-file runs/demo.jsonl --batch-size 32 --silent 2> runs/demo.log \
		|| { cat runs/demo.log; exit 1; }
	$(BIN)/drts show runs/demo.jsonl
	$(BIN)/drts score runs/demo.jsonl fixtures/examples.jsonl

test: $(READY)
	$(BIN)/pytest -q -n 2 -m "not slow"

test-data: $(READY)
	$(BIN)/pytest -q -n 2 -m "data and not slow"

test-slow: $(READY)
	$(BIN)/pytest -q -n 2 -m slow

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(READY)
	$(BIN)/mkdocs build

install: $(READY)

# Torch's own dependencies differ by platform, so the lock file leaves them out.
$(READY): requirements.lock setup.py
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --no-deps -r requirements.lock
	$(BIN)/pip install --quiet --no-deps -e .
	touch $@

include recipes/recipes.mk
