"""Single files that replace pqm4's ML-KEM arithmetic under its own C callers.

They ignore the twiddle arguments, and carry their own tables.
"""

from gen.core.body import INT16, SAVED, Address, Body, Word, counted_loop, name_registers
from gen.core.emit import Function, Table
from gen.core.ranges import Range
from gen.families.mlkem.arithmetic import (
    fast_forward,
    fast_inverse,
    montgomery,
    plantard,
    products,
    termwise,
)
from gen.families.mlkem.arithmetic.contracts import BELOW_Q, SIGNED_TWELVE_BITS
from gen.families.mlkem.arithmetic.merge import Merge
from gen.families.mlkem.arithmetic.roots import WORDS, centred
from gen.families.mlkem.ring import Q

R = centred(-(2**32))  # pqm4's products come out divided by this, and its inverse NTT undoes that
_CENTRED = Range.magnitude(Q // 2)
_UNROLL = 8  # words
_NTT_COLUMNS = 4


def files() -> dict[str, list[Function | Table]]:
    return {
        "fastntt.S": _ntt(),
        "fastaddsub.S": [_combine("add", "+", "uadd16"), _combine("sub", "-", "usub16")],
        "reduce.S": _reductions(),
        "m4fspeed/fastinvntt.S": _inverse_ntt(Range.magnitude(2047)),
        "m4fstack/fastinvntt.S": _inverse_ntt(Range.magnitude(2 * Q)),
        "m4fspeed/fastbasemul.S": [_cached_product(step) for step in range(3)],
        "m4fstack/fastbasemul.S": _products(),
    }


def _function(symbol: str, parameters: str, *banner: str) -> Function:
    return Function(symbol, [f"void {symbol}({parameters})", *banner])


def _ntt() -> list[Function | Table]:
    table = fast_forward.table("tkem_pqm4_ntt_twiddles")
    f = _function(
        "ntt_fast",
        "int16_t p[256], const int32_t *unused",
        f"The forward NTT, in place and unscaled, for p in {BELOW_Q}.",
    )
    f.push(*SAVED)
    bounds = fast_forward.first_layers(f, BELOW_Q, _NTT_COLUMNS)
    fast_forward.later_layers(f, bounds, table, _NTT_COLUMNS, unbias=True)
    f.pop("r4-r11", "pc")
    return [f, table]


def _inverse_ntt(bounds: Range) -> list[Function | Table]:
    twiddles = fast_inverse.twiddle_table("tkem_pqm4_invntt_twiddles")
    merge = Merge("tkem_pqm4_invntt_weights", R, unroll=2, centred=True)
    f = _function(
        "invntt_fast",
        "int16_t p[256], const int32_t *unused",
        f"The inverse NTT times -2^32, in place, from {bounds} to {_CENTRED}.",
    )
    f.push(*SAVED)
    fast_inverse.layers(f, bounds, twiddles, merge).within(_CENTRED, "the inverse")
    f.pop("r4-r11", "pc")
    return [f, twiddles, merge.table()]


def _combine(name: str, operator: str, operation: str) -> Function:
    parameters = "int16_t r[256], const int16_t a[256], const int16_t b[256]"
    summary = f"a {operator} b, wrapping. r may be a or b."
    return termwise.combine(_function(f"pointwise_{name}", parameters, summary), operation)


def _reductions() -> list[Function | Table]:
    reduce = _function("asm_barrett_reduce", "int16_t p[256]", "Any value to [0, q).")
    scale = _function("asm_fromplant", "int16_t p[256]", "Any value times -2^32, centred.")
    termwise.scale(scale, R, _UNROLL)
    return [termwise.reduce(reduce, _UNROLL), scale]


def _set_up_division_by_r(f: Function) -> None:
    f(f"movw q, #{Q}")
    montgomery.set_up_wide(f)
    f("rsb qinv, qinv, #0", "so that the reduction divides by -2^32")


def _cached_product(step: int) -> Function:
    """The first, a middle or the last product of a row."""
    adds, reduces = step > 0, step == 2
    operands = "const int16_t a[256], const int16_t b[256], const int16_t a2[256]"
    f = _function(
        f"basemul_asm_{('opt_16_32', 'acc_opt_32_32', 'acc_opt_32_16')[step]}",
        f"int16_t r[256], {operands}, const int32_t acc[256]"
        if reduces
        else f"int32_t acc[256], {operands}",
        ("acc = a * b.", "acc += a * b.", f"r = (acc + a * b) / -2^32, in {_CENTRED}.")[step],
        "a2 is a with each odd coefficient times its gamma. The sums must fit 32 bits.",
    )
    f.push(*SAVED)
    roles = {"result": "r0", "left": "r1", "right": "r2", "cached": "r3", "count": "lr"}
    extra = {"sums": "r10", "qinv": "r11", "q": "r12"} if reduces else {}
    pool = name_registers(f, **roles, **extra)
    if reduces:
        f("ldr.w sums, [sp, #36]")
        _set_up_division_by_r(f)
    f("mov.w count, #0")
    source = Address("sums", step=8 * _UNROLL) if reduces else Address("result")
    with counted_loop(f, "words", pool, WORDS // _UNROLL) as body:
        for word in reversed(range(_UNROLL)):
            wanted = [Address(source.base, 8 * word + at, source.step) for at in (4, 0)] * adds
            wanted += [Address(p, 4 * word, 4 * _UNROLL) for p in ("left", "cached", "right")]
            *sums, a, a2, b = body.load(*wanted)
            odd, even = sums or (a, a2)
            for total, operand, exchange in ((odd, a, "x"), (even, a2, "")):
                if adds:
                    body(f"smlad{exchange} {total}, {operand}, {b}, {total}")
                else:
                    body(f"smuad{exchange} {total}, {operand}, {b}")
            body.release(b, *(a, a2) * adds)
            if reduces:
                packed = montgomery.reduce_pair_wide(body, even, odd, Range.magnitude(2**31 - 1))
                body.store(packed, Address("result", 4 * word, 4 * _UNROLL))
            else:
                body.store(odd, Address("result", 8 * word + 4))
                body.store(even, Address("result", 8 * word, 8 * _UNROLL))
    f.pop("r4-r11", "pc")
    return f


def _products() -> list[Function | Table]:
    gammas = products.gamma_table("tkem_pqm4_gammas")
    return [_product(gammas, accumulate=False), _product(gammas, accumulate=True), gammas]


def _product(gammas: Table, accumulate: bool) -> Function:
    def finish(body: Body, even: str, odd: str, bounds: Range, previous: str | None) -> Word:
        word = montgomery.reduce_pair_wide(body, even, odd, bounds)
        word.bounds.within(_CENTRED, "a product")
        if previous:
            body(f"uadd16 {word}, {word}, {previous}")
            body.release(previous)
        return word

    f = _function(
        "basemul_asm" + "_acc" * accumulate,
        "int16_t r[256], const int16_t a[256], const int16_t b[256], const int32_t *unused",
        f"r {'+=' if accumulate else '='} a * b / -2^32 in the NTT domain, a term in {_CENTRED}.",
        f"a in {SIGNED_TWELVE_BITS} and any b, or the other way round.",
    )
    f.push(*SAVED)
    roles = {"result": "r0", "left": "r1", "right": "r2", "gammas": "r3"}
    pool = name_registers(f, **roles, qinv="r11", q="r12", count="lr")
    f.load_address("gammas", gammas.symbol)
    _set_up_division_by_r(f)
    f(f"movw count, #{plantard.ROUNDING}", "rounds; the top half counts passes")
    with counted_loop(f, "words", pool, WORDS // products.UNROLL) as body:
        products.multiply_words(body, SIGNED_TWELVE_BITS, INT16, finish, accumulate)
    f.pop("r4-r11", "pc")
    return f
