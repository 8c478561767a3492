# Each target installs what it needs into .venv. ARGS="..." passes options to the command.
# ARGS, FILES and BOTS go to the shell as they are, so quote a name with spaces: FILES="'my maze.txt'"

ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-warn-conflicts
SNAKE := $(BIN)/matrixdeck-snake

ON_PORT := $(if $(PORT),--port "$(PORT)")

.PHONY: help sim arena web check flash dev setup doctor backup restore uninstall
.PHONY: virtual-board test test-slow test-install bench soak screens pictures mip types archive lint format

# Their messages then name make's targets.
sim arena web check flash dev setup doctor backup restore uninstall virtual-board bench: export MATRIXDECK_THROUGH_MAKE := 1

help: ## List the targets
	@$(PYTHON) -c "import re; [print(f'make {t:14}{h}') for t, h in re.findall(r'(?m)^([\w-]+):.*## (.*)', open('Makefile').read())]"

sim: .venv/has-play ## Play in the simulator
	@$(SNAKE) sim $(ARGS)

arena: .venv/has-play ## Rank bots by playing them [BOTS=...]
	@$(SNAKE) arena $(or $(BOTS),examples/bots/greedy.py examples/bots/careful.py autopilot) $(ARGS)

check: .venv/has-play ## Check games, bots, levels, skins, deck.json files and scripts [FILES=...]
	@$(SNAKE) check $(or $(FILES),firmware/levels firmware/skins) $(ARGS)

web: .venv/has-play .venv/has-board ## Build the browser version and serve it on localhost
	@$(SNAKE) web $(ARGS)

flash: .venv/has-board ## Put the game on a board [PORT=...]
	@$(SNAKE) flash $(ON_PORT) $(ARGS)

dev: .venv/has-board ## Run the working copy on a board without flashing it [PORT=...]
	@$(SNAKE) dev $(ON_PORT) $(ARGS)

setup: .venv/has-board ## Find out how a board is wired, and write its deck.json [PORT=...]
	@$(SNAKE) setup $(ON_PORT) $(ARGS)

doctor: .venv/has-board ## Report on a board, with advice [PORT=...]
	@$(SNAKE) doctor $(ON_PORT) $(ARGS)

backup: .venv/has-board ## Copy your files from a board to the PC [PORT=...]
	@$(SNAKE) backup $(ON_PORT) $(ARGS)

restore: .venv/has-board ## Copy a backup to a board [FROM=...] [PORT=...]
	@$(SNAKE) restore $(if $(FROM),"$(FROM)") $(ON_PORT) $(ARGS)

virtual-board: .venv/has-dev ## Start a board without hardware, to try the targets above on
	@$(SNAKE) virtual-board $(ARGS)

uninstall: .venv/has-board ## Remove the game from a board, and put back your main.py [PORT=...]
	@$(SNAKE) uninstall $(ON_PORT) $(ARGS)

test: .venv/has-dev ## Run the tests
	@$(BIN)/python -m tools.toolchain
	$(BIN)/python -m pytest -n auto --dist worksteal $(or $(ARGS),-m "not slow")

test-slow: .venv/has-dev ## Run the long tests and the cases that `make test` leaves out
	@$(BIN)/python -m tools.toolchain
	$(BIN)/python -m pytest -n auto --dist worksteal -m slow $(ARGS)

test-install: .venv/has-dev .venv/has-install ## Install the package in clean venvs, and try it
	@$(BIN)/python -m tools.toolchain
	$(BIN)/python -m pytest -n 2 --dist loadgroup tests/install $(ARGS)

bench: .venv/has-dev ## Measure speed and memory, on the PC or on a board [PORT=...]
	@$(BIN)/python -m tools.toolchain
	@$(SNAKE) bench $(ON_PORT) $(ARGS)

soak: .venv/has-dev ## Play random input for 24 virtual hours, on a capped heap
	@$(BIN)/python -m tools.toolchain
	$(BIN)/python -m tests.soak $(ARGS)

screens: .venv/has-dev mip ## Record the screens that the tests compare against, and make mip
	$(BIN)/python -m pytest -q tests/firmware --record-screens

pictures: .venv/has-play ## Make the pictures in the docs
	$(BIN)/python -m tools.maintain.doc_pictures

mip: .venv/has-board ## List the firmware's files in package.json, for mip
	$(BIN)/python -m tools.maintain.mip_package

types: .venv/has-dev ## Make the types that a user's editor reads, from the firmware's
	$(BIN)/python -m tools.maintain.deck_types

archive: .venv/has-play ## Keep a release's firmware, for its recordings to play on [COMMIT=...]
	$(BIN)/python -m tools.maintain.release_archive $(COMMIT)

lint: .venv/has-dev .venv/has-stubs .venv/has-eslint ## Check style and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --config-file mypy-firmware.ini
	node lint/node_modules/eslint/bin/eslint.js --config lint/eslint.config.mjs --max-warnings 0

format: .venv/has-dev ## Format the code
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

.venv/has-command: pyproject.toml
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or newer is needed. Name one with: make PYTHON=python3.11 ...')"
	@echo "Setting up .venv"
	@$(PYTHON) -m venv .venv
	@$(PIP) --no-deps --editable .
	@echo ok > $@

.venv/has-stubs: requirements/stubs.txt .venv/has-command
	@$(PIP) --upgrade --target .venv/stubs -r $<
	@echo ok > $@

.venv/has-eslint: lint/package-lock.json .venv/has-command
	@npm ci --prefix lint --ignore-scripts --no-audit --no-fund --loglevel error
	@echo ok > $@

.venv/has-dev: requirements/play.txt requirements/board.txt

.venv/has-%: requirements/%.txt .venv/has-command
	@echo "Installing requirements/$*.txt"
	@$(PIP) -r requirements/$*.txt
	@echo ok > $@
