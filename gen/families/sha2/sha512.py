"""SHA-512 in two passes: the whole message schedule onto the stack, and then the rounds.

A 64-bit word is a pair of registers, and lies in memory with its high half first.
"""

from typing import NamedTuple

from gen.core.emit import Function, Table
from gen.families.sha2.contracts import SHA512_BLOCKS
from gen.families.sha2.definition import SHA512
from gen.families.sha2.frame import Frame, last_pass_mask

CONSTANTS = Table(
    "tkem_sha512_constants", ".word", SHA512.halves(SHA512.constants), "K of FIPS 180-4, 4.2.3."
)

# The frame holds a to d, then e to h, and then W. A new word replaces the oldest of its four.
_A_TO_D, _E_TO_H, _SCHEDULE = 0, 32, 64
_UNROLL = 4


class Pair(NamedTuple):
    high: str
    low: str

    def rotated_by_32(self) -> "Pair":
        return Pair(self.low, self.high)


_PAIRS = tuple(Pair(f"r{n}", f"r{n + 1}") for n in range(0, 12, 2))


def blocks() -> Function:
    f = Function.of(SHA512_BLOCKS)
    f.hot = True
    frame = Frame(f, _SCHEDULE + 8 * SHA512.rounds, SHA512.block_bytes)
    f.name_registers(words="r12", constants="lr")
    frame.start_block(data="constants")
    _load_block(f, data="constants")
    _schedule(f)

    f.comment("Copy the state into the frame.")
    f(f"ldr constants, {frame.state}")
    f("mov words, sp")
    for _ in range(2):
        f("ldm constants!, {r0-r7}")
        f("stm words!, {r0-r7}")
    _rounds(f)

    f.comment("Add the frame's words to the state, two a pass.")
    f(f"ldr constants, {frame.state}")
    f("mov words, sp")
    f(f"add r8, sp, #{_SCHEDULE}")
    top = f.label("add")
    f("ldm constants, {r0-r3}")
    f("ldm words!, {r4-r7}")
    _add(f, _PAIRS[0], _PAIRS[2])
    _add(f, _PAIRS[1], _PAIRS[3])
    f("stm constants!, {r0-r3}")
    f("cmp words, r8")
    f(f"bne {top}")
    frame.next_block(data="constants", left="r0")
    return f


def _load_block(f: Function, data: str) -> None:
    f.comment("W[0] to W[15], four a pass; LDR takes any alignment.")
    f(f"add words, sp, #{_SCHEDULE}")
    f(f"add r8, {data}, #{SHA512.block_bytes}")
    top = f.label("load")
    for n in range(8):
        f(f"ldr r{n}, [{data}, #{4 * n}]")
    for n in range(8):
        f(f"rev r{n}, r{n}")
    f(f"add {data}, #32")
    f("stm words!, {r0-r7}")
    f(f"cmp {data}, r8")
    f(f"bne {top}")


def _schedule(f: Function) -> None:
    """W[t] grows in the pair of W[t - 16], which arrived there as W[t - 15] one step earlier."""
    ring, spare = _PAIRS[:_UNROLL], _PAIRS[_UNROLL]
    f.comment("W[16] to W[79], four a pass. `words` points at W[t - 16].")
    f(f"add words, sp, #{_SCHEDULE}")
    f(f"add constants, sp, #{_SCHEDULE + 8 * (SHA512.rounds - 16)}", "the end")
    _load(f, ring[0], "words", 0, "W[0]")  # W[14] and W[15] are still in the last two
    f(".p2align 2")
    top = f.label("schedule")
    for t in range(_UNROLL):
        new, older, second_last, last = (ring[(t + n) % _UNROLL] for n in range(_UNROLL))
        _load(f, spare, "words", 8 * (t + 9), f"W[t{t - 7:+}]")
        f(f"str {last.high}, [words, #{8 * (t + 15)}]", "free after a load")
        _add(f, new, spare)
        _load(f, older, "words", 8 * (t + 1), f"W[t{t - 15:+}]")
        f(f"str {last.low}, [words, #{8 * (t + 15) + 4}]")
        _small_sigma(f, spare, 1, second_last)
        _add(f, new, spare, f"+ sigma1(W[t{t - 2:+}])")
        _small_sigma(f, spare, 0, older)
        _add(f, new, spare, f"+ sigma0(W[t{t - 15:+}]), which gives W[t{t:+}]")
    f(f"add words, #{8 * _UNROLL}")
    f("cmp words, constants")
    f(f"bne {top}")
    f(f"strd {ring[-1].high}, {ring[-1].low}, [words, #{8 * 15}]")


