# The handshake example: firmware on one side of a serial line, OpenSSL on the other.
EXAMPLE_SOURCES := examples/handshake/device.c examples/handshake/line.c
EXAMPLE_FIRMWARE = $(FIRMWARE_DIR)/device.elf

.PHONY: example example-firmware
example-firmware: ## build the handshake example for PLATFORM
	@$(MAKE) -s firmware PROGRAM='$(EXAMPLE_SOURCES)'
	@echo 'Built $(EXAMPLE_FIRMWARE)'

example: host-tools example-firmware ## run a hybrid key exchange between QEMU and OpenSSL
	@$(PYTHON) -m examples.handshake.emulate $(PLATFORM) $(EXAMPLE_FIRMWARE)
