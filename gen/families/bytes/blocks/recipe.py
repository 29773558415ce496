"""Assembly for the block kernels. LDR and STR take any alignment; LDM and STM would not."""

from gen.core.cursors import cursor_loop, words
from gen.core.emit import Function, source_file
from gen.families.bytes.blocks.contracts import BLOCK, COPY, DISTANCE, REPLACE_IF_ZERO

_WORDS = BLOCK // 4


def outputs() -> dict[str, str]:
    return {
        "asm/common/bytes/bytes_blocks.S": source_file(
            __name__, _copy(), _distance(), _replace_if_zero()
        )
    }


def _copy() -> Function:
    f = Function.of(COPY)
    f.name_registers(out="r0", source="r1", end="r2")
    held = ("r3", "r4", "r5", "r6", "r7", "r8", "r12", "lr")
    source, out = words("source", _WORDS), words("out", _WORDS)
    f.push("r4-r8", "lr")
    with cursor_loop(f, "One block a pass.", "r2", source, out):
        for i, register in enumerate(held):
            f(f"ldr {register}, {source.at(4 * i)}")
        for i, register in enumerate(held):
            f(f"str {register}, {out.at(4 * i)}")
    f.pop("r4-r8", "pc")
    return f


def _distance() -> Function:
    f = Function.of(DISTANCE)
    f.name_registers(left="r0", right="r1", end="r2", total="r3")
    pairs = (("r4", "r5"), ("r6", "r7"), ("r8", "r9"), ("r12", "lr"))
    left, right = words("left", _WORDS), words("right", _WORDS)
    f.push("r4-r9", "lr")
    f("movs total, #0")
    with cursor_loop(f, "One block a pass.", "r2", left, right):
        for first in range(0, _WORDS, len(pairs)):
            for i, (x, y) in enumerate(pairs, first):
                f(f"ldr {x}, {left.at(4 * i)}")
                f(f"ldr {y}, {right.at(4 * i)}")
            for x, y in pairs:
                f(f"usada8 total, {x}, {y}, total")
    f("mov r0, total")
    f.pop("r4-r9", "pc")
    return f


def _replace_if_zero() -> Function:
    f = Function.of(REPLACE_IF_ZERO)
    f.name_registers(out="r0", source="r1", mask="r2", old="r3", new="r4", end="r12")
    out, source = words("out", 1), words("source", 1)
    f.push("r4", "lr")
    f("subs mask, #1")
    f("asrs mask, #31", "all ones if condition is 0")
    with cursor_loop(f, "One word a pass.", BLOCK, source, out):
        f(f"ldr old, {out.at(0)}")
        f(f"ldr new, {source.at(0)}")
        f("eors new, old")
        f("ands new, mask")
        f("eors old, new")
        f("str old, [out]")
    f.pop("r4", "pc")
    return f
