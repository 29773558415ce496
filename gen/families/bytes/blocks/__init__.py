"""Copying, comparing and selecting byte strings, 32 bytes at a time."""
