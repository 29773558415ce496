"""Assembly for the packing kernels."""

from gen.core.cursors import cursor_loop, words
from gen.core.emit import Function, source_file
from gen.families.mldsa.encoding import contracts
from gen.families.mldsa.encoding.contracts import Packing
from gen.families.mldsa.encoding.definition import PAIR_BITS
from gen.families.mldsa.encoding.fields import PASS, FieldReader
from gen.families.mldsa.ring import N

_SUMMARY = f"{PASS} coefficients a pass."


def outputs() -> dict[str, str]:
    unpackers = [*map(_unpack, contracts.UNPACK), *map(_unpack_pair, contracts.UNPACK_PAIR)]
    return {"asm/common/mldsa/mldsa_unpack.S": source_file(__name__, *unpackers)}


def _unpack(packing: Packing) -> Function:
    f = Function.of(contracts.UNPACK[packing])
    f.name_registers(poly="r0", data="r1", x="r2", end="r12")
    poly = words("poly", PASS)
    data = FieldReader(f, "data", packing.bits, ("r3", "r4", "r5", "r6", "r7"))
    f.push("r4-r7", "lr")
    if packing.top is not None:
        f.name_registers(top="lr")
        f(f"mov top, #{packing.top}")
    with cursor_loop(f, _SUMMARY, 4 * N, poly, data.cursor):
        data.load()
        for i in range(PASS):
            if packing.top is None:
                data.register(i, "x")
            else:
                f(f"sub x, top, {data.operand(i, 'x')}")
            f(f"str x, {poly.at(4 * i)}")
    f.pop("r4-r7", "pc")
    return f


def _unpack_pair(eta: int) -> Function:
    packing = contracts.S[eta]
    f = Function.of(contracts.UNPACK_PAIR[eta])
    f.name_registers(poly="r0", first="r1", x="r2", second="r3", other="r4", top="lr", end="r12")
    poly = words("poly", PASS)
    first = FieldReader(f, "first", packing.bits, ("r5", "r6"))
    second = FieldReader(f, "second", packing.bits, ("r7", "r8"))
    f.push("r4-r8", "lr")
    f(f"add second, first, #{packing.size}")
    f.load_constant("top", eta + (eta << PAIR_BITS), "eta, for both")
    with cursor_loop(f, _SUMMARY, 4 * N, poly, first.cursor, second.cursor):
        first.load()
        second.load()
        for i in range(PASS):
            f(f"sub x, top, {first.operand(i, 'x')}")
            f(f"sub x, x, {second.register(i, 'other')}, lsl #{PAIR_BITS}")
            f(f"str x, {poly.at(4 * i)}")
    f.pop("r4-r8", "pc")
    return f
