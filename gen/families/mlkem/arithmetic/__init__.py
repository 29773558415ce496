"""Arithmetic on polynomials modulo q and X^256 + 1: transforms, products and sums."""
