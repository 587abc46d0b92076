PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test lint

# For example: make serve ARGS=--lan
serve: .venv/has-product
	@exec $(BIN)/python manage.py serve $(ARGS)

test: .venv/has-test
	$(BIN)/pytest
	$(BIN)/pytest tests/browser

lint: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIN)/python manage.py makemigrations accounts games --check --dry-run --settings tests.settings

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Kitchen Table needs Python 3.11 or newer.")'
	$(PYTHON) -m venv .venv

.venv/has-product: requirements.txt | $(BIN)/pip
	@echo "Installing what Kitchen Table needs. This happens once."
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/has-%: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
