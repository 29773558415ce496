# The proofs, and the checks of constant time, memory use and wiping under several compilers.
.PHONY: verify verify-tools soak list-objects

VECTOR_OPTION = $(if $(VECTORS),--vectors '$(VECTORS)')

verify-tools: host-tools
	@$(REQUIRE) clang:clang ld.lld:lld qemu-armeb:qemu-user \
		riscv64-unknown-elf-gcc:gcc-riscv64-unknown-elf

verify: verify-tools ## prove and check the machine code; VECTORS=dir adds test vectors
	@status=0; $(MAKE) prove || status=1; \
		$(PYTHON) -m harness.verify.veneers || status=1; \
		$(PYTHON) -m harness.verify $(VECTOR_OPTION) && exit $$status

soak: verify-tools ## the long runs: accumulated hashes, slow calls, random mutants and further builds
	@$(REQUIRE) patchelf:patchelf
	@$(MAKE) -s libraries
	@$(PYTHON) -m harness.verify.soak
	@$(PYTHON) -m harness.verify --further $(VECTOR_OPTION)
	@$(MAKE) -s integration-test STACK=rust SOAK=1

CHECKED_OBJECTS := $(LIBRARY_OBJECTS) $(call objects,$(wildcard harness/schemes/stand_ins/*.c))

# What the tracker runs. The harness lists the public calls in tracked.calls, since link-time
# optimization would drop those that nothing asks for. RUNTIME is the compiler's library, for the
# cores that need it.
$(BUILD)/tracked.elf: $(CHECKED_OBJECTS) $(call objects,harness/verify/player/scripted_rng.c) FORCE
	$(Q)$(TARGET_CC) $(TARGET_CFLAGS) -nostdlib -T ldscripts/library.ld -Wl,-e,scripted_rng \
		@$(@:.elf=.calls) $(filter %.o,$^) $(RUNTIME) -o $@.partial$$$$ && mv $@.partial$$$$ $@

list-objects: library $(CHECKED_OBJECTS)
	@echo $(CHECKED_OBJECTS)
