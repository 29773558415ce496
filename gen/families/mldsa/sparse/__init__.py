"""The product with the challenge, term by term."""
