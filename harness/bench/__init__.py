"""The benchmark: its measurements, stored results, limits and reports."""
