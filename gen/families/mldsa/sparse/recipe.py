"""Assembly for the sparse product."""

from gen.core.emit import Function, source_file
from gen.families.mldsa.ring import N
from gen.families.mldsa.sparse.contracts import MULTIPLY_SPARSE

_SUMS = tuple(f"r{n}" for n in range(4, 12))
_TABLE_BYTES = 2 * (N + len(_SUMS))
_OUT, _FIRST, _MIDDLE, _LAST = (f"[sp, #{_TABLE_BYTES + 4 * slot}]" for slot in range(4))


def outputs() -> dict[str, str]:
    return {"asm/compact/mldsa/mldsa_sparse.S": source_file(__name__, _multiply())}


def _multiply() -> Function:
    f = Function.of(
        MULTIPLY_SPARSE,
        f"The term X^e adds p[n - e] to coefficient n, negated if bit 8 of n - e is set. A table "
        f"holds p as halfwords, and goes on with -p, so {len(_SUMS)} neighbours share one sign.",
    )
    f.push("r4-r11", "lr")
    f("adds r2, r1")
    f("adds r3, r1")
    f.push("r0-r3")
    f.reserve(_TABLE_BYTES)
    _fill_table(f)

    f.name_registers(term="r0", sign="r1", window="r2", pair="r3", n="r12", end="lr")
    f("mov n, #0")
    block = f.label("block")
    for total in _SUMS:
        f(f"movs {total}, #0")
    f(f"ldr term, {_FIRST}")
    f(f"ldr end, {_MIDDLE}")
    f(f"b {f.local('test')}")
    f(".p2align 2")
    _add_term(f, f.label("term"))
    f.comment("The negative terms follow, with 256 added to n.")
    f(f"ldr end, {_LAST}")
    f(f"eor n, n, #{N}")
    f(f"tst n, #{N}")
    f(f"bne {f.local('test')}")
    f(f"ldr window, {_OUT}")
    f("add window, window, n, lsl #2")
    f(f"stm window, {{{_SUMS[0]}-{_SUMS[-1]}}}")
    f(f"add n, n, #{len(_SUMS)}")
    f(f"cmp n, #{N}")
    f(f"bne {block}")
    f.release(_TABLE_BYTES + 16, wide=True)
    f.pop("r4-r11", "pc")
    return f


def _fill_table(f: Function) -> None:
    f("mov r1, sp")
    f(f"add r2, sp, #{2 * N}")
    top = f.label("copy")
    f("ldm r0!, {r4, r5}")
    f("pkhbt r4, r4, r5, lsl #16")
    f("stm r1!, {r4}")
    f("cmp r1, r2")
    f(f"bne {top}")
    f("movs r0, #0")
    f("ldm sp, {r4-r7}")
    for word in _SUMS[:4]:
        f(f"ssub16 {word}, r0, {word}")
    f("stm r1!, {r4-r7}")


def _add_term(f: Function, top: str) -> None:
    f("ldrb sign, [term], #1")
    f("sub sign, n, sign")
    f("uxtb window, sign")
    f("add window, sp, window, lsl #1")
    f("sbfx sign, sign, #8, #1")
    f("orr sign, sign, #1")
    for i in range(0, len(_SUMS), 2):
        if i < 6:
            f(f"ldr pair, [window, #{2 * i}]")
        if i == 4:
            f("ldr window, [window, #12]")
        source = "pair" if i < 6 else "window"
        for total, half in zip(_SUMS[i : i + 2], "bt", strict=True):
            f(f"smla{half}b {total}, {source}, sign, {total}")
    f.label("test")
    f("cmp term, end")
    f(f"bne {top}")
