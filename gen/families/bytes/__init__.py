"""Kernels on plain byte strings, which every scheme uses."""
