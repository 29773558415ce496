"""Figures that only one scheme has."""
