"""tkem_fe_mul: four 5 x 5 blocks whose operands stay in registers, then one carry pass.

With y = 2^51, the even limbs and the odd limbs of an operand are each a polynomial modulo
y^5 - 19, so each block is a cyclic product. Going down its columns, one more limb wraps in each,
and is multiplied by 19 in place. Consecutive blocks share one half, and the half that a block
scales is the one that the next replaces.

The code leaves room for its caller in a 1 KB cache. Its 16-bit instructions come in pairs, which
keeps the others on word boundaries.
"""

from dataclasses import dataclass

from gen.core.emit import Function
from gen.core.ranges import Range
from gen.families.curve25519.radix25 import limbs
from gen.families.curve25519.radix25.contracts import MUL
from gen.families.curve25519.radix25.limbs import CARRIED, DOUBLE_WORD, FOLD, LIMBS, WIDTHS, WORD

_EVEN, _ODD = range(0, LIMBS, 2), range(1, LIMBS, 2)
_COLUMNS_SIZE = 8 * LIMBS
_SAVED = {name: _COLUMNS_SIZE + 4 * slot for slot, name in enumerate("hfg")}
_HALVES = {"f": ("r4", "r5", "r6", "r7", "r8"), "g": ("r9", "r10", "r11", "r12", "lr")}

Pair = tuple[str, str]  # the low and the high word of a column


@dataclass(frozen=True)
class _Block:
    f: range
    g: range
    scales: str  # the operand whose limbs take the weights

    @property
    def columns(self) -> range:
        return (_EVEN if self.f == self.g else _ODD)[::-1]


_BLOCKS = (
    _Block(_ODD, _ODD, "f"),
    _Block(_EVEN, _ODD, "g"),
    _Block(_EVEN, _EVEN, "f"),
    _Block(_ODD, _EVEN, "g"),
)


