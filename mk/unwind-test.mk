# The unwinder alone, as libmi.so contains it, for the programs in test/unwind/.
$(BUILD)/test/unwind.a: $(call objects,preload,$(call sources,unwind))
	@mkdir -p $(@D)
	rm -f $@ && $(AR) qcs $@ $^

test-programs: $(BUILD)/test/unwind.a
