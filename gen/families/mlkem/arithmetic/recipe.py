"""Assembly for the polynomial kernels, and the twiddles of their twins."""

import textwrap
from functools import reduce
from operator import or_

from gen.core import describe
from gen.core.body import SAVED
from gen.core.contracts import Kernel
from gen.core.emit import Function, Table, generated_notice, source_file
from gen.core.ranges import Range
from gen.families.mlkem.arithmetic import (
    compact_transforms,
    contracts,
    dot,
    fast_forward,
    fast_inverse,
    montgomery,
    pqm4,
    products,
    termwise,
)
from gen.families.mlkem.arithmetic.merge import Merge
from gen.families.mlkem.arithmetic.roots import LEGEND, WORDS, centred, inverse, zeta
from gen.families.mlkem.ring import Q

Parts = list[Function | Table]


def outputs() -> dict[str, str]:
    gammas = products.gamma_table("tkem_gammas", exported=True)
    files: dict[str, Parts] = {
        "common/mlkem/mlkem_basemul.S": [products.basemul(gammas), gammas],
        "common/mlkem/mlkem_termwise.S": [
            termwise.combine(Function.of(contracts.ADD), "uadd16"),
            termwise.combine(Function.of(contracts.SUB), "usub16"),
            termwise.reduce(Function.of(contracts.REDUCE), unroll=8),
        ],
        "compact/mlkem/mlkem_ntt.S": compact_transforms.forward(),
        "compact/mlkem/mlkem_invntt.S": compact_transforms.inverse(),
        "compact/mlkem/mlkem_basemul_acc.S": [products.basemul_acc(gammas), _from_montgomery()],
        "fast/mlkem/mlkem_ntt.S": _fast_forward(),
        "fast/mlkem/mlkem_invntt.S": _fast_inverse(),
        "fast/mlkem/mlkem_dot.S": [*map(dot.dot, contracts.DOT), dot.GAMMAS],
        **{f"pqm4/{name}": parts for name, parts in pqm4.files().items()},
    }
    assembly = {f"asm/{name}": source_file(__name__, *parts) for name, parts in files.items()}
    return {**assembly, "ref/mlkem/mlkem_zetas.c": _twin_zetas()}


def _before(kernel: Kernel) -> Range:
    return kernel.buffers[0].range_before(0)


def _check(kernel: Kernel, bounds: Range) -> None:
    bounds.within(kernel.buffers[0].range_after(0), kernel.symbol)


def _from_montgomery() -> Function:
    f = Function.of(contracts.FROM_MONTGOMERY)
    _check(contracts.FROM_MONTGOMERY, termwise.scale(f, inverse(2**16), unroll=4))
    return f


def _fast_forward() -> Parts:
    table = fast_forward.table("tkem_ntt_twiddles")
    public = Function.of(contracts.FAST_NTT, LEGEND)
    public.push(*SAVED)
    bounds = fast_forward.first_layers(public, _before(contracts.FAST_NTT))
    _check(contracts.FAST_NTT, fast_forward.later_layers(public, bounds, table, unbias=True))
    public.pop("r4-r11", "pc")

    rest = Function(
        "tkem_ntt_later_layers",
        [
            "Layers 3-7 of the private forward transforms, which branch here after layers 1-2.",
            *describe.convention(
                takes="r0 points one quarter into the polynomial, and lr holds the rounding"
                " constant. The stack holds r4-r11 and the return address.",
                gives="It restores r4-r11, and returns to the transform's caller.",
                clobbers="r0-r3, r12, lr and the flags.",
            ),
        ],
        exported=False,
    )
    kernels = {0: contracts.NTT_UNSIGNED, **contracts.NTT_NOISE}
    heads, reached = [], []
    for eta, kernel in kernels.items():
        heads.append(f := Function.of(kernel))
        f.push(*SAVED)
        reached.append(
            fast_forward.noise_layers(f, eta)
            if eta
            else fast_forward.first_layers(f, _before(kernel))
        )
        f(f"b.w {rest.symbol}")
    rest.inherit_frame(*SAVED)
    rest(f"movw r12, #{Q}", "q; a veneer on the way here may have changed r12")
    bounds = fast_forward.later_layers(rest, reduce(or_, reached), table, unbias=False)
    rest.pop("r4-r11", "pc")
    for kernel in kernels.values():
        _check(kernel, bounds)
    return [public, *heads, rest, table]


def _fast_inverse() -> Parts:
    twiddles = fast_inverse.twiddle_table("tkem_invntt_twiddles")
    parts: Parts = []
    for kernel, scale in ((contracts.FAST_INVNTT, 2**16), (contracts.INVNTT_DOT, 2**32)):
        merge = Merge(f"{kernel.symbol}_weights", centred(scale), unroll=2)
        f = Function.of(kernel, "A cyclic transform decimated in time, and then a twist.")
        f.push(*SAVED)
        _check(kernel, fast_inverse.layers(f, _before(kernel), twiddles, merge))
        f.pop("r4-r11", "pc")
        parts += [f, merge.table()]
    return [*parts, twiddles]


def _twin_zetas() -> str:
    values = ", ".join(str(montgomery.constant(zeta(node))) for node in range(WORDS))
    return (
        f"/* {generated_notice(__name__)} */\n#include <stdint.h>\n\n"
        "/* 17^BitRev7(i) * 2^16 mod q */\n"
        f"const int16_t tkem_ref_zetas[{WORDS}] = {{\n"
        f"{textwrap.fill(values, 100, initial_indent='    ', subsequent_indent='    ')}\n}};\n"
    )
