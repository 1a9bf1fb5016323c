# Needs only make and python3. uv is installed into .tools/ and finds or fetches Python 3.12.
UV := .tools/bin/uv
BIN := .venv/bin
# Libraries are compiled to bytecode at set-up, so that the first run does not wait for that.
export UV_COMPILE_BYTECODE ?= 1

.PHONY: setup demo test lint pytest jspsych bench reference constraints lowest

# On Linux with no GPU, this takes PyTorch's CPU build. `make setup GPU=yes` takes the other.
setup: .venv/.installed

demo: setup
	$(BIN)/python examples/demo.py

test: lint pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

# The survey's tests serve this copy of jsPsych in the place of the CDN's. It needs npm.
jspsych: .jspsych/.installed

.jspsych/.installed: src/tomsim/study/survey/packages.txt
	npm install --silent --ignore-scripts --no-audit --no-fund --no-package-lock --no-save \
		--prefix .jspsych $$(cat $<)
	touch $@

# `make bench ONLY="server start"` measures only those.
bench: setup
	$(UV) pip install --quiet --python $(BIN)/python --constraint constraints.txt --editable '.[bench]'
	$(BIN)/python -m benchmarks.speed $(ONLY)

# Writes docs/options.md from the options' declarations.
reference: setup
	$(BIN)/python scripts/options_page.py

# Pins the newest versions that pyproject.toml allows, for every platform.
constraints: $(UV)
	$(UV) pip compile --quiet --universal --extra dev --extra bench --extra standoff \
		--no-header --no-annotate pyproject.toml --output-file constraints.txt

# Installs the lowest versions that pyproject.toml allows into .lowest/, and tries them.
lowest: $(UV)
	$(UV) venv --quiet --clear --python 3.12 .lowest
	$(UV) pip install --quiet --python .lowest/bin/python --resolution lowest-direct \
		--editable '.[cluster,standoff]'
	$(UV) pip install --quiet --python .lowest/bin/python gguf hypothesis playwright pytest statsmodels
	.lowest/bin/tomsim --help > /dev/null
	.lowest/bin/tomsim check
	.lowest/bin/tomsim run --model hf/google/flan-t5-small --limit 1 --no-reuse --out .lowest/run
	OMP_NUM_THREADS=1 .lowest/bin/pytest -q -m "not real_model" $(ONLY)

$(UV):
	python3 -m venv .tools && .tools/bin/python -m pip install --quiet uv \
		|| { rm -rf .tools; python3 -m pip install --quiet --target .tools uv; }

.venv/.installed: pyproject.toml constraints.txt | $(UV)
	@sh scripts/check_mac.sh
	test -x $(BIN)/python || $(UV) venv --quiet --seed .venv
	@sh scripts/install_torch.sh $(UV) $(BIN)/python
	$(UV) pip install --quiet --python $(BIN)/python --constraint constraints.txt --editable '.[dev,standoff]'
	$(BIN)/python -m compileall -q src
	touch $@
