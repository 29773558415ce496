"""Assembly for the SHA-256 chains."""

from gen.core.emit import ForTunings, source_file
from gen.families.slhdsa.sha2.chain import WotsChain
from gen.families.slhdsa.sha2.contracts import COMPACT, TUNED, UNROLLED


def outputs() -> dict[str, str]:
    fast = (
        ForTunings(kernel.tunings, WotsChain(kernel, n, is_unrolled=kernels is UNROLLED).write())
        for kernels in (UNROLLED, TUNED)
        for n, kernel in kernels.items()
    )
    compact = (WotsChain(kernel, n, is_unrolled=False).write() for n, kernel in COMPACT.items())
    return {
        "asm/fast/slhdsa/slhdsa_sha2_chain.S": source_file(__name__, *fast),
        "asm/compact/slhdsa/slhdsa_sha2_chain.S": source_file(__name__, *compact),
    }
