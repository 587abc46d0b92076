PYTHON_VERSION := $(shell cat .python-version)
PYTHON ?= python$(PYTHON_VERSION)
BIN := .venv/bin
PYTEST := $(BIN)/pytest --quiet --numprocesses 2 --dist loadfile
# These send every address through the middleware, which takes long and owes nothing to the database.
SAME_ON_EITHER := --ignore tests/hosting/test_access.py --ignore tests/hosting/test_repeats.py
IN_BROWSERS := tests/hosting/installed.py tests/browser

.PHONY: serve test test-slow lint compat messages screenshots

# For example: make serve ARGS=--lan
serve: .venv/has-product
	@exec $(BIN)/python manage.py serve $(ARGS)

test: .venv/has-test
	$(PYTEST) -m "not slow"

# Browsers, PostgreSQL, Redis, proxies and installs. Each part runs even if an earlier one fails.
# Three browsers share the machine, and races are played in real time, so a test that fails is run once more alone.
test-slow: .venv/has-dev
	@failed=0; set -x; \
	$(PYTEST) --numprocesses 3 -m slow || failed=1; \
	TEST_DATABASE=postgresql $(PYTEST) -m "not slow" --uses-database $(SAME_ON_EITHER) || failed=1; \
	$(PYTEST) --numprocesses 3 --no-loadscope-reorder --durations 10 $(IN_BROWSERS) \
		|| $(PYTEST) --numprocesses 0 --last-failed --last-failed-no-failures all $(IN_BROWSERS) || failed=1; \
	exit $$failed

# Needs GNU gettext.
messages: .venv/has-product
	$(BIN)/python manage.py makemessages --all --no-location --no-obsolete --no-wrap --ignore tests --ignore docs
	$(BIN)/python manage.py compilemessages --ignore .venv

screenshots: .venv/has-test
	$(BIN)/pytest tests/browser/screenshots.py

lint: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIN)/python manage.py makemigrations accounts config games --check --dry-run --settings tests.settings

# Checks the CSS and scripts against the oldest browsers that we support. Needs Node.js 26.
compat: tests/compat/node_modules
	node --test-reporter=spec tests/compat/check.test.js

tests/compat/node_modules: tests/compat/package-lock.json
	npm ci --prefix tests/compat --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

# A release that needs another Python starts the environment afresh.
$(BIN)/pip: .python-version
	@$(PYTHON) --version || { echo "Kitchen Table needs Python $(PYTHON_VERSION). Please install it."; exit 1; }
	$(PYTHON) -m venv --clear .venv

.venv/has-product: requirements.txt $(BIN)/pip
	@echo "Installing what Kitchen Table needs. This happens once."
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/has-%: requirements.txt pyproject.toml $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
