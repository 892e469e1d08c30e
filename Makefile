PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin

.PHONY: demo test export readme site

demo: .venv/.installed
	$(BIN)/objdisc demo

test: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check nbs tests setup.py
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest

# After editing a notebook: format it, write the package from it, and strip its volatile metadata.
export: .venv/.installed-dev
	$(BIN)/ruff format nbs tests
	$(BIN)/nbdev-export
	$(BIN)/nbdev-clean

# README.md is written from nbs/index.ipynb. It lies one folder higher, so its links gain "nbs/".
readme: .venv/.installed-dev
	@command -v quarto >/dev/null || { echo "make readme needs Quarto on PATH: https://quarto.org"; exit 1; }
	$(BIN)/nbdev-readme
	perl -pi -e 's{\]\((?:\./)?([\w/]+)\.(?:ipynb|html)\)}{](nbs/$$1.ipynb)}g' README.md

# The site is written to _docs/ from the notebooks' stored outputs. nbdev's own site would show only the signatures of
# exported code, so Quarto gets a copy in which nbdev's directives are put in its own terms.
site:
	@command -v quarto >/dev/null || { echo "make site needs Quarto on PATH: https://quarto.org"; exit 1; }
	rm -rf _proc _docs && cp -R nbs _proc
	perl -pi -e 's/"#\| export\\n"/""/; s/"#\| (hide|default_exp [\w.]+)/"#| include: false/' _proc/*.ipynb _proc/*/*.ipynb
	quarto render _proc --quiet
	mv _proc/_docs _docs && rm -rf _proc

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: settings.ini | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.installed-dev: settings.ini | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/.installed
