# `make run` and `make test` each do all of their own set-up.
BIN := .venv/bin

.PHONY: run test test-long test-live lint

run: .venv/.requirements
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/.requirements-dev
	$(BIN)/python manage.py prepare --settings astroagent.tests.settings
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile -m "not long" $(ARGS)

test-long: .venv/.requirements-dev
	$(BIN)/python manage.py prepare --settings astroagent.tests.settings
	$(BIN)/python -m pytest --numprocesses 2 -m long $(ARGS)

# Needs ollama and llama-server on the PATH.
test-live: .venv/.requirements-dev
	$(BIN)/python manage.py prepare --settings astroagent.tests.settings
	$(BIN)/python -m pytest chat/tests/live/servers.py $(ARGS)

lint: .venv/.requirements-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings astroagent.tests.settings

.venv/.requirements: requirements.txt
	sh scripts/install.sh requirements.txt
	@touch $@

.venv/.requirements-dev: requirements.txt requirements-dev.txt
	sh scripts/install.sh requirements-dev.txt
	@touch $@ .venv/.requirements
