"""What the arithmetic kernels compute. Only ring operations touch what is defined modulo q."""

from collections.abc import Sequence
from typing import Any

from gen.families.mldsa.arithmetic.roots import LAYERS, centred, zeta
from gen.families.mldsa.ring import N, Q

Poly = Sequence[Any]

OVER_R = centred(pow(2, -32, Q))  # the factor that every product carries


def _butterflies(layer: int) -> list[tuple[int, int, int]]:
    """Each pair of coefficients in a layer, with the number of its block."""
    distance = N // 2 >> layer
    return [(i, i + distance, i // (2 * distance)) for i in range(N) if not i & distance]


def ntt(p: Poly) -> dict[str, Poly]:
    """FIPS 204, Algorithm 41."""
    w = list(p)
    for layer in range(LAYERS):
        for i, j, block in _butterflies(layer):
            t = w[j] * zeta((1 << layer) + block)
            w[i], w[j] = w[i] + t, w[i] - t
    return {"p": w}


def inverse_ntt(p: Poly) -> dict[str, Poly]:
    """FIPS 204, Algorithm 42, times 2^32."""
    w = list(p)
    for layer in reversed(range(LAYERS)):
        for i, j, block in _butterflies(layer):
            w[i], w[j] = w[i] + w[j], (w[j] - w[i]) * zeta((2 << layer) - 1 - block)
    return {"p": [x * centred(2 ** (32 - LAYERS)) for x in w]}


def product(a: Poly, b: Poly) -> list[Any]:
    """Algorithm 45, divided by 2^32."""
    return [x * y * OVER_R for x, y in zip(a, b, strict=True)]


def matrix_product(rows: int, columns: int, w: Poly, matrix: Poly) -> dict[str, Poly]:
    """Algorithm 48, divided by 2^32."""

    def coefficient(row: int, i: int) -> Any:
        first = (i * rows + row) * columns
        return sum(matrix[first + j] * w[j * N + i] for j in range(columns)) * OVER_R

    return {"w": [coefficient(row, i) for row in range(rows) for i in range(N)]}


def low_24_bits(p: Poly) -> dict[str, Poly]:
    return {"packed": [(x + 2**23) % 2**24 - 2**23 for x in p]}


def _signed_byte(x: Any) -> Any:
    return (x + 128) % 256 - 128


def hide(carriers: Poly, p: Poly) -> dict[str, Poly]:
    reduced = [x - Q * (x + 2**22 >> 23) for x in p]
    wanted = (x >> 8 * byte for byte in range(3) for x in reduced)
    pairs = zip(carriers, wanted, strict=True)
    return {"carriers": [carrier + Q * _signed_byte(x - carrier) for carrier, x in pairs]}


def multiply_hidden(p: Poly, carriers: Poly) -> dict[str, Poly]:
    columns = (carriers[i::N] for i in range(N))
    hidden = [x % 256 + y % 256 * 2**8 + _signed_byte(z) * 2**16 for x, y, z in columns]
    return {"p": product(p, hidden)}
