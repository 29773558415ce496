"""The compression functions of SHA-256 and SHA-512 (FIPS 180-4)."""
