"""ML-KEM's samplers (FIPS 203, section 4.2.2), which read Keccak's bit-interleaved lanes."""
