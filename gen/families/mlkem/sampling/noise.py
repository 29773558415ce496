"""Noise straight from the even and odd words, with no de-interleaving.

Counting a negative bit b as 1 - b keeps every sum in its own small field, with a known bias.
"""

from collections.abc import Sequence

from gen.core.contracts import Kernel
from gen.core.cursors import Cursor, cursor_loop, words
from gen.core.emit import Function
from gen.families.mlkem.sampling.contracts import NOISE_2_ADD, N

_ETA_2_NOTE = "Coefficient i of a lane is even[2i] + odd[2i] - even[2i + 1] - odd[2i + 1]."
_ETA_3_NOTE = (
    "With j = 3i, coefficient i is even[j] + odd[j] + even[j + 1] - odd[j + 1] - even[j + 2]"
    " - odd[j + 2]."
)


def shifted(register: str, kind: str, bits: int) -> str:
    return f"{register}, {kind} #{bits}" if bits else register


def _start_eta_2(f: Function) -> None:
    f.name_registers(poly="r0", lanes="r1", end="r2", plus="r3", minus="r4", pair="r5")
    f.name_registers(fives="r12", threes="lr")


def _load_eta_2_masks(f: Function) -> None:
    f("mov fives, #0x55555555")
    f("mov threes, #0x33333333")


def _nibbles(f: Function, even: str, odd: str) -> None:
    """Turns a lane into 16 nibbles of noise + 2: coefficients 0-7 in `even`, 8-15 in `odd`.

    Nibble i of the bottom half is coefficient 2i, and of the top half 2i + 1.
    """
    f(f"and plus, fives, {even}")
    f(f"and pair, fives, {odd}")
    f("add.w plus, plus, pair", "2-bit sums of the bits that count up")
    f(f"bic minus, fives, {even}, lsr #1")
    f(f"bic pair, fives, {odd}, lsr #1")
    f("add.w minus, minus, pair", "2 minus the bits that count down")
    f(f"and {even}, threes, plus")
    f("and pair, threes, minus")
    f(f"add.w pair, pair, {even}", "even coefficients")
    f("and plus, threes, plus, lsr #2")
    f("and minus, threes, minus, lsr #2")
    f("add.w plus, plus, minus", "odd coefficients")
    f(f"pkhbt {even}, pair, plus, lsl #16")
    f(f"pkhtb {odd}, plus, pair, asr #16")


def _store_pair(f: Function, fields: str, poly: Cursor, index: int, bias: str) -> None:
    f(f"and pair, mask, {fields}")
    if bias:
        f(f"ssub16 pair, pair, {bias}")
    f(f"str pair, {poly.at(4 * index)}")


