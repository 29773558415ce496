"""12-bit packing and the modulus check. Eight coefficients fill three words."""

from gen.core.contracts import Kernel
from gen.core.cursors import cursor_loop, words
from gen.core.emit import Function
from gen.core.ranges import Range
from gen.families.mlkem.encoding import contracts, lemmas
from gen.families.mlkem.encoding.contracts import PASS, N
from gen.families.mlkem.ring import Q

_OCTETS = PASS // 8
_ENCODE_LOOP = "tkem_encode_12_times"
_FRACTION_NOTE = "x mod q is q times the fractional part of x / q, and 16 bits of that are enough."


def _in_every_field(value: int) -> list[int]:
    """The three words whose eight fields all hold `value`."""
    stream = sum(value << 12 * i for i in range(8))
    return [(stream >> 32 * i) % 2**32 for i in range(3)]


def encode_entry(kernel: Kernel, scale: int) -> Function:
    f = Function.of(kernel)
    (factor,) = lemmas.fraction_factors((scale, Range.signed(16)))
    f.load_constant("r2", factor, f"2^32 * {scale % Q} / q")
    f(f"b.w {_ENCODE_LOOP}")
    return f


def encode_loop() -> Function:
    banner = [
        f"void {_ENCODE_LOOP}(uint8_t out[384], const int16_t p[256], int32_t factor)",
        "out = ByteEncode_12(c p mod q), where factor = 2^32 c / q.",
        _FRACTION_NOTE,
    ]
    f = Function(_ENCODE_LOOP, banner)
    f.name_registers(factor="r2")
    pairs = ("r7", "r8", "r9", "r10")
    poly, out = words("poly", 4), words("out", 3)
    f.push("r4-r10", "lr")
    _start_encoding(f)
    with cursor_loop(f, "8 coefficients a pass.", 2 * N, poly, out):
        for i, pair in enumerate(pairs):
            f(f"ldr.w {pair}, {poly.at(4 * i)}")
        for i, pair in enumerate(pairs):
            f(f"smlawt high, factor, {pair}, centre")
            f(f"smlawb {_low_half(pairs, i)}, factor, {pair}, centre")
            _pack_fractions(f, pairs, i)
        for i, word in enumerate(pairs[:3]):
            f(f"str.w {word}, {out.at(4 * i)}")
    f.pop("r4-r10", "pc")
    return f


