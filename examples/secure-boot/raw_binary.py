"""Tells an application as it lies in flash from the other files that a build makes."""

import struct

_CONTAINERS = {b"\x7fELF": "an ELF", b"UF2\n": "a UF2", b"DfuSe": "a DfuSe"}
# Where an ARMv7-M part may have memory for code or a stack: not among its devices.
_MEMORY = (range(0x4000_0000), range(0x6000_0000, 0xA000_0000))
_TEXT = frozenset(b"\t\n\r" + bytes(range(0x20, 0x7F)))


def objection(content: bytes) -> str | None:
    """Why this is no raw binary. Any other format fails for want of a vector table."""
    for magic, name in _CONTAINERS.items():
        if content.startswith(magic):
            return f"is {name} file"
    return None if _starts_with_vector_table(content) else "starts with no vector table"


def _starts_with_vector_table(content: bytes) -> bool:
    if len(content) < 8 or _TEXT.issuperset(content[:16]):
        return False
    stack_top, reset = struct.unpack_from("<II", content)
    in_memory = all(any(at in region for region in _MEMORY) for at in (stack_top - 4, reset))
    return in_memory and stack_top % 4 == 0 and reset % 2 == 1  # the address of Thumb code is odd
