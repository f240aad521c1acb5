# Each target is a task in tasks.py, so `python3 tasks.py demo` does what `make demo` does.
PYTHON ?= python3
TASKS := help demo test install extension lint end-to-end

.PHONY: $(TASKS)
$(TASKS):
	@$(PYTHON) tasks.py $@
