"""Products of two polynomials in the NTT domain: 128 products modulo X^2 - gamma."""

from collections.abc import Callable

from gen.core.body import INT16, SAVED, Address, Body, Word, counted_loop, name_registers
from gen.core.emit import Function, Table
from gen.core.ranges import Range
from gen.families.mlkem.arithmetic import montgomery, plantard
from gen.families.mlkem.arithmetic.contracts import (
    ACCUMULATION_STEP,
    BASEMUL,
    BASEMUL_ACC,
    BELOW_2Q,
    TWELVE_BITS,
)
from gen.families.mlkem.arithmetic.roots import WORDS, gamma

UNROLL = 4  # words

# Takes a word's two sums of products, their bounds and, when accumulating, the word of the result.
Finish = Callable[[Body, str, str, Range, str | None], Word]


def gamma_table(symbol: str, exported: bool = False) -> Table:
    values = [plantard.constant(gamma(word)) for word in range(0, WORDS, 2)]
    text = (
        "gamma[n] * 2^32 / q for each even n, where gamma[n] = 17^(2 BitRev7(n) + 1) belongs to"
        " word n. gamma[n + 1] is -gamma[n]."
    )
    names = {at: f"gamma[{2 * at}] to gamma[{2 * at + 14}]" for at in range(0, len(values), 8)}
    return Table(symbol, ".word", values, text, per_line=4, exported=exported, names=names)


def multiply_words(
    body: Body, a_bounds: Range, b_bounds: Range, finish: Finish, accumulate: bool = False
) -> Range:
    """UNROLL words from `left` and `right` to `result`; moves those and `gammas` on."""
    b_bounds.within(INT16, "a multiplicand")
    for word in reversed(range(UNROLL)):
        bases = ["result"] * accumulate + ["left", "right"]
        wanted = [Address(base, 4 * word, 4 * UNROLL * (base != "result")) for base in bases]
        if word % 2:
            wanted.append(Address("gammas", 2 * (word - 1), 2 * UNROLL, name="gamma"))
        loaded = body.load(*wanted)
        if word % 2:
            factor = loaded.pop()
        *previous, a, b = loaded
        even, sums = _multiply_word(body, word, Word(a, a_bounds), Word(b, b_bounds), factor)
        result = finish(body, even, b, sums, next(iter(previous), None))
        body.store(result, Address("result", 4 * word, 4 * UNROLL))
    return result.bounds


def _multiply_word(body: Body, word: int, a: Word, b: Word, gamma: str) -> tuple[str, Range]:
    """Leaves the odd sum in b. Returns the register of the even one, and the bounds of both.

    An odd word comes first, and shares its `gamma` with the even word below it.
    """
    even = body.take()
    body(f"smlawt {even}, {gamma}, {b}, count")
    body(f"smulbb {even}, {even}, q")
    body(f"pkhbt {even}, {b}, {even}", "b0 and gamma * b1")
    body(f"smu{'s' if word % 2 else 'a'}d {even}, {a}, {even}")
    body(f"smuadx {b}, {a}, {b}")
    body.release(a, *[gamma] * (1 - word % 2))
    products = a.bounds * (b.bounds | plantard.PRODUCT)
    return even, (products + products) | (products - products)


def _accumulate_encoded(body: Body, a_bounds: Range) -> Range:
    """As `multiply_words`, where three words of `right` hold the eight 12-bit fields of a pass."""
    packed: dict[int, str] = {}
    for word in reversed(range(UNROLL)):
        wanted = [Address("result", 4 * word), Address("left", 4 * word, 4 * UNROLL)]
        if word:
            wanted.append(Address("right", 4 * (word - 1), 3 * UNROLL))
        if word % 2:
            wanted.append(Address("gammas", 2 * (word - 1), 2 * UNROLL, name="gamma"))
        previous, a, *others = body.load(*wanted)
        if word:
            packed[word - 1] = others[0]
        if word % 2:
            gamma = others[1]
        b = _decode_word(body, word, packed)
        even, sums = _multiply_word(body, word, Word(a, a_bounds), b, gamma)
        result = _reduce(body, even, b.register, sums, previous)
        body.store(result, Address("result", 4 * word, 4 * UNROLL))
    return result.bounds


