"""Assembly for the sampling kernels."""

from gen.core.emit import source_file
from gen.families.mldsa.sampling import bounded, uniform
from gen.families.mldsa.sampling.contracts import PACK_NIBBLES, REJECT_NIBBLES, SAMPLE_ENTRY


def outputs() -> dict[str, str]:
    entries = (uniform.sample_entry(kernel, k * n) for (k, n), kernel in SAMPLE_ENTRY.items())
    return {
        "asm/common/mldsa/mldsa_nibbles.S": source_file(
            __name__,
            *(bounded.reject_nibbles(kernel, eta) for eta, kernel in REJECT_NIBBLES.items()),
            bounded.keep_nibbles(),
            *(bounded.pack_nibbles(kernel, eta) for eta, kernel in PACK_NIBBLES.items()),
        ),
        "asm/common/mldsa/mldsa_sample_entry.S": source_file(__name__, *entries),
        "asm/compact/mldsa/mldsa_sample_multiply.S": source_file(
            __name__, uniform.sample_multiply_24()
        ),
        "asm/fast/mldsa/mldsa_sample_multiply.S": source_file(__name__, uniform.sample_multiply()),
    }
