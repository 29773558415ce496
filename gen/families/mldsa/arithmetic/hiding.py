"""A polynomial that takes no memory: its bytes are the low bytes of three other polynomials.

Since q = 1 mod 256, adding m q to a coefficient adds m to its low byte and keeps its residue.
"""

from gen.core.body import Address, Body, loop_to_end
from gen.core.contracts import Kernel
from gen.core.emit import Function
from gen.families.mldsa.arithmetic import modular
from gen.families.mldsa.arithmetic.contracts import HIDE, MULTIPLY_HIDDEN
from gen.families.mldsa.ring import N

_POLYNOMIAL = 4 * N  # bytes
_POOL = {"x0": "r4", "x1": "r5", "x2": "r6", "x3": "r7", "x4": "r8"}


def _start(kernel: Kernel, constant: str) -> tuple[Function, Body]:
    f = Function.of(kernel)
    f.name_registers(**{arg.name: f"r{i}" for i, arg in enumerate(kernel.args)})
    f.name_registers(end="r2", modulus="r3", **{constant: "r12"}, **_POOL)
    f.push("r4-r8", "lr")
    modular.load_modulus(f)
    f(f"add.w end, p, #{_POLYNOMIAL}")
    return f, Body(list(_POOL))


def _finish(f: Function, body: Body) -> Function:
    loop_to_end(f, body, "p")
    f.pop("r4-r8", "pc")
    return f


def hide() -> Function:
    f, body = _start(HIDE, "reciprocal")
    f.name_registers(multiple="lr")
    f("mov.w reciprocal, #512", "about 2^32 / q")
    places = [Address("carriers", _POLYNOMIAL * byte, 4) for byte in range(3)]
    *carriers, x = body.load(*(Address(at.base, at.offset) for at in places), Address("p", 0, 4))
    body(f"smmulr multiple, {x}, reciprocal")
    body(f"mls {x}, multiple, modulus, {x}", "it now fits 24 bits")
    for byte in (2, 1, 0):
        carrier = carriers[byte]
        shifted = f"{x}, asr #{8 * byte}" if byte else x
        body(f"rsb multiple, {carrier}, {shifted}", f"byte {byte}")
        body("sxtb.w multiple, multiple")
        body(f"mla {carrier}, multiple, modulus, {carrier}")
        body.store(carrier, places[byte])
    return _finish(f, body)


def multiply_hidden(unroll: int) -> Function:
    f, body = _start(MULTIPLY_HIDDEN, "inverse")
    modular.load_inverse(f)
    for i in reversed(range(unroll)):
        low, middle, top = body.take(), body.take(), body.take()
        body(f"ldrb.w {middle}, [carriers, #{4 * i + _POLYNOMIAL}]")
        body(f"ldrsb.w {top}, [carriers, #{4 * i + 2 * _POLYNOMIAL}]")
        body(
            f"ldrb.w {low}, [carriers, #{4 * i}]" if i else f"ldrb {low}, [carriers], #{4 * unroll}"
        )
        (x,) = body.load(Address("p", 4 * i))
        body(f"add {low}, {low}, {middle}, lsl #8")
        body(f"add {low}, {low}, {top}, lsl #16")
        body.release(middle, top)
        body(f"smull {low}, {x}, {low}, {x}")
        body.store(modular.reduce(body, low, x), Address("p", 4 * i, 4 * unroll))
    return _finish(f, body)