def multiply() -> Function:
    f = Function.of(MUL, "Ten 64-bit columns lie at sp, and the three arguments above them.")
    f.hot = True
    f.name_registers(t0="r0", t1="r1", t2="r2", t3="r3")
    for operand, registers in _HALVES.items():
        f.name_registers(**{f"{operand}_{i}": registers[i // 2] for i in range(LIMBS)})
    f.push("r0-r2", "r4-r11", "lr")
    f.reserve(_COLUMNS_SIZE, wide=True)
    _first_products(f)
    _carry(f, _remaining_products(f))
    f.release(_SAVED["g"] + 4)
    f.pop("r4-r11", "pc")
    return f


def _load_half(f: Function, operand: str, half: range, pointer: str) -> None:
    for i in half:
        f(f"ldr {operand}_{i}, [{pointer}, #{4 * i}]")


def _terms(block: _Block, column: int) -> list[tuple[int, int]]:
    return [(i, (column - i) % LIMBS) for i in block.f]


def _scale(f: Function, block: _Block, column: int, nineteen: str) -> None:
    """Multiplies the limb that starts to wrap in this column by 19."""
    for i, j in _terms(block, column):
        limb, partner = (i, j) if block.scales == "f" else (j, i)
        if i + j >= LIMBS and partner >= LIMBS - 2:
            bound = limbs.power(limbs.scaled(limb, limbs.weight(i, j)))
            name = f"{block.scales}_{limb}"
            f(f"mul {name}, {name}, {nineteen}", f"below {bound}")


def _accumulate(f: Function, block: _Block, column: int, total: Pair, fresh: bool) -> None:
    for n, (i, j) in enumerate(_terms(block, column)):
        mnemonic = "smull" if fresh and n == 0 else "smlal"
        f(f"{mnemonic} {total[0]}, {total[1]}, f_{i}, g_{j}", f"column {column}" if n == 0 else "")


def _move(f: Function, mnemonic: str, total: Pair, column: int) -> None:
    for word, register in enumerate(total):
        f(f"{mnemonic} {register}, [sp, #{8 * column + 4 * word}]")


def _first_products(f: Function) -> None:
    """Starts every column. Leaves column 1 in t0 and t2, and the address of g in t1."""
    total, nineteen = ("t0", "t2"), "t3"
    f.comment("Odd limbs of f and g; their products count twice.")
    _load_half(f, "f", _ODD, "t1")
    _load_half(f, "g", _ODD, "t2")
    for i in _ODD:
        f(f"add f_{i}, f_{i}")
    f(f"movs {nineteen}, #{FOLD}")
    for block in _BLOCKS[:2]:
        for column in block.columns:
            _scale(f, block, column, nineteen)
            _accumulate(f, block, column, total, fresh=True)
            if column == 0:
                f.comment("Even limbs of f, odd limbs of g.")
                _load_half(f, "f", _EVEN, "t1")
            if column == 3:
                f(f"ldr.w t1, [sp, #{_SAVED['g']}]")
            if column != 1:
                _move(f, "str", total, column)


def _remaining_products(f: Function) -> dict[int, Pair]:
    """Completes every column, and returns those that stay in registers.

    A store right after a load is free, so a column's low word is stored after the next is loaded.
    """
    total, done, spare, nineteen = ("t0", "t2"), 1, "t1", "t3"
    for block, operand in zip(_BLOCKS[2:], "gf", strict=True):
        parity = "Even" if block.f == _EVEN else "Odd"
        f.comment(f"{parity} limbs of f, even limbs of g.")
        for column in block.columns:
            previous = total
            if column == block.columns[0]:
                _load_half(f, operand, getattr(block, operand), spare)
                total = (spare, nineteen)
                _move(f, "ldr", total, column)
                _move(f, "str", previous, done)
                spare, nineteen = previous
                f(f"mov.w {nineteen}, #{FOLD}")
            elif column == 1:
                _scale(f, block, column, nineteen)
                total = (spare, nineteen)
                _move(f, "ldr", total, column)
            else:
                f(f"str {previous[1]}, [sp, #{8 * done + 4}]")
                _scale(f, block, column, nineteen)
                total, spare = (spare, previous[1]), previous[0]
                _move(f, "ldr", total, column)
                if column == 0:
                    f(f"ldr.w {nineteen}, [sp, #{_SAVED['f']}]")
                f(f"str {spare}, [sp, #{8 * done}]")
                if column == 0:
                    spare, nineteen = nineteen, spare
            _accumulate(f, block, column, total, fresh=False)
            done = column
    return {1: total, 3: previous}


def _carry(f: Function, held: dict[int, Pair]) -> None:
    f.comment(
        "A column's high word moves into the next column. Its low word splits into a signed limb "
        "and a small rounded carry, which the next limb takes with no further carry."
    )
    f.name_registers(h="r8", by64="r9", by128="r10", first="r11", second="r12", limb="r4")
    f.name_registers(t5="r5", t6="r6", t7="r7")
    f(f"ldr h, [sp, #{_SAVED['h']}]")
    columns = {0: ("first", "t5"), 2: ("t6", "t7"), **held}
    _move(f, "ldr.w", columns[0], 0)
    _move(f, "ldr", columns[2], 2)
    f("mov by64, #64")
    f("mov by128, #128")
    total = limbs.column_range(0).within(DOUBLE_WORD, "column 0")
    for k in range(1, LIMBS):
        (low, high), (low_before, high_before) = columns[k], columns[k - 1]
        factor = 1 << 32 - WIDTHS[k - 1]
        total = (limbs.column_range(k) + (total >> 32) * factor).within(DOUBLE_WORD, f"column {k}")
        f(
            f"smlal {low}, {high}, {high_before}, by{factor}",
            f"column {k}, below {limbs.power(total)}",
        )
        if k == 1:
            f(f"sbfx second, {low}, #0, #{WIDTHS[k]}")
            continue
        f(f"sbfx limb, {low}, #0, #{WIDTHS[k]}")
        f(f"lsrs {low_before}, {low_before}, #{WIDTHS[k - 1]}")
        f(f"adcs limb, {low_before}")
        (Range.signed(WIDTHS[k]) + Range(0, factor)).within(CARRIED[k % 2], f"limb {k}")
        if k + 2 < LIMBS:
            columns[k + 2] = columns[k - 1]
            _move(f, "ldr", columns[k + 2], k + 2)
        f(f"str limb, [h, #{4 * k}]")

    low, high = columns[LIMBS - 1]
    top = limbs.rounded(total, WIDTHS[-1]).within(WORD, "the carry out of column 9")
    wrapped = limbs.rounded(top * FOLD + Range.unsigned(32), WIDTHS[0])
    (Range.signed(WIDTHS[1]) + wrapped).within(CARRIED[1], "limb 1")
    f.comment(f"What passes 2^255, below {limbs.power(top)}, joins column 0's low word times 19.")
    f(f"lsrs {low}, {low}, #{WIDTHS[-1]}")
    f(f"adc {low}, {low}, {high}, lsl #{32 - WIDTHS[-1]}")
    f(f"mov limb, #{FOLD}")
    f(f"movs {high}, #0")
    f(f"smlal first, {high}, {low}, limb")
    f(f"sbfx limb, first, #0, #{WIDTHS[0]}")
    f("str limb, [h]")
    f(f"add second, second, {high}, lsl #{32 - WIDTHS[0]}")
    f(f"lsrs first, first, #{WIDTHS[0]}")
    f("adc second, second, first")
    f("str second, [h, #4]")
