"""SHA-256 in two passes: the whole message schedule onto the stack, and then the rounds.

Each pass then keeps all that it reuses in registers. UMAAL with a factor of 1 adds three words in
one cycle, at the price of a register that holds the 1. Between two loads lies an even number
of 16-bit instructions, since wide ones off a word boundary would stall the fetch after a load.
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
    "tkem_sha256_constants",
    ".word",
    SHA256.constants,
    "K of FIPS 180-4, 4.2.2. The kernels of hash chains read it too.",
    exported=True,
    cached_in=("zero-wait", "stm32f4", "stm32l4"),
)

# What the steps below call the other registers. `one` holds 1.
NAMES = {
    "one": "r8",
    "words": "r9",
    "constants": "r10",
    "first": "r11",
    "second": "r12",
    "third": "lr",
}
SCHEDULE_BYTES = 4 * SHA256.rounds


def blocks() -> Function:
    f = Function.of(SHA256_BLOCKS)
    f.hot = True
    frame = Frame(f, SCHEDULE_BYTES, SHA256.block_bytes)
    f.name_registers(**NAMES)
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
        small_sigma(f, 1, second_last, f"sigma1(W[t{t - 2:+}])")
        f(f"umaal {new}, first, {older}, one", f"+ W[t{t - 16:+}] + W[t{t - 7:+}]")
        f(f"ldr {older}, [words, #{4 * (t + 1)}]")
        f(f"str {last}, [words, #{4 * (t + 15)}]", "free after a load")
        small_sigma(f, 0, older, f"sigma0(W[t{t - 15:+}])")
        f(f"add.w {new}, {new}, first", f"W[t{t:+}]")
    f("add words, #32")
    f("cmp words, second")
    f(f"bne {top}")
    f(f"str {RING[7]}, [sp, #{SCHEDULE_BYTES - 4}]")


def rounds(f: Function, start: int = 0) -> None:
    """Runs the rounds from an even `start` below 8, on ring_at(start), with W at `words`."""
    f.load_address("constants", CONSTANTS.symbol)
    if start:
        f(f"b {f.local('first_round')}")
    f(".p2align 2")
    top = f.label("rounds")
    for t in range(0, 8, 2):
        f.comment(f"Rounds t + {t} and t + {t + 1}.")
        if start and t == start:
            f.label("first_round")
        operands = [(f"[constants, #{4 * n}]", f"[words, #{4 * n}]") for n in (t, t + 1)]
        mask = last_pass_mask(SHA256.constants[7::8]) if t == 6 else None
        two_rounds(f, ring_at(t), operands, end_mask=mask)
    f("add constants, #32")
    f("add words, #32")
    f(f"bne {top}")


def ring_at(t: int) -> tuple[str, ...]:
    """The registers of a to h before round t."""
    return RING[-t % 8 :] + RING[: -t % 8]


def two_rounds(
    f: Function,
    state: Sequence[str],
    operands: Sequence[tuple[str, str]],
    fourth: str | None = None,
    end_mask: int | None = None,
) -> None:
    """`operands` has the addresses of K and W for each round. Only `end_mask` changes the flags.

    The new values of a take the places of h and g, and those of e the places of d and c. Ch and Maj
    are each the sum of two words that share no bit, which one UMAAL adds. Both rounds' Maj are
    a & b plus some bits of a ^ b. A `fourth` temporary lets all loads form one run.
    """
    a, b, c, d, e, f_, g, h = state
    later = ("third", fourth) if fourth else ("first", "second")

    def load(registers: Sequence[str], addresses: Sequence[str]) -> None:
        for register, address, name in zip(registers, addresses, "KW", strict=True):
            f(f"ldr {register}, {address}", name)

    load(("first", "second"), operands[0])
    if fourth:
        load(later, operands[1])
    f(f"umaal {h}, first, second, one", "h + K + W")
    _add_choice(f, h, e, f_, g)
    _add_big_sigma(f, h, 1, e)
    if not fourth:
        load(later, operands[1])
    if end_mask:
        f(f"tst {later[0]}, #{end_mask:#x}", "clear in the last K alone")
    f(f"umaal {g}, {later[0]}, {later[1]}, one", "the same for the second round")
    f(f"add {d}, {h}", "the new e")
    _add_choice(f, g, d, e, f_)
    _add_big_sigma(f, g, 1, d)
    f(f"eor second, {a}, {b}")
    f(f"and third, {a}, {b}")
    f(f"and first, second, {c}")
    f(f"add {c}, {g}", "the second new e")
    f(f"umaal {h}, first, third, one", "T1 + Maj(a, b, c)")
    _add_big_sigma(f, h, 0, a)
    f(f"and second, {h}")
    f(f"umaal {g}, second, third, one", "the second T1 + Maj(the new a, a, b)")
    _add_big_sigma(f, g, 0, h)


def _add_choice(f: Function, total: str, e: str, if_set: str, if_clear: str) -> None:
    f(f"and first, {if_set}, {e}")
    f(f"bic second, {if_clear}, {e}")
    f(f"umaal {total}, first, second, one", "+ Ch(e, f, g)")


def _add_big_sigma(f: Function, total: str, which: int, x: str) -> None:
    """The least rotation is common to all three, so the addition applies it."""
    least, middle, most = SHA256.big_sigmas[which]
    f(f"eor first, {x}, {x}, ror #{middle - least}")
    f(f"eor first, first, {x}, ror #{most - least}")
    f(f"add {total}, {total}, first, ror #{least}", f"+ Sigma{which}({'ae'[which]})")


def small_sigma(f: Function, which: int, x: str, name: str) -> None:
    one, other, shift = SHA256.small_sigmas[which]
    f(f"lsr first, {x}, #{shift}")
    f(f"eor first, first, {x}, ror #{one}")
    f(f"eor first, first, {x}, ror #{other}", name)
