.PHONY: demo

$(BUILD)/demo/address_book: docs/demo/address_book.c
	@mkdir -p $(@D)
	$(CC) -O2 -g -fno-builtin -fno-optimize-sibling-calls $< -o $@

demo:
	$(call install_packages)
	@$(SUBMAKE) --silent all $(BUILD)/demo/address_book
	$(BUILD)/bin/memleak-run --quiet -o $(BUILD)/demo/leaks.db $(BUILD)/demo/address_book
	$(BUILD)/bin/memleak-report $(BUILD)/demo/leaks.db
