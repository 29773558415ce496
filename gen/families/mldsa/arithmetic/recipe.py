"""Assembly for the transforms and products, and the table of their twins."""

import textwrap

from gen.core.emit import generated_notice, source_file
from gen.families.mldsa.arithmetic import forward, hiding, inverse, packed, products, twiddles
from gen.families.mldsa.arithmetic.contracts import INVNTT, MATRIX_PRODUCT, NTT
from gen.families.mldsa.arithmetic.modular import montgomery_constant
from gen.families.mldsa.arithmetic.roots import zeta
from gen.families.mldsa.ring import N

_UNROLL = {"compact": 1, "fast": 4}  # groups in a loop's body


def outputs() -> dict[str, str]:
    matrix_products = (products.matrix_product(k, *shape) for shape, k in MATRIX_PRODUCT.items())
    return {
        **{
            f"asm/{profile}/mldsa/mldsa_transforms.S": source_file(
                __name__, forward.ntt(NTT[profile], unroll), inverse.invntt(INVNTT[profile], unroll)
            )
            for profile, unroll in _UNROLL.items()
        },
        "asm/common/mldsa/mldsa_twiddles.S": source_file(
            __name__, twiddles.FORWARD, twiddles.INNERMOST, twiddles.INVERSE
        ),
        "asm/common/mldsa/mldsa_products.S": source_file(
            __name__, products.multiply(), *matrix_products
        ),
        "asm/fast/mldsa/mldsa_hiding.S": source_file(
            __name__, hiding.hide(), hiding.multiply_hidden(_UNROLL["fast"])
        ),
        "asm/compact/mldsa/mldsa_packed.S": source_file(__name__, *packed.functions()),
        "ref/mldsa/mldsa_zetas.c": _twin_zetas(),
    }


def _twin_zetas() -> str:
    values = ", ".join(str(montgomery_constant(zeta(node))) for node in range(N))
    return (
        f"/* {generated_notice(__name__)} */\n#include <stdint.h>\n\n"
        "/* 1753^BitRev8(i) * 2^32 mod q */\n"
        f"const int32_t tkem_ref_mldsa_zetas[{N}] = {{\n"
        f"{textwrap.fill(values, 100, initial_indent='    ', subsequent_indent='    ')}\n}};\n"
    )
