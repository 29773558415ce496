"""Decrypts a private key with the OpenSSL inside `cryptography`, so every cipher of theirs works.

That package's own loader is of no use here: it takes ML-KEM and ML-DSA keys only as a lone seed.
"""

from cryptography.hazmat.bindings.openssl.binding import Binding

from harness.host.errors import HarnessError
from harness.host.user_input import ask_for_secret


def decrypt(block: bytes, name: str) -> bytes:
    """From an encrypted PEM block to a plain one. Asks for the password unless that is empty."""
    if plain := _decrypted(block, ""):
        return plain
    if not (password := ask_for_secret(f"Password of {name}: ")):
        raise HarnessError("the key is encrypted, and no password was given")
    if plain := _decrypted(block, password):
        return plain
    raise HarnessError("the password is wrong, or the encrypted key is damaged")


def _decrypted(block: bytes, password: str) -> bytes | None:
    binding = Binding()
    lib, ffi = binding.lib, binding.ffi
    source = ffi.gc(lib.BIO_new_mem_buf(block, len(block)), lib.BIO_free)
    phrase = ffi.new("char[]", password.encode(errors="surrogateescape"))
    key = lib.PEM_read_bio_PrivateKey(source, ffi.NULL, ffi.NULL, phrase)
    lib.ERR_clear_error()
    if key == ffi.NULL:
        return None
    key = ffi.gc(key, lib.EVP_PKEY_free)
    sink, start = ffi.gc(lib.BIO_new(lib.BIO_s_mem()), lib.BIO_free), ffi.new("char **")
    if not lib.PEM_write_bio_PrivateKey(sink, key, ffi.NULL, ffi.NULL, 0, ffi.NULL, ffi.NULL):
        return None
    size = lib.BIO_get_mem_data(sink, start)
    return bytes(ffi.buffer(start[0], size))
