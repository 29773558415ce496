# The depths to which each call probes and wipes its stack.
.PHONY: depths depths-check

depths: known-scheme verify-tools ## measure every call's frames into c/common/depths.h; SCHEME=name narrows it
	@$(PYTHON) -m harness.depths $(SCHEME_OPTION)

depths-check: known-scheme verify-tools ## fail if the frames under the default flags differ from that header's
	@$(PYTHON) -m harness.depths --check $(SCHEME_OPTION)
