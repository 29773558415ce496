# Examples with firmware on one side of a serial line, and independent libraries on the other.
EXAMPLE_SOURCES := examples/handshake/device.c examples/handshake/line.c
EXAMPLE_FIRMWARE = $(FIRMWARE_DIR)/device.elf

.PHONY: example example-firmware
example-firmware: ## build the handshake example for PLATFORM
	@$(MAKE) -s firmware PROGRAM='$(EXAMPLE_SOURCES)'
	@echo 'Built $(EXAMPLE_FIRMWARE)'

example: host-tools example-firmware ## run a hybrid key exchange between QEMU and OpenSSL
	@$(PYTHON) -m examples.handshake.emulate $(PLATFORM) $(EXAMPLE_FIRMWARE)

PAIRING_SOURCES := examples/pairing/card.c examples/pairing/attempts.c examples/handshake/line.c
PAIRING_FIRMWARE = $(FIRMWARE_DIR)/card.elf

.PHONY: pairing pairing-firmware
pairing-firmware: ## build the pairing example's card for PLATFORM
	@$(MAKE) -s firmware PROGRAM='$(PAIRING_SOURCES)'
	@echo 'Built $(PAIRING_FIRMWARE)'

pairing: host-tools pairing-firmware ## pair a card under QEMU with a reader by PIN (experimental)
	@$(PYTHON) -m examples.pairing.emulate $(PLATFORM) $(PAIRING_FIRMWARE)
