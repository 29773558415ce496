"""Arithmetic modulo a small prime, which the families of lattice schemes share."""
