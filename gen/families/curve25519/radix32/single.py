"""The kernels that are one operation of the field, for callers in C."""

from gen.core.contracts import Kernel
from gen.core.emit import Function
from gen.core.registers import CALLEE_SAVED
from gen.families.curve25519.radix32 import blocks
from gen.families.curve25519.radix32.listing import Listing


def single(kernel: Kernel) -> Function:
    listing = Listing(blocks.single(kernel.name.removeprefix("fe32_")))
    saved = [register for register in CALLEE_SAVED if register in listing.registers]
    f = Function.of(kernel)
    f.push(*saved, "lr", wide=True)
    if listing.frame:
        f.reserve(listing.frame, wide=True)
    listing.write(f)
    if listing.frame:
        f.release(listing.frame)
    f.pop(*saved, "pc")
    return f