def _decode_word(body: Body, word: int, packed: dict[int, str]) -> Word:
    """Puts fields 2 `word` and 2 `word` + 1 in the halves of a register. Uses up packed[word]."""
    b = body.take() if word else packed[0]
    body.note(f"fields {2 * word} and {2 * word + 1} of b")
    if word == 0:
        body(f"pkhbt {b}, {b}, {b}, lsl #4")
    elif word == 1:
        body(f"lsr {b}, {packed[0]}, #24")
        body(f"bfi {b}, {packed[1]}, #8, #4")
        body(f"pkhbt {b}, {b}, {packed[1]}, lsl #12")
    elif word == 2:
        body(f"lsr {b}, {packed[1]}, #12")
        body(f"bfi {b}, {packed[2]}, #20, #8")
        body(f"pkhtb {b}, {b}, {packed[1]}, asr #16")
    else:
        body(f"lsr {b}, {packed[2]}, #4")
        body(f"pkhtb {b}, {b}, {packed[2]}, asr #8")
    body(f"bic {b}, {b}, #0xf000f000")
    if word in (1, 2):
        body.release(packed[word])
    return Word(b, TWELVE_BITS)


def _reduce(body: Body, even: str, odd: str, bounds: Range, previous: str | None) -> Word:
    if previous:
        body(f"smlabb {even}, {previous}, one, {even}")
        body(f"smlatb {odd}, {previous}, one, {odd}")
        bounds += INT16 * montgomery.constant(1)
    return montgomery.reduce_pair(body, even, odd, bounds, previous or body.take())


def basemul(gammas: Table) -> Function:
    r, a, b = BASEMUL.buffers
    f = Function.of(BASEMUL)
    f.push("r4-r8", "lr")
    roles = {"result": "r0", "left": "r1", "right": "r2", "gammas": "r3"}
    pool = name_registers(f, **roles, q="r12", count="lr")[:5]
    f.load_address("gammas", gammas.symbol)
    montgomery.set_up(f)
    f(f"movw count, #{plantard.ROUNDING}", "rounds; the top half counts passes")
    with counted_loop(f, "words", pool, WORDS // UNROLL) as body:
        bounds = multiply_words(body, a.range_before(0), b.range_before(0), _reduce)
    f.comment(f"Ends in {bounds.within(r.range_after(0), 'a product')}.")
    f.pop("r4-r8", "pc")
    return f


def basemul_acc(gammas: Table) -> Function:
    _, a, _ = BASEMUL_ACC.buffers
    if ACCUMULATION_STEP % (2 * UNROLL):
        raise ValueError("the loop must divide the step")
    f = Function.of(BASEMUL_ACC)
    f.push(*SAVED)
    roles = {"result": "r0", "left": "r1", "right": "r2", "gammas": "r3"}
    pool = name_registers(f, **roles, one="r11", q="r12", count="lr")
    f("ldr.w count, [sp, #36]")
    f("add.w result, result, r3, lsl #1")
    f("add.w right, right, r3")
    f("add.w right, right, r3, lsr #1")
    f.load_address("one", gammas.symbol)
    f("add.w gammas, one, r3")
    f(f"movw one, #{montgomery.constant(1) % 2**16:#x}", "2^16 mod q")
    montgomery.set_up(f)
    f("lsl.w count, count, #16")
    f(f"orr.w count, count, #{plantard.ROUNDING}", "rounds; the top half counts coefficients")
    f(f"sub.w count, count, #{2 * UNROLL} << 16")
    body = Body(pool)
    bounds = _accumulate_encoded(body, a.range_before(0))
    start = f.label("words")
    body.write_to(f)
    f(f"subs.w count, count, #{2 * UNROLL} << 16")
    f(f"bhs.w {start}")
    f.comment(f"Ends in {bounds.within(BELOW_2Q, 'an accumulated product')}.")
    f.pop("r4-r11", "pc")
    return f
