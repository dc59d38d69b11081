# Each target sets up .venv by itself. Extra options go in ARGS, as in `make demo ARGS=--dm`.
PYTHON ?= python3
BIN := .venv/bin
# There are more workers than cores, because the tests of the real process mostly wait. A worker
# takes a whole file, so that a bot which the file's tests share starts only once.
PARALLEL_TESTS := $(BIN)/pytest -n 4 --dist loadfile --no-loadscope-reorder

.PHONY: demo setup run check web activity test test-postgres test-web quick lint catalogues screenshots

demo: .venv/demo
	$(BIN)/wordcode demo $(ARGS)

setup run check web: .venv/run
	$(BIN)/wordcode $@ $(ARGS)

test: .venv/dev
	$(PARALLEL_TESTS) $(ARGS)

# This needs PostgreSQL's programs and PgBouncer. The tests start their own servers.
test-postgres: .venv/dev
	$(PARALLEL_TESTS) --postgres tests/postgres tests/storage tests/services tests/cogs \
		tests/release $(ARGS)

# This needs Node, Chromium on PATH and PostgreSQL's programs. Playing the page needs none of them.
test-web: .venv/dev activity
	npm run --silent lint
	$(BIN)/pytest -n 2 --browser tests/browser $(ARGS)

# This needs Node. It bundles Discord's SDK into a file that git ignores.
activity: node_modules/.package-lock.json
	npm run --silent activity

node_modules/.package-lock.json: package.json
	npm install --silent --no-audit --no-fund

# For use while editing. It tests the layers below the cogs, and one feature from end to end.
# Add the file of the feature that you are changing, as in `make quick ARGS=tests/cogs/test_daily.py`.
quick: .venv/dev
	$(BIN)/pytest -n 2 -m "not slow" tests/game tests/solver tests/storage tests/services \
		tests/chat tests/cogs/test_play.py $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

catalogues: .venv/dev
	$(BIN)/python -m tests.translation.catalogues $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run .venv/demo .venv/dev: .venv/%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
		--editable '.$(if $(filter run,$*),,[$*])'
	@touch $@

screenshots: .venv/dev
	$(BIN)/python -m docs.screenshots $(ARGS)
	$(BIN)/python -m docs.page_screenshots $(firstword $(ARGS))

