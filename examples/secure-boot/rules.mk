# The secure boot example: a bootloader, an application for it to start, and keys to sign with.
SIGNATURES := pair
KEYS :=

BOOT := examples/secure-boot
BOOT_MEMORY := $(BOOT)/memory.ld
# A bootloader that trusts trial keys never takes the place of one that trusts yours.
BOOT_DIR := $(FIRMWARE_DIR)/secure-boot-$(SIGNATURES)$(if $(KEYS),,-trial)
BOOT_KEYS := $(or $(KEYS),$(BOOT_DIR)/trial-keys)
BOOT_BOARD := $(patsubst %,$(FIRMWARE_DIR)/%.o,$(wildcard harness/firmware/*.[cS]) $(BOARD_SOURCES))
BOOT_PYTHON := PYTHONPATH=.:$(BOOT) $(PYTHON)
boot_objects = $(patsubst %,$(FIRMWARE_DIR)/$(BOOT)/%.c.o,$(1))

ifneq ($(filter secure-boot%,$(MAKECMDGOALS)),)
$(call thumbkem_require,signature,$(SIGNATURES),pair lms)
$(if $(filter-out mps2-an386,$(PLATFORM)),$(error the secure boot example has no port for $(PLATFORM)))
$(if $(and $(KEYS),$(filter secure-boot,$(MAKECMDGOALS))),$(error KEYS is for make secure-boot-firmware))
endif

.PHONY: secure-boot secure-boot-firmware secure-boot-figures
secure-boot: host-tools ## boot signed and damaged images under QEMU; SIGNATURES=pair or lms
	@$(MAKE) -s secure-boot-firmware
	@$(BOOT_PYTHON) $(BOOT)/emulate.py show $(BOOT_DIR)

secure-boot-firmware: $(BOOT_DIR)/bootloader.elf $(BOOT_DIR)/application.bin ## build its bootloader; KEYS=dir for your own
	@echo 'Built $^'

secure-boot-figures: host-tools ## measure its bootloaders, and rewrite the table on its page
	@$(BOOT_PYTHON) $(BOOT)/measure.py
	@$(MAKE) -s report

$(BOOT_DIR)/trial-keys/public_keys.h: | python-tools
	@mkdir -p $(BOOT_DIR)
	@$(BOOT_PYTHON) $(BOOT)/sign.py keygen $(SIGNATURES) $(@D)

# A copy, so that another folder of keys always leads to a new bootloader. It keeps only the ASCII,
# since the compiler cannot read the UTF-16 that Windows may have made of the file.
$(BOOT_DIR)/public_keys.h: $(if $(KEYS),,$(BOOT_KEYS)/public_keys.h) FORCE
	@text=$$(head -c 1048576 '$(BOOT_KEYS)/public_keys.h' | LC_ALL=C tr -cd '\t\r\n -~'); \
	case "$$text" in *'SIGNATURES=$(SIGNATURES)'*) ;; *) \
		echo 'error: $(BOOT_KEYS) has no public_keys.h for SIGNATURES=$(SIGNATURES)' >&2; exit 1; esac; \
	mkdir -p $(@D); printf '%s\n' "$$text" | cmp -s - $@ || printf '%s\n' "$$text" > $@

$(BOOT_DIR)/check.c.o: $(BOOT)/check_$(SIGNATURES).c $(BOOT_DIR)/public_keys.h $(BUILD)/settings
	$(Q)$(COMPILE) -I$(BOOT_DIR) $(LIST_HEADERS) -c $< -o $(PARTIAL) && $(PUBLISH_OBJECT)

$(BOOT_DIR)/bootloader.elf: $(call boot_objects,bootloader image port hand_over) $(BOOT_DIR)/check.c.o $(LIBRARY_OBJECTS)
$(BOOT_DIR)/application.elf: $(call boot_objects,application)
$(BOOT_DIR)/bootloader.elf $(BOOT_DIR)/application.elf: $(BOOT_DIR)/%.elf: $(BOOT_MEMORY) \
		$(BOOT)/%.ld ldscripts/sections.ld $(BOOT_BOARD)
	@mkdir -p $(@D)
	$(Q)$(TARGET_CC) $(TARGET_CFLAGS) -nostdlib -Wl,--gc-sections \
		$(addprefix -T ,$(filter %.ld,$^)) $(filter %.o,$^) -o $(PARTIAL) && $(PUBLISH)

$(BOOT_DIR)/application.bin: $(BOOT_DIR)/application.elf
	$(Q)$(CROSS)objcopy -O binary $< $(PARTIAL) && $(PUBLISH)
