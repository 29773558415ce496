"""SHA-256 in two passes: the whole message schedule onto the stack, and then the rounds.

Each pass then keeps all that it reuses in registers. UMAAL with a factor of 1 adds three words in
one cycle, at the price of a register that holds the 1. A step has an even number of 16-bit
instructions, since wide ones that lie off a word boundary would stall the fetch after a load.
"""

from collections.abc import Sequence

from gen.core.emit import Function, Table
from gen.core.registers import LOW_REGISTERS
from gen.families.sha2.contracts import SHA256_BLOCKS
from gen.families.sha2.definition import SHA256
from gen.families.sha2.frame import Frame, last_pass_mask

# Both passes rotate eight values through these registers, so both loops are eight steps long.
RING = tuple(LOW_REGISTERS)
CONSTANTS = Table(
    "tkem_sha256_constants", ".word", SHA256.constants, "K of FIPS 180-4, 4.2.2.", exported=True
)

_SCHEDULE_BYTES = 4 * SHA256.rounds


def blocks() -> Function:
    f = Function.of(SHA256_BLOCKS)
    f.hot = True
    frame = Frame(f, _SCHEDULE_BYTES, SHA256.block_bytes)
    f.name_registers(one="r8", words="r9", constants="r10", first="r11", second="r12", third="lr")
    f("mov one, #1")
    frame.start_block(data="first")
    for start in (0, 8):
        f.comment(f"W[{start}] to W[{start + 7}]; LDR takes any alignment.")
        for number, register in enumerate(RING):
            f(f"ldr {register}, [first, #{4 * (start + number)}]")
        for register in RING:
            f(f"rev {register}, {register}")
        for number, register in enumerate(RING[: 7 if start else 8]):
            f(f"str {register}, [sp, #{4 * (start + number)}]")
    schedule(f)

    f.comment("a to h.")
    f(f"ldr first, {frame.state}")
    f("mov words, sp")
    f(f"ldm first, {{{RING[0]}-{RING[-1]}}}")
    rounds(f)

    f.comment("Add them to the state.")
    f(f"ldr words, {frame.state}")
    spare = ("constants", "first", "second", "third")
    for start in (0, 4):
        f(f"ldm words{'!' * (not start)}, {{{', '.join(spare)}}}")
        for register, before in zip(RING[start:], spare, strict=False):
            f(f"add {register}, {before}")
    f("sub words, #16")
    frame.next_block(data="first", left="second", last=f"stm words, {{{RING[0]}-{RING[-1]}}}")
    return f


def schedule(f: Function) -> None:
    """Takes W[0] to W[14] at sp, and W[9] to W[15] in the ring's last seven. Stores the rest.

    W[t] grows in the register of W[t - 16], and W[t - 15] arrives in that of W[t - 7].
    """
    f.comment("W[16] to W[63], eight a pass. `words` points at W[t - 16].")
    f("mov words, sp")
    f(f"add second, sp, #{4 * (SHA256.rounds - 16)}")
    f(f"ldr {RING[0]}, [sp]")
    f(".p2align 2")
    top = f.label("schedule")
    for t in range(8):
        new, older, second_last, last = (RING[(t + n) % 8] for n in (0, 1, 6, 7))
        _small_sigma(f, 1, second_last, f"sigma1(W[t{t - 2:+}])")
        f(f"umaal {new}, first, {older}, one", f"+ W[t{t - 16:+}] + W[t{t - 7:+}]")
        f(f"ldr {older}, [words, #{4 * (t + 1)}]")
        f(f"str {last}, [words, #{4 * (t + 15)}]", "free after a load")
        _small_sigma(f, 0, older, f"sigma0(W[t{t - 15:+}])")
        f(f"add.w {new}, {new}, first", f"W[t{t:+}]")
    f("add words, #32")
    f("cmp words, second")
    f(f"bne {top}")
    f(f"str {RING[7]}, [sp, #{_SCHEDULE_BYTES - 4}]")


def rounds(f: Function) -> None:
    """Runs all rounds on a to h in the ring, with W at `words`."""
    f.load_address("constants", CONSTANTS.symbol)
    f(f"eor third, {RING[1]}, {RING[2]}", "b ^ c")
    f(".p2align 2")
    top = f.label("rounds")
    for t in range(8):
        f.comment(f"Round t + {t}.")
        is_last = t == 7
        f(f"ldr first, [constants, #{4 * t}]", "K")
        spare, b_xor_c = ("third", "second") if t % 2 else ("second", "third")
        f(f"ldr {spare}, [words, #{4 * t}]", "W")
        if is_last:
            f(
                f"tst first, #{last_pass_mask(SHA256.constants[7::8]):#x}",
                "clear in the last K alone",
            )
        one_round(f, RING[-t:] + RING[:-t], spare, b_xor_c)
    f("add constants, #32")
    f("add words, #32")
    f(f"bne {top}")


def one_round(f: Function, state: Sequence[str], spare: str, b_xor_c: str) -> None:
    """Takes K in `first` and W in `spare`, and leaves a ^ b there. It changes no flag.

    The new a takes the place of h, and the new e that of d.
    """
    a, b, _, d, e, f_, g, h = state
    f(f"umaal {h}, first, {spare}, one", "h + K + W")
    _add_big_sigma(f, h, 1, e)
    f(f"eor first, {f_}, {g}")
    f(f"and first, {e}")
    f(f"eor first, {g}")
    f(f"add {h}, first", "+ Ch(e, f, g), which gives T1")
    f(f"add.w {d}, {d}, {h}", "the new e")
    _add_big_sigma(f, h, 0, a)
    f(f"eor {spare}, {a}, {b}")
    f(f"and {b_xor_c}, {spare}")
    f(f"eor {b_xor_c}, {b}")
    f(f"add {h}, {b_xor_c}", "+ Maj(a, b, c), which gives the new a")


def _add_big_sigma(f: Function, total: str, which: int, x: str) -> None:
    """The least rotation is common to all three, so the addition applies it."""
    least, middle, most = SHA256.big_sigmas[which]
    f(f"eor first, {x}, {x}, ror #{middle - least}")
    f(f"eor first, first, {x}, ror #{most - least}")
    f(f"add {total}, {total}, first, ror #{least}", f"+ Sigma{which}({'ae'[which]})")


def _small_sigma(f: Function, which: int, x: str, name: str) -> None:
    one, other, shift = SHA256.small_sigmas[which]
    f(f"lsr first, {x}, #{shift}")
    f(f"eor first, first, {x}, ror #{one}")
    f(f"eor first, first, {x}, ror #{other}", name)
