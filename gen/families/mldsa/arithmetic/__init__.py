"""Arithmetic on ML-DSA's polynomials: transforms and products."""
