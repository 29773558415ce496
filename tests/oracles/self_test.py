"""The known answers of the test firmware, from their definition in gen/core/scheme.py."""

import hashlib

from gen.core.catalog import parameter_sets

COINS = bytes(i % 256 for i in range(1024))  # every input starts with these


def declared(title):
    return parameter_sets()[title].self_test.answer


def answer(*outputs):
    return hashlib.shake_128(b"".join(outputs)).hexdigest(8)


def tampered(content):
    return bytes([content[0] ^ 1]) + content[1:]
