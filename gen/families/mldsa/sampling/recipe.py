"""Assembly for the sampling kernels."""

from gen.core.emit import source_file
from gen.families.mldsa.sampling import uniform
from gen.families.mldsa.sampling.contracts import SAMPLE_ENTRY


def outputs() -> dict[str, str]:
    entries = (uniform.sample_entry(kernel, k * n) for (k, n), kernel in SAMPLE_ENTRY.items())
    return {
        "asm/common/mldsa/mldsa_sample_entry.S": source_file(__name__, *entries),
        "asm/compact/mldsa/mldsa_sample_multiply.S": source_file(
            __name__, uniform.sample_multiply_24()
        ),
        "asm/fast/mldsa/mldsa_sample_multiply.S": source_file(__name__, uniform.sample_multiply()),
    }
