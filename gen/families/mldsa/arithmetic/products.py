"""Products of transformed polynomials, coefficient by coefficient."""

from gen.core.body import SAVED, Address, Body, loop_to_end, name_registers
from gen.core.contracts import Kernel
from gen.core.emit import Function
from gen.families.mldsa.arithmetic import modular
from gen.families.mldsa.arithmetic.contracts import MULTIPLY
from gen.families.mldsa.ring import N

_UNROLL = 8
_POLYNOMIAL = 4 * N  # bytes
_REACH = 4  # polynomials that an offset can span


def multiply() -> Function:
    f = Function.of(MULTIPLY)
    f.name_registers(r="r0", left="r1", right="r2", end="r3", modulus="r4", inverse="r5")
    f.name_registers(x0="r6", x1="r7", x2="r12", x3="lr")
    f.push("r4-r7", "lr")
    modular.load_modulus(f)
    modular.load_inverse(f)
    f(f"add.w end, r, #{_POLYNOMIAL}")
    body = Body(["x0", "x1", "x2", "x3"])
    for i in reversed(range(_UNROLL)):
        x, y = body.load(*(Address(base, 4 * i, 4 * _UNROLL) for base in ("left", "right")))
        body(f"smull {x}, {y}, {x}, {y}")
        body.store(modular.reduce(body, x, y), Address("r", 4 * i, 4 * _UNROLL))
    loop_to_end(f, body, "r")
    f.pop("r4-r7", "pc")
    return f


def matrix_product(kernel: Kernel, rows: int, columns: int) -> Function:
    """One coefficient of all of v stays in registers, so a term is one load and one SMLAL."""
    f = Function.of(kernel, "Each turn of the loop does one coefficient of every row.")
    vector = [f"v_{j}" for j in range(columns)]
    stacked = columns > 5  # the constants then leave their registers to the vector
    names = ["w", "matrix", *([] if stacked else ["modulus", "inverse", "end"]), *vector]
    pool = name_registers(f, **{name: f"r{i}" for i, name in enumerate(names)})
    f.push(*SAVED)
    if stacked:
        f.name_registers(modulus="r2", inverse="r3", end="r4")
    modular.load_modulus(f)
    modular.load_inverse(f)
    f(f"add.w end, w, #{_POLYNOMIAL}")
    if stacked:
        f.push("r2-r4")

    body = Body(pool)
    _load_vector(body, vector)
    for row in reversed(range(rows)):
        entries = [
            Address("matrix", 4 * (row * columns + j), 4 * rows * columns, name=f"row {row}")
            for j in range(columns)
        ]
        moves_w = {rows - 1: "add", _REACH - 1: "sub"}.get(row) if rows > _REACH else None
        low, high = _row(body, list(zip(entries, vector, strict=True))[::-1], len(pool), moves_w)
        if stacked:
            modulus, multiple = body.load(Address("sp", name="q"), Address("sp", 4))
            body(f"mul {multiple}, {low}, {multiple}")
            body(f"smlal {low}, {high}, {multiple}, {modulus}")
            body.release(low, modulus, multiple)
        else:
            modular.reduce(body, low, high)
        body.store(high, Address("w", row % _REACH * _POLYNOMIAL, 0 if row else 4))
    f(".p2align 2")
    top = f.label("coefficient")
    body.write_to(f)
    if stacked:
        f("ldr.w end, [sp, #8]")
    f("cmp w, end")
    f(f"bne {top}")
    if stacked:
        f.release(12)
    f.pop("r4-r11", "pc")
    return f


def _load_vector(body: Body, vector: list[str]) -> None:
    far = body.take()
    if len(vector) > _REACH:
        body(f"add.w {far}, w, #{_REACH * _POLYNOMIAL}")
    for j, name in enumerate(vector):
        body(f"ldr.w {name}, [{'w' if j < _REACH else far}, #{j % _REACH * _POLYNOMIAL}]")
    body.release(far)


def _row(
    body: Body, terms: list[tuple[Address, str]], free: int, moves_w: str | None
) -> tuple[str, str]:
    """The 64-bit sum. One register holds the last row's result until the first loads are done."""
    first, rest = terms[: free - 1], terms[free - 1 :]
    entries = body.load(*(address for address, _ in first))
    if moves_w:
        body(f"{moves_w}.w w, w, #{_REACH * _POLYNOMIAL}", "an offset spans four rows")
    low, high = entries[0], body.take()
    body(f"smull {low}, {high}, {low}, {first[0][1]}")
    for entry, (_, v) in zip(entries[1:], first[1:], strict=True):
        body(f"smlal {low}, {high}, {entry}, {v}")
        body.release(entry)
    for entry, (_, v) in zip(body.load(*(address for address, _ in rest)), rest, strict=True):
        body(f"smlal {low}, {high}, {entry}, {v}")
        body.release(entry)
    return low, high
