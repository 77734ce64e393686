PYTHON ?= python3
BIN := .venv/bin
WEB := src/lessonkit_web
NODE_MODULES := $(WEB)/node_modules/.package-lock.json
export NO_MKDOCS_2_WARNING := 1
# Or each of the hundreds of processes that a build and the tests start compiles all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: site serve zip scorm test ready test-slow lint lint-python lint-web browsers bench lock clean tools

site: .venv/site.done
	$(BIN)/mkdocs build --strict
	@echo "Open $(CURDIR)/site/index.html"

serve: .venv/site.done
	$(BIN)/mkdocs serve --livereload

zip: site
	mkdir -p dist
	cp site/*.zip dist/
	@echo "Hand out $(CURDIR)/dist/$$(cd site && ls *.zip)"

scorm: site
	$(BIN)/python -m lessonkit_build.site.scorm site dist

ENGINES ?= chromium firefox
PYTEST := OPENBLAS_NUM_THREADS=1 BUILT_SITE=site $(BIN)/pytest --numprocesses auto --dist worksteal

test: ready
	ENGINES="$(ENGINES)" $(PYTEST) -m "not slow"

# All that the tests need, side by side. The site waits, since only one pip may run at a time.
ready:
	$(MAKE) --jobs --no-print-directory .venv/test.done lint-web browsers
	$(MAKE) --jobs --no-print-directory lint-python site

# The install routes, a second build from nothing, the longest demos to their end, and WebKit.
test-slow: ready
	bash tools/get_browsers.sh webkit
	$(PYTEST) -m slow
	ENGINES=webkit $(PYTEST) tests/browser/test_engines.py

lint: lint-python lint-web

lint-python: .venv/test.done
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: $(NODE_MODULES)
	cd $(WEB) && npx biome ci --error-on-warnings && npx tsc && npx tsc -p tsconfig.service.json

browsers:
	bash tools/get_browsers.sh $(ENGINES)

bench: .venv/bench.done browsers
	$(MAKE) site
	$(BIN)/python -m tests.benchmarks.lesson
	$(BIN)/python -m tests.benchmarks.solvers

# Needs uv. Each lock holds the one before it, at the same versions.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes \
	--no-header --no-annotate pyproject.toml --extra site --group build

lock:
	$(LOCK) --group test --group bench -o requirements/bench.txt
	$(LOCK) --group test -c requirements/bench.txt -o requirements/test.txt
	$(LOCK) -c requirements/bench.txt -o requirements/site.txt

clean:
	rm -rf site dist .cache

tools:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed.")'
	@PYTHONPATH=src $(PYTHON) -B -m lessonkit_build.toolchain

$(BIN)/python: | tools
	$(PYTHON) -m venv .venv

# Python compiles the few modules that are used as it meets them. Every lock holds the site's.
.venv/%.done: requirements/%.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --no-deps --require-hashes --requirement $<
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@ .venv/site.done

$(NODE_MODULES): $(WEB)/package-lock.json | tools
	cd $(WEB) && npm ci --ignore-scripts --no-audit --no-fund
