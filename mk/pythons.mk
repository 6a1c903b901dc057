# The Pythons that Debian does not have, from conda-forge. These goals need micromamba.
PYTHON_FOLDER ?= $(abspath $(BUILD))/pythons
KNOWN_PYTHONS := $(patsubst %,$(PYTHON_FOLDER)/%/bin/python,3.12 3.13 3.14)
UNKNOWN_PYTHONS := $(patsubst %,$(PYTHON_FOLDER)/%/bin/python,3.10 3.14t)

python_packages = $(if $(filter memray,$(1)),python=3.11 memray, \
    $(if $(filter %t,$(1)),python-freethreading=$(1:t=),python=$(1)))

$(PYTHON_FOLDER)/%/bin/python:
	micromamba create --quiet --yes --prefix $(PYTHON_FOLDER)/$* --override-channels \
	    --channel conda-forge $(call python_packages,$*)

.PHONY: test-pythons bench-python
test-pythons: $(KNOWN_PYTHONS) $(UNKNOWN_PYTHONS)
	$(call install_packages,test)
	@$(SUBMAKE) all
	@TEST_PYTHONS='$(KNOWN_PYTHONS)' TEST_UNKNOWN_PYTHONS='$(UNKNOWN_PYTHONS)' \
	    $(PYTEST) $(TEST_WORKERS) test/pythons $(shell find test -name 'test_python_*.py') $(TESTS)

bench-python: $(PYTHON_FOLDER)/memray/bin/python
	$(call install_packages,bench)
	@$(SUBMAKE) all
	@$(PYTHON) test/bench/python_speed.py --bin=$(BUILD)/bin /usr/bin/python3 $< $(BENCH)
