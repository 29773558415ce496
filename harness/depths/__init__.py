"""Measures the frames below each public call, and writes them into c/common/depths.h."""
