"""Wiping of buffers and of the dead stack."""
