"""SHA-3's part of the report."""

from harness.bench.headlines import Headline

HEADLINES = (Headline("Keccak-f[1600]", "tkem_keccak_f1600", ("tkem_keccak_f1600",)),)
