# The arithmetic proofs, which docs/verification.md explains.
.PHONY: prove

prove: host-tools ## prove that the kernels and their callers keep the contracts for every input
	@$(PYTHON) -m harness.prove --tune all
