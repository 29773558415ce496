"""Assembly for the LMS kernels."""

from gen.core.emit import ForTunings, source_file
from gen.families.lms.chain import LmsChain
from gen.families.lms.contracts import KERNELS, UNROLLED_CHAIN


def outputs() -> dict[str, str]:
    parts = (
        ForTunings(kernel.tunings, LmsChain(kernel, is_unrolled=kernel is UNROLLED_CHAIN).write())
        for kernel in KERNELS
    )
    return {"asm/fast/lms/lms_sha256_chain.S": source_file(__name__, *parts)}
