"""Keccak-f[1600] on bit-interleaved lanes, and the way bytes get in and out."""
