# Deletes what the build wrote.
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

# A BUILD that is given may hold other files too, so only ours go.
OUR_FILES := settings lock libthumbkem.a library.elf tracked.elf tracked.calls *.partial[0-9]* \
	dist/thumbkem dist/thumbkem.tar.gz dist/pqm4 $(PLATFORMS)
OBJECT_FOLDERS := asm c ref harness

.PHONY: clean
clean: ## delete build/, or what was built in BUILD
ifeq ($(GIVEN_BUILD),)
	rm -rf build
else
	rm -rf $(addprefix $(BUILD)/,$(OUR_FILES))
	@for folder in $(addprefix $(BUILD)/,$(OBJECT_FOLDERS) dist); do [ ! -d $$folder ] || \
		find $$folder \( -name '*.[cS].[od]' -o -name '*.partial[0-9]*' -o -type d -empty \) \
		-delete || exit; done
	@[ ! -d $(BUILD) ] || [ -n "$$(ls -A $(BUILD))" ] || [ -L $(BUILD) ] || rmdir $(BUILD)
endif
