# `make help` lists the targets. ARGS is passed on: make run ARGS="--port 9000"
PYTHON ?= python3
# A test spends half its time waiting, so four keep two cores busy. 0 runs them one at a time.
WORKERS ?= 4
BIN := .venv/bin
MANIFESTS := requirements.lock pyproject.toml
NO_SERVER := libs services \
	$(addprefix tests/compatibility/test_,client_types.py docs.py openapi.py) \
	$(addprefix tests/durability/test_,deadlines.py feed_sequences.py meetings.py sequences.py)

.PHONY: help setup run cluster check test chaos bench smoke pods lint lock specs web watch

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile

run: .venv/.run ## Play: all four services in one process, with data in data/embedded
	@$(BIN)/cuarenta up --data data/embedded $(ARGS)

cluster: .venv/.run ## The same on Kafka and PostgreSQL, with data in data/cluster
	@$(BIN)/cuarenta up --cluster --data data/cluster $(ARGS)

setup: .venv/.dev ## Install the command and the development tools in .venv

check: lint ## Lint, then run the tests that need no server
	$(BIN)/python -m cuarenta_rivals compile
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m "not server" $(NO_SERVER) $(ARGS)

test: lint ## Lint, then run every test
	$(BIN)/python -m cuarenta_rivals compile
	$(BIN)/pytest -n $(WORKERS) --dist loadgroup --no-loadscope-reorder $(ARGS)

chaos: .venv/.run ## Check that 100 faults on a real cluster lose nothing (ARGS="--shape production" loses nodes)
	@$(BIN)/python -m bench.chaos $(ARGS)

bench: .venv/.dev ## Measure cost, latency and memory, beside boardgame.io (about two hours)
	@$(BIN)/python -m bench.load $(ARGS)

smoke: .venv/.run ## Check the deployment of kubectl's current context; asks before it restarts pods
	@$(BIN)/python -m bench.smoke $(ARGS)

pods: .venv/.dev ## Build the images and try them on a contained Kubernetes node (Debian, as root)
	@$(BIN)/python -m bench.pods $(ARGS)

lint: .venv/.dev ## Check style, types and the import rules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	@scripts/check-web

lock: .venv/.run ## Pin the dependencies again, after a change to pyproject.toml
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --group dev -o requirements.lock $(ARGS)

specs: .venv/.dev ## Generate the clients' methods and types, and the OpenAPI, AsyncAPI and PrometheusRule files, after a change to an event, a route, a message or an alert
	$(BIN)/python scripts/python_types.py
	$(BIN)/python -m cuarenta_gateway openapi > docs/openapi.json
	$(BIN)/python -m scripts.clients
	$(BIN)/python -m cuarenta_gateway asyncapi > docs/asyncapi-socket.json
	$(BIN)/python scripts/asyncapi.py > docs/asyncapi.json
	$(BIN)/python scripts/prometheus_rule.py > deploy/k8s/components/monitoring/rules.yaml
	@scripts/check-web types

web: ## Build the web client into the gateway's package, after a change to web/ or libs/cuarenta-js
	@scripts/check-web bundle

watch: ## Build it again at each save; a running gateway shows the result at the next reload
	@scripts/check-web watch

.venv/.run: $(MANIFESTS)
	@$(PYTHON) scripts/install.py
	@touch $@

.venv/.dev: $(MANIFESTS)
	@$(PYTHON) scripts/install.py --group dev
	@touch $@ .venv/.run
