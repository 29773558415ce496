"""The table of multiples of the base point."""
