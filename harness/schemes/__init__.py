"""One hand-written file of checks for each scheme. harness/verify/scheme_checks.py finds them."""
