"""What the packing kernels compute. Their constants come first, for `functools.partial`."""

from collections.abc import Sequence

Result = dict[str, list[int]]

# |c s| is at most 196, so one product with s_a + 2^10 s_b holds both c s_a and c s_b.
PAIR_BITS = 10


def _regroup(values: Sequence[int], width: int, new_width: int) -> list[int]:
    """The same little-endian stream of bits, cut differently."""
    regrouped = [0] * (width * len(values) // new_width)
    for index, rest in enumerate(values):
        at, end = width * index, width * (index + 1)
        while at < end:
            taken = min(new_width - at % new_width, end - at)
            regrouped[at // new_width] += rest % (1 << taken) << at % new_width
            at, rest = at + taken, rest >> taken
    return regrouped


def to_fields(bits: int, data: Sequence[int]) -> list[int]:
    return _regroup(data, 8, bits)


def to_bytes(bits: int, fields: Sequence[int]) -> list[int]:
    """SimpleBitPack (Algorithm 16), of the low bits of each field."""
    return _regroup(fields, bits, 8)


def unpack(bits: int, top: int | None, data: Sequence[int]) -> Result:
    """BitUnpack (Algorithm 19); or SimpleBitUnpack (Algorithm 18), if there is no top."""
    return {"p": [field if top is None else top - field for field in to_fields(bits, data)]}


def unpack_pair(bits: int, eta: int, data: Sequence[int]) -> Result:
    both = unpack(bits, eta, data)["p"]
    half = len(both) // 2
    return {"p": [a + (b << PAIR_BITS) for a, b in zip(both[:half], both[half:], strict=True)]}
