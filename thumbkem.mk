# Include this from your own Makefile, then compile THUMBKEM_SOURCES with THUMBKEM_CPPFLAGS.
# Before you include it, you may set THUMBKEM_PROFILE and THUMBKEM_TUNE.
THUMBKEM_DIR := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
THUMBKEM_PROFILE ?= fast
THUMBKEM_TUNE ?= zero-wait

include $(THUMBKEM_DIR)/c/sources.mk
ifneq ($(words $(THUMBKEM_PROFILE) $(filter $(THUMBKEM_PROFILES),$(THUMBKEM_PROFILE))),2)
$(error unknown profile '$(THUMBKEM_PROFILE)'; valid profiles: $(THUMBKEM_PROFILES))
endif
ifneq ($(words $(THUMBKEM_TUNE) $(filter $(THUMBKEM_TUNINGS),$(THUMBKEM_TUNE))),2)
$(error unknown tuning '$(THUMBKEM_TUNE)'; valid tunings: $(THUMBKEM_TUNINGS))
endif

# $(call thumbkem_files,profile,parts)
thumbkem_files = $(foreach part,$(2),$(thumbkem_$(1)_$(part)))
thumbkem_chosen := $(addprefix $(THUMBKEM_DIR)/,$(call thumbkem_files,$(THUMBKEM_PROFILE),$(thumbkem_parts)))

THUMBKEM_C_SOURCES := $(filter %.c,$(thumbkem_chosen))
THUMBKEM_ASM_SOURCES := $(filter %.S,$(thumbkem_chosen))
THUMBKEM_SOURCES := $(THUMBKEM_C_SOURCES) $(THUMBKEM_ASM_SOURCES)
THUMBKEM_CPPFLAGS := -I$(THUMBKEM_DIR)/c/include \
	$(addprefix -D,$(thumbkem_macro_$(THUMBKEM_PROFILE)) $(thumbkem_macro_$(THUMBKEM_TUNE)))
