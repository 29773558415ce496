"""Wiping of buffers and of the dead stack, and the probe of a stack before it is used."""