def eta_2(kernel: Kernel, signed: bool, lanes_a_pass: int) -> Function:
    f = Function.of(kernel, _ETA_2_NOTE)
    _start_eta_2(f)
    f.name_registers(mask="r6", **({"bias": "r7"} if signed else {}))
    held = [f"r{7 + signed + i}" for i in range(2 * lanes_a_pass)]
    poly, lanes = words("poly", 8 * lanes_a_pass), words("lanes", len(held))
    f.push(f"r4-{held[-1]}", "lr")
    _load_eta_2_masks(f)
    f("mov mask, #0x000f000f")
    if signed:
        f("mov bias, #0x00020002")
    with cursor_loop(f, f"{16 * lanes_a_pass} coefficients a pass.", 2 * N, poly, lanes):
        for i, word in enumerate(held):
            f(f"ldr.w {word}, {lanes.at(4 * i)}")
        for lane in range(lanes_a_pass):
            halves = held[2 * lane : 2 * lane + 2]
            _nibbles(f, *halves)
            for i in range(8):
                fields = shifted(halves[i // 4], "lsr", 4 * (i % 4))
                _store_pair(f, fields, poly, 8 * lane + i, "bias" * signed)
    f.pop(f"r4-{held[-1]}", "pc")
    return f


def eta_2_add() -> Function:
    f = Function.of(NOISE_2_ADD, _ETA_2_NOTE)
    _start_eta_2(f)
    f.name_registers(summed="r6", even="r7", odd="r8", mask="r9", bias="r10")
    poly, lanes = words("poly", 8), words("lanes", 2)
    f.push("r4-r10", "lr")
    _load_eta_2_masks(f)
    f("mov mask, #0x0f0f0f0f")
    f("mov bias, #0x02020202")
    with cursor_loop(f, "16 coefficients a pass.", 2 * N, poly, lanes):
        f(f"ldr.w even, {lanes.at(0)}")
        f(f"ldr.w odd, {lanes.at(4)}")
        f(f"ldr.w summed, [poly, #{poly.lag}]")
        _nibbles(f, "even", "odd")
        current, following = "summed", "pair"
        for i in range(8):
            if i % 4 == 0:
                for signed_bytes, shift in (("plus", 0), ("minus", 4)):
                    nibbles = shifted(("even", "odd")[i // 4], "lsr", shift)
                    f(f"and {signed_bytes}, mask, {nibbles}")
                    f(f"ssub8 {signed_bytes}, {signed_bytes}, bias")
            source = shifted(("plus", "minus")[i % 2], "ror", 8 * (i % 4 // 2))
            f(f"sxtab16 {current}, {current}, {source}")
            if i < 7:
                f(f"ldr {following}, [poly, #{4 * i + 4 + poly.lag}]")
            f(f"str {current}, {poly.at(4 * i)}")
            current, following = following, current
    f.pop("r4-r10", "pc")
    return f


def eta_2_bytes(f: Function, lanes: Cursor, noise: Sequence[str], spare: Sequence[str]) -> None:
    """Loads a lane, and leaves its coefficient 4j + i as signed byte j of noise[i]."""
    even, odd, plus, minus, mask = spare
    f(f"ldr {even}, {lanes.at(0)}")
    f(f"ldr {odd}, {lanes.at(4)}")
    for total, bits, add in ((plus, 0x55555555, "add.w"), (minus, 0xAAAAAAAA, "uhadd8")):
        f(f"and {total}, {even}, #{bits:#x}")
        f(f"and {mask}, {odd}, #{bits:#x}")
        f(f"{add} {total}, {total}, {mask}", f"bits that count {'up' if total == plus else 'down'}")
    f(f"mov {mask}, #0x03030303")
    for i, signed_bytes in enumerate(noise):
        f(f"and {even}, {mask}, {shifted(plus, 'lsr', 2 * i)}")
        f(f"and {odd}, {mask}, {shifted(minus, 'lsr', 2 * i)}")
        f(f"ssub8 {signed_bytes}, {even}, {odd}")


def eta_3(kernel: Kernel, signed: bool) -> Function:
    f = Function.of(kernel, _ETA_3_NOTE)
    f.name_registers(poly="r0", lanes="r1", end="r2", pair="r3", total="r4", mask="r12", ones="lr")
    held = [f"r{5 + i}" for i in range(6)]
    saved = "r4-r11" if signed else "r4-r10"
    poly, lanes = Cursor("poly", 64, last=56), words("lanes", len(held))
    f.push(saved, "lr")
    f("mov mask, #0x00070007")
    f.load_constant("ones", 0x249249, "the low bit of eight 3-bit fields")
    if signed:
        f.name_registers(bias="r11")
        f("mov bias, #0x00030003")
    with cursor_loop(f, "Three lanes, 32 coefficients, a pass.", "r2, lsl #6", poly, lanes):
        for i, word in enumerate(held):
            f(f"ldr.w {word}, {lanes.at(4 * i)}")
        for octet in range(4):
            lane, start = divmod(24 * octet, 32)
            even, odd = held[2 * lane : 2 * lane + 2]
            f.comment(f"Coefficients {8 * octet} to {8 * octet + 7}.")
            if start + 24 > 32:
                f(f"pkhtb {even}, {even}, {held[2 * lane + 2]}", "the bits wrap round the word")
                f(f"pkhtb {odd}, {odd}, {held[2 * lane + 3]}")
            for bit in range(6):
                source = shifted((even, odd)[bit % 2], "ror", start + bit // 2)
                f(f"{'and' if bit < 3 else 'bic'} {'pair' if bit else 'total'}, ones, {source}")
                if bit:
                    f("add total, pair")
            _store_octet(f, poly, 4 * octet, "bias" * signed)
    f.pop(saved, "pc")
    return f


def _store_octet(f: Function, poly: Cursor, first: int, bias: str) -> None:
    """Stores the eight 3-bit fields of `total`, moving each odd one 16 bits above its neighbour."""
    f("pkhtb pair, total, total, asr #13")
    f("pkhbt total, total, total, lsl #13")
    _store_pair(f, "pair, lsr #5", poly, first + 3, bias)
    for i in range(3):
        _store_pair(f, shifted("total", "lsr", 6 * i), poly, first + i, bias)
