"""Finds the schedules in gen/families/keccak/schedules. `make gen` only reads them."""
