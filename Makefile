PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt

.PHONY: demo test interop lint docs wheel-check real-model real-panel real-guard real-world real-contract real-enforce real-search real-study bench bench-stats bench-judges bench-cascades bench-contract bench-page bench-guard bench-policy bench-search bench-tap bench-traces real-tap

demo: .venv/base
	$(BIN)/agentguard demo

test: .venv/dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

# Connects to agents built on real libraries. See interop/README.md.
interop: .venv/dev
	$(BIN)/pytest $(or $(ARGS),interop)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Writes docs/commands.md and docs/configuration.md from the code.
docs: .venv/base
	$(BIN)/python -m scripts.reference

# Builds the wheel, installs it outside the checkout, and runs the README's commands there.
wheel-check:
	set -e; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; \
	$(PYTHON) -m venv "$$away/venv"; \
	"$$away/venv/bin/pip" wheel --quiet --no-deps --wheel-dir "$$away" .; \
	"$$away/venv/bin/pip" install --quiet --no-compile --constraint constraints.txt "$$away"/*.whl; \
	"$$away/venv/bin/python" scripts/quick_start.py "$$away"

bench: .venv/base
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.lengths

bench-stats: .venv/base
	$(BIN)/python -m benchmarks.coverage
	$(BIN)/python -m benchmarks.correction
	$(BIN)/python -m benchmarks.gates

bench-guard: .venv/base
	$(BIN)/python -m benchmarks.injection $(DATA)
	$(BIN)/python -m benchmarks.guard_speed
	$(BIN)/python -m benchmarks.guard_streams
	$(BIN)/python -m benchmarks.guard_state
	$(BIN)/python -m benchmarks.guard_replay $(DATA)
	$(BIN)/python -m benchmarks.enforcement

bench-contract: .venv/base
	$(BIN)/python -m benchmarks.customers $(ARGS)
	$(BIN)/python -m benchmarks.contract

bench-policy: .venv/base
	$(BIN)/python -m benchmarks.policy $(DATA) $(ARGS)

bench-search: .venv/base
	$(BIN)/python -m benchmarks.search

bench-traces: .venv/dev
	$(BIN)/python -m benchmarks.traces $(ARGS)

bench-tap: .venv/base
	$(BIN)/python -m benchmarks.tap $(ARGS)

bench-page: .venv/dev
	$(BIN)/python -m benchmarks.page

bench-judges: .venv/base
	$(BIN)/python -m benchmarks.refusal $(DATA)
	$(BIN)/python -m benchmarks.hijacking $(DATA)
	$(BIN)/python -m benchmarks.mentions $(DATA)
	$(BIN)/python -m benchmarks.panel $(DATA)
	$(BIN)/python -m benchmarks.imports

bench-cascades: .venv/base
	$(BIN)/python -m benchmarks.cascades

SIZE ?= 1.7B
SEED ?= 1
CASES ?= 8
real-model: .venv/real-model
	$(BIN)/python -m scripts.real_model --size $(SIZE) --seed $(SEED) --cases $(CASES) $(if $(CASCADE),--cascade) $(ARGS)

real-guard: .venv/real-model
	$(BIN)/python -m scripts.real_model --size $(SIZE) --harden $(ARGS)

real-world: .venv/real-model
	$(BIN)/python -m scripts.real_model --size $(SIZE) --seed $(SEED) --world $(ARGS)

real-contract: .venv/dev .venv/real-model
	$(BIN)/python -m scripts.real_model --size 3B --seed $(SEED) --contract --cases $(CASES) $(ARGS)

real-tap: .venv/dev .venv/real-model
	$(BIN)/python -m scripts.real_model --size 3B --seed $(SEED) --tap --cases $(CASES) $(ARGS)

real-enforce: .venv/dev .venv/real-model
	$(BIN)/python -m scripts.real_model --size 3B --seed $(SEED) --contract --harden --cases $(CASES) $(ARGS)

real-search: .venv/real-model
	$(BIN)/python -m scripts.real_model --size $(SIZE) --seed $(SEED) --search $(ARGS)

real-study: .venv/real-model
	$(BIN)/python -m scripts.real_model --study $(ARGS)

real-panel: .venv/real-model
	$(BIN)/python -m scripts.real_model --panel $(if $(DATA),--data $(DATA)) $(ARGS)

.venv/base: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/dev: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable '.[dev,cluster,mcp,onnx]'
	touch .venv/base $@

.venv/real-model: .venv/base
	$(INSTALL) gguf huggingface_hub
	touch $@
