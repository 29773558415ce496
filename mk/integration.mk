# Ways into other builds. Only the pqm4 targets need Python, as pqm4 itself does.
PREFIX ?= build/install
DIST := build/dist
PUBLIC_HEADERS := c/include/thumbkem.h $(wildcard c/include/thumbkem_*.h)
# The parts of c/sources.mk that an amalgamation holds.
PARTS := $(thumbkem_parts)
PART_SOURCES = $(call thumbkem_files,$(PROFILE),$(PARTS))

.PHONY: install dist amalgamation amalgamations pqm4-export pqm4-kernels pqm4-undo

install: $(LIBRARY) ## write include/, lib/libthumbkem.a and a CMake package under PREFIX
	$(Q)root='$(DESTDIR)$(PREFIX)'; case $$root in '~/'*) root=$$HOME/$${root#??};; esac; \
	package="$$root/share/thumbkem"; \
	mkdir -p "$$root/include" "$$root/lib/cmake/thumbkem" "$$package/integration/cmake" && \
	cp $(PUBLIC_HEADERS) "$$root/include" && cp $(LIBRARY) "$$root/lib" && \
	rm -rf "$$package/asm" "$$package/c" "$$package/ref" && cp -R asm c ref "$$package" && \
	cp integration/cmake/target.cmake "$$package/integration/cmake" && \
	sed 's/@THUMBKEM_PROFILE@/$(PROFILE)/' integration/cmake/thumbkemConfig.cmake.in \
		> "$$root/lib/cmake/thumbkem/thumbkemConfig.cmake" && \
	echo "Installed the $(PROFILE) profile (FLOAT_ABI=$(FLOAT_ABI)) in $$root"

# $(call amalgamate,output,preamble,headers to leave out,sources)
amalgamate = { echo '/* thumbkem, $(PROFILE) profile. SPDX-License-Identifier: Apache-2.0 OR MIT */'; \
	printf '$(2)\n'; awk -v skipped='$(filter-out $(PROFILE),$(THUMBKEM_PROFILES))' -v known='$(3)' \
	-f integration/amalgamate.awk $(4); } > $(DIST)/thumbkem/$(PROFILE)/$(1)
# clang takes a header's unused inline function for a fault once it is in the main file.
C_PREAMBLE := \#include "thumbkem.h"\n\#define $(thumbkem_macro_$(PROFILE)) 1\n\#pragma GCC diagnostic ignored "-Wunused-function"

amalgamation:
	@rm -rf $(DIST)/thumbkem/$(PROFILE) && mkdir -p $(DIST)/thumbkem/$(PROFILE)
	@$(call amalgamate,thumbkem.h,,,$(PUBLIC_HEADERS))
	@$(call amalgamate,thumbkem.c,$(C_PREAMBLE),$(PUBLIC_HEADERS),$(filter %.c,$(PART_SOURCES)))
	@$(if $(THUMBKEM_ASM_SOURCES),$(call amalgamate,thumbkem_asm.S,,,$(filter %.S,$(PART_SOURCES))))

amalgamations:
	@for profile in $(THUMBKEM_PROFILES); do $(MAKE) -s amalgamation PROFILE=$$profile || exit; done

dist: amalgamations ## one header, one C file and one assembly file for each profile, as a tarball
	@cp LICENSE-APACHE LICENSE-MIT $(DIST)/thumbkem
	@cp integration/dist-readme.txt $(DIST)/thumbkem/README.txt
	@tar -czf $(DIST)/partial.tar.gz -C $(DIST) thumbkem
	@mv $(DIST)/partial.tar.gz $(DIST)/thumbkem.tar.gz
	@echo "Wrote $(DIST)/thumbkem.tar.gz"

pqm4-export: ## add thumbkem's ML-KEM implementations to the pqm4 in PQM4_DIR
	@$(MAKE) -s amalgamations DIST=$(DIST)/pqm4 PARTS='$(thumbkem_needs_mlkem)'
	@python3 -m integration.pqm4 export '$(PQM4_DIR)' --amalgamations $(DIST)/pqm4/thumbkem

pqm4-kernels: ## replace pqm4's Keccak and ML-KEM arithmetic files in PQM4_DIR
	@python3 -m integration.pqm4 kernels '$(PQM4_DIR)'

pqm4-undo: ## undo both in PQM4_DIR
	@python3 -m integration.pqm4 undo '$(PQM4_DIR)'