def encode_sum() -> Function:
    f = Function.of(contracts.ENCODE_12_SUM, _FRACTION_NOTE)
    factors = lemmas.fraction_factors(
        (contracts.DOT_SCALE, contracts.DOT_RANGE), (1, Range.signed(16))
    )
    f.name_registers(noise="r2", addend="r7", factor="r8", inverse="r9")
    packed = ("r10", "r11") * 3
    poly, noise = words("poly", PASS // 2), words("noise", PASS // 2)
    out = words("out", 3 * _OCTETS)
    f.push("r4-r11", "lr")
    f.load_constant("factor", factors[0], f"2^32 * {contracts.DOT_SCALE % Q} / q")
    f.load_constant("inverse", factors[1], "2^32 / q")
    _start_encoding(f)
    with cursor_loop(f, f"{PASS} coefficients a pass.", 2 * N, poly, noise, out):
        stored = 0
        for i in range(PASS // 2):
            source = _low_half(packed, i)
            f(f"ldr {source}, {poly.at(4 * i)}")
            f(f"ldr.w addend, {noise.at(4 * i)}")
            if stored < 24 * i // 32:
                f(f"str.w {packed[stored]}, {out.at(4 * stored)}", "free, right after a load")
                stored += 1
            f(f"smlawt high, factor, {source}, centre")
            f(f"smlawb {source}, factor, {source}, centre")
            f("smlawt high, inverse, addend, high")
            f(f"smlawb {source}, inverse, addend, {source}")
            _pack_fractions(f, packed, i)
        f(f"str {packed[stored]}, {out.at(4 * stored)}")
    f.pop("r4-r11", "pc")
    return f


def _start_encoding(f: Function) -> None:
    f.name_registers(out="r0", poly="r1", end="r3", centre="r4", modulus="r5", lift="r6")
    f.name_registers(low="r12", high="lr")
    f.load_constant("centre", lemmas.FRACTION_OFFSET, "makes the fraction signed")
    f.load_constant("modulus", Q)
    f.load_constant("lift", lemmas.RESIDUE_OFFSET, "and this undoes that")


def _pack_fractions(f: Function, packed: tuple[str, ...], pair: int) -> None:
    """Turns the fractions of a pair into residues, and packs them. Word i is packed[i]."""
    for i, x in enumerate((_low_half(packed, pair), "high"), 2 * pair):
        f(f"smlawb {x}, modulus, {x}, lift")
        index, start = divmod(12 * i, 32)
        if start:
            f(f"orr {packed[index]}, {packed[index]}, {x}, lsl #{start}")
        if start + 12 > 32:
            f(f"lsr {packed[index + 1]}, {x}, #{32 - start}")


def _low_half(packed: tuple[str, ...], pair: int) -> str:
    """A coefficient that starts a word is computed in that word's register."""
    return "low" if pair % 4 else packed[3 * pair // 4]


def decode() -> Function:
    f = Function.of(contracts.DECODE_12)
    f.name_registers(poly="r0", data="r1", end="r2", pair="r3", mask="r12")
    packed = ("r4", "r5", "r6", "r7", "r8", "lr")
    poly, data = words("poly", PASS // 2), words("data", len(packed))
    f.push("r4-r8", "lr")
    f.load_constant("mask", 0x0FFF0FFF)
    with cursor_loop(f, f"{PASS} coefficients a pass.", "r2, lsl #1", poly, data):
        for i, word in enumerate(packed):
            f(f"ldr.w {word}, {data.at(4 * i)}")
        for octet in range(_OCTETS):
            first, second, third = packed[3 * octet : 3 * octet + 3]
            steps = (
                [f"pkhbt pair, {first}, {first}, lsl #4", "and pair, mask, pair"],
                [
                    f"lsr pair, {first}, #24",
                    f"orr pair, pair, {second}, lsl #8",
                    f"pkhbt pair, pair, {second}, lsl #12",
                    "and pair, mask, pair",
                ],
                [
                    f"lsr pair, {second}, #12",
                    f"orr pair, pair, {third}, lsl #20",
                    f"pkhtb pair, pair, {second}, asr #16",
                    "and pair, mask, pair",
                ],
                [f"pkhtb pair, {third}, {third}, asr #4", "and pair, mask, pair, lsr #4"],
            )
            for i, instructions in enumerate(steps, 4 * octet):
                for instruction in instructions:
                    f(instruction)
                f(f"str pair, {poly.at(4 * i)}")
    f.pop("r4-r8", "pc")
    return f


def exceeds_modulus() -> Function:
    f = Function.of(
        contracts.EXCEEDS_MODULUS,
        "Adding 4096 - q to every field clears the top bit of the first one that is q or more;",
        "without such a field no carry leaves one, and no top bit is cleared.",
    )
    f.name_registers(data="r0", end="r1", raised="r2")
    packed, addends, cleared = ("r3", "r4", "r5"), ("r6", "r7", "r8"), ("r9", "r12", "lr")
    data = words("data", 3 * _OCTETS)
    f.push("r4-r9", "lr")
    for addend, value, seen in zip(addends, _in_every_field(4096 - Q), cleared, strict=True):
        f.load_constant(addend, value)
        f(f"mov {seen}, #0")
    with cursor_loop(f, f"{PASS} fields a pass.", "r1", data):
        for octet in range(_OCTETS):
            for i, word in enumerate(packed, 3 * octet):
                f(f"ldr.w {word}, {data.at(4 * i)}")
            for i, (word, addend, seen) in enumerate(zip(packed, addends, cleared, strict=True)):
                f(f"{'adcs' if i else 'adds'}.w raised, {word}, {addend}")
                f(f"bic {word}, {word}, raised")
                f(f"orr {seen}, {seen}, {word}")
    f.comment("Keep the fields' top bits.")
    f("movs r0, #0")
    for tops, seen in zip(_in_every_field(0x800), cleared, strict=True):
        f.load_constant("r1", tops)
        f(f"and r1, r1, {seen}")
        f("orrs r0, r1")
    f("it ne")
    f("movne r0, #1")
    f.pop("r4-r9", "pc")
    return f
