"""Curve25519 from its equation, for building inputs that random draws never reach."""

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

P = 2**255 - 19
A = 486662
ORDER = 2**252 + 27742317777372353535851937790883648493  # the curve has 8 times as many points
TWIST_ORDER = (2 * (P + 1) - 8 * ORDER) // 4


def encode(number):
    return number.to_bytes(32, "little")


def clamp(sk):
    return int.from_bytes(sk, "little") & (2**254 - 8) | 2**254


def on_curve(u):
    """False for a point of the quadratic twist."""
    return pow(u**3 + A * u * u + u, (P - 1) // 2, P) != P - 1


def multiple(scalar, u):
    """u of scalar times the point, for any scalar; 0 for the point at infinity."""
    low, high = (1, 0), (u, 1)
    for bit in bin(scalar)[2:]:
        (x0, z0), (x1, z1) = low, high
        total = ((x0 * x1 - z0 * z1) ** 2 % P, u * (x0 * z1 - z0 * x1) ** 2 % P)
        x, z = high if bit == "1" else low
        twice = ((x * x - z * z) ** 2 % P, 4 * x * z * (x * x + A * x * z + z * z) % P)
        low, high = (total, twice) if bit == "1" else (twice, total)
    return low[0] * pow(low[1], P - 2, P) % P


def subgroup_order(u):
    return ORDER if on_curve(u) else TWIST_ORDER


def low_order_points():
    """Every u, of the curve or its twist, whose order divides 8."""
    return sorted({multiple(subgroup_order(u), u) for u in range(2, 60)})


def preimage(sk, result):
    """A peer key for which sk gives this result, or None if there is none."""
    order = subgroup_order(result)
    u = multiple(pow(clamp(sk), -1, order), result)
    return encode(u) if multiple(clamp(sk), u) == result else None


def openssl_public_key(sk):
    return X25519PrivateKey.from_private_bytes(sk).public_key().public_bytes_raw()


def openssl_x25519(sk, peer):
    return X25519PrivateKey.from_private_bytes(sk).exchange(X25519PublicKey.from_public_bytes(peer))
