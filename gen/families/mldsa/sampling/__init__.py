"""ML-DSA's rejection samplers, which read a Keccak state's lanes where they lie."""
