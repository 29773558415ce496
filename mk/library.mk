# The library of one profile, and the image through which the emulator calls it.
FLOAT_ABIS := soft softfp hard
ifneq ($(words $(FLOAT_ABI) $(filter $(FLOAT_ABIS),$(FLOAT_ABI))),2)
$(error unknown FLOAT_ABI '$(FLOAT_ABI)'; valid ones: $(FLOAT_ABIS))
endif

TARGET_CC ?= $(CROSS)gcc
TARGET_AR ?= $(CROSS)ar
ARCH_FLAGS := -mcpu=cortex-m4 -mthumb -mfloat-abi=$(FLOAT_ABI) \
	$(if $(filter soft,$(FLOAT_ABI)),,-mfpu=fpv4-sp-d16)
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wmissing-prototypes
TARGET_CFLAGS := $(ARCH_FLAGS) -std=c99 $(OPT) -g -ffreestanding -ffunction-sections \
	-fdata-sections $(WARNINGS) $(EXTRA_CFLAGS)
COMPILE := $(TARGET_CC) $(TARGET_CFLAGS) $(THUMBKEM_CPPFLAGS)
Q := $(if $(V),,@)

objects = $(patsubst %,$(BUILD)/%.o,$(patsubst ./%,%,$(1)))
LIBRARY := $(BUILD)/libthumbkem.a
LIBRARY_OBJECTS := $(call objects,$(THUMBKEM_SOURCES))
TWIN_OBJECTS := $(call objects,$(filter-out c/% ref/public_names.c,$(call thumbkem_files,ref,$(thumbkem_parts))))

.PHONY: library libraries FORCE
library: $(LIBRARY) $(BUILD)/library.elf ## build PROFILE=fast, compact or ref

libraries: toolchain
	@for profile in $(THUMBKEM_PROFILES); do $(MAKE) -s library PROFILE=$$profile || exit; done

# Changes with the compiler, the flags or the set of sources, so that nothing stale is linked.
$(BUILD)/settings: FORCE | toolchain
	@mkdir -p $(@D)
	@{ $(TARGET_CC) --version; echo '$(COMPILE) $(LIBRARY_OBJECTS) $(TWIN_OBJECTS)'; } > $@.$$$$; \
		cmp -s $@.$$$$ $@ && rm $@.$$$$ || mv $@.$$$$ $@

$(BUILD)/%.o: % $(BUILD)/settings
	@mkdir -p $(@D)
	$(Q)$(COMPILE) -MMD -MP -c $< -o $@

# Archive members go by base name, so a fresh archive with `q` keeps those that share one.
$(LIBRARY): $(LIBRARY_OBJECTS)
	$(Q)rm -f $@ && $(TARGET_AR) qcs $@ $^

# No C library is linked, which holds the library to depending on nothing.
$(BUILD)/library.elf: $(sort $(LIBRARY_OBJECTS) $(TWIN_OBJECTS)) ldscripts/library.ld
	$(Q)$(TARGET_CC) $(TARGET_CFLAGS) -nostdlib -T ldscripts/library.ld $(filter %.o,$^) -o $@

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
