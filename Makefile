PYTHON ?= python3
# More than a small machine has cores, as the tests of the real process mostly wait.
TEST_WORKERS ?= 4
BIN := .venv/bin
TEMPLATE := bot/locales/messages.pot
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run play install test lint bench template messages

run: install
	$(BIN)/blackjack-bot run

play: install
	@$(BIN)/blackjack-bot play

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/pytest -q --numprocesses $(TEST_WORKERS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Sorted, and without source locations, so that moving code changes no catalogue.
template: .venv/installed-dev
	$(BIN)/pybabel -q extract --no-default-keywords -k say -k say_as:1c,2 -k plural:1,2 -k later \
		--add-comments=Translators: --no-location --sort-output --omit-header -o $(TEMPLATE) bot cogs

messages: template
	$(BIN)/pybabel -q update --previous --ignore-pot-creation-date --no-wrap -i $(TEMPLATE) -d bot/locales

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed

# A virtual environment has its own path written into it, so one that has moved with the clone is made again.
ifneq ($(shell cd .venv 2>/dev/null && ! grep -qsF " $$(pwd -P)" pyvenv.cfg && echo moved),)
.PHONY: $(BIN)/pip .venv/installed .venv/installed-dev
endif

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv --clear .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv; this takes a minute the first time."
	@$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv, with the test tools."
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed
