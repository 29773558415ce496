"""Looks for cheaper orders of this field's instructions, and records them for `make gen`."""

from gen.dataflow import search
from gen.families.curve25519.edwards import blocks as edwards
from gen.families.curve25519.radix32 import between_calls
from gen.families.curve25519.radix32.blocks import all_blocks
from gen.families.curve25519.radix32.orders import ORDERS
from gen.families.curve25519.radix32.routines import all_routines

if __name__ == "__main__":
    blocks = [*all_blocks(), *all_routines(), *between_calls.all_blocks(), *edwards.all_blocks()]
    search.main("gen.families.curve25519.radix32.search", blocks, ORDERS)
