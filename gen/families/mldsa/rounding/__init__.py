"""Power2Round, Decompose and the check of a norm."""
