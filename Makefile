# `make help` lists the targets. Each topic has its rules in mk/.
PROFILE ?= fast
TUNE ?= zero-wait
BUILD ?= build/$(PROFILE)$(addprefix -,$(filter-out zero-wait,$(TUNE)))
FLOAT_ABI ?= soft
OPT ?= -O2
CROSS ?= arm-none-eabi-

THUMBKEM_PROFILE := $(PROFILE)
THUMBKEM_TUNE := $(TUNE)
include thumbkem.mk

.DEFAULT_GOAL := library
.DELETE_ON_ERROR:
MAKEFLAGS += --no-print-directory

include mk/setup.mk mk/library.mk
include $(filter-out mk/setup.mk mk/library.mk,$(sort $(wildcard mk/*.mk)))

.PHONY: help clean
help: ## list the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## \(.*\)/\1|\2/p' $(MAKEFILE_LIST) | sort | \
		awk -F'|' '{ printf "  make %-20s %s\n", $$1, $$2 }'

clean: ## delete build/
	rm -rf build
