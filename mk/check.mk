# Everything for one scheme, and the filter that the checks share.
.PHONY: check known-scheme lint-scheme

SCHEMES := $(filter-out common,$(thumbkem_parts))
SCHEME_OPTION = $(addprefix --scheme ,$(SCHEME))
SCHEME_GATES := gen-check lint-scheme size-check depths-check test verify bench-check

known-scheme:
	@$(if $(filter-out $(SCHEMES),$(SCHEME)),$(error unknown SCHEME '$(SCHEME)'; valid schemes: $(SCHEMES)))

check: known-scheme ## run every check of SCHEME=name, from generation to its figures
	@$(if $(filter 1,$(words $(SCHEME))),,$(error give one SCHEME; valid schemes: $(SCHEMES)))
	@failed=; for gate in $(SCHEME_GATES); do \
		echo "==== make $$gate"; $(MAKE) $$gate || failed="$$failed $$gate"; done; \
	[ -z "$$failed" ] || { echo "$(SCHEME) failed:$$failed" >&2; exit 1; }; \
	echo "$(SCHEME) passed every check"

# The quick part of `make lint`.
lint-scheme: known-scheme lint-tools
	@$(VENV)/bin/ruff check --quiet .
	@$(VENV)/bin/ruff format --quiet --check .
	@$(VENV)/bin/clang-format --dry-run --Werror $(C_FILES)
	@$(CPPCHECK) $(THUMBKEM_CPPFLAGS) $(filter %.c,$(call thumbkem_files,$(PROFILE),$(SCHEME)))
