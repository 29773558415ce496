"""X25519 on eight 32-bit limbs: field arithmetic, ladder, point addition and division."""