def _rounds(f: Function) -> None:
    a, total, x, e, b_xor_c, y = _PAIRS
    f.load_address("constants", CONSTANTS.symbol)
    for pair, offset, name in ((a, 0, "a"), (e, _E_TO_H, "e"), (b_xor_c, 8, "b"), (x, 16, "c")):
        _load(f, pair, "sp", offset, name)
    _each_half(f, "eor", b_xor_c, b_xor_c, x)
    f(".p2align 2")
    top = f.label("rounds")
    for t in range(_UNROLL):
        at = [8 * ((age - t) % _UNROLL) for age in range(_UNROLL)]  # of a, b, c, d; or e, f, g, h
        f.comment(f"Round t + {t}.")
        _load(f, total, "sp", _E_TO_H + at[3], "h")
        _load(f, x, "constants", 8 * t, "K")
        _load(f, y, "words", 8 * t, "W")
        f(f"str {e.high}, [sp, #{_E_TO_H + at[0]}]", "free after a load")
        _add(f, total, x)
        _add(f, total, y)
        _add_big_sigma(f, total, 1, e, x, y)
        _load(f, x, "sp", _E_TO_H + at[1], "f")
        _load(f, y, "sp", _E_TO_H + at[2], "g")
        f(f"str {e.low}, [sp, #{_E_TO_H + at[0] + 4}]")
        _each_half(f, "eor", x, x, y)
        _each_half(f, "and", x, x, e)
        _each_half(f, "eor", x, x, y)
        _add(f, total, x, "+ Ch(e, f, g), which gives T1")
        _load(f, e, "sp", _A_TO_D + at[3], "d")
        _load(f, x, "sp", _A_TO_D + at[1], "b")
        _store(f, a, _A_TO_D + at[0])
        _add(f, e, total, "the new e")
        _each_half(f, "eor", y, a, x)
        _each_half(f, "and", b_xor_c, b_xor_c, y)
        _each_half(f, "eor", x, x, b_xor_c)
        _add(f, total, x, "+ Maj(a, b, c)")
        _add_big_sigma(f, total, 0, a, x, b_xor_c)
        a, total, b_xor_c, y = total, a, y, b_xor_c
    f(f"ldr {x.low}, [constants], #{8 * _UNROLL}")
    f(f"add words, #{8 * _UNROLL}")
    mask = last_pass_mask([constant >> 32 for constant in SHA512.constants[::_UNROLL]])
    f(f"tst {x.low}, #{mask:#x}", "clear in the last pass's first K alone")
    f(f"bne {top}")
    _store(f, a, _A_TO_D)
    _store(f, e, _E_TO_H)


def _load(f: Function, pair: Pair, base: str, offset: int, name: str) -> None:
    f(f"ldr {pair.high}, [{base}, #{offset}]", name)
    f(f"ldr {pair.low}, [{base}, #{offset + 4}]")


def _store(f: Function, pair: Pair, offset: int) -> None:
    f(f"str {pair.high}, [sp, #{offset}]")
    f(f"str {pair.low}, [sp, #{offset + 4}]")


def _add(f: Function, total: Pair, x: Pair, comment: str = "") -> None:
    f(f"adds {total.low}, {total.low}, {x.low}")
    f(f"adcs {total.high}, {total.high}, {x.high}", comment)


def _each_half(f: Function, operation: str, result: Pair, x: Pair, y: Pair) -> None:
    """The flags are dead, and setting them admits a 16-bit encoding."""
    for operands in zip(result, x, y, strict=True):
        f(f"{operation}s {', '.join(operands)}")


def _xor_rotated(f: Function, result: Pair, x: Pair, y: Pair, count: int) -> None:
    """result = x ^ (y rotated right)"""
    y, count = (y.rotated_by_32(), count - 32) if count > 32 else (y, count)
    for target, plain, same, other in zip(result, x, y, y.rotated_by_32(), strict=True):
        f(f"eor {target}, {plain}, {same}, lsr #{count}")
        f(f"eor {target}, {target}, {other}, lsl #{32 - count}")


def _add_big_sigma(f: Function, total: Pair, which: int, x: Pair, inner: Pair, outer: Pair) -> None:
    """The rotations nest. The last has two parts that share no bit, so each is added by itself."""
    least, middle, most = SHA512.big_sigmas[which]
    _xor_rotated(f, inner, x, x, most - middle)
    _xor_rotated(f, outer, x, inner, middle - least)
    for part, shift in ((outer, f"lsr #{least}"), (outer.rotated_by_32(), f"lsl #{32 - least}")):
        f(f"adds {total.low}, {total.low}, {part.low}, {shift}")
        f(
            f"adc {total.high}, {total.high}, {part.high}, {shift}",
            f"+ part of Sigma{which}({'ae'[which]})",
        )


def _small_sigma(f: Function, result: Pair, which: int, x: Pair) -> None:
    *rotations, shift = SHA512.small_sigmas[which]
    f(f"lsrs {result.high}, {x.high}, #{shift}")
    f(f"lsrs {result.low}, {x.low}, #{shift}")
    f(f"eor {result.low}, {result.low}, {x.high}, lsl #{32 - shift}")
    for count in rotations:
        _xor_rotated(f, result, result, x, count)
