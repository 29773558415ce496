"""What the packing kernels compute. Their constants come first, for `functools.partial`."""

from collections.abc import Sequence

Result = dict[str, list[int]]

# |c s| is at most 196, so one product with s_a + 2^10 s_b holds both c s_a and c s_b.
PAIR_BITS = 10


def to_fields(bits: int, data: Sequence[int]) -> list[int]:
    """The little-endian fields of a byte string."""
    stream = [byte >> k & 1 for byte in data for k in range(8)]
    starts = range(0, len(stream), bits)
    return [sum(stream[at + k] << k for k in range(bits)) for at in starts]


def to_bytes(bits: int, fields: Sequence[int]) -> list[int]:
    """SimpleBitPack (Algorithm 16), for fields that fit."""
    data = [0] * (bits * len(fields) // 8)
    for index, field in enumerate(fields):
        at, rest = bits * index, field
        while at < bits * (index + 1):
            width = min(8 - at % 8, bits * (index + 1) - at)
            data[at // 8] += rest % (1 << width) << at % 8
            at, rest = at + width, rest >> width
    return data


def unpack(bits: int, top: int | None, data: Sequence[int]) -> Result:
    """BitUnpack (Algorithm 19); or SimpleBitUnpack (Algorithm 18), if there is no top."""
    return {"p": [field if top is None else top - field for field in to_fields(bits, data)]}


def unpack_pair(bits: int, eta: int, data: Sequence[int]) -> Result:
    both = unpack(bits, eta, data)["p"]
    half = len(both) // 2
    return {"p": [a + (b << PAIR_BITS) for a, b in zip(both[:half], both[half:], strict=True)]}
