"""tkem_fe_sqr: all ten limbs stay in registers, and each column carries straight into the next.

Odd limbs are held doubled. Limb j > 5 is also held times 19 up to column 2j - 10, its own square:
before that it is the higher limb of products that wrap, and afterwards it never is.
"""

from gen.core.emit import Function
from gen.core.ranges import Range
from gen.families.curve25519.radix25 import limbs
from gen.families.curve25519.radix25.contracts import SQR
from gen.families.curve25519.radix25.limbs import CARRIED, DOUBLE_WORD, FOLD, LIMBS, WIDTHS, WORD

_WRAPPING = range(6, LIMBS)
_STASH_SIZE = 4 * len(_WRAPPING)


def square() -> Function:
    f = Function.of(SQR, "Limbs 6 to 9 wait at sp while their registers hold multiples of 19.")
    f.hot = True
    registers = {f"f_{i}": f"r{4 + i}" for i in range(LIMBS - 1)} | {"f_9": "lr", "t": "r1"}
    f.name_registers(h="r0", low="r2", high="r3", **registers)
    f.push("r4-r11", "lr")
    f.reserve(_STASH_SIZE, wide=True)
    f("ldm r1, {r4-r12, lr}")
    for j in _WRAPPING:
        f(f"str.w f_{j}, [sp, #{_stash(j)}]")
    held = _scale(f)

    carry = Range(0, 0)
    for column in range(LIMBS):
        total = (limbs.column_range(column) + carry).within(DOUBLE_WORD, f"column {column}")
        f.comment(f"Column {column}, below {limbs.power(total)}.")
        _column(f, column, held, registers)
        carry = limbs.rounded(total, WIDTHS[column])
        _split(f, column)
    _wrap(f, carry)
    f.release(_STASH_SIZE)
    f.pop("r4-r11", "pc")
    return f


def _stash(limb: int) -> int:
    return 4 * _WRAPPING.index(limb)


def _scale(f: Function) -> list[int]:
    """Returns the multiple of each limb that its register holds."""
    held = [(1 + i % 2) * (FOLD if i in _WRAPPING else 1) for i in range(LIMBS)]
    f(f"movs low, #{FOLD}")
    f(f"movs high, #{2 * FOLD}")
    for j in _WRAPPING:
        bound = limbs.power(limbs.scaled(j, held[j]))
        f(f"mul f_{j}, f_{j}, {'high' if j % 2 else 'low'}", f"times {held[j]}, below {bound}")
    limbs.scaled(5, 2 * FOLD)
    f("mul t, f_5, high")
    f("smull low, high, t, f_5", "column 0 starts with 38 f_5^2")
    for i in (1, 3, 5):
        f(f"add.w f_{i}, f_{i}, f_{i}")
    return held


def _column(f: Function, column: int, held: list[int], registers: dict[str, str]) -> None:
    pairs = [(i, j) for j in range(LIMBS) for i in range(j + 1) if (i + j) % LIMBS == column]
    for i, j in pairs:
        missing = limbs.weight(i, j) * (1 if i == j else 2) / (held[i] * held[j])
        if i == j == 5:
            continue
        if i == j and j in _WRAPPING:
            f(f"ldr.w t, [sp, #{_stash(j)}]")
            f(f"smlal low, high, t, f_{j}")
            held[j] //= FOLD
            if j % 2:
                f(f"add.w f_{j}, t, t")
            else:
                registers["t"], registers[f"f_{j}"] = registers[f"f_{j}"], registers["t"]
                f.name_registers(**{name: registers[name] for name in (f"f_{j}", "t")})
        elif missing == 1:
            f(f"smlal low, high, f_{i}, f_{j}")
        else:
            limbs.scaled(i, 2 * held[i])
            f({2: f"add.w t, f_{i}, f_{i}", 0.5: f"asr t, f_{i}, #1"}[missing])
            f(f"smlal low, high, t, f_{j}")


def _split(f: Function, column: int) -> None:
    """Stores a signed limb, and leaves the rounded carry in low and, below the top, in high."""
    width = WIDTHS[column]
    f(f"sbfx t, low, #0, #{width}")
    if column == LIMBS - 1:
        f("ldr f_0, [h]")
        f("ldr f_1, [h, #4]")
    f(f"str.w t, [h, #{4 * column}]")
    f(f"lsrs low, low, #{width}", "C = the limb's sign" if column == 0 else "")
    f(f"adcs low, low, high, lsl #{32 - width}")
    if column < LIMBS - 1:
        f(f"asr high, high, #{width}")
        f("adc high, high, #0")


def _wrap(f: Function, carry: Range) -> None:
    carry.within(WORD, "the carry out of column 9")
    wrapped = limbs.rounded(carry * FOLD + Range.signed(WIDTHS[0]), WIDTHS[0])
    (Range.signed(WIDTHS[1]) + wrapped).within(CARRIED[1], "limb 1")
    f.comment(f"What passes 2^255, below {limbs.power(carry)}, joins limb 0 times 19.")
    f(f"movs f_2, #{FOLD}")
    f("asrs high, f_0, #31")
    f("smlal f_0, high, low, f_2")
    f(f"sbfx low, f_0, #0, #{WIDTHS[0]}")
    f(f"add f_1, f_1, high, lsl #{32 - WIDTHS[0]}")
    f(f"lsrs f_0, f_0, #{WIDTHS[0]}")
    f("adcs f_1, f_0")
    f("str low, [h]")
    f("str f_1, [h, #4]")
