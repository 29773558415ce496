"""Keccak-f[1600] as a loop of one round, small enough for a 1 KB instruction cache."""
