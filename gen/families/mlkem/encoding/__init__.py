"""ML-KEM's conversions between polynomials and bytes (FIPS 203, section 4.2.1)."""
