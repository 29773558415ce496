"""Polynomials of 24 bits a coefficient, four coefficients or three words at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from gen.core.contracts import Kernel
from gen.core.emit import Function
from gen.families.mldsa.arithmetic import modular
from gen.families.mldsa.arithmetic.contracts import (
    LOAD_24,
    MULTIPLY_24,
    STORE_24,
    STORE_24_REDUCED,
)
from gen.families.mldsa.ring import N

_VALUES = ("x0", "x1", "x2", "x3")
_LIST = f"{{{', '.join(_VALUES)}}}"


def functions() -> list[Function]:
    return [_load(), _store(STORE_24, False), _store(STORE_24_REDUCED, True), _multiply()]


def _start(kernel: Kernel, saved: str) -> Function:
    f = Function.of(kernel)
    f.name_registers(**{arg.name: f"r{i}" for i, arg in enumerate(kernel.args)}, end="r12")
    f.name_registers(**{name: f"r{2 + i}" for i, name in enumerate(_VALUES)})
    f.push(saved, "lr")
    return f


@contextmanager
def _loop(f: Function) -> Iterator[None]:
    f(f"add.w end, p, #{4 * N}")
    f(".p2align 2")
    top = f.label("pass")
    yield
    f("cmp p, end")
    f(f"bne {top}")


def _unpack(f: Function) -> None:
    f("ldr x1, [packed, #4]")
    f("ldr x3, [packed, #8]")
    f("ldr x0, [packed], #12")
    f("sxtb x2, x3")
    f("lsls x2, x2, #16")
    f("add x2, x2, x1, lsr #16")
    f("sxth x1, x1")
    f("lsls x1, x1, #8")
    f("add x1, x1, x0, lsr #24")
    f("sbfx x0, x0, #0, #24")
    f("asr.w x3, x3, #8")


def _load() -> Function:
    f = _start(LOAD_24, "r4-r5")
    with _loop(f):
        _unpack(f)
        f(f"stm.w p!, {_LIST}")
    f.pop("r4-r5", "pc")
    return f


def _store(kernel: Kernel, reduces: bool) -> Function:
    saved = "r4-r7" if reduces else "r4-r5"
    f = _start(kernel, saved)
    if reduces:
        f.name_registers(modulus="r6", reciprocal="r7", quotient="lr")
        modular.load_modulus(f)
        f("mov.w reciprocal, #512", "about 2^32 / q")
    with _loop(f):
        f(f"ldm.w p!, {_LIST}")
        for x in _VALUES if reduces else ():
            f(f"smmulr quotient, {x}, reciprocal")
            f(f"mls {x}, quotient, modulus, {x}")
        f("bfi x0, x1, #24, #8")
        f("lsrs x1, x1, #8")
        f("pkhbt x1, x1, x2, lsl #16")
        f("lsls x3, x3, #8")
        f("uxtab x3, x3, x2, ror #16")
        f("str x1, [packed, #4]")
        f("str x3, [packed, #8]")
        f("str x0, [packed], #12")
    f.pop(saved, "pc")
    return f


def _multiply() -> Function:
    f = _start(MULTIPLY_24, "r4-r9")
    f.name_registers(low="r6", other="r7", modulus="r8", inverse="r9", multiple="lr")
    modular.load_modulus(f)
    modular.load_inverse(f)
    with _loop(f):
        _unpack(f)
        for i, x in enumerate(_VALUES):
            if i % 2 == 0:
                f(f"ldr low, [p, #{4 * i}]")
                f(f"ldr other, [p, #{4 * i + 4}]")
            f(f"smull low, {x}, {x}, {'other' if i % 2 else 'low'}")
            f("mul multiple, low, inverse")
            f(f"smlal low, {x}, multiple, modulus")
        f(f"stm.w p!, {_LIST}")
    f.pop("r4-r9", "pc")
    return f
